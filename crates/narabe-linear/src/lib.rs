//! The one linear learner: an averaged perceptron over hashed features.
//!
//! A [`Trainer`] keeps exact weights for every feature that it has updated. [`Trainer::finish`] packs the most useful
//! of them into [`Weights`] of a given size, a byte for each weight. Both are [`Scorer`]s, so one decoder serves
//! training and inference. Up to [`NARROW`] classes cost one cache line a feature, and may have millions of features.
//! Results depend only on the order of the updates. This crate knows nothing of what features or classes mean.
//!
//! ```
//! use narabe_linear::{Feature, Scorer, Trainer};
//!
//! let features = |word: &str| [Feature::new(0), Feature::new(1).with_text(&word[word.len() - 2..])];
//! let mut trainer = Trainer::new(2);
//! for _ in 0..5 {
//!     for (word, is_adverb) in [("slowly", 1), ("table", 0), ("badly", 1), ("chair", 0)] {
//!         trainer.learn(&features(word), is_adverb, 1.0);
//!     }
//! }
//! let weights = trainer.finish(1 << 10);
//! assert_eq!(weights.best(&features("gladly")), 1);
//! ```

mod descent;
mod feature;
mod shortcuts;
mod table;
mod trainer;
mod weights;

pub use descent::{Descent, Place};
pub use feature::{Feature, hash};
pub use shortcuts::{Shortcuts, Tally};
pub use table::Table;
pub use trainer::{Difference, Trainer};
pub use weights::{NARROW, Weights};

/// The most classes that a model may have.
pub const MAX_CLASSES: usize = 256;

/// Scores classes by the sum of their features' weights.
pub trait Scorer {
    /// The number of classes.
    fn classes(&self) -> usize;

    /// Sets `scores`, which has one place for each class. Passing many features at once is faster than one at a time.
    fn score(&self, features: &[Feature], scores: &mut [f32]);

    /// The scores of a model with `N` classes.
    #[inline]
    fn scores<const N: usize>(&self, features: &[Feature]) -> [f32; N] {
        let mut scores = [0.0; N];
        self.score(features, &mut scores);
        scores
    }

    /// The class with the highest score; the first, if several tie.
    #[inline]
    fn best(&self, features: &[Feature]) -> usize {
        let scores = &mut [0.0; MAX_CLASSES][..self.classes()];
        self.score(features, scores);
        argmax(scores)
    }
}

/// The place of the highest score; the first, if several tie.
#[inline]
pub fn argmax(scores: &[f32]) -> usize {
    let mut best = (0, f32::NEG_INFINITY);
    for (class, &score) in scores.iter().enumerate() {
        if score > best.1 {
            best = (class, score);
        }
    }
    best.0
}

#[cfg(test)]
mod tests;
