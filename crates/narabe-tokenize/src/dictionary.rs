//! A word list for the segmenter, and what it says about each gap between characters.

use std::num::NonZeroU16;

use narabe_linear::{Feature, Table};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::Folding;

const LONGEST_WORD: usize = 16;
const HIGHEST_COST: u16 = 31;
/// The cost of a character that is in no word. It is low enough that a rare word does not always beat it.
const UNKNOWN_COST: u32 = 28;
const EMPTY: Feature = Feature::new(0);

/// A word that the segmenter should know of.
#[derive(Clone, Debug)]
pub struct DictionaryWord {
    /// The word.
    pub form: String,
    /// Its share of running text.
    pub probability: f64,
    /// Any grouping of words, such as their part of speech.
    pub class: u8,
}

/// What is known of a string. From the low bits up: cost, familiarity, whether longer words start so, and class.
#[derive(Clone, Copy, Debug, Default)]
pub struct Entry(u16);

impl Entry {
    const FAMILIARITY_SHIFT: u16 = 5;
    const IS_PREFIX: u16 = 1 << 7;

    /// The word's surprisal in bits, or zero if the string is no word.
    #[inline]
    pub fn cost(self) -> u64 {
        (self.0 & HIGHEST_COST).into()
    }

    /// From 0 to 3, how often the treebank has the word.
    #[inline]
    pub fn familiarity(self) -> u64 {
        (self.0 >> Self::FAMILIARITY_SHIFT & 3).into()
    }

    #[inline]
    pub fn class(self) -> u64 {
        (self.0 >> 8).into()
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Dictionary(Table);

/// A word of the dictionary in the text, or a lone unknown character.
#[derive(Clone, Copy, Debug, Default)]
pub struct Match {
    /// A hash of the word.
    pub key: u32,
    pub length: u8,
    pub entry: Entry,
}

/// The words round the gap before a character.
#[derive(Clone, Copy, Debug, Default)]
pub struct Gap {
    /// The length and entry of the longest word that ends here.
    pub ending: (u8, Entry),
    /// The same of the longest word that starts here.
    pub starting: (u8, Entry),
    /// The familiarity and length of the most familiar word that crosses the gap.
    pub crossing: (u8, u8),
    /// The word of the cheapest cover of the text that holds the character, and how far into it the gap is.
    pub cover: Match,
    pub offset: u8,
    /// The cost of the cheapest cover of the text before the gap.
    cost: u32,
}

impl Dictionary {
    /// A dictionary of `words` and of the treebank's own, which come with their counts.
    pub fn new(folding: &Folding, words: &[DictionaryWord], treebank: &FxHashMap<&str, u32>) -> Self {
        let cost = |probability: f64| (-probability.log2() as u16).clamp(1, HIGHEST_COST);
        let mut entries: FxHashMap<Feature, u16> = FxHashMap::default();
        let mut add = |form: &str, cost: u16, details: u16| {
            let mut key = EMPTY;
            for c in form.chars() {
                *entries.entry(key).or_default() |= Entry::IS_PREFIX;
                key = key.with(folding.fold(c).into());
            }
            let entry = entries.entry(key).or_default();
            let known_cost = Some(*entry & HIGHEST_COST).filter(|&cost| cost > 0).unwrap_or(cost);
            let class_mask = if *entry >> 8 == 0 { 0xffff } else { 0xff };
            *entry = *entry & !HIGHEST_COST | cost.min(known_cost) | details & class_mask;
        };
        let fits = |form: &str| form.chars().count() <= LONGEST_WORD;
        for word in words.iter().filter(|word| fits(&word.form)) {
            add(&word.form, cost(word.probability), u16::from(word.class) << 8);
        }
        let total: f64 = treebank.values().map(|&count| f64::from(count)).sum();
        for (form, &count) in treebank.iter().filter(|(form, _)| fits(form)) {
            let familiarity = (count.ilog2() as u16 / 2 + 1).min(3);
            add(form, cost((f64::from(count) - 0.75) / total), familiarity << Entry::FAMILIARITY_SHIFT);
        }
        let mut entries: Vec<_> =
            entries.into_iter().filter_map(|(key, entry)| Some((key, NonZeroU16::new(entry)?))).collect();
        entries.sort_unstable_by_key(|&(key, entry)| (entry.get().wrapping_sub(1) & HIGHEST_COST, key));
        Self(Table::new(&entries))
    }

    /// The gap before each of the folded `chars`, and the one after the last.
    pub fn gaps(&self, chars: &[char]) -> Vec<Gap> {
        let mut gaps = vec![Gap::default(); chars.len() + 1];
        for first in chars.windows(3) {
            let mut key = EMPTY;
            for &c in first {
                key = key.with(c.into());
                self.0.prefetch(key);
            }
        }
        for start in 0..chars.len() {
            let mut key = EMPTY;
            for (length, &c) in (1..=LONGEST_WORD as u8).zip(&chars[start..]) {
                key = key.with(c.into());
                let (entry, end) = (Entry(self.0.get(key)), start + usize::from(length));
                if entry.cost() > 0 || length == 1 {
                    gaps[start].starting = (length, entry);
                    for gap in &mut gaps[start + 1..end] {
                        gap.crossing = gap.crossing.max((entry.familiarity() as u8, length));
                    }
                    let cost = gaps[start].cost + if entry.cost() > 0 { entry.cost() as u32 } else { UNKNOWN_COST };
                    let is_first = gaps[end].cost == 0;
                    if is_first {
                        gaps[end].ending = (length, entry);
                    }
                    if is_first || cost < gaps[end].cost {
                        gaps[end].cost = cost;
                        gaps[end - 1].cover = Match { key: (key.bits() >> 32) as u32, length, entry };
                    }
                }
                if entry.0 & Entry::IS_PREFIX == 0 {
                    break;
                }
            }
        }
        // So far, only a word's last character knows of it.
        let mut end = chars.len();
        while end > 0 {
            let word = gaps[end - 1].cover;
            end -= usize::from(word.length);
            (0..word.length).zip(&mut gaps[end..]).for_each(|(offset, gap)| (gap.cover, gap.offset) = (word, offset));
        }
        gaps
    }
}
