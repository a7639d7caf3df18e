//! Which sentences a model was trained on, so that it is never scored on them.

use narabe_linear::Feature;
use narabe_tree::Sentence;
use serde::{Deserialize, Serialize};

/// With these, about one unseen sentence in ten is taken for seen. The reverse never happens.
const BITS_PER_SENTENCE: usize = 6;
const PROBES: u64 = 4;

/// A hash of a sentence's letters and digits. Its splitting, letter case and punctuation make no difference.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Fingerprint(Feature);

impl Fingerprint {
    pub(super) fn of(sentence: &Sentence) -> Self {
        let letters = sentence.forms().flat_map(str::chars).filter(|character| character.is_alphanumeric());
        Self(letters.flat_map(char::to_lowercase).fold(Feature::new(0), |hash, letter| hash.with(letter.into())))
    }

    /// One of `count` lots, evenly. Draws with different `purpose`s are independent.
    pub(super) fn lot(self, purpose: u64, count: usize) -> usize {
        ((u128::from(self.0.with(purpose).with(0).bits()) * count as u128) >> 64) as usize
    }
}

/// A Bloom filter of fingerprints.
#[derive(Serialize, Deserialize)]
pub(super) struct Seen(#[serde(with = "narabe_store::array")] Vec<u8>);

impl Seen {
    pub(super) fn new(sentences: &[Fingerprint]) -> Self {
        let mut bytes = vec![0; (sentences.len() * BITS_PER_SENTENCE).div_ceil(8)];
        for &sentence in sentences {
            probes(sentence, bytes.len()).for_each(|(byte, bit)| bytes[byte] |= bit);
        }
        Self(bytes)
    }

    pub(super) fn may_hold(&self, sentence: Fingerprint) -> bool {
        probes(sentence, self.0.len()).all(|(byte, bit)| self.0.get(byte).is_some_and(|byte| byte & bit != 0))
    }
}

fn probes(sentence: Fingerprint, bytes: usize) -> impl Iterator<Item = (usize, u8)> {
    (0..PROBES).map(move |probe| sentence.lot(u64::MAX - probe, 8 * bytes)).map(|bit| (bit / 8, 1 << (bit % 8)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_trained_sentence_is_known_however_it_is_split_and_few_others_are() {
        let print = |text: String| Fingerprint::of(&Sentence::from_words(text.split(' ')));
        let seen = Seen::new(&Vec::from_iter((0..1_000).map(|number| print(format!("It's {number}.")))));
        let held = |numbers: std::ops::Range<u32>| {
            numbers.filter(|number| seen.may_hold(print(format!("it 's {number} .")))).count()
        };
        assert_eq!(held(0..1_000), 1_000);
        assert!(held(1_000..2_000) < 150);
    }
}
