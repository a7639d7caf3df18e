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

/// A dev sentence.
#[derive(Clone, Debug)]
pub struct Example {
    /// As the decoder gets it.
    pub input: Input,
    /// Its translation, in the model's target words.
    pub reference: Vec<String>,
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
    dev: &[Example],
    rounds: usize,
    mut progress: impl FnMut(f64),
) -> Tuned {
    let mut pools: Vec<Vec<Candidate>> = dev.iter().map(|_| Vec::new()).collect();
    let mut random = fastrand::Rng::with_seed(SEED);
    let (mut weights, mut tuned) = (start, Tuned { weights: start, bleu: 0.0, bleu_before: 0.0 });
    for round in 0..=rounds {
        let decoder = Decoder::new(model, weights, search);
        let wanted = if round < rounds { NBEST } else { 1 };
        let translate = |(example, pool): (&Example, _)| add(pool, example, decoder.nbest(&example.input, wanted));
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

/// Adds the translations that are new to `pool`, and returns the counts of the first.
fn add(pool: &mut Vec<Candidate>, example: &Example, translations: Vec<Translation>) -> BleuCounts {
    let reference: Vec<&str> = example.reference.iter().map(String::as_str).collect();
    let counts = |translation: &Translation| {
        BleuCounts::of(&translation.words.iter().map(String::as_str).collect::<Vec<_>>(), &[&reference])
    };
    let bits = |features: &Features| features.0.map(f32::to_bits);
    let known: rustc_hash::FxHashSet<_> = pool.iter().map(|candidate| bits(&candidate.features)).collect();
    let new = translations.iter().filter(|translation| !known.contains(&bits(&translation.features)));
    pool.extend(new.map(|translation| Candidate { features: translation.features, counts: counts(translation) }));
    counts(&translations[0])
}
