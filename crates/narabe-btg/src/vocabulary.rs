//! The words that a model knows, and their classes.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::source::Word;
use crate::syntax::{role_code, upos_code};
use crate::{Source, classes};

/// A rarer word is known by its shape alone.
const LEAST_COUNT: u32 = 10;
const MAX_WORDS: usize = 30_000;
/// Classes are induced from this many sentences at most; more changes them little.
const MAX_SENTENCES: usize = 150_000;
const UNKNOWN: u32 = 0;
/// The numbers of classes at each level. The coarse ones stand in for tags where there is no tree.
const FINE: usize = 96;
const COARSE: usize = 16;

/// What the features say of a word.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Token {
    /// Its form if that is known, and else its shape.
    pub word: u64,
    pub class: u64,
    /// Its universal tag and role, or its coarse class.
    pub tag: u64,
}

impl Token {
    /// What lies beyond the sentence.
    pub const EDGE: Self = Self { word: 1, class: 255, tag: 255 };
}

/// From forms and shapes to their fine and coarse classes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Vocabulary(FxHashMap<u32, [u8; 2]>);

impl Vocabulary {
    pub fn induce<'a>(sources: impl ExactSizeIterator<Item = &'a Source> + Clone) -> Self {
        let stride = sources.len().div_ceil(MAX_SENTENCES).max(1);
        let sources = sources.step_by(stride);
        let numbers = number_common_words(sources.clone().flat_map(|source| &source.words));
        let edge = numbers.len() as u32;
        let mut bigrams = FxHashMap::<(u32, u32), u32>::default();
        for source in sources {
            let mut previous = edge;
            for word in
                source.words.iter().map(|word| look_up(&numbers, word).map_or(0, |found| *found.1)).chain([edge])
            {
                *bigrams.entry((std::mem::replace(&mut previous, word), word)).or_default() += 1;
            }
        }
        let mut contexts = vec![Vec::new(); numbers.len() + 1];
        for ((left, right), count) in bigrams {
            contexts[left as usize].push((2 * right, count));
            contexts[right as usize].push((2 * left + 1, count));
        }
        contexts.pop();
        let (fine, coarse) = rayon::join(|| classes::induce(&contexts, FINE), || classes::induce(&contexts, COARSE));
        Self(numbers.into_iter().map(|(key, number)| (key, [fine[number as usize], coarse[number as usize]])).collect())
    }

    pub fn token(&self, word: &Word) -> Token {
        let (key, &[fine, coarse]) = look_up(&self.0, word).unwrap_or((UNKNOWN, &[0, 0]));
        let tag = word.syntax.map_or(coarse.into(), |(upos, role)| upos_code(upos) ^ role_code(role));
        Token { word: key.into(), class: fine.into(), tag }
    }
}

fn look_up<'a, T>(table: &'a FxHashMap<u32, T>, word: &Word) -> Option<(u32, &'a T)> {
    [word.form, word.shape, UNKNOWN].into_iter().find_map(|key| Some((key, table.get(&key)?)))
}

/// Numbers the common forms, and the common shapes of the other words, commonest first. 0 is the unknown word.
fn number_common_words<'a>(words: impl Iterator<Item = &'a Word> + Clone) -> FxHashMap<u32, u32> {
    let mut counts = FxHashMap::<u32, u32>::default();
    words.clone().for_each(|word| *counts.entry(word.form).or_default() += 1);
    counts.retain(|_, count| *count >= LEAST_COUNT);
    for word in words {
        if !counts.contains_key(&word.form) {
            *counts.entry(word.shape).or_default() += 1;
        }
    }
    let mut common: Vec<(u32, u32)> =
        counts.into_iter().filter(|&(key, count)| count >= LEAST_COUNT && key != UNKNOWN).collect();
    common.sort_unstable_by_key(|&(key, count)| (Reverse(count), key));
    [UNKNOWN].into_iter().chain(common.into_iter().map(|(key, _)| key)).take(MAX_WORDS).zip(0..).collect()
}
