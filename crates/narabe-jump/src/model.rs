//! The first-order Markov jump model (§4.2.6).

/// The chance that a phrase in the start state begins a jump. The paper gives no value, and no order depends on it.
const JUMP_PROBABILITY: f64 = 0.1;

/// The model's one parameter: among how many neighbouring phrases a jump takes place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Window {
    /// Jump 1: adjacent phrases swap (figure 7).
    #[default]
    Two,
    /// Jump 2: phrases move within a window of three (figure 8).
    Three,
}

/// The runs of jumps that leave the start state and come back to it. Each sums to zero.
const CYCLES: [&[i8]; 4] = [&[1, -1], &[1, 1, -2], &[2, -1, -1], &[2, 0, -2]];

impl Window {
    /// The cycles that can start `remaining` phrases before the end.
    fn cycles(self, remaining: usize) -> &'static [&'static [i8]] {
        match (self, remaining) {
            (_, ..2) => &[],
            (Self::Two, _) | (_, 2) => &CYCLES[..1],
            (Self::Three, _) => &CYCLES,
        }
    }

    /// One pass from left to right, which sorts each window that it takes by `place`.
    /// Phrase `k` moves to `k + jumps[k]`.
    pub(crate) fn pass(self, order: &mut [usize], place: impl Fn(usize) -> usize, jumps: &mut Vec<i8>) {
        jumps.clear();
        while jumps.len() < order.len() {
            let rest = &mut order[jumps.len()..];
            let sorts = |cycle: &[i8]| {
                let before =
                    |k: usize| rest[..cycle.len()].iter().filter(|&&other| place(other) < place(rest[k])).count();
                cycle.iter().enumerate().all(|(k, &jump)| k as i8 + jump == before(k) as i8)
            };
            let cycle = self.cycles(rest.len()).iter().copied().rfind(|cycle| sorts(cycle)).unwrap_or(&[0]);
            rest[..cycle.len()].sort_unstable_by_key(|&phrase| place(phrase));
            jumps.extend(cycle);
        }
    }

    /// The probability of one pass's jumps. In the start state a phrase stays, or begins any cycle that fits with
    /// equal chance; the rest of the cycle then follows.
    pub fn probability(self, mut jumps: &[i8]) -> f64 {
        let mut probability = 1.0;
        while let [first, ..] = jumps {
            let cycles = self.cycles(jumps.len());
            let (length, chance) = match cycles.iter().find(|cycle| jumps.starts_with(cycle)) {
                Some(cycle) => (cycle.len(), JUMP_PROBABILITY / cycles.len() as f64),
                None if *first != 0 => return 0.0,
                None => (1, if cycles.is_empty() { 1.0 } else { 1.0 - JUMP_PROBABILITY }),
            };
            (probability, jumps) = (probability * chance, &jumps[length..]);
        }
        probability
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_probabilities_of_all_sequences_sum_to_one() {
        for window in [Window::Two, Window::Three] {
            let sequence = |number: i32| [1, 5, 25, 125, 625].map(|unit| (number / unit % 5 - 2) as i8);
            let total: f64 = (0..3125).map(|number| window.probability(&sequence(number))).sum();
            assert!((total - 1.0).abs() < 1e-12, "{total}");
        }
    }

    #[test]
    fn a_pass_moves_each_phrase_by_its_jump() {
        for (window, expected) in [(Window::Two, [1, -1, 0, 0]), (Window::Three, [2, -1, -1, 0])] {
            let (before, mut jumps) = ([3, 0, 1, 2], Vec::new());
            let mut order = before;
            window.pass(&mut order, |phrase| phrase, &mut jumps);
            assert_eq!(jumps, expected);
            assert!((0..4).all(|k| order[(k as i8 + jumps[k]) as usize] == before[k]));
        }
    }
}
