//! The tree at one level of brackets (extension 1).
//!
//! A bracketed span is an island: from outside it is one word, and its inside is a sentence of its own. The chunks
//! that an island runs through therefore merge into one unit, and so do a parenthesis and its host.

use std::borrow::Cow;
use std::ops::Range;

use narabe_tree::japanese::Class;
use narabe_tree::punctuation::{Pair, pairs};
use narabe_tree::{ChunkTree, Heads};

/// Brackets nested deeper than this are plain punctuation, which bounds recursion and time.
const MAX_NESTING: usize = 32;

/// A word, or a whole island.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Item {
    Word(Class),
    Parenthesis,
    Quotation,
}

/// A sentence with its islands.
pub(crate) struct Islands<'a> {
    pub(crate) tree: &'a ChunkTree,
    /// By their opening bracket.
    pairs: Vec<Pair>,
    cross_chunks: bool,
}

/// A chunk, or several that count as one.
pub(crate) struct Unit {
    pub(crate) words: Range<usize>,
    /// Its chunk that lies nearest the root.
    pub(crate) top: usize,
    /// The last word or quotation that is not punctuation, which is what marks the unit's role.
    pub(crate) last: Option<(Item, usize)>,
    /// Where its last content word or quotation ends, or 0.
    pub(crate) content_end: usize,
    /// Whether it has a verb or an adjective.
    pub(crate) is_verbal: bool,
    /// Whether it has one of those or a copula.
    pub(crate) inflects: bool,
}

/// The units of a stretch of words, and their tree.
pub(crate) struct Level<'a> {
    pub(crate) units: Vec<Unit>,
    pub(crate) heads: Cow<'a, Heads>,
}

impl<'a> Islands<'a> {
    /// Unless islands may `cross_chunks`, a pair of brackets that does is plain punctuation.
    pub(crate) fn new(tree: &'a ChunkTree, cross_chunks: bool) -> Self {
        let mut pairs = pairs(tree.sentence());
        pairs.sort_unstable_by_key(|pair| *pair.words.start());
        let mut enclosing = Vec::new();
        pairs.retain(|Pair { words, .. }| {
            enclosing.retain(|end| end > words.start());
            let is_island = enclosing.len() < MAX_NESTING
                && (cross_chunks || chunk_of(tree, *words.start()) == chunk_of(tree, *words.end()));
            enclosing.extend(is_island.then_some(*words.end()));
            is_island
        });
        Self { tree, pairs, cross_chunks }
    }

    /// The words and islands in `words`, which no island straddles.
    #[inline]
    pub(crate) fn items(&self, mut words: Range<usize>) -> impl Iterator<Item = (Item, Range<usize>)> + Clone {
        std::iter::from_fn(move || {
            let first = words.next()?;
            let class = self.tree.class(first);
            let opens = (class == Class::Punctuation)
                .then(|| self.pairs.binary_search_by_key(&first, |pair| *pair.words.start()).ok());
            let Some(pair) = opens.flatten().map(|found| &self.pairs[found]) else {
                return Some((Item::Word(class), first..first + 1));
            };
            words.start = pair.words.end() + 1;
            Some((if pair.bracket.is_parenthesis() { Item::Parenthesis } else { Item::Quotation }, first..words.start))
        })
    }

    #[inline]
    fn unit(&self, words: Range<usize>, top: usize) -> Unit {
        let mut unit =
            Unit { words: words.clone(), top, last: None, content_end: 0, is_verbal: false, inflects: false };
        for (item, words) in self.items(words) {
            let class = match item {
                Item::Word(Class::Punctuation) | Item::Parenthesis => continue,
                Item::Word(class) => class,
                Item::Quotation => Class::Content,
            };
            unit.last = Some((item, words.start));
            unit.content_end = if class.is_content() { words.end } else { unit.content_end };
            unit.is_verbal |= class == Class::Predicate;
            unit.inflects |= class.inflects();
        }
        unit
    }

