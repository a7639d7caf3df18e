//! Learning, with exact weights.

use rustc_hash::FxHashMap;

use crate::weights::Row;
use crate::{Feature, MAX_CLASSES, Scorer, Weights, argmax};

/// An averaged perceptron. It scores with its current weights, and finishes with their average over all examples.
#[derive(Clone, Debug)]
pub struct Trainer {
    classes: usize,
    rows: FxHashMap<Feature, u32>,
    weights: Vec<f32>,
    /// Each step times the time at which it was taken, from which the average follows without touching idle weights.
    timed_steps: Vec<f32>,
    update_counts: Vec<u32>,
    examples: u64,
}

impl Trainer {
    /// A trainer with no weights.
    ///
    /// # Panics
    /// Unless there are from 1 to [`MAX_CLASSES`] classes.
    pub fn new(classes: usize) -> Self {
        assert!((1..=MAX_CLASSES).contains(&classes));
        let rows = FxHashMap::default();
        Self { classes, rows, weights: Vec::new(), timed_steps: Vec::new(), update_counts: Vec::new(), examples: 0 }
    }

    /// Learns from one example of plain classification, unless `gold` already wins by `margin`.
    /// Returns the class that the weights chose beforehand.
    pub fn learn(&mut self, features: &[Feature], gold: usize, margin: f32) -> usize {
        let scores = &mut [0.0; MAX_CLASSES][..self.classes];
        self.score(features, scores);
        let predicted = argmax(scores);
        scores[gold] -= margin;
        let rival = argmax(scores);
        if rival != gold {
            for &feature in features {
                let row = self.row(feature);
                self.step(row, gold, 1.0);
                self.step(row, rival, -1.0);
            }
        }
        self.next_example();
        predicted
    }

    /// Like [`learn`](Self::learn), but blind to a random tenth of the features, so that none is relied on too much.
    pub fn learn_with_dropout(&mut self, features: &[Feature], gold: usize, margin: f32) -> usize {
        let draw = |feature: &Feature| feature.with(self.examples).with(0).bits();
        let kept: Vec<_> = features.iter().copied().filter(|feature| draw(feature) > u64::MAX / 10).collect();
        self.learn(&kept, gold, margin)
    }

    /// Adds `step` times `difference` to the weights. A step of 1 is the structured perceptron's.
    pub fn update(&mut self, difference: &Difference, step: f32) {
        for (&(feature, class), &count) in &difference.counts {
            if count != 0.0 {
                let row = self.row(feature);
                self.step(row, class, step * count);
            }
        }
    }

    /// Ends an example, whether or not it led to an update. [`learn`](Self::learn) does this itself.
    #[inline]
    pub fn next_example(&mut self) {
        self.examples += 1;
    }

    /// The number of features that have weights.
    pub fn features(&self) -> usize {
        self.rows.len()
    }

    /// The averaged weights in about `max_bytes` at most. Features with small, seldom updated weights are dropped first.
    pub fn finish(&self, max_bytes: usize) -> Weights {
        let examples = self.examples.max(1) as f32;
        let averages: Vec<f32> =
            self.weights.iter().zip(&self.timed_steps).map(|(weight, timed)| weight - timed / examples).collect();
        let mut rows: Vec<(f32, Row<'_>)> = (self.rows.iter())
            .map(|(&feature, &row)| {
                let weights = &averages[row as usize * self.classes..][..self.classes];
                let squared_norm: f32 = weights.iter().map(|weight| weight * weight).sum();
                (squared_norm * self.update_counts[row as usize] as f32, Row { feature, weights })
            })
            .collect();
        rows.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.feature.cmp(&b.1.feature)));
        Weights::pack(self.classes, &rows.into_iter().map(|(_, row)| row).collect::<Vec<_>>(), max_bytes)
    }

    fn row(&mut self, feature: Feature) -> usize {
        let next = self.rows.len();
        let row = *self.rows.entry(feature).or_insert(next as u32) as usize;
        if row == next {
            self.weights.resize((next + 1) * self.classes, 0.0);
            self.timed_steps.resize((next + 1) * self.classes, 0.0);
            self.update_counts.push(0);
        }
        self.update_counts[row] = self.update_counts[row].saturating_add(1);
        row
    }

    #[inline]
    fn step(&mut self, row: usize, class: usize, step: f32) {
        assert!(class < self.classes);
        self.weights[row * self.classes + class] += step;
        self.timed_steps[row * self.classes + class] += step * self.examples as f32;
    }
}

impl Scorer for Trainer {
    #[inline]
    fn classes(&self) -> usize {
        self.classes
    }

    #[inline]
    fn score(&self, features: &[Feature], scores: &mut [f32]) {
        scores.fill(0.0);
        for row in features.iter().filter_map(|feature| self.rows.get(feature)) {
            let weights = &self.weights[*row as usize * self.classes..][..scores.len()];
            scores.iter_mut().zip(weights).for_each(|(score, weight)| *score += weight);
        }
    }
}

/// The features of a right structure less those of a wrong one.
#[derive(Clone, Debug, Default)]
pub struct Difference {
    counts: FxHashMap<(Feature, usize), f32>,
}

impl Difference {
    /// Counts one decision: `1.0` for the right structure's, `-1.0` for the wrong one's.
    pub fn add(&mut self, features: &[Feature], class: usize, count: f32) {
        for &feature in features {
            *self.counts.entry((feature, class)).or_default() += count;
        }
    }

    /// Empties it for the next example.
    pub fn clear(&mut self) {
        self.counts.clear();
    }
}
