//! BLEU (Papineni et al. 2002), with sacreBLEU's `exp` smoothing.

use std::iter::Sum;
use std::ops::AddAssign;

use crate::shared_ngrams::{SharedNgrams, number_words};

const ORDER: usize = 4;

/// What BLEU counts in a sentence. A corpus is scored from the sum. Counts are reals so that a tuner can decay them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BleuCounts {
    /// Matching n-grams of 1 to 4 words.
    pub matches: [f64; ORDER],
    /// The hypothesis' n-grams of 1 to 4 words.
    pub totals: [f64; ORDER],
    /// The length of the closest reference, or of the shorter of two as close.
    pub reference_length: f64,
}

impl BleuCounts {
    /// Counts a sentence that is already split into words.
    pub fn of(hypothesis: &[&str], references: &[&[&str]]) -> Self {
        let lines = number_words([hypothesis].iter().chain(references).map(|words| words.iter().copied()));
        Self::of_numbers(&lines[0], &lines[1..])
    }

    pub(crate) fn of_numbers(hypothesis: &[u32], references: &[Vec<u32>]) -> Self {
        let mut matched = vec![[false; ORDER]; hypothesis.len()];
        for reference in references {
            let mut shared = SharedNgrams::new(hypothesis, reference);
            (0..ORDER).for_each(|order| {
                shared.lengthen();
                shared.clipped().for_each(|start| matched[start][order] = true);
            });
        }
        let closest = references.iter().map(Vec::len).min_by_key(|&len| (len.abs_diff(hypothesis.len()), len));
        Self {
            matches: std::array::from_fn(|order| matched.iter().filter(|orders| orders[order]).count() as f64),
            totals: std::array::from_fn(|order| hypothesis.len().saturating_sub(order) as f64),
            reference_length: closest.unwrap_or(0) as f64,
        }
    }

    /// The hypothesis' length over the reference's.
    pub fn length_ratio(&self) -> f64 {
        if self.reference_length > 0.0 { self.totals[0] / self.reference_length } else { 0.0 }
    }

    /// BLEU, from 0 to 100.
    pub fn score(&self) -> f64 {
        if self.matches[0] == 0.0 || self.totals[ORDER - 1] == 0.0 {
            return 0.0;
        }
        let (mut product, mut stand_in) = (1.0, 1.0);
        for (&matches, total) in self.matches.iter().zip(self.totals) {
            if matches == 0.0 {
                stand_in /= 2.0;
            }
            product *= if matches == 0.0 { stand_in } else { matches } / total;
        }
        let brevity = (1.0 - self.reference_length / self.totals[0]).min(0.0).exp();
        100.0 * brevity * product.sqrt().sqrt()
    }

    /// Every count multiplied by `factor`.
    pub fn scaled(&self, factor: f64) -> Self {
        Self {
            matches: self.matches.map(|count| count * factor),
            totals: self.totals.map(|count| count * factor),
            reference_length: self.reference_length * factor,
        }
    }
}

impl AddAssign for BleuCounts {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        for order in 0..ORDER {
            self.matches[order] += other.matches[order];
            self.totals[order] += other.totals[order];
        }
        self.reference_length += other.reference_length;
    }
}

impl Sum for BleuCounts {
    fn sum<I: Iterator<Item = Self>>(sentences: I) -> Self {
        let mut total = Self::default();
        sentences.for_each(|counts| total += counts);
        total
    }
}
