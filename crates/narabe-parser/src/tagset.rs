//! The tags and labels that a model predicts.

use std::cmp::Reverse;
use std::hash::Hash;

use narabe_tree::{Sentence, Upos};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

/// The most tags, and the most labels. Each class costs time for every word.
const MOST_CLASSES: usize = 128;

/// Each tag is a universal tag and a treebank's own, predicted together.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Tagset(Vec<(u8, String)>);

impl Tagset {
    /// The common tags of `sentences`. A treebank whose own tags are too many keeps only the universal ones.
    pub fn new<'a>(sentences: impl Iterator<Item = &'a Sentence> + Clone) -> Self {
        let words = sentences.flat_map(Sentence::words);
        let tags = common(words.clone().map(|word| (universal(word), word.tag()))).unwrap_or_else(|| {
            common(words.map(|word| (universal(word), ""))).expect("there are only 17 universal tags")
        });
        Self(tags.into_iter().map(|(upos, tag)| (upos, tag.to_owned())).collect())
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// The word's tag or, if that is rare, the nearest that is not.
    pub fn find(&self, word: narabe_tree::Word<'_>) -> u8 {
        let likeness = |(upos, tag): &(u8, String)| (*upos == universal(word), tag == word.tag());
        (0..self.len()).min_by_key(|&index| Reverse(likeness(&self.0[index]))).unwrap_or(0) as u8
    }

    /// The universal and the treebank's name of a tag.
    #[inline]
    pub fn names(&self, tag: usize) -> (Upos, &str) {
        let named = self.0.get(tag).and_then(|(upos, name)| Some((*Upos::ALL.get(usize::from(*upos))?, name.as_str())));
        named.unwrap_or((Upos::X, ""))
    }
}

fn universal(word: narabe_tree::Word<'_>) -> u8 {
    word.upos().unwrap_or(Upos::X) as u8
}

/// The items that make up all but one in 500 of `items`, commonest first, unless they are too many.
pub fn common<T: Copy + Hash + Ord>(items: impl Iterator<Item = T>) -> Option<Vec<T>> {
    let mut counts: FxHashMap<T, usize> = FxHashMap::default();
    items.for_each(|item| *counts.entry(item).or_default() += 1);
    let mut counts: Vec<_> = counts.into_iter().map(|(item, count)| (Reverse(count), item)).collect();
    counts.sort_unstable();
    let total: usize = counts.iter().map(|(count, _)| count.0).sum();
    let mut left = total;
    let needed = counts.iter().take_while(|(count, _)| {
        left -= count.0;
        (left + count.0) * 500 > total
    });
    // Classes are scored sixteen at a time, so those that fill up the last block are free.
    let kept = needed.count().next_multiple_of(16);
    (kept <= MOST_CLASSES).then(|| counts.into_iter().take(kept).map(|(_, item)| item).collect())
}
