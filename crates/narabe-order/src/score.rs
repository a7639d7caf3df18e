//! How close an order comes to that of the translation.

use crate::Permutation;

/// Two measures of one sentence's order, each from 0 to 1. Unlinked words are left out of both.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Score {
    /// Kendall's tau: 1 − inverted pairs / untied pairs.
    pub tau: f64,
    /// The fuzzy reordering score: 1 − breaks / (words + 1). A break is two neighbours, the sentence's edges
    /// included, whose target ranks are neither equal nor rising by one.
    pub frs: f64,
}

impl Score {
    /// The score of source words in `order`, given each word's place in the translation ([`crate::Links::targets`]).
    pub fn of(order: impl IntoIterator<Item = usize>, targets: &[Option<u32>]) -> Self {
        let places: Vec<u32> = order.into_iter().filter_map(|word| targets[word]).collect();
        let mut distinct = places.clone();
        distinct.sort_unstable();
        distinct.dedup();
        let ranks: Vec<usize> = places.iter().map(|place| distinct.partition_point(|other| other <= place)).collect();
        Self { tau: tau(&ranks, distinct.len()), frs: frs(&ranks, distinct.len()) }
    }
}

/// `ranks` run from 1 to `highest`. A Fenwick tree counts the earlier words of each rank.
fn tau(ranks: &[usize], highest: usize) -> f64 {
    let mut counts = vec![0usize; highest + 1];
    let count_up_to = |counts: &[usize], mut rank: usize| {
        let mut total = 0;
        while rank > 0 {
            total += counts[rank];
            rank &= rank - 1;
        }
        total
    };
    let (mut rising, mut falling) = (0, 0);
    for (earlier, &rank) in ranks.iter().enumerate() {
        rising += count_up_to(&counts, rank - 1);
        falling += earlier - count_up_to(&counts, rank);
        let mut cell = rank;
        while cell <= highest {
            counts[cell] += 1;
            cell += cell & cell.wrapping_neg();
        }
    }
    if rising + falling == 0 { 1.0 } else { rising as f64 / (rising + falling) as f64 }
}

fn frs(ranks: &[usize], highest: usize) -> f64 {
    let neighbours = [0].iter().chain(ranks).zip(ranks.iter().copied().chain([highest + 1]));
    let breaks = neighbours.filter(|&(&left, right)| right != left && right != left + 1).count();
    1.0 - breaks as f64 / (ranks.len() + 1) as f64
}

/// The order of the translation. An unlinked word stays after its left neighbour, and ties keep their source order.
pub fn oracle(targets: &[Option<u32>]) -> Permutation {
    let mut place = targets.iter().copied().flatten().next();
    let carry = |target: &Option<u32>| {
        place = target.or(place);
        place
    };
    let places: Vec<_> = targets.iter().map(carry).collect();
    Permutation::sorted_by_key(targets.len(), |word| places[word])
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn score(places: &[u32]) -> Score {
        Score::of(0..places.len(), &places.iter().copied().map(Some).collect::<Vec<_>>())
    }

    #[test]
    fn scores_follow_their_definitions() {
        assert_eq!(score(&[]), Score { tau: 1.0, frs: 1.0 });
        assert_eq!(score(&[5, 5, 9]), Score { tau: 1.0, frs: 1.0 });
        assert_eq!(score(&[2, 1, 0]), Score { tau: 0.0, frs: 0.0 });
        // Two of six pairs are inverted, and three of five joints are breaks.
        assert_eq!(score(&[0, 3, 1, 2]), Score { tau: 4.0 / 6.0, frs: 1.0 - 3.0 / 5.0 });
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn tau_counts_every_untied_pair(places in prop::collection::vec(0u32..12, 0..30)) {
            let pairs = || (0..places.len()).flat_map(|right| (0..right).map(move |left| (left, right)));
            let rising = pairs().filter(|&(left, right)| places[left] < places[right]).count();
            let untied = pairs().filter(|&(left, right)| places[left] != places[right]).count();
            prop_assert_eq!(score(&places).tau, if untied == 0 { 1.0 } else { rising as f64 / untied as f64 });
        }

        #[test]
        fn the_oracle_is_perfect(targets in prop::collection::vec(prop::option::of(0u32..12), 0..30)) {
            prop_assert_eq!(Score::of(oracle(&targets).iter(), &targets), Score { tau: 1.0, frs: 1.0 });
        }
    }
}
