//! To et al.: tables 1, 2 and 6, figure 3, and the coverage of the clusters.

use anyhow::Result;
use narabe::clauses::{Mined, mine};
use narabe::{Analyzer, Need};

use super::{count, each_record};
use crate::reproduce::corpora::Task;
use crate::reproduce::lab::{Lab, Recipe, score};
use crate::reproduce::report::{Cell, Chart, Section, Table};

/// The paper's table 2.
const TOP_TEN: [(&str, f64); 10] = [
    ("(NP (NP) (SBAR (WHNP (WP who)) (S (VP))))", 6880.0),
    ("(NP (NP) (SBAR (S (NP) (VP))))", 4928.0),
    ("(NP (NP) (SBAR (WHNP (WDT that)) (S (VP))))", 4741.0),
    ("(NP (NP) (SBAR (S (VP))))", 2998.0),
    ("(VP (VBP) (SBAR (S (NP) (VP))))", 2743.0),
    ("(VP (VBD) (SBAR (IN that) (S (NP) (VP))))", 1552.0),
    ("(VP (VB) (SBAR (IN that) (S (NP) (VP))))", 1549.0),
    ("(VP (VBD) (SBAR (S (NP) (VP))))", 1520.0),
    ("(VP (VBZ) (SBAR (IN that) (S (NP) (VP))))", 1388.0),
    ("(VP (VBP) (SBAR (IN that) (S (NP) (VP))))", 1343.0),
];

pub fn run(lab: &mut Lab) -> Result<Section> {
    let task = lab.corpora.task("kyoto", "en", "ja")?;
    let mined = Mined(lab.cache.get("patterns", &task.train[0], || Ok(mine(task.train[0].corpus())?.0.0))?);
    let chart = Chart {
        title: "Figure 3: cumulative frequency of all distinct patterns",
        file: "to-figure-3.svg",
        svg: mined.plot(),
    };
    let tables = vec![statistics(&task, &mined), ranking(&mined), coverage(&mined), translation(lab, &task)?];
    Ok(Section { tables, charts: vec![chart] })
}

fn statistics(task: &Task, Mined(report): &Mined) -> Table {
    let caption = format!("The English training text of {}, parsed by the built-in parser.", task.name);
    let mut table = Table::new("Table 1: patterns in the training text", caption, &["", "Number"]);
    table.row("Sentences", [Cell::count(report.sentences as usize).beside(171_098.0)]);
    table.row("Complex sentences", [Cell::count(report.complex_sentences as usize).beside(70_134.0)]);
    table.row("SBARs", [Cell::count(report.sbars as usize).beside(114_840.0)]);
    table.row("Distinct patterns", [Cell::count(report.distinct_patterns).beside(21_090.0)]);
    table
}

fn ranking(Mined(report): &Mined) -> Table {
    let caption = "The paper's count is shown where the pattern is among its own first ten.";
    let mut table = Table::new("Table 2: the most frequent patterns", caption, &["Pattern", "Count"]);
    for ranked in report.patterns.iter().take(10) {
        let paper = TOP_TEN.iter().find(|(pattern, _)| *pattern == ranked.pattern).map(|(_, count)| *count);
        table.row(format!("`{}`", ranked.pattern), [Cell::count(ranked.count as usize).beside(paper)]);
    }
    table
}

fn coverage(mined: &Mined) -> Table {
    let caption = "The share of all SBARs, in per cent, that the first N patterns or induced clusters account for.";
    let mut table = Table::new("Coverage", caption, &["N", "Patterns", "Clusters"]);
    for (top, of_patterns, of_clusters) in
        [(10, Some(25.8), None), (100, Some(53.0), Some(82.0)), (200, Some(59.0), Some(85.0)), (300, None, Some(87.0))]
    {
        let covered: u64 = mined.0.patterns.iter().take(top).map(|ranked| ranked.count).sum();
        let patterns = Cell::percent(covered as usize, mined.0.sbars as usize).beside(of_patterns);
        table.row(top, [patterns, Cell::number(100.0 * mined.cluster(top).coverage, 1).beside(of_clusters)]);
    }
    table
}

fn translation(lab: &mut Lab, task: &Task) -> Result<Table> {
    let is_complex = each_record(
        task.test[0].corpus(),
        |profile| Analyzer::new(profile, Need::Phrases),
        |analyzer, record| {
            Ok(!record.passes_through() && narabe_sbar::sbars(&*analyzer.phrases(record)?).next().is_some())
        },
    )?;
    let divided = |method| Recipe { divide: true, ..Recipe::of(method) };
    let (default_label, default) = Recipe::default_for(task)?;
    let rows = [
        ("Unchanged", Recipe::of("none"), Some((15.26, 12.84))),
        ("Divided", divided("none"), Some((17.49, 15.97))),
        ("`precedence`", Recipe::of("precedence"), None),
        ("Divided, with `precedence`", divided("precedence"), None),
        (&default_label, default, None),
    ];
    let outputs: Vec<_> =
        rows.iter().map(|row| lab.translate(task, &row.1, &Default::default())).collect::<Result<_>>()?;

    let caption = format!(
        "{} Distortion limit 6. {} test sentences are complex, and {} are divided (in the paper, 232 and 185 of 500). \
         The paper says that `precedence` added 2 BLEU to dividing.",
        task.describe(),
        count(is_complex.iter().copied()),
        outputs[1].divided
    );
    let mut table =
        Table::new("Table 6: translation", caption, &["Source", "BLEU", "RIBES", "BLEU, complex", "RIBES, complex"]);
    for ((label, _, paper), output) in rows.iter().zip(&outputs) {
        let (all, complex) =
            (score(task, output, &outputs[0], |_| true)?, score(task, output, &outputs[0], |line| is_complex[line])?);
        let (of_all, of_complex) = paper.unzip();
        table.row(
            label,
            [
                Cell::bleu(&all).beside(of_all),
                Cell::ribes(&all),
                Cell::bleu(&complex).beside(of_complex),
                Cell::ribes(&complex),
            ],
        );
    }
    Ok(table)
}
