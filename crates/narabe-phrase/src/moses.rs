//! Moses' text tables: `source ||| target ||| scores ||| links`, and the reordering table beside it.

use std::io::{self, Write};

use rustc_hash::FxHashMap;

use crate::table::{DistinctOrientations, LONGEST_LINKED, MAX_SCORES, PhraseLinks, Row, floored};
use crate::{Pair, PhraseTable, Source};

const MAX_PHRASE_WORDS: usize = 100;

/// A line of a table that cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {fault}: `{text}`")]
pub struct TableError {
    line: usize,
    fault: &'static str,
    text: String,
}

/// The fields of a line.
struct Fields<'a> {
    source: &'a str,
    target: &'a str,
    probabilities: Vec<f32>,
    links: &'a str,
}

/// Counts a line, and gives its fields to `take` unless it is blank.
fn read_line(
    count: &mut usize,
    line: &str,
    take: impl FnOnce(Fields) -> Result<(), &'static str>,
) -> Result<(), TableError> {
    *count += 1;
    let mut fields = line.split("|||").map(str::trim_ascii);
    let outcome = match (fields.next(), fields.next(), fields.next()) {
        (Some(""), None, None) => Ok(()),
        (Some(source), Some(target), Some(scores)) if !source.is_empty() => {
            let probability = |text: &str| text.parse::<f32>().ok().filter(|value| value.is_finite() && *value >= 0.0);
            match scores.split_ascii_whitespace().map(probability).collect() {
                Some(probabilities) => {
                    take(Fields { source, target, probabilities, links: fields.next().unwrap_or("") })
                }
                None => Err("the scores must be plain probabilities, not logarithms"),
            }
        }
        _ => Err("expected `source ||| target ||| scores`"),
    };
    outcome.map_err(|fault| TableError { line: *count, fault, text: line.chars().take(80).collect() })
}

/// Reads a phrase table a line at a time, in any order. Words are taken as they are spelt, escapes and all.
pub struct PhraseTableReader {
    lines: usize,
    table: PhraseTable,
    /// Each source phrase's prefix and last word, and the way back from those.
    parts: Vec<(u32, u32)>,
    phrases: FxHashMap<(u32, u32), u32>,
    /// Each row's source phrase.
    sources: Vec<u32>,
}

impl Default for PhraseTableReader {
    fn default() -> Self {
        let (table, parts) = (PhraseTable::empty(0), vec![(0, 0)]);
        Self { lines: 0, table, parts, phrases: FxHashMap::default(), sources: Vec::new() }
    }
}

impl PhraseTableReader {
    /// Takes the next line.
    pub fn line(&mut self, line: &str) -> Result<(), TableError> {
        let Self { lines, table, parts, phrases, sources } = self;
        read_line(lines, line, |fields| {
            if table.rows.is_empty() {
                table.width = fields.probabilities.len();
            }
            if fields.probabilities.len() != table.width || !(1..=MAX_SCORES).contains(&table.width) {
                return Err("every line must have the same number of scores, from 1 to 8");
            }
            if fields.source.split_ascii_whitespace().nth(MAX_PHRASE_WORDS).is_some() {
                return Err("a phrase may have up to 100 words");
            }
            sources.push(fields.source.split_ascii_whitespace().fold(0, |prefix, word| {
                let part = (prefix, table.source_words.add(word));
                *phrases.entry(part).or_insert_with(|| {
                    parts.push(part);
                    parts.len() as u32 - 1
                })
            }));
            let target_start = table.target_text.len() as u32;
            table.target_text.extend(fields.target.split_ascii_whitespace().map(|word| table.target_words.add(word)));
            let (target_end, links) = (table.target_text.len() as u32, read_links(fields.links).unwrap_or_default());
            table.rows.push(Row { target_start, target_end, links, orientations: DistinctOrientations::NONE });
            table.scores.extend(fields.probabilities.iter().map(|probability| floored(probability.ln())));
            Ok(())
        })
    }

    /// Goes on to the reordering table. If there is none, finish that reader at once.
    pub fn finish(self) -> ReorderingTableReader {
        let Self { mut table, parts, sources, .. } = self;
        let mut order: Vec<usize> = (0..sources.len()).collect();
        order.sort_by_key(|&row| (sources[row], &table.target_text[table.rows[row].target()]));
        table.scores =
            order.iter().flat_map(|row| &table.scores[row * table.width..][..table.width]).copied().collect();
        table.rows = order.iter().map(|&row| table.rows[row]).collect();
        table.index(&parts, sources.into_iter());
        ReorderingTableReader { lines: 0, table, orientations: DistinctOrientations::new() }
    }
}

/// `None` if the field holds something else, as in old tables, or the phrase is too long to keep its links.
fn read_links(field: &str) -> Option<PhraseLinks> {
    let index = |digits: &str| digits.parse::<usize>().ok().filter(|&index| index < LONGEST_LINKED);
    field.split_ascii_whitespace().try_fold(PhraseLinks::default(), |links, link| {
        let (source, target) = link.split_once('-')?;
        Some(links.with(1 << index(source)?, index(target)?))
    })
}

/// Adds an msd-bidirectional-fe table to a phrase table. Lines for pairs that the phrase table lacks are skipped.
pub struct ReorderingTableReader {
    lines: usize,
    /// Its rows are sorted by target within each source.
    table: PhraseTable,
    orientations: DistinctOrientations,
}

