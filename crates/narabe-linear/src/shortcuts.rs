//! Decisions that need no weights. Most of a tagger's or a parser's are of this kind.

use std::num::NonZeroU16;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::{Feature, Table};

/// A feature must have been seen this often to be trusted.
const LEAST_COUNT: u32 = 30;

/// The features that settle a decision alone, because in training they nearly always came with one class.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shortcuts(Table);

impl Shortcuts {
    /// Makes [`class`](Self::class) faster for these features, if other work comes between.
    #[inline]
    pub fn prefetch(&self, features: &[Feature]) {
        features.iter().for_each(|&feature| self.0.prefetch(feature));
    }

    /// The class of the first of `features` that is a shortcut.
    #[inline]
    pub fn class(&self, features: &[Feature]) -> Option<usize> {
        features.iter().find_map(|&feature| usize::from(self.0.get(feature)).checked_sub(1))
    }
}

/// Counts from which [`Shortcuts`] are found.
#[derive(Clone, Debug, Default)]
pub struct Tally(FxHashMap<(Feature, u8), u32>);

impl Tally {
    /// Counts one decision.
    pub fn add(&mut self, features: &[Feature], class: u8) {
        for &feature in features {
            *self.0.entry((feature, class)).or_default() += 1;
        }
    }

    /// The common features that were wrong at most once in `odds` times.
    pub fn shortcuts(self, odds: u32) -> Shortcuts {
        let mut totals: FxHashMap<Feature, u32> = FxHashMap::default();
        self.0.iter().for_each(|((feature, _), count)| *totals.entry(*feature).or_default() += count);
        let is_sure = |((feature, _), count): &((Feature, u8), u32)| {
            *count >= LEAST_COUNT && totals[feature] - count <= totals[feature] / odds
        };
        let sure = self.0.into_iter().filter(is_sure);
        let mut entries: Vec<_> =
            sure.map(|((feature, class), _)| (feature, NonZeroU16::MIN.saturating_add(class.into()))).collect();
        entries.sort_unstable();
        Shortcuts(Table::sparse(&entries))
    }
}
