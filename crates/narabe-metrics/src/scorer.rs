//! All three metrics over a corpus.

use std::borrow::Cow;
use std::iter::once;

use rayon::prelude::*;

use crate::bleu::BleuCounts;
use crate::chrf::ChrfCounts;
use crate::ribes::ribes;
use crate::shared_ngrams::number_words;
use crate::tokenizer::{Tokenizer, words};

/// RIBES takes time in the square of a line's length.
const MAX_WORDS: usize = 50_000;

/// Why a corpus cannot be scored.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ScoreError {
    /// There are no hypotheses, or no set of references.
    #[error("there is nothing to score: give at least one line and its reference")]
    Empty,
    /// A set of references is not parallel to the hypotheses.
    #[error(
        "the translation has {hypotheses} lines but reference {set} has {references}; they must match line for line"
    )]
    LineCounts {
        /// The number of hypotheses.
        hypotheses: usize,
        /// Which set, from 1.
        set: usize,
        /// The number of lines in it.
        references: usize,
    },
    /// A line is far longer than any sentence.
    #[error("line {0} has more than {MAX_WORDS} words; put one sentence on each line")]
    TooLong(usize),
}

/// A value for each metric.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scores {
    /// As a score, 0 to 100.
    pub bleu: f64,
    /// As a score, 0 to 100.
    pub chrf: f64,
    /// As a score, 0 to 1.
    pub ribes: f64,
}

/// The settings that scores depend on. The default is sacreBLEU's.
#[derive(Clone, Copy, Default)]
pub struct Scorer<'a> {
    /// Cuts lines for BLEU. RIBES follows it if it is one for unspaced text, and otherwise cuts at white space.
    pub tokenizer: Tokenizer<'a>,
    /// Whether BLEU and chrF ignore case. RIBES always does.
    pub lowercase: bool,
}

