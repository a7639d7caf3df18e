//! The best order that nested swaps of neighbouring stretches can make, found exactly by the CKY algorithm.

use wide::f32x4;

use crate::bonds::Bond;
use crate::features::Split;
use crate::joints::Joint;

const LANES: usize = 4;
/// What it costs to split a stretch anywhere but at its strongest gap, for each unit of strength given up.
/// Tau alone would hedge a doubtful word into the middle of another phrase.
const COHESION: f32 = 0.5;
/// A swap must gain something, so that rounding never causes one.
const SWAP_COST: f32 = 0.01;

/// A number for each stretch, kept by start and by end so that all its splits lie side by side.
struct Chart {
    width: usize,
    by_start: Vec<f32>,
    by_end: Vec<f32>,
}

impl Chart {
    fn new(len: usize, value: f32) -> Self {
        let width = len + LANES;
        Self { width, by_start: vec![value; (len + 1) * width], by_end: vec![value; (len + 1) * width] }
    }

    fn get(&self, start: usize, end: usize) -> f32 {
        self.by_start[start * self.width + end]
    }

    fn set(&mut self, start: usize, end: usize, value: f32) {
        self.by_start[start * self.width + end] = value;
        self.by_end[end * self.width + start] = value;
    }

    /// For the pivots from `pivot` on, the sum of the two parts' numbers.
    #[inline(always)]
    fn parts(&self, Split { start, pivot, end }: Split) -> f32x4 {
        lanes(&self.by_start[start * self.width + pivot..]) + lanes(&self.by_end[end * self.width + pivot..])
    }
}

#[inline]
fn lanes(values: &[f32]) -> f32x4 {
    f32x4::new(*values.first_chunk().expect("rows are padded"))
}

/// What is known of the gap before a word.
#[derive(Clone, Copy)]
pub(crate) struct Gap {
    pub joint: Joint,
    pub bond: Bond,
    pub strength: f32,
}

impl Gap {
    /// This gap and `other` as one.
    pub fn widened(self, other: Self) -> Self {
        Self { bond: self.bond.min(other.bond), strength: self.strength.max(other.strength), ..self }
    }
}

pub(crate) struct Decoder {
    /// The gain of swapping every pair in a stretch.
    totals: Chart,
    /// The gain of a stretch's best order, or minus infinity if the stretch may not stand alone.
    best: Chart,
    /// The cost of a swap at the gap before each word.
    costs: Vec<f32>,
    /// The reward for splitting at the gap before each word, and the highest such reward inside each stretch.
    rewards: Vec<f32>,
    highest_rewards: Chart,
}

impl Decoder {
    /// `gains(left)` are those of putting each later word before `left`.
    pub fn new<G: Iterator<Item = f32>>(gaps: &[Gap], gains: impl Fn(usize) -> G) -> Self {
        let len = gaps.len();
        let costs = gaps.iter().map(|gap| if gap.joint.may_swap { SWAP_COST } else { f32::INFINITY });
        let mut decoder = Self {
            totals: Chart::new(len, 0.0),
            best: Chart::new(len, f32::NEG_INFINITY),
            rewards: gaps.iter().map(|gap| COHESION * gap.strength).chain([0.0; LANES]).collect(),
            highest_rewards: Chart::new(len, f32::NEG_INFINITY),
            costs: costs.chain([0.0; LANES]).collect(),
        };
        let edge = |gap: usize| {
            gaps.get(gap).filter(|_| gap > 0).map_or((0, Bond::NONE), |gap| (gap.joint.tightness, gap.bond))
        };
        for start in (0..len).rev() {
            decoder.best.set(start, start + 1, 0.0);
            let (mut row, mut loosest, mut weakest) = (0.0, u16::MAX, edge(start + 1).1);
            for (end, gain) in (start + 2..=len).zip(gains(start)) {
                row += gain;
                let highest = decoder.highest_rewards.get(start, end - 1).max(decoder.rewards[end - 1]);
                decoder.highest_rewards.set(start, end, highest);
                decoder.totals.set(start, end, row + decoder.totals.get(start + 1, end));
                (loosest, weakest) = (loosest.min(gaps[end - 1].joint.tightness), weakest.min(gaps[end - 1].bond));
                let ((first_joint, first_bond), (last_joint, last_bond)) = (edge(start), edge(end));
                if first_joint.max(last_joint) <= loosest {
                    let options =
                        (start + 1..end).step_by(LANES).map(|pivot| decoder.options(Split { start, pivot, end }).0);
                    let best = options.fold(f32x4::splat(f32::NEG_INFINITY), f32x4::fast_max);
                    let best = best.to_array().into_iter().fold(f32::NEG_INFINITY, f32::max);
                    let torn = first_bond.cost_of_tearing(weakest) + last_bond.cost_of_tearing(weakest);
                    decoder.best.set(start, end, best - torn);
                }
            }
        }
        decoder
    }

