//! The first guess at a lexicon, from which words occur together.

use rayon::prelude::*;

use crate::Corpus;
use crate::grain::Groups;
use crate::lexicon::Row;

/// A guess that would explain a smaller share than this of the rarer word's occurrences is dropped.
const SMALLEST_SHARE: f32 = 0.002;

/// For each source group, guessed counts of its links to target groups.
///
/// Groups are visited one at a time through an inverted index, so the table of all co-occurrences, which would be
/// the largest thing in memory, is never built.
pub(crate) fn guess_links(corpus: &Corpus, source: &Groups, target: &Groups) -> Vec<Row> {
    let mut pairs_of_group = vec![Vec::new(); source.len()];
    for pair in 0..corpus.len() {
        for &word in corpus.source.sentence(pair) {
            let pairs: &mut Vec<u32> = &mut pairs_of_group[source.of(word) as usize];
            if pairs.last() != Some(&(pair as u32)) {
                pairs.push(pair as u32);
            }
        }
    }
    let target_words: f32 = target.frequencies.iter().sum();
    let guess_row = |(together, met): &mut (Vec<(u32, u32)>, Vec<u32>), (pairs, &frequency): (&Vec<u32>, &f32)| {
        let mut words_met = 0;
        for &pair in pairs {
            let words = corpus.target.sentence(pair as usize);
            words_met += words.len();
            for group in words.iter().map(|&word| target.of(word)) {
                let (count, last_pair) = &mut together[group as usize];
                if *count == 0 {
                    met.push(group);
                }
                *count += u32::from(*count == 0 || *last_pair != pair);
                *last_pair = pair;
            }
        }
        let guess = |group: u32| {
            let count = std::mem::take(&mut together[group as usize]).0 as f32;
            let theirs = target.frequencies[group as usize];
            // One meeting proves nothing, and neither do those that chance explains.
            let surplus = count - 1.0 - 0.5 * theirs * words_met as f32 / target_words;
            let links = surplus * count / (frequency * theirs).sqrt();
            (links > SMALLEST_SHARE * frequency.min(theirs)).then_some((group, links))
        };
        met.drain(..).filter_map(guess).collect()
    };
    let scratch = || (vec![(0, 0); target.len()], Vec::new());
    pairs_of_group.par_iter().zip(&source.frequencies).with_min_len(64).map_init(scratch, guess_row).collect()
}
