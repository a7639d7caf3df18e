//! From instances to scored pairs.

use narabe_lm::Discounts;

use crate::extract::{Extractor, Instance};
use crate::lexicon::lexical_scores;
use crate::table::{DistinctOrientations, LONGEST_LINKED, PhraseLinks, Row, floored};
use crate::{Bitext, PhraseTable};

/// What Moses adds to the count of each orientation.
const ORIENTATION_PRIOR: f32 = 0.5;

/// How phrase probabilities come from counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Smoothing {
    /// Relative frequency, as in Moses by default. A pair that was seen once can have probability 1.
    #[default]
    None,
    /// Modified Kneser-Ney (Foster, Kuhn & Johnson 2006), which trusts rare pairs less.
    KneserNey,
}

/// How to extract. The default is Moses'.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    /// The most words on either side, held between 1 and [`LONGEST_LINKED`].
    pub longest: usize,
    /// For the two phrase probabilities.
    pub smoothing: Smoothing,
}

impl Default for Settings {
    fn default() -> Self {
        Self { longest: 7, smoothing: Smoothing::None }
    }
}

/// Sums over the pairs that a phrase is in.
#[derive(Clone, Copy, Default)]
struct Marginal {
    count: u32,
    pairs: u32,
    discounted: f32,
}

impl Marginal {
    fn add(&mut self, count: u32, discount: f32) {
        self.count += count;
        self.pairs += 1;
        self.discounted += discount;
    }

    /// The log probability of `other` given this phrase, if their pair keeps `kept` of its count.
    fn score(self, other: Self, kept: f32, all_pairs: f32) -> f32 {
        ((kept + self.discounted * other.pairs as f32 / all_pairs) / self.count as f32).ln()
    }
}

impl PhraseTable {
    /// Extracts and scores every pair in `bitext`.
    pub fn extract(bitext: &Bitext, settings: Settings) -> Self {
        let extractor = Extractor::new(bitext, settings.longest.clamp(1, LONGEST_LINKED));
        let links = || bitext.links.iter().copied();
        let (instances, (inverse_lexical, direct_lexical)) = rayon::join(
            || extractor.instances(),
            || {
                let inverse = lexical_scores(&bitext.source, &bitext.target, links());
                (inverse, lexical_scores(&bitext.target, &bitext.source, links().map(|link| (link.1, link.0))))
            },
        );
        let by_pair = || instances.chunk_by(|a, b| (a.source, a.target) == (b.source, b.target));

        let discounts = Discounts::new(by_pair().map(|pair| pair.len() as u32));
        let discount = |pair: &[Instance]| match settings.smoothing {
            Smoothing::None => 0.0,
            Smoothing::KneserNey => discounts.of(pair.len() as u32) as f32,
        };
        let mut sources = vec![Marginal::default(); extractor.source_ngrams.parts().len()];
        let mut targets = vec![Marginal::default(); extractor.target_ngrams.parts().len()];
        for pair in by_pair() {
            sources[pair[0].source as usize].add(pair.len() as u32, discount(pair));
            targets[pair[0].target as usize].add(pair.len() as u32, discount(pair));
        }

        let all_pairs = by_pair().count();
        let mut table = Self::empty(4);
        table.rows.reserve_exact(all_pairs);
        table.scores.reserve_exact(all_pairs * table.width);
        let mut orientations = DistinctOrientations::new();
        for pair in by_pair() {
            let (links, typical) = most_frequent_links(pair, &extractor);
            let (source, target) = (sources[typical.source as usize], targets[typical.target as usize]);
            let kept = pair.len() as f32 - discount(pair);
            let scores = [
                target.score(source, kept, all_pairs as f32),
                inverse_lexical[typical.source_span()].iter().sum(),
                source.score(target, kept, all_pairs as f32),
                direct_lexical[typical.target_span()].iter().sum(),
            ];
            table.scores.extend(scores.map(floored));
            let span = typical.target_span();
            let orientations = orientations.add(orientation_probabilities(pair));
            table.rows.push(Row { target_start: span.start as u32, target_end: span.end as u32, links, orientations });
        }
        table.orientations = orientations.list;
        table.source_words = bitext.source.vocabulary().clone();
        table.target_words = bitext.target.vocabulary().clone();
        table.target_text = bitext.target.words().to_vec();
        table.index(extractor.source_ngrams.parts(), by_pair().map(|pair| pair[0].source));
        table
    }
}

