//! The results, as Markdown and as JSON.

use std::fmt;

use narabe::TranslationScores;
use serde::Serialize;

#[derive(Serialize)]
pub struct Report {
    setting: String,
    papers: Vec<Titled>,
}

#[derive(Serialize)]
struct Titled {
    title: &'static str,
    #[serde(flatten)]
    section: Section,
}

/// One paper's results.
#[derive(Default, Serialize)]
pub struct Section {
    pub tables: Vec<Table>,
    pub charts: Vec<Chart>,
}

#[derive(Serialize)]
pub struct Chart {
    pub title: &'static str,
    pub file: &'static str,
    #[serde(skip)]
    pub svg: String,
}

#[derive(Serialize)]
pub struct Table {
    title: String,
    caption: String,
    columns: Vec<String>,
    rows: Vec<Row>,
}

#[derive(Serialize)]
struct Row {
    label: String,
    cells: Vec<Cell>,
}

/// Our figure, and the paper's if it has one.
#[derive(Clone, Default, Serialize)]
pub struct Cell {
    ours: f64,
    paper: Option<f64>,
    /// Against the baseline, by the paired bootstrap.
    p_value: Option<f64>,
    signature: Option<String>,
    #[serde(skip)]
    digits: usize,
}

impl Cell {
    pub fn number(ours: f64, digits: usize) -> Self {
        Self { ours, digits, ..Self::default() }
    }

    pub fn count(ours: usize) -> Self {
        Self::number(ours as f64, 0)
    }

    pub fn percent(part: usize, whole: usize) -> Self {
        Self::number(100.0 * part as f64 / whole.max(1) as f64, 1)
    }

    pub fn bleu(scored: &TranslationScores) -> Self {
        let (p_value, signature) = (scored.test.map(|test| test.p_value.bleu), Some(scored.signature.clone()));
        Self { p_value, signature, ..Self::number(scored.scores.bleu, 2) }
    }

    pub fn ribes(scored: &TranslationScores) -> Self {
        Self {
            ours: scored.scores.ribes,
            digits: 3,
            p_value: scored.test.map(|test| test.p_value.ribes),
            ..Self::bleu(scored)
        }
    }

    pub fn beside(self, paper: impl Into<Option<f64>>) -> Self {
        Self { paper: paper.into(), ..self }
    }
}

impl Table {
    pub fn new(title: &str, caption: impl Into<String>, columns: &[&str]) -> Self {
        let columns = columns.iter().map(|&column| column.into()).collect();
        Self { title: title.into(), caption: caption.into(), columns, rows: Vec::new() }
    }

    pub fn row(&mut self, label: impl ToString, cells: impl IntoIterator<Item = Cell>) {
        self.rows.push(Row { label: label.to_string(), cells: cells.into_iter().collect() });
    }
}

impl Report {
    pub fn new(setting: String) -> Self {
        Self { setting, papers: Vec::new() }
    }

    pub fn add(&mut self, title: &'static str, section: Section) {
        self.papers.push(Titled { title, section });
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mark = match self.p_value {
            Some(..0.01) => "‡",
            Some(..0.05) => "†",
            _ => "",
        };
        write!(f, "{:.*}{mark}", self.digits, self.ours)?;
        self.paper.map_or(Ok(()), |paper| write!(f, " ({paper:.*})", self.digits))
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "\n### {}\n\n{}\n", self.title, self.caption)?;
        writeln!(f, "| {} |\n|---|{}", self.columns.join(" | "), "--:|".repeat(self.columns.len() - 1))?;
        self.rows.iter().try_for_each(|row| {
            let cells: Vec<_> = row.cells.iter().map(Cell::to_string).collect();
            writeln!(f, "| {} | {} |", row.label.replace('|', r"\|"), cells.join(" | "))
        })
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "# Results\n\n{}\n", self.setting)?;
        writeln!(f, "A paper's own figure is in brackets. Its data were different, so compare gains, not levels.")?;
        writeln!(
            f,
            "Scores count the built-in tokeniser's words, in lower case. † and ‡ mark a difference from the first"
        )?;
        writeln!(f, "row, in either direction, at p < 0.05 and p < 0.01 by paired bootstrap resampling.")?;
        self.papers.iter().try_for_each(|Titled { title, section }| {
            writeln!(f, "\n## {title}")?;
            section.tables.iter().try_for_each(|table| table.fmt(f))?;
            section.charts.iter().try_for_each(|chart| writeln!(f, "\n![{}]({})", chart.title, chart.file))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cell_shows_our_figure_its_significance_and_the_papers() {
        let cell = |p_value| Cell { p_value, ..Cell::number(12.345, 1) };
        assert_eq!(cell(Some(0.004)).beside(15.0).to_string(), "12.3‡ (15.0)");
        assert_eq!([Some(0.04), Some(0.05), None].map(|p| cell(p).to_string()), ["12.3†", "12.3", "12.3"]);
    }
}
