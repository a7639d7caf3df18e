//! The patterns of a corpus, counted (To et al., tables 1 and 2).

use std::cmp::Reverse;

use narabe_tree::PhraseTree;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::{pattern, sbars};

const FORMAT: u32 = 1;

/// The most bytes of a sentence that are kept as an example. Each of its patterns may hold a copy.
const MAX_EXAMPLE_BYTES: usize = 1_000;

/// How often each pattern occurs. Counts merge to the same result in any order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    sentences: u64,
    complex_sentences: u64,
    /// The count and the example of each pattern.
    patterns: FxHashMap<String, (u64, String)>,
}

/// The ranking of all patterns. As JSON it is also the file in which a shard's counts are kept.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Report {
    /// The version of the file format.
    pub format: u32,
    /// The number of sentences.
    pub sentences: u64,
    /// The number of sentences with an SBAR.
    pub complex_sentences: u64,
    /// The number of SBARs.
    pub sbars: u64,
    /// The number of different patterns.
    pub distinct_patterns: usize,
    /// The patterns, the most frequent first.
    pub patterns: Vec<Ranked>,
}

/// A pattern in a [`Report`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ranked {
    /// The pattern.
    pub pattern: String,
    /// How many SBARs have it.
    pub count: u64,
    /// The shortest sentence that has it, up to its first 1,000 bytes.
    pub example: String,
}

/// Why a report cannot be counted on from.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ShardError {
    /// It was written by a later release.
    #[error("the counts have format {0}, and this release reads format {FORMAT}; upgrade narabe")]
    Format(u32),
    /// It lists only its top patterns.
    #[error("the counts list {0} of their {1} patterns; mine the shard again without --top")]
    Truncated(usize, usize),
}

impl Counts {
    /// Counts a sentence. One that the parser failed on is an empty tree.
    pub fn add(&mut self, tree: &PhraseTree) {
        self.sentences += 1;
        let mut example = None;
        for sbar in sbars(tree) {
            let sentence = example.get_or_insert_with(|| tree.sentence().to_string());
            self.count(pattern(sbar), 1, &sentence[..sentence.floor_char_boundary(MAX_EXAMPLE_BYTES)]);
        }
        self.complex_sentences += u64::from(example.is_some());
    }

    /// Adds the counts of another shard.
    pub fn merge(&mut self, other: Self) {
        self.sentences = self.sentences.saturating_add(other.sentences);
        self.complex_sentences = self.complex_sentences.saturating_add(other.complex_sentences);
        for (pattern, (count, example)) in other.patterns {
            self.count(pattern, count, &example);
        }
    }

    fn count(&mut self, pattern: String, times: u64, sentence: &str) {
        let (count, example) = self.patterns.entry(pattern).or_insert_with(|| (0, sentence.to_owned()));
        *count = count.saturating_add(times);
        if (sentence.len(), sentence) < (example.len(), example) {
            sentence.clone_into(example);
        }
    }

    /// Ranks the patterns.
    pub fn report(self) -> Report {
        let ranked = |(pattern, (count, example))| Ranked { pattern, count, example };
        let mut patterns: Vec<_> = self.patterns.into_iter().map(ranked).collect();
        patterns.sort_unstable_by(|a, b| (Reverse(a.count), &a.pattern).cmp(&(Reverse(b.count), &b.pattern)));
        Report {
            format: FORMAT,
            sentences: self.sentences,
            complex_sentences: self.complex_sentences,
            sbars: patterns.iter().fold(0, |sum, pattern| pattern.count.saturating_add(sum)),
            distinct_patterns: patterns.len(),
            patterns,
        }
    }
}

impl TryFrom<Report> for Counts {
    type Error = ShardError;

    fn try_from(report: Report) -> Result<Self, ShardError> {
        if report.format != FORMAT {
            return Err(ShardError::Format(report.format));
        } else if report.patterns.len() != report.distinct_patterns {
            return Err(ShardError::Truncated(report.patterns.len(), report.distinct_patterns));
        }
        let patterns = report.patterns.into_iter().map(|ranked| (ranked.pattern, (ranked.count, ranked.example)));
        Ok(Self {
            sentences: report.sentences,
            complex_sentences: report.complex_sentences,
            patterns: patterns.collect(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TREES: [&str; 3] = [
        "(VP (VB say) (SBAR (S (NP (PRP you)) (VP (VB know) (SBAR (S (NP (PRP it)) (VP (VBZ is))))))))",
        "(NP (NN tea))",
        "(VP (VB say) (SBAR (S (NP (PRP it)) (VP (VBZ is)))))",
    ];

    fn counts(trees: &[&str]) -> Counts {
        let mut counts = Counts::default();
        trees.iter().for_each(|tree| counts.add(&narabe_ptb::parse(tree).unwrap().tree().unwrap()));
        counts
    }

    #[test]
    fn sentences_and_sbars_are_counted_apart() {
        let report = counts(&TREES).report();
        assert_eq!((report.sentences, report.complex_sentences, report.sbars), (3, 2, 3));
        let pattern = "(VP (VB) (SBAR (S (NP) (VP))))".to_owned();
        assert_eq!(report.patterns, [Ranked { pattern, count: 3, example: "say it is".to_owned() }]);
    }

    #[test]
    fn saved_shards_merge_to_the_whole() {
        let saved = serde_json::to_string(&counts(&TREES[..1]).report()).unwrap();
        let mut merged = counts(&TREES[1..]);
        merged.merge(serde_json::from_str::<Report>(&saved).unwrap().try_into().unwrap());
        assert_eq!(merged, counts(&TREES));
    }

    #[test]
    fn a_shard_cut_to_its_top_is_refused() {
        let report = Report { patterns: Vec::new(), ..counts(&TREES).report() };
        assert_eq!(Counts::try_from(report), Err(ShardError::Truncated(0, 1)));
    }
}
