//! The probability of each link, in one direction.
//!
//! The model walks along one sentence. Each word either links to a place in the other sentence, or stays unlinked and
//! keeps the place of the word before it. Only near jumps have weights of their own, so a step is a short convolution
//! and costs time linear in the other sentence's length.

use crate::jumps::{JumpCounts, Jumps, NEAR, REACH};
use crate::matrix::Matrix;

/// The weight of staying unlinked, where a link that is as likely as chance weighs 1.
const UNLINKED: f32 = 0.7;
/// Places are computed this many at a time, which the compiler turns into vector instructions.
const BLOCK: usize = 8;
/// A row of places has this many zeros on each side, so that no jump leaves it.
const MARGIN: usize = NEAR / 2 + 1;
/// A place less likely than this adds nothing to the jump counts.
const NEGLIGIBLE: f32 = 1e-3;

/// Turns each row of affinities into link probabilities with no regard to word order (IBM Model 1).
pub(crate) fn without_order(links: &mut Matrix) {
    let unlinked = UNLINKED * links.width() as f32;
    for row in links.rows_mut() {
        let scale = 1.0 / (unlinked + sum(row));
        row.iter_mut().for_each(|cell| *cell *= scale);
    }
}

/// The forward-backward algorithm, and its buffers.
#[derive(Default)]
pub(crate) struct Trellis {
    /// Before each step, the probability of standing at each place.
    standing: Matrix,
    /// At each step, the probability of linking to each place.
    linking: Matrix,
    scales: Vec<f32>,
    /// The weight of the rest of the sentence, from each place and by way of a link to each place.
    rest: Vec<f32>,
    rest_by_link: Vec<f32>,
    spread: Vec<f32>,
}

impl Trellis {
    /// Turns `links`, a row of affinities for each of `words`, into link probabilities, and counts the jumps.
    pub fn run(&mut self, words: &[u32], jumps: &Jumps, links: &mut Matrix, counts: &mut JumpCounts) {
        // Place 0 is before the other sentence, and the last place is after it.
        let places = links.width() + 2;
        let width = places.next_multiple_of(BLOCK) + 2 * MARGIN;
        self.standing.reset(words.len() + 1, width, 0.0);
        self.linking.reset(words.len(), links.width(), 0.0);
        for buffer in [&mut self.rest, &mut self.rest_by_link, &mut self.spread] {
            buffer.clear();
            buffer.resize(width, 0.0);
        }
        self.forward(words, jumps, links);
        self.backward(words, jumps, links, counts);
    }

    fn forward(&mut self, words: &[u32], jumps: &Jumps, affinities: &Matrix) {
        let len = affinities.width();
        self.scales.clear();
        self.standing.row_mut(0)[MARGIN] = 1.0;
        for (step, affinities) in affinities.rows().enumerate() {
            let weights = jumps.weights(jumps.context(words, step));
            let mirrored = std::array::from_fn(|jump| weights[NEAR - 1 - jump]);
            let before = self.standing.row(step);
            convolve(&before[MARGIN + REACH + 1 - NEAR..], &mirrored, weights[NEAR] / len as f32, &mut self.spread);
            let linking = self.linking.row_mut(step);
            for ((cell, arriving), affinity) in linking.iter_mut().zip(&self.spread[MARGIN + 1..]).zip(affinities) {
                *cell = arriving * affinity;
            }
            let scale = 1.0 / (UNLINKED + sum(linking));
            self.scales.push(scale);
            self.spread.copy_from_slice(before);
            let after = self.standing.row_mut(step + 1);
            for (cell, before) in after.iter_mut().zip(&self.spread) {
                *cell = before * UNLINKED * scale;
            }
            for (cell, linking) in after[MARGIN + 1..].iter_mut().zip(linking) {
                *linking *= scale;
                *cell += *linking;
            }
        }
    }

    fn backward(&mut self, words: &[u32], jumps: &Jumps, links: &mut Matrix, counts: &mut JumpCounts) {
        let len = links.width();
        self.rest_by_link[MARGIN + len + 1] = 1.0;
        for step in (0..=words.len()).rev() {
            let mut staying = 0.0;
            if let Some(&scale) = self.scales.get(step) {
                staying = UNLINKED * scale;
                self.rest_by_link[MARGIN + len + 1] = 0.0;
                let rests = self.rest_by_link[MARGIN + 1..].iter_mut().zip(&self.rest[MARGIN + 1..]);
                for ((cell, linking), (by_link, rest)) in
                    links.row_mut(step).iter_mut().zip(self.linking.row(step)).zip(rests)
                {
                    *by_link = *cell * scale * rest;
                    *cell = linking * rest;
                }
            }
            let context = jumps.context(words, step);
            let (weights, standing) = (jumps.weights(context), self.standing.row(step));
            let far = weights[NEAR] / len as f32 * sum(&self.rest_by_link);
            let near = std::array::from_fn(|jump| weights[jump]);
            convolve(&self.rest_by_link[MARGIN - REACH..], &near, far, &mut self.spread);
            // Only the last step has no scale from the forward pass.
            let scale = if step < words.len() { 1.0 } else { 1.0 / dot(standing, &self.spread) };
            for (rest, spread) in self.rest.iter_mut().zip(&self.spread) {
                *rest = spread * scale + staying * *rest;
            }
            let mut expected = [0.0; NEAR + 1];
            for place in (MARGIN..=MARGIN + len).filter(|&place| standing[place] * self.rest[place] > NEGLIGIBLE) {
                for (total, rest) in expected.iter_mut().zip(&self.rest_by_link[place - REACH..][..NEAR]) {
                    *total += standing[place] * rest;
                }
            }
            expected.iter_mut().zip(near).for_each(|(total, weight)| *total *= weight * scale);
            expected[NEAR] = far * scale;
            counts.add(context, &expected);
        }
    }
}

/// Sets each place of `output`, between its margins, to `base` plus the weighted window that starts there in `input`.
fn convolve(input: &[f32], weights: &[f32; NEAR], base: f32, output: &mut [f32]) {
    let end = output.len() - MARGIN;
    for (block, cells) in output[MARGIN..end].chunks_exact_mut(BLOCK).enumerate() {
        let window = &input[block * BLOCK..][..BLOCK + NEAR - 1];
        let mut totals = [base; BLOCK];
        for (jump, weight) in weights.iter().enumerate() {
            for (lane, total) in totals.iter_mut().enumerate() {
                *total += weight * window[jump + lane];
            }
        }
        cells.copy_from_slice(&totals);
    }
}

/// Sums in four lanes, since the compiler may not regroup floats.
fn sum(values: &[f32]) -> f32 {
    let (blocks, tail) = values.as_chunks::<4>();
    let lanes = blocks.iter().fold([0.0; 4], |lanes, block| std::array::from_fn(|lane| lanes[lane] + block[lane]));
    lanes.iter().chain(tail).sum()
}

fn dot(left: &[f32], right: &[f32]) -> f32 {
    left.iter().zip(right).map(|(left, right)| left * right).sum()
}
