//! Lexical weights, from how often words are linked.

use narabe_lm::Text;
use rustc_hash::FxHashMap;

/// For each position of `text`, the log of its word's mean probability given the words it is linked to, or given
/// NULL. A pair holds all the links of its words, so its lexical weight is the sum of these over its positions.
///
/// `links` pair a position of `text` with one of `given`.
pub(crate) fn lexical_scores(text: &Text, given: &Text, links: impl Iterator<Item = (u32, u32)> + Clone) -> Vec<f32> {
    let (words, given_words) = (text.words(), given.words());
    let links = links.map(|(position, other)| (position as usize, other as usize));
    let (mut fertility, mut given_linked) = (vec![0u32; words.len()], vec![false; given_words.len()]);
    let mut joint: FxHashMap<(u32, u32), u32> = FxHashMap::default();
    let mut totals = vec![0u32; given.vocabulary().iter().len()];
    for (position, other) in links.clone() {
        fertility[position] += 1;
        given_linked[other] = true;
        *joint.entry((words[position], given_words[other])).or_default() += 1;
        totals[given_words[other] as usize] += 1;
    }
    for (&word, _) in given_words.iter().zip(given_linked).filter(|(_, linked)| !linked) {
        totals[word as usize] += 1;
    }
    let mut with_null = vec![0u32; text.vocabulary().iter().len()];
    for (&word, _) in words.iter().zip(&fertility).filter(|(_, links)| **links == 0) {
        with_null[word as usize] += 1;
    }
    let null_total: u32 = with_null.iter().sum();

    let mut sums = vec![0.0; words.len()];
    for (position, other) in links {
        let other = given_words[other];
        sums[position] += joint[&(words[position], other)] as f32 / totals[other as usize] as f32;
    }
    let probability = |position: usize| match fertility[position] {
        0 => with_null[words[position] as usize] as f32 / null_total as f32,
        links => sums[position] / links as f32,
    };
    (0..words.len()).map(|position| probability(position).ln()).collect()
}
