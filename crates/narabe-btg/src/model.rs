//! A trained model, and reordering with it.

use std::cmp::Reverse;
use std::ops::Range;

use narabe_linear::{Feature, Scorer, Weights};
use narabe_order::{Permutation, Trace};
use serde::{Deserialize, Serialize};

use crate::bonds::{self, Bond};
use crate::decode::{Decoder, Gap};
use crate::features::{Context, Split};
use crate::pairs::{LINKED, Pair, Pairs, STRENGTH, Scores, probability};
use crate::vocabulary::Vocabulary;
use crate::{MAX_PIECE, Source};

/// A trained pre-orderer. Store it with `narabe-store`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Model {
    pub(crate) vocabulary: Vocabulary,
    pub(crate) places: Weights,
    pub(crate) blocks: Weights,
}

impl Scores for &Model {
    #[inline]
    fn place(&mut self, features: &[Feature]) -> [f32; 3] {
        self.places.scores(features)
    }

    #[inline]
    fn block(&mut self, features: &[Feature]) -> f32 {
        self.blocks.scores::<1>(features)[0]
    }
}

impl Model {
    /// The order that the translation most likely has. `trace` gets each swap, outermost first.
    pub fn reorder(&self, source: &Source, trace: &mut Trace) -> Permutation {
        let len = source.words.len();
        let mut order: Vec<usize> = (0..len).collect();
        if len <= MAX_PIECE {
            self.reorder_piece(source, 0, &mut order, trace);
        } else {
            for piece in self.pieces(source) {
                self.reorder_piece(&source.piece(piece.clone()), piece.start, &mut order, &mut Trace::off());
                // A step holds the whole sentence, so one for each swap would take quadratic space.
                trace.record("swaps in a piece", || permutation(order.clone()));
            }
        }
        permutation(order)
    }

    fn reorder_piece(mut self: &Self, piece: &Source, offset: usize, order: &mut [usize], trace: &mut Trace) {
        let len = piece.words.len();
        if len < 2 {
            return;
        }
        let context = Context::new(piece, &self.vocabulary);
        let (pairs, bonds) = (Pairs::new(&context, &mut self), bonds::of(&context));
        let is_seen = |word: usize| !piece.is_separator(word);
        let words: Vec<usize> = (0..len).filter(|&word| is_seen(word)).collect();
        let gap =
            |gap: usize| Gap { joint: piece.words[gap].joint, bond: bonds[gap], strength: pairs.gap(gap)[STRENGTH] };
        // Separators belong to the gaps, so the decoder sees only the words between them.
        let between = |pair: &[usize]| (pair[0] + 1..pair[1]).map(gap).fold(gap(pair[1]), Gap::widened);
        let first = Gap { joint: piece.words[0].joint, bond: Bond::NONE, strength: 0.0 };
        let gaps: Vec<Gap> = [first].into_iter().chain(words.windows(2).map(between)).collect();
        // A pair counts towards tau only if both words are linked. People link more words than aligners do, so every
        // word keeps half its stake.
        let stakes: Vec<f32> = (0..len).map(|word| 0.5 + 0.5 * probability(pairs.word(word)[LINKED])).collect();
        let (pairs, stakes) = (&pairs, &stakes);
        let gains = |left: usize| {
            let left = words[left];
            let row = pairs.row(left).filter(move |pair| is_seen(pair.right));
            let vote = move |right: usize| (2 * (piece.words[left].votes(&piece.words[right]) & 1)) as f32 - 1.0;
            row.map(move |Pair { right, log_odds, .. }| {
                stakes[left] * stakes[right] * expected_gain(log_odds + piece.trust * vote(right))
            })
        };
        let stretch = |start: usize, end: usize| offset + words[start]..offset + words[end - 1] + 1;
        Decoder::new(&gaps, gains).swaps(0, words.len(), &mut |Split { start, pivot, end }| {
            exchange(&mut order[offset..offset + len], stretch(start, pivot), stretch(pivot, end));
            trace.record("swap", || permutation(order.to_vec()));
        });
    }

    /// Cuts a long sentence at its loosest joints, choosing a strong gap near the middle each time.
    fn pieces(mut self: &Self, source: &Source) -> Vec<Range<usize>> {
        let (context, mut features) = (Context::new(source, &self.vocabulary), Vec::new());
        let strength = |gap: usize| {
            features.clear();
            context.gap(gap, &mut features);
            self.place(&features)[STRENGTH]
        };
        let strengths: Vec<f32> = [0.0].into_iter().chain((1..context.len()).map(strength)).collect();
        let (mut pieces, mut pending) = (Vec::new(), Vec::from_iter(std::iter::once(0..context.len())));
        while let Some(Range { start, end }) = pending.pop() {
            let kind = |gap: usize| {
                (Reverse(source.words[gap].joint.tightness), (gap - start).min(end - gap) >= (end - start) / 5)
            };
            let by_merit = |a: &usize, b: &usize| kind(*a).cmp(&kind(*b)).then(strengths[*a].total_cmp(&strengths[*b]));
            match (end - start > MAX_PIECE).then(|| (start + 1..end).max_by(by_merit)).flatten() {
                Some(pivot) => pending.extend([pivot..end, start..pivot]),
                None => pieces.push(start..end),
            }
        }
        pieces
    }
}

/// Twice the probability less one, which is `tanh(log_odds / 2)`. This ratio is within 0.025 of it, and needs no `exp`.
#[inline]
fn expected_gain(log_odds: f32) -> f32 {
    let half = (log_odds / 2.0).clamp(-3.0, 3.0);
    half * (27.0 + half * half) / (27.0 + 9.0 * half * half)
}

/// Exchanges two stretches of words that still stand in source order, round the words between them.
pub(crate) fn exchange(order: &mut [usize], left: Range<usize>, right: Range<usize>) {
    let place = order.iter().position(|&word| word == left.start).expect("every word has a place");
    let words = right.clone().chain(left.end..right.start).chain(left);
    order[place..].iter_mut().zip(words).for_each(|(place, word)| *place = word);
}

fn permutation(order: Vec<usize>) -> Permutation {
    Permutation::new(order).expect("swaps keep every word once")
}
