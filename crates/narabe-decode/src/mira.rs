//! Batch MIRA over n-best lists (Cherry & Foster 2012).

use narabe_metrics::BleuCounts;

use crate::{Feature, Features};

const EPOCHS: usize = 30;
/// Steps are small, so a small dev set is gone through more often.
const LEAST_STEPS: usize = 5_000;
/// The largest step, `C` in the paper.
const STEP_LIMIT: f32 = 0.01;
/// How slowly the background corpus forgets.
const DECAY: f64 = 0.999;

/// A translation of a dev sentence.
pub(crate) struct Candidate {
    pub features: Features,
    pub counts: BleuCounts,
}

/// The averaged weights of the epoch that picks the best translations from `pools`, none of which is empty.
pub(crate) fn optimise(pools: &[Vec<Candidate>], start: Features, random: &mut fastrand::Rng) -> Features {
    let mut background = BleuCounts { matches: [1.0; 4], totals: [1.0; 4], reference_length: 1.0 };
    let (mut weights, mut average, mut steps) = (start, start, 0.0);
    let mut best = (f64::NEG_INFINITY, start);
    let mut order: Vec<&[Candidate]> = pools.iter().map(Vec::as_slice).collect();
    for _ in 0..EPOCHS.max(LEAST_STEPS / pools.len().max(1)) {
        random.shuffle(&mut order);
        for pool in &order {
            // A sentence is worth what it would add to the BLEU of the recent translations, scaled by their length.
            let scored = pool.iter().map(|candidate| {
                let mut counts = background;
                counts += candidate.counts;
                let gain = counts.score() / 100.0 * counts.reference_length;
                (candidate, f64::from(candidate.features.dot(&weights)), gain)
            });
            let scored: Vec<_> = scored.collect();
            let top = |gain_sign: f64| best_by(&scored, |(_, score, gain)| score + gain_sign * gain);
            let ((hope, _, hope_gain), (fear, _, fear_gain), (chosen, ..)) = (top(1.0), top(-1.0), top(0.0));

            let mut direction = hope.features.plus(-1.0, &fear.features);
            direction[Feature::Unknown] = 0.0;
            let (loss, norm) = ((hope_gain - fear_gain) as f32 - direction.dot(&weights), direction.dot(&direction));
            if loss > 0.0 && norm > 0.0 {
                weights = weights.plus(STEP_LIMIT.min(loss / norm), &direction);
            }
            background = background.scaled(DECAY);
            background += chosen.counts;
            steps += 1.0;
            average = average.plus(1.0 / steps, &weights.plus(-1.0, &average));
        }
        let picked = pools.iter().map(|pool| best_by(pool, |candidate| f64::from(candidate.features.dot(&average))));
        let bleu = picked.map(|candidate| candidate.counts).sum::<BleuCounts>().score();
        if bleu > best.0 {
            best = (bleu, average);
        }
    }
    best.1
}

/// The first of the items with the highest key.
fn best_by<T>(items: &[T], key: impl Fn(&T) -> f64) -> &T {
    let better = |best: (f64, usize), (at, item)| Some((key(item), at)).filter(|own| own.0 > best.0).unwrap_or(best);
    &items[items.iter().enumerate().fold((f64::NEG_INFINITY, 0), better).1]
}
