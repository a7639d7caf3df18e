//! The n-grams that a hypothesis shares with a reference, which all three metrics start from.

use rustc_hash::FxHashMap;

/// Gives equal words equal numbers, in a hypothesis and its references.
pub(crate) fn number_words<'a>(lines: impl IntoIterator<Item = impl IntoIterator<Item = &'a str>>) -> Vec<Vec<u32>> {
    let mut numbers = FxHashMap::with_capacity_and_hasher(100, Default::default());
    let mut number = |word| {
        let next = numbers.len() as u32;
        *numbers.entry(word).or_insert(next)
    };
    lines.into_iter().map(|words| words.into_iter().map(&mut number).collect()).collect()
}

/// One distinct n-gram of the hypothesis.
#[derive(Clone, Copy, Default)]
pub(crate) struct Ngram {
    /// The slot of the n-gram without its last symbol, and that symbol.
    key: u64,
    pub in_hypothesis: u32,
    pub in_reference: u32,
    /// Where it last starts in the reference.
    pub reference_start: u32,
}

/// A place where a shared n-gram starts.
#[derive(Clone, Copy)]
pub(crate) struct Occurrence {
    pub start: u32,
    /// How many times the n-gram came before this one.
    pub rank: u32,
    slot: u32,
}

/// Shared n-grams of one length at a time. Only a shared n-gram can grow into one, so each length has less to do.
pub(crate) struct SharedNgrams<'a> {
    hypothesis: &'a [u32],
    reference: &'a [u32],
    length: usize,
    in_hypothesis: Vec<Occurrence>,
    in_reference: Vec<Occurrence>,
    /// An open-addressed table.
    slots: Vec<Ngram>,
}

impl<'a> SharedNgrams<'a> {
    /// Starts at length 0, where the empty n-gram is everywhere.
    pub fn new(hypothesis: &'a [u32], reference: &'a [u32]) -> Self {
        let all = |len: usize| (0..len as u32).map(|start| Occurrence { start, rank: 0, slot: 0 }).collect();
        let (in_hypothesis, in_reference) = (all(hypothesis.len()), all(reference.len()));
        Self { hypothesis, reference, length: 0, in_hypothesis, in_reference, slots: Vec::new() }
    }

    /// Moves on to n-grams that are one symbol longer.
    pub fn lengthen(&mut self) {
        let Self { hypothesis, reference, length, in_hypothesis, in_reference, slots } = self;
        slots.clear();
        slots.resize((in_hypothesis.len() * 3).next_power_of_two(), Ngram::default());
        let key_of = |at: &Occurrence, text: &[u32]| {
            text.get(at.start as usize + *length).map(|&symbol| u64::from(at.slot) << 32 | u64::from(symbol))
        };
        in_hypothesis.retain_mut(|at| {
            let Some(key) = key_of(at, hypothesis) else { return false };
            let slot = find(slots, key);
            (at.slot, at.rank) = (slot as u32, slots[slot].in_hypothesis);
            slots[slot].key = key;
            slots[slot].in_hypothesis += 1;
            true
        });
        in_reference.retain_mut(|at| {
            let Some(key) = key_of(at, reference) else { return false };
            let slot = find(slots, key);
            at.slot = slot as u32;
            slots[slot].in_reference += 1;
            slots[slot].reference_start = at.start;
            slots[slot].in_hypothesis > 0
        });
        in_hypothesis.retain(|at| slots[at.slot as usize].in_reference > 0);
        *length += 1;
    }

    /// The hypothesis' shared n-grams, from left to right.
    pub fn iter(&self) -> impl Iterator<Item = (Occurrence, &Ngram)> {
        self.in_hypothesis.iter().map(|&at| (at, &self.slots[at.slot as usize]))
    }

    /// Where the n-grams start that count as matches: no more of each than the reference has.
    pub fn clipped(&self) -> impl Iterator<Item = usize> {
        self.iter().filter(|(at, ngram)| at.rank < ngram.in_reference).map(|(at, _)| at.start as usize)
    }
}

/// The slot that holds `key`, or the free one where it belongs.
#[inline]
fn find(slots: &[Ngram], key: u64) -> usize {
    let mask = slots.len() - 1;
    let mut slot = ((key ^ key >> 21).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 36) as usize & mask;
    while slots[slot].in_hypothesis > 0 && slots[slot].key != key {
        slot = (slot + 1) & mask;
    }
    slot
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn matches_are_the_intersection_of_two_bags(
            hypothesis in prop::collection::vec(0u32..3, 0..25),
            reference in prop::collection::vec(0u32..3, 0..25),
        ) {
            let mut shared = SharedNgrams::new(&hypothesis, &reference);
            for length in 1..=6 {
                shared.lengthen();
                let mut bag: Vec<_> = reference.windows(length).collect();
                let take = |ngram| bag.iter().position(|other| *other == ngram).map(|at| bag.swap_remove(at));
                prop_assert_eq!(shared.clipped().count(), hypothesis.windows(length).filter_map(take).count());
            }
        }
    }
}
