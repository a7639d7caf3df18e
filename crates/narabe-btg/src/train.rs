//! Logistic regression on the pairs of linked words.

use narabe_linear::{Descent, Feature, Place};
use narabe_order::Links;

use crate::features::Context;
use crate::pairs::{LINKED, Pair, Pairs, Scores, Terms, probability};
use crate::vocabulary::Vocabulary;
use crate::{MAX_PIECE, Model, Source};

/// The first learning rate. It falls evenly to 0.
const RATE: f32 = 0.05;
/// A corpus is read twice, and a small one until about this many sentences have been seen.
const LEAST_STEPS: usize = 20_000;
const MOST_EPOCHS: usize = 20;
/// The weight in the loss of whether a word is linked.
const LINKED_WEIGHT: f32 = 0.2;
/// The size of each of a model's two tables of weights. Larger ones are no more accurate, and fall out of the cache.
const TABLE_BYTES: usize = 1 << 20;

/// A sentence, and where its translation puts each word.
#[derive(Clone, Debug)]
pub struct Example {
    source: Source,
    targets: Vec<Option<u32>>,
}

impl Example {
    /// The example that these links make. Links from past the sentence's end are ignored.
    pub fn new(source: Source, links: &Links) -> Self {
        Self { targets: links.targets(source.words.len()), source }
    }

    /// The sentence.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// Each word's place in the translation, for [`narabe_order::Score::of`].
    pub fn targets(&self) -> &[Option<u32>] {
        &self.targets
    }

    /// Whether [`train`] learns from it: it has at most [`MAX_PIECE`] words, and its links put two of them in order.
    pub fn is_instructive(&self) -> bool {
        let mut linked = self.targets.iter().flatten();
        self.targets.len() <= MAX_PIECE && linked.next().is_some_and(|first| linked.any(|other| other != first))
    }
}

/// Learns a model. The same examples give the same model. `progress` is told the share that is done, from 0 to 1.
pub fn train(examples: &[Example], progress: &(dyn Fn(f64) + Sync)) -> Model {
    let _span = tracing::info_span!("train btg", sentences = examples.len()).entered();
    let vocabulary = Vocabulary::induce(examples.iter().map(Example::source));
    let mut examples: Vec<&Example> = examples.iter().filter(|example| example.is_instructive()).collect();
    let words: usize = examples.iter().map(|example| example.targets.len()).sum();
    let mut learner =
        Learner { places: Tape::new((8 * words).min(1 << 22)), blocks: Tape::new((16 * words).min(1 << 23)) };
    let steps = examples.len() * (LEAST_STEPS / examples.len().max(1)).clamp(2, MOST_EPOCHS);
    let mut random = fastrand::Rng::with_seed(1);
    for step in 0..steps {
        if step % examples.len() == 0 {
            random.shuffle(&mut examples);
        }
        let done = step as f64 / steps as f64;
        if step % 256 == 0 {
            progress(done);
        }
        learner.learn(examples[step % examples.len()], &vocabulary, RATE * (1.0 - done as f32));
    }
    Model {
        vocabulary,
        places: learner.places.descent.finish(TABLE_BYTES),
        blocks: learner.blocks.descent.finish(TABLE_BYTES),
    }
}

struct Learner {
    places: Tape<3>,
    blocks: Tape<1>,
}

impl Learner {
    fn learn(&mut self, example: &Example, vocabulary: &Vocabulary, rate: f32) {
        let pairs = Pairs::new(&Context::new(&example.source, vocabulary), self);
        let targets = &example.targets;
        // Pairs grow with the square of the length, and a sentence should weigh as much as its words.
        // Near pairs weigh more, since they decide whether phrases stay together.
        let weight = |distance: usize| (2.0 + 4.0 / distance as f32) / targets.len() as f32;
        let slope = |left: usize, pair: &Pair| match (targets[left], targets[pair.right]) {
            (Some(first), Some(second)) if first != second => {
                weight(pair.right - left) * (probability(pair.log_odds) - f32::from(second < first))
            }
            _ => 0.0,
        };
        let Terms { mut places, blocks } = pairs.gradient(slope);
        for (word, target) in targets.iter().enumerate() {
            let error = probability(pairs.word(word)[LINKED]) - f32::from(target.is_some());
            places[2 * word][LINKED] = LINKED_WEIGHT * error;
        }
        self.places.replay(places.into_iter(), rate);
        self.blocks.replay(blocks.into_iter().map(|slope| [slope]), rate);
    }
}

impl Scores for Learner {
    fn place(&mut self, features: &[Feature]) -> [f32; 3] {
        self.places.score(features)
    }

    fn block(&mut self, features: &[Feature]) -> f32 {
        self.blocks.score(features)[0]
    }
}

/// A learner that remembers which features gave each score, until their gradients are known.
struct Tape<const N: usize> {
    descent: Descent<N>,
    places: Vec<Place>,
    ends: Vec<usize>,
}

impl<const N: usize> Tape<N> {
    fn new(features: usize) -> Self {
        Self { descent: Descent::new(features.max(1 << 14)), places: Vec::new(), ends: Vec::new() }
    }

    fn score(&mut self, features: &[Feature]) -> [f32; N] {
        let scores = self.descent.score(features, &mut self.places);
        self.ends.push(self.places.len());
        scores
    }

    fn replay(&mut self, gradients: impl Iterator<Item = [f32; N]>, rate: f32) {
        let mut start = 0;
        for (end, gradient) in self.ends.drain(..).zip(gradients) {
            if gradient != [0.0; N] {
                self.descent.update(&self.places[start..end], gradient, rate);
            }
            start = end;
        }
        self.places.clear();
    }
}