    /// The tree over `words`: all of the sentence, or the inside of an island.
    pub(crate) fn level(&self, words: Range<usize>) -> Level<'a> {
        let tree = self.tree;
        if self.pairs.is_empty() || words.is_empty() {
            let chunks = if words.is_empty() { &[] } else { tree.chunks() };
            let units = chunks.iter().enumerate().map(|(top, chunk)| self.unit(chunk.words.clone(), top));
            let heads = if words.is_empty() {
                Cow::Owned(Heads::new([]).expect("nothing is a forest"))
            } else {
                Cow::Borrowed(tree.heads())
            };
            return Level { units: units.collect(), heads };
        }
        let mut spans = self.spans(words.clone());
        if self.cross_chunks {
            spans.dedup_by(|aside, host| {
                let is_hosted = self.is_hosted(aside, host);
                host.end = if is_hosted { aside.end } else { host.end };
                is_hosted
            });
        }
        let chunks = chunk_of(tree, words.start)..chunk_of(tree, words.end - 1) + 1;
        let unit_of = |chunk| {
            let anchor = tree.content_head(chunk).clamp(words.start, words.end - 1);
            spans.partition_point(|span| span.end <= anchor)
        };
        let (heads, tops) = tree.heads().merged(chunks, spans.len(), unit_of);
        Level {
            units: spans.iter().zip(tops).map(|(words, top)| self.unit(words.clone(), top)).collect(),
            heads: Cow::Owned(Heads::new(heads).expect("merging keeps a tree a tree")),
        }
    }

    /// The chunks in `words`, with those that an island joins as one.
    fn spans(&self, words: Range<usize>) -> Vec<Range<usize>> {
        let (mut spans, mut chunk, mut previous) = (Vec::<Range<usize>>::new(), chunk_of(self.tree, words.start), None);
        for (item, words) in self.items(words) {
            while self.tree.chunks()[chunk].words.end <= words.start {
                chunk += 1;
            }
            let own = &self.tree.chunks()[chunk].words;
            // Some parsers leave an opening quotation mark at the end of the chunk before, as in 彼は「.
            let is_stranded = item == Item::Quotation
                && own.end == words.start + 1
                && matches!(previous, Some(Item::Word(class)) if !class.is_content())
                && spans.last().is_some_and(|span| span.contains(&self.tree.content_head(chunk)));
            match spans.last_mut() {
                Some(span) if own.start < words.start && !is_stranded => span.end = words.end,
                _ => spans.push(words),
            }
            previous = Some(item);
        }
        spans
    }

    /// A parenthesis belongs to the words before it if they end in a content word, or if no content word follows it.
    fn is_hosted(&self, aside: &Range<usize>, host: &Range<usize>) -> bool {
        let is_content = |(item, _): (Item, _)| matches!(item, Item::Word(Class::Content) | Item::Quotation);
        let is_bound = |(item, _): (Item, _)| {
            matches!(item, Item::Word(class) if !class.is_content()) || item == Item::Parenthesis
        };
        let mut items = self.items(aside.clone());
        items.next().is_some_and(|(item, _)| item == Item::Parenthesis)
            && (items.all(is_bound) || self.items(host.clone()).last().is_some_and(is_content))
    }
}

impl Level<'_> {
    /// The unit that holds a chunk's content, if this level has one.
    pub(crate) fn unit_of(&self, tree: &ChunkTree, chunk: usize) -> Option<usize> {
        let word = tree.content_head(chunk);
        let unit = self.units.partition_point(|unit| unit.words.end <= word);
        self.units.get(unit).is_some_and(|unit| unit.words.contains(&word)).then_some(unit)
    }
}

pub(crate) fn chunk_of(tree: &ChunkTree, word: usize) -> usize {
    tree.chunks().partition_point(|chunk| chunk.words.end <= word)
}
