//! Carries an analysis over to words that another tool split differently.
//!
//! A model does best on words that are split as its treebank splits them. So the user's words are joined, split again
//! and analysed, and each then takes the tags and the arc of the highest model word that lies mostly inside it.

use std::ops::Range;

use narabe_tokenize::Tokenizer;
use narabe_tree::{DepTree, Heads, Sentence, Span, Upos};

/// How the words of a sentence line up with a model's own words for the same text.
#[derive(Clone, Debug)]
pub struct Projection {
    given: Sentence,
    /// For each model word, the given word that holds most of it.
    owners: Vec<usize>,
    /// For each given word, a model word that overlaps it.
    overlaps: Vec<usize>,
}

impl Projection {
    /// Splits the words of `given` again. Also returns the words for the model to analyse.
    pub fn new(given: Sentence, tokenizer: &Tokenizer) -> (Self, Sentence) {
        let (text, places) = tokenizer.join(given.forms());
        let own = tokenizer.tokenize(&text);
        if own.is_empty() || own.len() > narabe_tree::limits::MAX_WORDS {
            let same: Vec<_> = (0..given.len()).collect();
            return (Self { given: given.clone(), owners: same.clone(), overlaps: same }, given);
        }
        let own_places: Vec<_> = own.tokens().iter().map(|token| token.form.bytes()).collect();
        (
            Self {
                given,
                owners: largest_overlaps(&own_places, &places),
                overlaps: largest_overlaps(&places, &own_places),
            },
            own,
        )
    }

    /// The given words, with the tags of the model's words. Of several, the last that is no mark or clitic counts.
    pub fn tags(self, tagged: &Sentence) -> Sentence {
        let is_slight = |word| matches!(tagged.word(word).upos(), Some(Upos::Punct | Upos::Part));
        let sources = self.sources(|word| (is_slight(word), tagged.len() - word));
        self.copy_tags(tagged, &sources)
    }

    /// The given words, with the tags and the arcs of the model's tree.
    pub fn tree(self, tree: &DepTree) -> DepTree {
        let mut depths = vec![0; tree.sentence().len()];
        let mut pending: Vec<usize> = tree.heads().roots().collect();
        while let Some(word) = pending.pop() {
            for child in tree.children(word) {
                depths[child] = depths[word] + 1;
                pending.push(child);
            }
        }
        let sources = self.sources(|word| depths[word]);
        let arc = |(word, &source): (usize, &usize)| match self.owners[source] {
            owner if owner == word => (tree.head(source).map(|head| self.owners[head]), tree.label(source)),
            // The rest of a word that the model keeps whole, such as a verb's ending.
            owner => (Some(owner), if owner < word { "fixed" } else { "compound" }),
        };
        let (heads, labels): (Vec<_>, Vec<_>) = sources.iter().enumerate().map(arc).unzip();
        let mut sentence = self.copy_tags(tree.sentence(), &sources);
        let labels: Vec<Span> = labels.into_iter().map(|label| sentence.store(label)).collect();
        DepTree::new(sentence, Heads::new(heads).expect("each arc leads higher up the model's tree"), labels)
    }

    /// For each given word, its own model word of least `rank`, or else the one that it is a piece of.
    fn sources<R: Ord>(&self, rank: impl Fn(usize) -> R) -> Vec<usize> {
        let mut sources = self.overlaps.clone();
        for (word, &owner) in self.owners.iter().enumerate() {
            if self.owners[sources[owner]] != owner || rank(word) < rank(sources[owner]) {
                sources[owner] = word;
            }
        }
        sources
    }

    fn copy_tags(self, tagged: &Sentence, sources: &[usize]) -> Sentence {
        let mut sentence = self.given;
        for (word, &source) in sources.iter().enumerate() {
            if sentence.word(word).tag().is_empty() {
                sentence.tokens_mut()[word].tag = sentence.store(tagged.word(source).tag());
            }
            sentence.tokens_mut()[word].upos = tagged.word(source).upos();
        }
        let between = |&&start: &&usize| self.owners[start - 1] != self.owners[start];
        sentence.set_clause_starts(
            tagged.clause_starts().iter().filter(between).map(|&start| self.owners[start]).collect(),
        );
        sentence
    }
}

/// For each of `places`, the first of the `others` that overlaps it most. Both lists rise, and `others` is not empty.
fn largest_overlaps(places: &[Range<usize>], others: &[Range<usize>]) -> Vec<usize> {
    let mut first = 0;
    let largest = |place: &Range<usize>| {
        while first + 1 < others.len() && others[first].end <= place.start {
            first += 1;
        }
        let overlap =
            |other: usize| others[other].end.min(place.end).saturating_sub(others[other].start.max(place.start));
        let candidates = (first..others.len()).take_while(|&other| others[other].start < place.end);
        candidates.min_by_key(|&other| std::cmp::Reverse(overlap(other))).unwrap_or(first)
    };
    places.iter().map(largest).collect()
}
