//! The paired bootstrap test (Koehn 2004), with p-values defined as in sacreBLEU.

use rayon::prelude::*;

use crate::scorer::{ScoreError, Scored, Scores};

/// How many test sets are drawn.
pub const RESAMPLES: usize = 1000;
const SEED: u64 = 12345;

/// How a system differs from a baseline.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Comparison {
    /// The chance of a difference this large, in either direction, if the systems are as good as each other.
    pub p_values: Scores,
    /// Half the width of the 95% interval round the system's score.
    pub margins: Scores,
}

impl Scored {
    /// Scores both systems on the same test sets, drawn with replacement from a fixed seed.
    pub fn compare(&self, baseline: &Self) -> Result<Comparison, ScoreError> {
        let len = self.sentences();
        if baseline.sentences() != len {
            return Err(ScoreError::LineCounts { hypotheses: baseline.sentences(), set: 1, references: len });
        }
        let mut seeds = fastrand::Rng::with_seed(SEED);
        let generators: Vec<_> = (0..RESAMPLES).map(|_| seeds.fork()).collect();
        let draw = |mut random: fastrand::Rng| {
            let lines: Vec<usize> = (0..len).map(|_| random.u64(..len as u64) as usize).collect();
            [self, baseline].map(|system| system.of_lines(lines.iter().copied()))
        };
        let draws: Vec<[Scores; 2]> = generators.into_par_iter().map(draw).collect();
        let observed = [self.total(), baseline.total()];
        let each_metric = |measure: &dyn Fn(fn(Scores) -> f64) -> f64| Scores {
            bleu: measure(|scores| scores.bleu),
            chrf: measure(|scores| scores.chrf),
            ribes: measure(|scores| scores.ribes),
        };
        Ok(Comparison {
            p_values: each_metric(&|metric| {
                let gap = |&[system, baseline]: &[Scores; 2]| (metric(system) - metric(baseline)).abs();
                p_value(gap(&observed), &draws.iter().map(gap).collect::<Vec<_>>())
            }),
            margins: each_metric(&|metric| margin(draws.iter().map(|draw| metric(draw[0])).collect())),
        })
    }
}

fn p_value(observed_gap: f64, gaps: &[f64]) -> f64 {
    // sacreBLEU's strict comparison would call two identical systems different at p = 0.001.
    if observed_gap == 0.0 {
        return 1.0;
    }
    let mean = gaps.iter().sum::<f64>() / gaps.len() as f64;
    let as_large = gaps.iter().filter(|&gap| gap - mean > observed_gap).count();
    (as_large + 1) as f64 / (gaps.len() + 1) as f64
}

fn margin(mut scores: Vec<f64>) -> f64 {
    scores.sort_by(f64::total_cmp);
    let tail = scores.len() / 40;
    (scores[scores.len() - 1 - tail] - scores[tail]) / 2.0
}

#[cfg(test)]
mod tests {
    use crate::{Scored, Scorer};

    /// A system that gets the lines right for which `right` holds.
    fn system(right: impl Fn(usize) -> bool) -> Scored {
        let lines: Vec<_> = (0..200).map(|line| if right(line) { "a b c d e" } else { "e d c x y" }).collect();
        Scorer::default().score(&lines, &[["a b c d e"; 200]]).unwrap()
    }

    #[test]
    fn only_a_real_difference_is_significant() {
        let half = system(|line| line % 2 == 0);
        assert_eq!(half.compare(&half).unwrap().p_values.bleu, 1.0);
        assert!(system(|line| line % 2 == 1 || line == 0).compare(&half).unwrap().p_values.bleu > 0.2);
        assert!(system(|line| line % 4 != 1).compare(&half).unwrap().p_values.ribes < 0.01);
    }

    #[test]
    fn the_interval_is_that_of_a_binomial() {
        let half = system(|line| line % 2 == 0);
        let expected = 1.96 * (0.25f64 / 200.0).sqrt();
        assert!((half.compare(&half).unwrap().margins.ribes - expected).abs() < 0.01);
    }
}
