//! One side of a corpus, as numbers.

use std::ops::Range;

use crate::Vocabulary;

/// Sentences laid end to end, so that a position names one word of the whole corpus.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Text {
    pub(crate) vocabulary: Vocabulary,
    pub(crate) words: Vec<u32>,
    pub(crate) ends: Vec<usize>,
}

impl Text {
    /// Numbers the words of some sentences.
    pub fn new<'a>(sentences: impl IntoIterator<Item = impl IntoIterator<Item = &'a str>>) -> Self {
        let mut text = Self::default();
        sentences.into_iter().for_each(|words| text.push(words));
        text
    }

    /// Adds a sentence.
    pub fn push<'a>(&mut self, words: impl IntoIterator<Item = &'a str>) {
        self.words.extend(words.into_iter().map(|word| self.vocabulary.add(word)));
        self.ends.push(self.words.len());
    }

    /// What the numbers stand for.
    pub fn vocabulary(&self) -> &Vocabulary {
        &self.vocabulary
    }

    /// The word at each position.
    #[inline]
    pub fn words(&self) -> &[u32] {
        &self.words
    }

    /// The positions of each sentence.
    pub fn sentences(&self) -> impl ExactSizeIterator<Item = Range<usize>> {
        (0..self.ends.len()).map(|index| index.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[index])
    }
}
