//! chrF (Popović 2015): character n-grams up to 6, white space left out, recall weighted twice.

use std::ops::AddAssign;

use crate::shared_ngrams::SharedNgrams;
use crate::tokenizer::is_space;

const ORDER: usize = 6;
const BETA_SQUARED: f64 = 4.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Order {
    hypothesis: usize,
    reference: usize,
    matches: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct ChrfCounts([Order; ORDER]);

impl ChrfCounts {
    /// The counts against the first of the references that score best.
    pub fn of<'a>(hypothesis: &str, references: impl Iterator<Item = &'a str>) -> Self {
        let hypothesis = characters(hypothesis);
        let each = references.map(|reference| Self::against(&hypothesis, &characters(reference)));
        each.reduce(|best, next| if next.score() > best.score() { next } else { best }).unwrap_or_default()
    }

    fn against(hypothesis: &[u32], reference: &[u32]) -> Self {
        let mut shared = SharedNgrams::new(hypothesis, reference);
        Self(std::array::from_fn(|order| {
            shared.lengthen();
            let reference = reference.len().saturating_sub(order);
            // sacreBLEU does not hold n-grams against a hypothesis when the reference is too short to have any.
            let hypothesis = if reference == 0 { 0 } else { hypothesis.len().saturating_sub(order) };
            Order { hypothesis, reference, matches: shared.clipped().count() }
        }))
    }

    pub fn score(&self) -> f64 {
        let (mut precision, mut recall, mut orders) = (0.0, 0.0, 0.0);
        for order in self.0.iter().filter(|order| order.hypothesis > 0) {
            precision += order.matches as f64 / order.hypothesis as f64;
            recall += order.matches as f64 / order.reference as f64;
            orders += 1.0;
        }
        if recall == 0.0 {
            return 0.0;
        }
        let (precision, recall) = (precision / orders, recall / orders);
        100.0 * ((1.0 + BETA_SQUARED) * precision * recall / (BETA_SQUARED * precision + recall))
    }
}

fn characters(line: &str) -> Vec<u32> {
    let mut characters = Vec::with_capacity(line.len());
    characters.extend(line.chars().filter(|&character| !is_space(character)).map(u32::from));
    characters
}

impl AddAssign for ChrfCounts {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        for (total, order) in self.0.iter_mut().zip(other.0) {
            total.hypothesis += order.hypothesis;
            total.reference += order.reference;
            total.matches += order.matches;
        }
    }
}
