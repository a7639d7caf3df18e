//! Tuning: translate the dev set, pool the n-best lists, set the weights, and again.

use narabe_metrics::BleuCounts;
use rayon::prelude::*;

use crate::mira::{Candidate, optimise};
use crate::{Decoder, Feature, Features, Input, Model, Search, Translation};

const NBEST: usize = 100;
/// How far one round may take the weights, as a share of their size.
const REACH: f32 = 0.2;
/// After a round that keeps less than this share of the best BLEU, the next sets out from the best weights again.
const SETBACK: f64 = 0.95;
const SEED: u64 = 1;

/// A dev sentence, which may be translated in parts.
pub trait Example: Sync {
    /// What the decoder gets.
    fn inputs(&self) -> &[Input];

    /// The sentence that a translation of each input makes.
    fn join(&self, parts: &[&[String]]) -> Vec<String>;

    /// Its right translation, in the model's target words.
    fn reference(&self) -> &[String];
}

/// A sentence that is translated whole, and its reference.
impl Example for (Input, Vec<String>) {
    fn inputs(&self) -> &[Input] {
        std::slice::from_ref(&self.0)
    }

    fn join(&self, parts: &[&[String]]) -> Vec<String> {
        parts.concat()
    }

    fn reference(&self) -> &[String] {
        &self.1
    }
}

/// What tuning found.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tuned {
    /// The weights that translated the dev set best, which are those at the start if no others did better.
    pub weights: Features,
    /// Their BLEU on the dev set.
    pub bleu: f64,
    /// That of the weights at the start.
    pub bleu_before: f64,
}

/// Sets the weights `rounds` times, and tells `progress` the dev BLEU of each set, the first included. Every set is
/// judged by really translating with it. The result is the same for any number of threads.
pub fn tune(
    model: &Model,
    start: Features,
    search: Search,
    dev: &[impl Example],
    rounds: usize,
    mut progress: impl FnMut(f64),
) -> Tuned {
    let mut pools: Vec<Vec<Candidate>> = dev.iter().map(|_| Vec::new()).collect();
    let mut random = fastrand::Rng::with_seed(SEED);
    let (mut weights, mut tuned) = (start, Tuned { weights: start, bleu: 0.0, bleu_before: 0.0 });
    for round in 0..=rounds {
        let decoder = Decoder::new(model, weights, search);
        let wanted = if round < rounds { NBEST } else { 1 };
        let translate = |(example, pool)| add(pool, example, &decoder, wanted);
        let firsts: Vec<BleuCounts> = dev.par_iter().zip(&mut pools).map(translate).collect();
        let bleu = firsts.into_iter().sum::<BleuCounts>().score();
        progress(bleu);
        if round == 0 {
            tuned = Tuned { weights, bleu, bleu_before: bleu };
        } else if bleu > tuned.bleu {
            (tuned.weights, tuned.bleu) = (weights, bleu);
        }
        if round < rounds {
            let footing = if bleu >= SETBACK * tuned.bleu { weights } else { tuned.weights };
            weights = within_reach(&footing, optimise(&pools, weights, &mut random));
        }
    }
    tuned
}

/// `wanted`, drawn back towards `footing`. The lists say nothing of weights far from those that made them: left free,
/// the first round on long sentences asks for translations many times too long.
fn within_reach(footing: &Features, wanted: Features) -> Features {
    let mut rescaled = Features::default().plus(wanted.size() / footing.size().max(f32::MIN_POSITIVE), footing);
    rescaled[Feature::Unknown] = wanted[Feature::Unknown];
    let step = wanted.plus(-1.0, &rescaled);
    let share = REACH * wanted.size() / step.size();
    if share < 1.0 { rescaled.plus(share, &step) } else { wanted }
}

/// Adds those of the `wanted` best translations that are new to `pool`, and returns the counts of the first.
fn add(pool: &mut Vec<Candidate>, example: &impl Example, decoder: &Decoder, wanted: usize) -> BleuCounts {
    let lists: Vec<_> = example.inputs().iter().map(|input| decoder.nbest(input, wanted)).collect();
    let reference: Vec<&str> = example.reference().iter().map(String::as_str).collect();
    let counts = |parts: &[&Translation]| {
        let words = example.join(&parts.iter().map(|part| &part.words[..]).collect::<Vec<_>>());
        BleuCounts::of(&words.iter().map(String::as_str).collect::<Vec<_>>(), &[&reference])
    };
    let bits = |features: &Features| features.0.map(f32::to_bits);
    let known: rustc_hash::FxHashSet<_> = pool.iter().map(|candidate| bits(&candidate.features)).collect();
    let best = best_combinations(&lists, wanted);
    for parts in &best {
        let features = parts.iter().fold(Features::default(), |sum, part| sum.plus(1.0, &part.features));
        if !known.contains(&bits(&features)) {
            pool.push(Candidate { features, counts: counts(parts) });
        }
    }
    counts(&best[0])
}

/// The best ways to take one translation from each list, best first.
fn best_combinations(lists: &[Vec<Translation>], wanted: usize) -> Vec<Vec<&Translation>> {
    let mut best = vec![(0.0, Vec::new())];
    for list in lists {
        // The pair of ranks (a, b) has a × b - 1 pairs that are at least as good.
        let mut pairs: Vec<_> = (1..)
            .zip(&best)
            .flat_map(|(rank, (score, parts))| {
                list.iter().take(wanted / rank).map(move |next| (score + next.score, parts, next))
            })
            .collect();
        pairs.sort_by(|a: &(f32, _, _), b| b.0.total_cmp(&a.0));
        best = pairs
            .into_iter()
            .take(wanted)
            .map(|(score, parts, next)| (score, [&parts[..], &[next]].concat()))
            .collect();
    }
    best.into_iter().map(|(_, parts)| parts).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn combinations_are_the_best_of_all() {
        let list = |step: f32| {
            let (words, phrases, features) = Default::default();
            let any = Translation { words, phrases, features, score: 0.0 };
            (0..6).map(|rank| Translation { score: -step * rank as f32, ..any.clone() }).collect::<Vec<_>>()
        };
        let lists = [list(1.0), list(4.0), list(2.5)];
        let total = |parts: &Vec<&Translation>| parts.iter().map(|part| part.score).sum::<f32>();
        let mut all: Vec<f32> =
            (0..216).map(|n| total(&vec![&lists[0][n % 6], &lists[1][n / 6 % 6], &lists[2][n / 36]])).collect();
        all.sort_by(|a, b| b.total_cmp(a));
        assert_eq!(best_combinations(&lists, 12).iter().map(total).collect::<Vec<_>>(), all[..12]);
    }
}
