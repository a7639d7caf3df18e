//! The table: a trie of source phrases, each with its translations.

use std::ops::Range;

use narabe_lm::Vocabulary;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

/// The most words on either side of an extracted pair, and of a pair whose links are kept.
pub const LONGEST_LINKED: usize = 8;
/// The most translation scores that a pair may have.
pub const MAX_SCORES: usize = 8;

/// Where a phrase's source lies beside that of its neighbour in the translation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Orientation {
    /// Adjacent, and in the same order.
    Monotone,
    /// Adjacent, and in the other order.
    Swap,
    /// Not adjacent.
    Discontinuous,
}

/// The word links within a pair, as a grid of [`LONGEST_LINKED`] squared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PhraseLinks(u64);

impl PhraseLinks {
    /// Links the target word to each source word whose bit is set.
    pub(crate) fn with(self, sources: u8, target: usize) -> Self {
        Self(self.0 | u64::from(sources) << (target * LONGEST_LINKED))
    }

    /// Source and target indices within the pair, by target.
    pub fn iter(self) -> impl Iterator<Item = (usize, usize)> {
        let set = (0..u64::BITS as usize).filter(move |bit| self.0 >> bit & 1 == 1);
        set.map(|bit| (bit % LONGEST_LINKED, bit / LONGEST_LINKED))
    }
}

/// A source phrase, or the start of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Source(u32);

impl Source {
    /// The phrase of no words.
    pub const EMPTY: Self = Self(0);
}

/// One translation of a source phrase. Scores are natural logarithms.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pair<'a> {
    /// Numbers in [`PhraseTable::target_words`].
    pub target: &'a [u32],
    /// From extraction: inverse phrase, inverse lexical, direct phrase and direct lexical probability.
    pub scores: &'a [f32],
    /// Each [`Orientation`] against the phrase before, then against the phrase after. Zeros if there is no model.
    pub orientations: &'a [f32; 6],
    /// The most frequent links.
    pub links: PhraseLinks,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Node {
    first_edge: u32,
    first_row: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Row {
    pub target_start: u32,
    pub target_end: u32,
    pub links: PhraseLinks,
    /// Which of the table's distinct reordering scores.
    pub orientations: u32,
}

impl Row {
    #[inline]
    pub fn target(&self) -> Range<usize> {
        self.target_start as usize..self.target_end as usize
    }
}

/// Source phrases with their translations.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PhraseTable {
    pub(crate) source_words: Vocabulary,
    pub(crate) target_words: Vocabulary,
    /// Each source phrase, and then one more, where the last one's edges and rows end.
    nodes: Vec<Node>,
    /// A word and the node that it leads to, sorted within each node.
    edges: Vec<(u32, u32)>,
    pub(crate) rows: Vec<Row>,
    /// `width` for each row.
    pub(crate) scores: Vec<f32>,
    pub(crate) width: usize,
    pub(crate) orientations: Vec<[f32; 6]>,
    /// Rows point into this. After extraction it is the target side of the corpus, so phrases share their words.
    pub(crate) target_text: Vec<u32>,
}

impl PhraseTable {
    pub(crate) fn empty(width: usize) -> Self {
        Self { width, orientations: DistinctOrientations::new().list, ..Self::default() }
    }

    /// Builds the trie. `parts` gives each phrase's prefix, which comes before it, and its last word; `sources` gives
    /// each row's phrase, in rising order. Phrases that lead to no row are left out.
    pub(crate) fn index(&mut self, parts: &[(u32, u32)], sources: impl Iterator<Item = u32>) {
        let mut rows = vec![0; parts.len()];
        sources.for_each(|source| rows[source as usize] += 1);
        let mut edges = vec![0; parts.len()];
        for phrase in (1..parts.len()).rev() {
            edges[parts[phrase].0 as usize] += u32::from(rows[phrase] + edges[phrase] > 0);
        }
        let (mut numbers, mut next) = (vec![0; parts.len()], Node::default());
        let mut links = Vec::new();
        for phrase in (0..parts.len()).filter(|&phrase| phrase == 0 || rows[phrase] + edges[phrase] > 0) {
            numbers[phrase] = self.nodes.len() as u32;
            self.nodes.push(next);
            next = Node { first_edge: next.first_edge + edges[phrase], first_row: next.first_row + rows[phrase] };
            let (prefix, word) = parts[phrase];
            links.extend((phrase > 0).then_some((prefix, word, numbers[phrase])));
        }
        self.nodes.push(next);
        links.sort_unstable();
        self.edges = links.into_iter().map(|(_, word, node)| (word, node)).collect();
    }

