//! Words and their numbers.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

/// Numbers words from 0, in the order they are first met.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<Box<str>>", into = "Vec<Box<str>>")]
pub struct Vocabulary {
    words: Vec<Box<str>>,
    numbers: FxHashMap<Box<str>, u32>,
}

impl Vocabulary {
    /// The number of `word`, which is added if it is new.
    pub fn add(&mut self, word: &str) -> u32 {
        self.number(word).unwrap_or_else(|| {
            let number = self.words.len() as u32;
            self.words.push(word.into());
            self.numbers.insert(word.into(), number);
            number
        })
    }

    /// The number of `word`, if it is known.
    #[inline]
    pub fn number(&self, word: &str) -> Option<u32> {
        self.numbers.get(word).copied()
    }

    /// The word with this number.
    #[inline]
    pub fn word(&self, number: u32) -> &str {
        &self.words[number as usize]
    }

    /// The words, by number.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> {
        self.words.iter().map(|word| &**word)
    }

    /// Spells every word anew, as when escaping, and keeps its number. Of two that become alike, the first is found.
    pub fn respell(&mut self, spell: impl Fn(&str) -> String) {
        *self = self.iter().map(|word| spell(word).into()).collect::<Vec<_>>().into();
    }
}

impl From<Vec<Box<str>>> for Vocabulary {
    fn from(words: Vec<Box<str>>) -> Self {
        let numbers = words.iter().enumerate().rev().map(|(number, word)| (word.clone(), number as u32)).collect();
        Self { words, numbers }
    }
}

impl From<Vocabulary> for Vec<Box<str>> {
    fn from(vocabulary: Vocabulary) -> Self {
        vocabulary.words
    }
}
