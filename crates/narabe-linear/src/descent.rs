//! Learning by gradient, for models whose scores are probabilities and not only decisions.

use crate::weights::Row;
use crate::{Feature, Weights};

const WAYS: usize = 4;

/// AdaGrad over hashed features with `N` scores each, in a fixed amount of memory.
///
/// When the table is full, a new feature takes the place of one that has learned little.
#[derive(Clone, Debug)]
pub struct Descent<const N: usize> {
    buckets: Vec<Bucket<N>>,
}

/// Where a [`Descent`] keeps a feature's weights.
#[derive(Clone, Copy, Debug)]
pub struct Place(u32);

#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
struct Bucket<const N: usize> {
    features: [Feature; WAYS],
    cells: [Cell<N>; WAYS],
}

#[derive(Clone, Copy, Debug)]
struct Cell<const N: usize> {
    weights: [f32; N],
    squared_gradients: [f32; N],
}

impl<const N: usize> Cell<N> {
    const NEW: Self = Self { weights: [0.0; N], squared_gradients: [0.0; N] };

    /// About how much worse the training loss would be without these weights.
    fn worth(&self) -> f32 {
        self.weights.iter().zip(&self.squared_gradients).map(|(weight, squares)| weight * weight * squares).sum()
    }
}

impl<const N: usize> Descent<N> {
    /// A learner with room for about this many features.
    pub fn new(features: usize) -> Self {
        let bucket = Bucket { features: [Feature::default(); WAYS], cells: [Cell::NEW; WAYS] };
        Self { buckets: vec![bucket; (features.min(u32::MAX as usize) / WAYS).max(1)] }
    }

    /// The scores of `features`. Their places are added to `places`, for [`update`](Self::update).
    #[inline]
    pub fn score(&mut self, features: &[Feature], places: &mut Vec<Place>) -> [f32; N] {
        let bucket_count = self.buckets.len() as u128;
        let bucket_of = |feature: Feature| ((u128::from(feature.bits()) * bucket_count) >> 64) as usize;
        // Touching every bucket first lets the cache misses overlap.
        let touch =
            |bucket: &Bucket<N>| bucket.features[0].bits() ^ u64::from(bucket.cells[WAYS - 1].weights[0].to_bits());
        std::hint::black_box(features.iter().fold(0, |all, &feature| all ^ touch(&self.buckets[bucket_of(feature)])));
        let mut scores = [0.0; N];
        for &feature in features {
            let index = bucket_of(feature);
            let bucket = &mut self.buckets[index];
            let way = bucket.features.iter().position(|&other| other == feature).unwrap_or_else(|| {
                let worth =
                    |way: usize| (bucket.cells[way].worth().to_bits(), bucket.features[way] != Feature::default());
                let way = (0..WAYS).min_by_key(|&way| worth(way)).unwrap_or(0);
                (bucket.features[way], bucket.cells[way]) = (feature, Cell::NEW);
                way
            });
            scores.iter_mut().zip(bucket.cells[way].weights).for_each(|(score, weight)| *score += weight);
            places.push(Place((index * WAYS + way) as u32));
        }
        scores
    }

    /// Moves the weights at `places` against `gradient`, the loss's slope in each score.
    /// Steps start at `rate` times the gradient, and shrink once a feature's squared gradients add up to 1.
    #[inline]
    pub fn update(&mut self, places: &[Place], gradient: [f32; N], rate: f32) {
        for &Place(place) in places {
            let cell = &mut self.buckets[place as usize / WAYS].cells[place as usize % WAYS];
            for ((weight, squares), slope) in cell.weights.iter_mut().zip(&mut cell.squared_gradients).zip(gradient) {
                *squares += slope * slope;
                *weight -= rate * slope / (1.0 + *squares).sqrt();
            }
        }
    }

    /// The weights in about `max_bytes` at most. The features that matter least are dropped first.
    pub fn finish(&self, max_bytes: usize) -> Weights {
        let cells = self.buckets.iter().flat_map(|bucket| bucket.features.iter().zip(&bucket.cells));
        let mut rows: Vec<_> = cells
            .map(|(&feature, cell)| (cell.worth(), Row { feature, weights: &cell.weights }))
            .filter(|&(worth, _)| worth > 0.0)
            .collect();
        rows.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.feature.cmp(&b.1.feature)));
        Weights::pack(N, &rows.into_iter().map(|(_, row)| row).collect::<Vec<_>>(), max_bytes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Scorer;

    #[test]
    fn least_squares_finds_the_mean_among_a_flood_of_rare_features() {
        let (mut descent, common) = (Descent::<2>::new(64), Feature::new(0));
        for example in 0..20_000 {
            let mut places = Vec::new();
            let scores = descent.score(&[common, Feature::new(1).with(example)], &mut places);
            descent.update(&places, [scores[0] - (example % 2) as f32, scores[1] + 1.0], 0.1);
        }
        let scores: [f32; 2] = descent.finish(1 << 10).scores(&[common]);
        assert!((scores[0] - 0.5).abs() < 0.02 && (scores[1] + 1.0).abs() < 0.02, "{scores:?}");
    }
}
