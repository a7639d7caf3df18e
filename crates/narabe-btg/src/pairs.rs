//! The odds that each pair of words swaps, and the gradient of those odds.
//!
//! No feature is looked up for a pair of words. Its log-odds are a sum of scores that many pairs share:
//!
//! - the leanings of its two words;
//! - the orientations of the gaps between them, averaged by the gaps' strengths, which is top-down BTG made soft: the
//!   strongest gap is where that parser would part the two words;
//! - the drift of every gap between them;
//! - its blocks: the split that parts the words when stretches are cut at their strongest gaps, the two sister phrases
//!   that hold them, and the votes of the proposed orders at that distance.

use narabe_linear::Feature;

use crate::MAX_PROPOSALS;
use crate::features::{self, BUCKETS, Context, Split};
use crate::syntax::Syntax;

/// The scores of a word: its leaning as the left and as the right word of a pair, and the log-odds that it is linked.
const AS_LEFT: usize = 0;
const AS_RIGHT: usize = 1;
pub(crate) const LINKED: usize = 2;
/// The scores of a gap.
pub(crate) const STRENGTH: usize = 0;
const ORIENTATION: usize = 1;
const DRIFT: usize = 2;

/// Drift adds up over many gaps, so its weights count for less.
const DRIFT_SCALE: f32 = 0.2;
/// Strengths are clamped, so that their exponentials stay finite.
const MAX_STRENGTH: f32 = 20.0;

/// Where scores come from: trained weights, or a learner that remembers what it was asked.
pub(crate) trait Scores {
    /// The scores of a word or a gap.
    fn place(&mut self, features: &[Feature]) -> [f32; 3];
    fn block(&mut self, features: &[Feature]) -> f32;
}

/// A number for each score that was asked for, in the order of asking.
#[derive(Default)]
pub(crate) struct Terms {
    /// Word 0, the gap after it, word 1, and so on.
    pub places: Vec<[f32; 3]>,
    pub blocks: Vec<f32>,
}

/// The scores of one sentence.
pub(crate) struct Pairs {
    len: usize,
    terms: Terms,
    /// The exponential of the strength of the gap before each word.
    weights: Vec<f32>,
    /// The blocks of each pair, by left word and then by right word: its split, its sisters and its votes.
    blocks: Vec<[u16; 3]>,
    features: Vec<Feature>,
}

impl Pairs {
    /// Scores a sentence of 2 to [`crate::MAX_PIECE`] words.
    pub fn new(context: &Context, scores: &mut impl Scores) -> Self {
        let len = context.len();
        let mut pairs = Self {
            len,
            terms: Terms { places: Vec::with_capacity(2 * len), blocks: Vec::with_capacity(64 + 4 * len) },
            weights: vec![0.0; len],
            blocks: vec![[0; 3]; len * len],
            features: Vec::with_capacity(64),
        };
        for word in 0..len {
            if word > 0 {
                pairs.add_place(scores, |features| context.gap(word, features));
                pairs.weights[word] = pairs.gap(word)[STRENGTH].clamp(-MAX_STRENGTH, MAX_STRENGTH).exp();
            }
            pairs.add_place(scores, |features| context.word(word, features));
        }
        // Block 0 has no features, and stands for none.
        pairs.add_block(scores, |_| ());
        pairs.add_splits(context, scores, 0, len);
        pairs.add_votes(context, scores);
        if let Some(syntax) = &context.syntax {
            pairs.add_sisters(context, syntax, scores);
        }
        pairs
    }

    fn add_place(&mut self, scores: &mut impl Scores, fill: impl FnOnce(&mut Vec<Feature>)) {
        self.features.clear();
        fill(&mut self.features);
        self.terms.places.push(scores.place(&self.features));
    }

    fn add_block(&mut self, scores: &mut impl Scores, fill: impl FnOnce(&mut Vec<Feature>)) -> u16 {
        self.features.clear();
        fill(&mut self.features);
        self.terms.blocks.push(scores.block(&self.features));
        self.terms.blocks.len() as u16 - 1
    }

    fn add_splits(&mut self, context: &Context, scores: &mut impl Scores, start: usize, end: usize) {
        let priority = |gap: usize| (u16::MAX - context.source.words[gap].joint.tightness, self.weights[gap].to_bits());
        let Some(pivot) = (start + 1..end).max_by_key(|&gap| priority(gap)) else { return };
        let block = self.add_block(scores, |features| context.split(Split { start, pivot, end }, features));
        for left in start..pivot {
            self.blocks[left * self.len..][pivot..end].iter_mut().for_each(|blocks| blocks[0] = block);
        }
        self.add_splits(context, scores, start, pivot);
        self.add_splits(context, scores, pivot, end);
    }

    fn add_sisters(&mut self, context: &Context, syntax: &Syntax, scores: &mut impl Scores) {
        let mut family = Vec::new();
        for head in (0..=self.len).filter(|&head| syntax.phrase(head).size > 1) {
            syntax.family(head, &mut family);
            for (left, right) in (0..family.len()).flat_map(|right| (0..right).map(move |left| (left, right))) {
                let fill = |features: &mut _| context.sisters(syntax.phrase(head), &family, [left, right], features);
                let block = self.add_block(scores, fill);
                // Where arcs cross, some of these pairs are the wrong way round. Their cells are never read.
                for &left in syntax.words(&family[left]) {
                    syntax
                        .words(&family[right])
                        .iter()
                        .for_each(|&right| self.blocks[left * self.len + right][1] = block);
                }
            }
        }
    }