/// The links that a pair most often has, and the first instance with them.
fn most_frequent_links<'a>(pair: &'a [Instance], extractor: &Extractor) -> (PhraseLinks, &'a Instance) {
    if let [only] = pair {
        return (extractor.links(only), only);
    }
    let mut linked: Vec<_> = pair.iter().map(|instance| (extractor.links(instance), instance)).collect();
    linked.sort_unstable_by_key(|(links, instance)| (*links, instance.target_span().start));
    linked.chunk_by(|a, b| a.0 == b.0).max_by_key(|alike| alike.len()).map_or(linked[0], |alike| alike[0])
}

fn orientation_probabilities(pair: &[Instance]) -> [f32; 6] {
    let mut counts = [0u32; 6];
    for instance in pair {
        counts[instance.before as usize] += 1;
        counts[3 + instance.after as usize] += 1;
    }
    counts.map(|count| (count as f32 + ORIENTATION_PRIOR) / (pair.len() as f32 + 3.0 * ORIENTATION_PRIOR))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn table(smoothing: Smoothing) -> PhraseTable {
        let mut bitext = Bitext::default();
        for (source, target, links) in [
            ("本 を 読む", "read books", "0-1 2-0"),
            ("本", "a book", "0-1"),
            ("", "nothing", ""),
            ("本 だ", "books", "0-0"),
            ("書", "books", "0-0"),
        ] {
            let [source, target] = [source, target].map(|line| line.split_whitespace().collect::<Vec<_>>());
            bitext.push(&source, &target, &links.parse().unwrap()).unwrap();
        }
        PhraseTable::extract(&bitext, Settings { smoothing, ..Settings::default() })
    }

    fn assert_probabilities(scores: &[f32], expected: &[f32]) {
        let found: Vec<f32> = scores.iter().map(|score| score.exp()).collect();
        assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-6), "{found:?}");
    }

    #[test]
    fn scores_follow_their_definitions() {
        let table = table(Smoothing::None);
        let pair = |source: &str, target: &str| {
            let target: Vec<_> = target.split(' ').map(|word| table.target_words().number(word).unwrap()).collect();
            table.pairs(table.find(source.split(' ')).unwrap()).find(|pair| pair.target == target).unwrap()
        };
        // "books" is also paired with 本 を, 本 だ and 書; 本 also with "book" and "a book".
        assert_probabilities(pair("本", "books").scores, &[2.0 / 5.0, 2.0 / 3.0, 2.0 / 4.0, 2.0 / 3.0]);
        // NULL explains を and だ on one side, "a" and "nothing" on the other.
        assert_probabilities(pair("本 を", "books").scores, &[1.0 / 5.0, 2.0 / 3.0 / 2.0, 1.0, 2.0 / 3.0]);
        assert_probabilities(pair("本", "a book").scores, &[1.0, 1.0, 1.0 / 4.0, 1.0 / 2.0 / 3.0]);
        assert_probabilities(pair("本 を", "books").orientations, &[0.2, 0.6, 0.2, 0.2, 0.2, 0.6]);
        assert_probabilities(pair("書", "books").orientations, &[0.6, 0.2, 0.2, 0.6, 0.2, 0.2]);
    }

    #[test]
    fn smoothing_doubts_a_pair_that_was_seen_once() {
        let table = table(Smoothing::KneserNey);
        let pair = table.pairs(table.find(["書"]).unwrap()).next().unwrap();
        // Half of the count is shared out, and "books" ends 4 of the 9 distinct pairs.
        assert_eq!(table.pair_count(), 9);
        assert_probabilities(&pair.scores[2..3], &[0.5 + 0.5 * 4.0 / 9.0]);
    }
}