impl Scorer<'_> {
    /// Counts each hypothesis against the same line of every set of references.
    pub fn score<H, R, Set>(&self, hypotheses: &[H], reference_sets: &[Set]) -> Result<Scored, ScoreError>
    where
        H: AsRef<str> + Sync,
        R: AsRef<str>,
        Set: AsRef<[R]> + Sync,
    {
        for (set, references) in (1..).zip(reference_sets) {
            let (hypotheses, references) = (hypotheses.len(), references.as_ref().len());
            if hypotheses != references {
                return Err(ScoreError::LineCounts { hypotheses, set, references });
            }
        }
        if hypotheses.is_empty() || reference_sets.is_empty() {
            return Err(ScoreError::Empty);
        }
        let count = |(line, hypothesis): (usize, &H)| {
            let references = reference_sets.iter().map(|set| set.as_ref()[line].as_ref());
            self.count(once(hypothesis.as_ref()).chain(references)).ok_or(ScoreError::TooLong(line + 1))
        };
        let sentences: Vec<_> = hypotheses.par_iter().enumerate().map(count).collect();
        Ok(Scored { sentences: sentences.into_iter().collect::<Result<_, _>>()? })
    }

    /// `lines` are a hypothesis and then its references.
    fn count<'l>(&self, lines: impl Iterator<Item = &'l str>) -> Option<Counts> {
        let cased = |line: &'l str| if self.lowercase { Cow::Owned(line.to_lowercase()) } else { line.into() };
        let lines: Vec<Cow<str>> = lines.map(cased).collect();
        let spaced: Vec<Cow<str>> = lines.iter().map(|line| self.tokenizer.spaced(line)).collect();
        let for_bleu = number_words(spaced.iter().map(|line| words(line)));
        if for_bleu.iter().any(|words| words.len() > MAX_WORDS) {
            return None;
        }
        let for_ribes = if self.tokenizer.segments() { &spaced } else { &lines };
        let for_ribes: Vec<String> = for_ribes.iter().map(|line| line.to_lowercase()).collect();
        let for_ribes = number_words(for_ribes.iter().map(|line| words(line)));
        let ribes = ribes(&for_ribes[0], &for_ribes[1..]);
        Some(Counts {
            bleu: BleuCounts::of_numbers(&for_bleu[0], &for_bleu[1..]),
            chrf: ChrfCounts::of(&lines[0], lines[1..].iter().map(|line| &**line)),
            ribes_sum: ribes.unwrap_or(0.0),
            ribes_sentences: usize::from(ribes.is_some()),
        })
    }

    /// The settings in one line, to publish beside the scores. It starts as sacreBLEU's does.
    pub fn signature(&self, reference_sets: usize) -> String {
        let case = if self.lowercase { "lc" } else { "mixed" };
        let words = self.tokenizer.name();
        let ribes_words = if self.tokenizer.segments() { words } else { "none" };
        format!(
            "nrefs:{reference_sets}|case:{case}|eff:no|tok:{words}|smooth:exp|chrf:c6w0b2|ribes:lc,{ribes_words}\
             |narabe:{}",
            env!("CARGO_PKG_VERSION")
        )
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Counts {
    bleu: BleuCounts,
    chrf: ChrfCounts,
    ribes_sum: f64,
    /// A sentence with no reference words has no RIBES, as under the official scorer's `-z`.
    ribes_sentences: usize,
}

/// A system's counts, sentence by sentence.
#[derive(Clone, Debug, PartialEq)]
pub struct Scored {
    sentences: Vec<Counts>,
}

impl Scored {
    /// The number of sentences.
    pub fn sentences(&self) -> usize {
        self.sentences.len()
    }

    /// The scores of the whole corpus.
    pub fn total(&self) -> Scores {
        self.of_lines(0..self.sentences.len())
    }

    /// BLEU's counts over the whole corpus.
    pub fn bleu_counts(&self) -> BleuCounts {
        self.sentences.iter().map(|counts| counts.bleu).sum()
    }

    pub(crate) fn of_lines(&self, lines: impl Iterator<Item = usize>) -> Scores {
        let mut total = Counts::default();
        for counts in lines.map(|line| &self.sentences[line]) {
            total.bleu += counts.bleu;
            total.chrf += counts.chrf;
            total.ribes_sum += counts.ribes_sum;
            total.ribes_sentences += counts.ribes_sentences;
        }
        let ribes = total.ribes_sum / total.ribes_sentences.max(1) as f64;
        Scores { bleu: total.bleu.score(), chrf: total.chrf.score(), ribes }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(scorer: Scorer, hypotheses: &[&str], reference_sets: &[&[&str]]) -> String {
        let scores = scorer.score(hypotheses, reference_sets).unwrap().total();
        format!("{:.4} {:.4}", scores.bleu, scores.chrf)
    }

    #[test]
    fn bleu_and_chrf_are_those_of_sacrebleu() {
        let hypotheses = ["The dog bit the man, twice.", "It was no surprise", "", "ok"];
        let first = ["The dog had bit the man.", "It was not unexpected.", "Nothing here.", "okay then"];
        let second = ["the dog bit a man twice, hard.", "No one was surprised", "No.", "o"];
        assert_eq!(shown(Scorer::default(), &hypotheses, &[&first]), "16.5426 33.4759");
        assert_eq!(shown(Scorer::default(), &hypotheses, &[&first, &second]), "23.2960 42.3598");
        assert_eq!(shown(Scorer { lowercase: true, ..Scorer::default() }, &hypotheses, &[&second]), "15.4719 46.4713");
    }

    #[test]
    fn short_lines_add_nothing_to_the_longer_ngrams() {
        assert_eq!(shown(Scorer::default(), &["a b c d e", "ok"], &[&["a b c d e", "ok"]]), "100.0000 100.0000");
    }

    #[test]
    fn references_nested_the_wrong_way_are_refused() {
        let error = Scorer::default().score(&["a b c d", "x y z w"], &[["a b c d"], ["p q r s"]]).unwrap_err();
        assert_eq!(error, ScoreError::LineCounts { hypotheses: 2, set: 1, references: 1 });
    }

    #[test]
    fn an_empty_hypothesis_counts_in_ribes_and_an_empty_reference_does_not() {
        let scored = Scorer::default().score(&["YES", "", "stray"], &[["yes", "red fox", ""]]).unwrap();
        assert_eq!(scored.total().ribes, 0.5);
    }

    #[test]
    fn ribes_follows_a_tokenizer_for_unspaced_text() {
        let scorer = Scorer { tokenizer: Tokenizer::Char, lowercase: false };
        assert_eq!(scorer.score(&["三二一四"], &[["一二三四"]]).unwrap().total().ribes, 0.5);
        assert!(scorer.signature(1).starts_with("nrefs:1|case:mixed|eff:no|tok:char|smooth:exp|"));
    }

    #[test]
    fn a_document_on_one_line_is_refused() {
        assert_eq!(Scorer::default().score(&["a ".repeat(MAX_WORDS + 1)], &[["a"]]), Err(ScoreError::TooLong(1)));
    }
}
