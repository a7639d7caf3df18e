//! RIBES (Isozaki et al. 2010): rank correlation of word positions, with precision and brevity penalties.

use crate::shared_ngrams::SharedNgrams;

const PRECISION_POWER: f64 = 0.25;
const BREVITY_POWER: f64 = 0.10;

/// One sentence's score against its best reference, or `None` if every reference is empty.
pub(crate) fn ribes(hypothesis: &[u32], references: &[Vec<u32>]) -> Option<f64> {
    let references = references.iter().filter(|reference| !reference.is_empty());
    references.map(|reference| against(hypothesis, reference)).reduce(f64::max)
}

fn against(hypothesis: &[u32], reference: &[u32]) -> f64 {
    let places = places_in_reference(hypothesis, reference);
    let correlation = match places.len() {
        1 if reference.len() == 1 => 1.0,
        0 | 1 => return 0.0,
        found => {
            let rising_to = |right: usize| places[..right].iter().filter(|&&left| left < places[right]).count();
            (1..found).map(rising_to).sum::<usize>() as f64 / (found * (found - 1) / 2) as f64
        }
    };
    let precision = places.len() as f64 / hypothesis.len() as f64;
    let brevity = (1.0 - reference.len() as f64 / hypothesis.len() as f64).min(0.0).exp();
    correlation * precision.powf(PRECISION_POWER) * brevity.powf(BREVITY_POWER)
}

/// Places each word by the shortest context, left before right, that both texts hold exactly once.
fn places_in_reference(hypothesis: &[u32], reference: &[u32]) -> Vec<u32> {
    let mut places = vec![None; hypothesis.len()];
    let mut shared = SharedNgrams::new(hypothesis, reference);
    for context in 0.. {
        shared.lengthen();
        // Going from left to right, a word is met as the end of an n-gram before it is met as the start of one.
        let mut undecided = false;
        for (at, ngram) in shared.iter() {
            let unique = ngram.in_hypothesis == 1 && ngram.in_reference == 1;
            for offset in [0, context] {
                let place = &mut places[(at.start + offset) as usize];
                if unique {
                    place.get_or_insert(ngram.reference_start + offset);
                }
                undecided |= place.is_none();
            }
        }
        if !undecided {
            break;
        }
    }
    places.into_iter().flatten().collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shared_ngrams::number_words;

    #[test]
    fn sentences_score_as_in_the_official_scorer() {
        for (reference, hypothesis, official) in [
            ("a b c d", "c b a d", "0.500000"),
            ("a x b", "a b", "0.951229"),
            ("a b a c", "a b c a", "0.930605"),
            ("x a y a c", "a c x a", "0.325103"),
            ("the cat saw the dog", "the dog saw the cat", "0.200000"),
            ("a", "a b", "0.840896"),
            ("a b a b", "b a b", "0.967216"),
            ("a a a", "a a a", "0.903602"),
            ("dogs often bark loudly", "dogs bark", "0.904837"),
            ("red fox", "red", "0.000000"),
            ("red fox", "", "0.000000"),
            ("yes", "yes", "1.000000"),
        ] {
            let lines = number_words([hypothesis, reference].map(str::split_whitespace));
            assert_eq!(format!("{:.6}", against(&lines[0], &lines[1])), official, "{hypothesis} / {reference}");
        }
    }
}
