//! The measures of the CoNLL 2018 shared task, for trees whose words may be split differently from the gold ones.

use std::fmt;
use std::ops::Range;

use narabe_tree::{DepTree, Sentence};

/// Counts of what was right. Each measure is an F1 from 0 to 100, and counts punctuation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Accuracy {
    gold_and_found: usize,
    words: usize,
    universal_tags: usize,
    heads: usize,
    labels: usize,
}

impl Accuracy {
    /// Counts one sentence. Words are matched by their characters' places in the text without its spaces.
    pub fn add(&mut self, gold: &DepTree, found: &DepTree) {
        let (gold_places, places) = (places(gold.sentence()), places(found.sentence()));
        self.gold_and_found += gold_places.len() + places.len();
        let partner = |word: usize| {
            let partner = gold_places.binary_search_by_key(&places[word].start, |place| place.start).ok()?;
            (gold_places[partner] == places[word]).then_some(partner)
        };
        for (word, partner_word) in (0..places.len()).filter_map(|word| Some((word, partner(word)?))) {
            let has_head = found.head(word).map(partner) == gold.head(partner_word).map(Some);
            self.words += 1;
            self.universal_tags +=
                usize::from(found.sentence().word(word).upos() == gold.sentence().word(partner_word).upos());
            self.heads += usize::from(has_head);
            self.labels += usize::from(has_head && found.base_label(word) == gold.base_label(partner_word));
        }
    }

    /// The labelled attachment score: the word, its head, and its label without any subtype are all right.
    pub fn las(&self) -> f64 {
        self.f1(self.labels)
    }

    fn f1(&self, right: usize) -> f64 {
        200.0 * right as f64 / self.gold_and_found.max(1) as f64
    }
}

impl fmt::Display for Accuracy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [words, upos, uas, las] =
            [self.words, self.universal_tags, self.heads, self.labels].map(|right| self.f1(right));
        write!(f, "words {words:.2}, UPOS {upos:.2}, UAS {uas:.2}, LAS {las:.2}")
    }
}

fn places(sentence: &Sentence) -> Vec<Range<usize>> {
    let mut end = 0;
    let place = |form: &str| {
        let start = end;
        end += form.chars().filter(|c| !c.is_whitespace()).count();
        start..end
    };
    sentence.forms().map(place).collect()
}