    /// Whether every number in it points where it may. Check this before using a table that came from a file.
    pub fn is_sound(&self) -> bool {
        let rises_within = |first: fn(&Node) -> u32, len: usize| {
            self.nodes.is_sorted_by_key(first) && self.nodes.last().is_none_or(|last| first(last) as usize <= len)
        };
        let is_row = |row: &Row| {
            self.target_text.get(row.target()).is_some() && (row.orientations as usize) < self.orientations.len()
        };
        let (source_words, target_words) = (self.source_words.iter().len(), self.target_words.iter().len());
        rises_within(|node| node.first_edge, self.edges.len())
            && rises_within(|node| node.first_row, self.rows.len())
            && self.edges.iter().all(|&(word, _)| (word as usize) < source_words)
            && self.rows.iter().all(is_row)
            && self.target_text.iter().all(|&word| (word as usize) < target_words)
            && self.width <= MAX_SCORES
            && self.scores.len() == self.rows.len() * self.width
            && self.scores.iter().chain(self.orientations.as_flattened()).all(|score| score.is_finite())
    }

    /// The words of the source phrases.
    pub fn source_words(&self) -> &Vocabulary {
        &self.source_words
    }

    /// The words of the translations.
    pub fn target_words(&self) -> &Vocabulary {
        &self.target_words
    }

    /// The number of pairs.
    pub fn pair_count(&self) -> usize {
        self.rows.len()
    }

    /// The number of translation scores in each pair.
    pub fn score_count(&self) -> usize {
        self.width
    }

    pub(crate) fn edges(&self, Source(node): Source) -> impl Iterator<Item = (u32, Source)> {
        self.edges[self.span(node, |node| node.first_edge)].iter().map(|&(word, node)| (word, Source(node)))
    }

    pub(crate) fn rows_of(&self, Source(node): Source) -> Range<usize> {
        self.span(node, |node| node.first_row)
    }

    fn span(&self, node: u32, first: impl Fn(&Node) -> u32) -> Range<usize> {
        match self.nodes.get(node as usize..) {
            Some([node, next, ..]) => first(node) as usize..first(next) as usize,
            _ => 0..0,
        }
    }

    /// `source` followed by a word of [`Self::source_words`], if any phrase starts so.
    pub fn extend(&self, source: Source, word: u32) -> Option<Source> {
        let edges = &self.edges[self.span(source.0, |node| node.first_edge)];
        edges.binary_search_by_key(&word, |edge| edge.0).ok().map(|found| Source(edges[found].1))
    }

    /// These words, if any phrase starts with them.
    pub fn find<'a>(&self, words: impl IntoIterator<Item = &'a str>) -> Option<Source> {
        words.into_iter().try_fold(Source::EMPTY, |source, word| self.extend(source, self.source_words.number(word)?))
    }

    /// The translations of `source`.
    pub fn pairs(&self, source: Source) -> impl ExactSizeIterator<Item = Pair<'_>> {
        self.rows_of(source).map(|row| self.row(row))
    }

    /// The translation of `source` that [`Self::pairs`] gives at `index`.
    pub fn pair(&self, source: Source, index: usize) -> Pair<'_> {
        self.row(self.rows_of(source).start + index)
    }

    #[inline]
    fn row(&self, number: usize) -> Pair<'_> {
        let row = &self.rows[number];
        Pair {
            target: &self.target_text[row.target()],
            scores: &self.scores[number * self.width..][..self.width],
            orientations: &self.orientations[row.orientations as usize],
            links: row.links,
        }
    }

    /// Spells every word of both languages anew, as when unescaping.
    pub fn respell(&mut self, spell: impl Fn(&str) -> String) {
        self.source_words.respell(&spell);
        self.target_words.respell(&spell);
    }
}

/// Reordering scores, each set stored once: most pairs were seen once, and those have only nine.
pub(crate) struct DistinctOrientations {
    pub list: Vec<[f32; 6]>,
    numbers: FxHashMap<[u32; 6], u32>,
}

impl DistinctOrientations {
    /// The number of the zeros that stand for no model.
    pub const NONE: u32 = 0;

    pub fn new() -> Self {
        Self { list: vec![[0.0; 6]], numbers: FxHashMap::default() }
    }

    pub fn add(&mut self, probabilities: [f32; 6]) -> u32 {
        *self.numbers.entry(probabilities.map(f32::to_bits)).or_insert_with(|| {
            self.list.push(probabilities.map(|probability| floored(probability.ln())));
            self.list.len() as u32 - 1
        })
    }
}

/// Moses lets no log score fall below this.
pub(crate) fn floored(score: f32) -> f32 {
    score.max(-100.0)
}