    /// For the pivots from `split.pivot` on: the best gain of splitting there, and the share of it that a swap adds.
    #[inline(always)]
    fn options(&self, split: Split) -> (f32x4, f32x4) {
        let across = f32x4::splat(self.totals.get(split.start, split.end)) - self.totals.parts(split);
        let swap = (across - lanes(&self.costs[split.pivot..])).fast_max(f32x4::ZERO);
        let forgone =
            f32x4::splat(self.highest_rewards.get(split.start, split.end)) - lanes(&self.rewards[split.pivot..]);
        (self.best.parts(split) + swap - forgone, swap)
    }

    /// Calls `swap` for each swap of the best order, outermost first.
    pub fn swaps(&self, start: usize, end: usize, swap: &mut impl FnMut(Split)) {
        let option = |pivot: usize| {
            let (total, swap) = self.options(Split { start, pivot, end });
            (pivot, total.to_array()[0], swap.to_array()[0] > 0.0)
        };
        let Some((pivot, _, swaps)) = (start + 1..end).map(option).max_by(|a, b| a.1.total_cmp(&b.1)) else { return };
        if swaps {
            swap(Split { start, pivot, end });
        }
        self.swaps(start, pivot, swap);
        self.swaps(pivot, end, swap);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::exchange;

    /// Every order that nested swaps can make.
    fn orders(start: usize, end: usize) -> Vec<Vec<usize>> {
        let mut all = if end - start == 1 { vec![vec![start]] } else { Vec::new() };
        for pivot in start + 1..end {
            for left in orders(start, pivot) {
                for right in orders(pivot, end) {
                    all.extend([[&left[..], &right].concat(), [&right[..], &left].concat()]);
                }
            }
        }
        all
    }

    #[test]
    fn no_bracketed_order_gains_more() {
        const LEN: usize = 7;
        let joint = Joint { may_swap: true, ..Joint::fixed(0) };
        let (gaps, candidates) = ([Gap { joint, bond: Bond::NONE, strength: 0.0 }; LEN], orders(0, LEN));
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..20 {
            let gains = [[(); LEN]; LEN].map(|row| row.map(|()| f32::from(random.i8(-9..10))));
            let gain = |order: &[usize]| {
                let pairs = (0..LEN).flat_map(|later| (0..later).map(move |earlier| (order[later], order[earlier])));
                pairs.filter(|(left, right)| left < right).map(|(left, right)| gains[left][right] as i32).sum::<i32>()
            };
            let mut order: Vec<usize> = (0..LEN).collect();
            let decoder = Decoder::new(&gaps, |left| gains[left][left + 1..].iter().copied());
            decoder.swaps(0, LEN, &mut |Split { start, pivot, end }| exchange(&mut order, start..pivot, pivot..end));
            assert_eq!(Some(gain(&order)), candidates.iter().map(|order| gain(order)).max());
        }
    }
}