    fn add_votes(&mut self, context: &Context, scores: &mut impl Scores) {
        let words = &context.source.words;
        let mut known = [[0; BUCKETS]; 1 << MAX_PROPOSALS];
        for left in 0..self.len {
            for right in left + 1..self.len {
                let (votes, distance) = (words[left].votes(&words[right]), features::bucket(right - left));
                if known[votes][distance] == 0 {
                    known[votes][distance] =
                        self.add_block(scores, |features| features::votes(votes, distance, features));
                }
                self.blocks[left * self.len + right][2] = known[votes][distance];
            }
        }
    }

    pub fn word(&self, word: usize) -> &[f32; 3] {
        &self.terms.places[2 * word]
    }

    pub fn gap(&self, before_word: usize) -> &[f32; 3] {
        &self.terms.places[2 * before_word - 1]
    }

    /// The pairs of `left` with each later word.
    pub fn row(&self, left: usize) -> impl Iterator<Item = Pair> {
        let (mut weight, mut oriented, mut base) = (0.0, 0.0, self.word(left)[AS_LEFT]);
        (left + 1..self.len).map(move |right| {
            weight += self.weights[right];
            oriented += self.weights[right] * self.gap(right)[ORIENTATION];
            base += DRIFT_SCALE * self.gap(right)[DRIFT];
            let orientation = oriented / weight;
            let blocks: f32 =
                self.blocks[left * self.len + right].iter().map(|&block| self.terms.blocks[usize::from(block)]).sum();
            Pair { right, log_odds: base + self.word(right)[AS_RIGHT] + orientation + blocks, weight, orientation }
        })
    }

    /// The slope of a loss in each score, given its slope in the log-odds of each pair.
    pub fn gradient(&self, slope_of: impl Fn(usize, &Pair) -> f32) -> Terms {
        let mut gradient =
            Terms { places: vec![[0.0; 3]; self.terms.places.len()], blocks: vec![0.0; self.terms.blocks.len()] };
        let mut row = Vec::with_capacity(self.len);
        for left in 0..self.len {
            row.extend(self.row(left));
            // A gap lies inside the pairs that end at or after it, so sums run from the right.
            let (mut total, mut per_weight, mut oriented_per_weight) = (0.0, 0.0, 0.0);
            for pair in row.drain(..).rev() {
                let slope = slope_of(left, &pair);
                total += slope;
                per_weight += slope / pair.weight;
                oriented_per_weight += slope / pair.weight * pair.orientation;
                let (weight, orientation) = (self.weights[pair.right], self.gap(pair.right)[ORIENTATION]);
                let gap = &mut gradient.places[2 * pair.right - 1];
                gap[STRENGTH] += weight * (orientation * per_weight - oriented_per_weight);
                gap[ORIENTATION] += weight * per_weight;
                gap[DRIFT] += DRIFT_SCALE * total;
                gradient.places[2 * pair.right][AS_RIGHT] += slope;
                for block in self.blocks[left * self.len + pair.right] {
                    gradient.blocks[usize::from(block)] += slope;
                }
            }
            gradient.places[2 * left][AS_LEFT] += total;
        }
        gradient
    }
}

/// A word, with a word before it.
pub(crate) struct Pair {
    pub right: usize,
    /// The log-odds that they swap.
    pub log_odds: f32,
    /// The total weight of the gaps between them, and their mean orientation.
    weight: f32,
    orientation: f32,
}

pub(crate) fn probability(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

#[cfg(test)]
mod tests {
    use narabe_tree::Sentence;

    use super::*;
    use crate::Source;
    use crate::vocabulary::Vocabulary;

    /// Gives arbitrary scores, with one of them nudged.
    struct Nudged {
        random: fastrand::Rng,
        asked: usize,
        nudge: (usize, f32),
    }

    impl Scores for Nudged {
        fn place(&mut self, features: &[Feature]) -> [f32; 3] {
            [(); 3].map(|()| self.block(features))
        }

        fn block(&mut self, _: &[Feature]) -> f32 {
            self.asked += 1;
            self.random.f32() * 2.0 - 1.0 + if self.asked - 1 == self.nudge.0 { self.nudge.1 } else { 0.0 }
        }
    }

    #[test]
    fn the_gradient_matches_finite_differences() {
        let source = Source::from_words(&Sentence::from_words(["a", "b", "c", "d", "e"]));
        let context = Context::new(&source, &Vocabulary::induce([&source].into_iter()));
        let pairs = |nudge| Pairs::new(&context, &mut Nudged { random: fastrand::Rng::with_seed(1), asked: 0, nudge });
        let loss =
            |pairs: Pairs| (0..5).flat_map(|left| pairs.row(left)).map(|pair| pair.log_odds.powi(2) / 2.0).sum::<f32>();
        let gradient = pairs((0, 0.0)).gradient(|_, pair| pair.log_odds);
        for (score, slope) in gradient.places.as_flattened().iter().chain(&gradient.blocks).enumerate() {
            let measured = (loss(pairs((score, 0.005))) - loss(pairs((score, -0.005)))) / 0.01;
            assert!((slope - measured).abs() < 0.01, "score {score}: {slope} against {measured}");
        }
    }
}
