//! How far the link of a word lies from the link of the word before it.
//!
//! The jump depends on both words if they are among the commonest, which is how `の` and `of` come to turn the
//! direction round.

use std::cmp::Reverse;

use crate::corpus::Side;

/// The number of near jumps, each with a probability of its own. They run from `-REACH` to `NEAR - REACH - 1`.
pub(crate) const NEAR: usize = 16;
/// The longest near jump to the left.
pub(crate) const REACH: usize = 7;

/// The commonest words each have a class. The rest share one, and the sentence's edge has the last.
const CLASSES: usize = 48;
const OTHER: u8 = CLASSES as u8 - 2;
const EDGE: u8 = CLASSES as u8 - 1;
/// Counts are integers, so that their sum does not depend on the order of addition. This is one jump.
const ONE: f32 = 4096.0;
/// How many jumps of the overall distribution smooth that of one context.
const PRIOR: f32 = 30.0;

/// Weights of the near jumps and, last, of a jump to anywhere.
pub(crate) type Weights = [f32; NEAR + 1];

/// The jump probabilities of one direction.
pub(crate) struct Jumps {
    classes: Vec<u8>,
    by_context: Vec<Weights>,
}

impl Jumps {
    /// Jumps for walking along the sentences of `side`: short ones are likelier, to either hand.
    pub fn new(side: &Side) -> Self {
        let frequencies = side.frequencies();
        let mut commonest: Vec<usize> = (0..frequencies.len()).collect();
        commonest.sort_by_key(|&word| Reverse(frequencies[word]));
        let mut classes = vec![OTHER; frequencies.len()];
        for (class, word) in (0..OTHER).zip(commonest) {
            classes[word] = class;
        }
        let mut weights: Weights = std::array::from_fn(|jump| 0.6f32.powi(jump.abs_diff(REACH).max(1) as i32));
        weights[NEAR] = 1.5;
        Self { classes, by_context: vec![normalized(weights); CLASSES * CLASSES] }
    }

    /// The context of the jump onto word `step`. The last step, past the end, leaves the sentence.
    pub fn context(&self, words: &[u32], step: usize) -> usize {
        let class = |word: Option<&u32>| usize::from(word.map_or(EDGE, |&word| self.classes[word as usize]));
        class(words.get(step.wrapping_sub(1))) * CLASSES + class(words.get(step))
    }

    pub fn weights(&self, context: usize) -> &Weights {
        &self.by_context[context]
    }

    pub fn estimate(&mut self, counts: &JumpCounts) {
        let overall = |jump: usize| 1.0 + counts.0.iter().map(|counts| counts[jump]).sum::<u64>() as f32 / ONE;
        let overall = normalized(std::array::from_fn(overall));
        for (weights, counts) in self.by_context.iter_mut().zip(&counts.0) {
            *weights = normalized(std::array::from_fn(|jump| counts[jump] as f32 / ONE + PRIOR * overall[jump]));
        }
    }
}

fn normalized(weights: Weights) -> Weights {
    let total: f32 = weights.iter().sum();
    weights.map(|weight| weight / total)
}

/// The expected number of each jump in each context.
pub(crate) struct JumpCounts(Vec<[u64; NEAR + 1]>);

impl Default for JumpCounts {
    fn default() -> Self {
        Self(vec![[0; NEAR + 1]; CLASSES * CLASSES])
    }
}

impl JumpCounts {
    pub fn add(&mut self, context: usize, expected: &Weights) {
        for (count, expected) in self.0[context].iter_mut().zip(expected) {
            *count += u64::from((expected * ONE) as u32);
        }
    }

    pub fn merge(&mut self, other: &Self) {
        for (ours, theirs) in self.0.as_flattened_mut().iter_mut().zip(other.0.as_flattened()) {
            *ours += theirs;
        }
    }
}
