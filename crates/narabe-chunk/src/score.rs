//! Precision and recall, of chunks and of subjects and objects.

use std::fmt;
use std::iter::Sum;

use narabe_tree::{NormalTree, Role};

use crate::{Chunk, Function, Kind, Phrase};

/// Counts, to be summed over sentences.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    /// Those found that are right.
    pub correct: usize,
    /// All that were found.
    pub found: usize,
    /// All that should have been.
    pub gold: usize,
}

impl Score {
    /// A chunk is right if its words and its kind are. Words outside all phrases do not count.
    pub fn of_chunks(found: &[Chunk], gold: &[Chunk]) -> Self {
        let counts = |chunk: &&Chunk| chunk.kind != Kind::Outside;
        let correct = found.iter().filter(counts).filter(|chunk| chunk.is_among(gold)).count();
        Self { correct, found: found.iter().filter(counts).count(), gold: gold.iter().filter(counts).count() }
    }

    /// A subject or object is right if it holds a word of that role (`nsubj`; `obj` or `iobj`), and its verb phrase
    /// holds that word's head, or the head's copula.
    pub fn of_arguments(found: &[Phrase], gold: &NormalTree<'_>) -> Self {
        let is_subject = |role| match role {
            Role::Subject | Role::PassiveSubject => Some(true),
            Role::Object | Role::IndirectObject => Some(false),
            _ => None,
        };
        let is_right = |phrase: &&Phrase| {
            let verb = phrase.governor.map_or(0..0, |verb| found[verb].words.clone());
            let is_copula = |word| gold.role(word) == Role::Copula && verb.contains(&word);
            phrase.words.clone().any(|word| {
                is_subject(gold.role(word)) == Some(phrase.function == Function::Subject)
                    && gold.head(word).is_some_and(|head| verb.contains(&head) || gold.children(head).any(is_copula))
            })
        };
        let arguments = found.iter().filter(|phrase| phrase.function.is_argument());
        Self {
            correct: arguments.clone().filter(is_right).count(),
            found: arguments.count(),
            gold: (0..gold.len()).filter(|&word| is_subject(gold.role(word)).is_some()).count(),
        }
    }

    /// From 0 to 100.
    pub fn precision(self) -> f64 {
        percent(self.correct, self.found)
    }

    /// From 0 to 100.
    pub fn recall(self) -> f64 {
        percent(self.correct, self.gold)
    }

    /// From 0 to 100.
    pub fn f1(self) -> f64 {
        percent(2 * self.correct, self.found + self.gold)
    }
}

fn percent(part: usize, whole: usize) -> f64 {
    100.0 * part as f64 / whole.max(1) as f64
}

impl Sum for Score {
    fn sum<I: Iterator<Item = Self>>(scores: I) -> Self {
        scores.fold(Self::default(), |a, b| Self {
            correct: a.correct + b.correct,
            found: a.found + b.found,
            gold: a.gold + b.gold,
        })
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "precision {:.1}, recall {:.1}, F1 {:.1}", self.precision(), self.recall(), self.f1())
    }
}