impl ReorderingTableReader {
    /// Takes the next line.
    pub fn line(&mut self, line: &str) -> Result<(), TableError> {
        let Self { lines, table, orientations } = self;
        read_line(lines, line, |fields| {
            let probabilities = fields.probabilities.try_into().map_err(|_| "msd-bidirectional-fe has six scores")?;
            let target = fields.target.split_ascii_whitespace().map(|word| table.target_words.number(word));
            let target: Option<Vec<u32>> = target.collect();
            if let Some((source, target)) = table.find(fields.source.split_ascii_whitespace()).zip(target) {
                let rows = table.rows_of(source);
                let rows = &mut table.rows[rows];
                if let Ok(found) = rows.binary_search_by_key(&&target[..], |row| &table.target_text[row.target()]) {
                    rows[found].orientations = orientations.add(probabilities);
                }
            }
            Ok(())
        })
    }

    /// The table, once every line is in.
    pub fn finish(mut self) -> PhraseTable {
        self.table.orientations = self.orientations.list;
        self.table
    }
}

impl PhraseTable {
    /// Writes the phrase table, with each word as `spell` gives it. The lines of one source phrase come together.
    pub fn write_phrases(&self, mut output: impl Write, spell: impl Fn(&str) -> String) -> io::Result<()> {
        Speller::new(self, spell).visit(Source::EMPTY, &mut String::new(), &mut |words, pair| {
            write_scores(&mut output, words, pair.scores)?;
            write!(output, " |||")?;
            pair.links.iter().try_for_each(|(source, target)| write!(output, " {source}-{target}"))?;
            writeln!(output)
        })
    }

    /// Writes the reordering table, in the same order.
    pub fn write_reordering(&self, mut output: impl Write, spell: impl Fn(&str) -> String) -> io::Result<()> {
        Speller::new(self, spell).visit(Source::EMPTY, &mut String::new(), &mut |words, pair| {
            write_scores(&mut output, words, pair.orientations)?;
            writeln!(output)
        })
    }
}

fn write_scores(output: &mut impl Write, words: &str, scores: &[f32]) -> io::Result<()> {
    write!(output, "{words}|||")?;
    scores.iter().try_for_each(|score| write!(output, " {:e}", score.exp()))
}

/// A table with the spellings that it is written in.
struct Speller<'a> {
    table: &'a PhraseTable,
    source_words: Vec<String>,
    target_words: Vec<String>,
}

impl<'a> Speller<'a> {
    fn new(table: &'a PhraseTable, spell: impl Fn(&str) -> String) -> Self {
        let [source_words, target_words] = [&table.source_words, &table.target_words]
            .map(|words| words.iter().map(|word| spell(word) + " ").collect());
        Self { table, source_words, target_words }
    }

    /// Gives `take` the pairs of every phrase that starts with `source`, whose words are in `text`, each with its
    /// first two fields.
    fn visit(
        &self,
        source: Source,
        text: &mut String,
        take: &mut impl FnMut(&str, Pair) -> io::Result<()>,
    ) -> io::Result<()> {
        let before = text.len();
        for pair in self.table.pairs(source) {
            text.push_str("||| ");
            text.extend(pair.target.iter().map(|&word| &*self.target_words[word as usize]));
            take(text, pair)?;
            text.truncate(before);
        }
        for (word, longer) in self.table.edges(source) {
            text.push_str(&self.source_words[word as usize]);
            self.visit(longer, text, take)?;
            text.truncate(before);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(phrases: &str, reordering: &str) -> Result<PhraseTable, TableError> {
        let mut reader = PhraseTableReader::default();
        phrases.split('\n').try_for_each(|line| reader.line(line))?;
        let mut reader = reader.finish();
        reordering.split('\n').try_for_each(|line| reader.line(line))?;
        Ok(reader.finish())
    }

    #[test]
    fn unsorted_tables_of_any_age_are_read_and_written() {
        let phrases = "a b ||| y x ||| 1 0.5 ||| 1-0 0-1 ||| 3 2 1 ||| |||\r\n\
            c ||| x ||| 0.25 1 ||| (0) ||| (0)\n\na b ||| y ||| 5e-1 1\n";
        let reordering = "c ||| z ||| 1 1 1 1 1 1\na b ||| y x ||| 0.5 0.25 0.25 0.25 0.25 0.5\n";
        let table = read(phrases, reordering).unwrap();
        let (mut phrases, mut reordering) = (Vec::new(), Vec::new());
        table.write_phrases(&mut phrases, str::to_owned).unwrap();
        table.write_reordering(&mut reordering, str::to_owned).unwrap();
        assert_eq!(
            String::from_utf8(phrases).unwrap(),
            "a b ||| y ||| 5e-1 1e0 |||\na b ||| y x ||| 1e0 5e-1 ||| 1-0 0-1\nc ||| x ||| 2.5e-1 1e0 |||\n"
        );
        let reordering = String::from_utf8(reordering).unwrap();
        assert_eq!(reordering.lines().nth(1), Some("a b ||| y x ||| 5e-1 2.5e-1 2.5e-1 2.5e-1 2.5e-1 5e-1"));
    }

    #[test]
    fn faults_are_named() {
        let error = |phrases, reordering| read(phrases, reordering).unwrap_err().to_string();
        assert!(error("a ||| b ||| 1\na\tb\t1", "").starts_with("line 2: expected `source"));
        assert!(error("a ||| b ||| -2.3", "").contains("not logarithms"));
        assert!(error("a ||| b ||| 1\nc ||| d ||| 1 1", "").contains("same number of scores"));
        assert!(error("a ||| b ||| 1", "a ||| b ||| 1 1 1").contains("six scores"));
    }
}
