//! Numbers for the distinct n-grams of a text.

use std::ops::Range;

use crate::Text;

const NONE: u32 = u32::MAX;

/// The n-grams within a text's sentences, numbered as a trie is walked level by level: 0 is the empty n-gram, word
/// `w` is `w + 1`, and longer n-grams follow in order of their prefix and then their last word.
pub struct Ngrams {
    /// The prefix and the last word of each n-gram.
    parts: Vec<(u32, u32)>,
    /// The first number of each length from 1, and then the count of all.
    firsts: Vec<usize>,
    /// For each length from 1, the n-gram that starts at each position.
    starting: Vec<Vec<u32>>,
}

impl Ngrams {
    /// Numbers the n-grams of up to `longest` words.
    pub fn new(text: &Text, longest: usize) -> Self {
        let mut parts = vec![(0, 0)];
        parts.extend((0..text.vocabulary.iter().len() as u32).map(|word| (0, word)));
        let mut firsts = vec![1, parts.len()];
        let mut starting = vec![text.words.iter().map(|word| word + 1).collect::<Vec<_>>()];

        let mut following = vec![NONE; text.words.len()];
        for sentence in text.sentences().filter(|sentence| !sentence.is_empty()) {
            following[sentence.start..sentence.end - 1].copy_from_slice(&text.words[sentence.start + 1..sentence.end]);
        }
        // Each n-gram with a place where it starts. They stay sorted, so each round only sorts within a prefix.
        let mut places: Vec<(u32, u32)> = starting[0].iter().copied().zip(0..).collect();
        places.sort_unstable_by_key(|&(ngram, _)| ngram);
        for length in 1..longest {
            let mut here = vec![NONE; text.words.len()];
            for group in places.chunk_by_mut(|a, b| a.0 == b.0) {
                let prefix = group[0].0;
                group.iter_mut().for_each(|(word, start)| *word = following[*start as usize + length - 1]);
                group.sort_unstable_by_key(|&(word, _)| word);
                for (word, start) in group.iter_mut().take_while(|(word, _)| *word != NONE) {
                    if parts.last() != Some(&(prefix, *word)) {
                        parts.push((prefix, *word));
                    }
                    *word = parts.len() as u32 - 1;
                    here[*start as usize] = *word;
                }
            }
            places.retain(|&(ngram, _)| ngram != NONE);
            firsts.push(parts.len());
            starting.push(here);
        }
        Self { parts, firsts, starting }
    }

    /// The number of the n-gram at these positions, which lie in one sentence and are neither none nor too many.
    #[inline]
    pub fn at(&self, positions: Range<usize>) -> u32 {
        self.starting[positions.len() - 1][positions.start]
    }

    /// The prefix and the last word of each n-gram, by number.
    #[inline]
    pub fn parts(&self) -> &[(u32, u32)] {
        &self.parts
    }

    /// The numbers of the n-grams of `length` words.
    pub(crate) fn of_length(&self, length: usize) -> Range<usize> {
        self.firsts[length - 1]..self.firsts[length]
    }
}
