//! Constituency trees.

use std::ops::Range;

use crate::limits::MAX_DEPTH;
use crate::{Fault, Sentence, Span, Token, Word};

const NO_PARENT: u32 = u32::MAX;

/// Nodes are stored in pre-order: the first child is the next node, and the next sister is at `end`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct NodeData {
    label: Span,
    function_tags: Span,
    parent: u32,
    end: u32,
    first_word: u32,
    end_word: u32,
}

/// A constituency tree without traces or empty phrases. Each leaf is a word under its tag.
///
/// The wrapper that parsers put round a tree (`ROOT`, `S1`, `TOP` or no name) is not a node, so there may be
/// several roots.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PhraseTree {
    sentence: Sentence,
    nodes: Vec<NodeData>,
}

impl PhraseTree {
    /// The words.
    #[inline]
    pub fn sentence(&self) -> &Sentence {
        &self.sentence
    }

    /// The words, without the tree.
    pub fn into_sentence(self) -> Sentence {
        self.sentence
    }

    /// The nodes without a parent: nearly always one.
    #[inline]
    pub fn roots(&self) -> impl Iterator<Item = Node<'_>> + Clone {
        self.sisters(0..self.nodes.len())
    }

    /// Every node, parents before their children.
    #[inline]
    pub fn nodes(&self) -> impl DoubleEndedIterator<Item = Node<'_>> + ExactSizeIterator + Clone {
        (0..self.nodes.len()).map(|index| self.node(index))
    }

    /// The node with this [`Node::index`].
    #[inline]
    pub fn node(&self, index: usize) -> Node<'_> {
        Node { tree: self, index }
    }

    #[inline]
    fn sisters(&self, mut nodes: Range<usize>) -> impl Iterator<Item = Node<'_>> + Clone {
        std::iter::from_fn(move || {
            let node = self.node(nodes.next()?);
            nodes.start = node.data().end as usize;
            Some(node)
        })
    }
}

/// A place in a [`PhraseTree`].
#[derive(Clone, Copy, Debug)]
pub struct Node<'a> {
    tree: &'a PhraseTree,
    index: usize,
}

impl<'a> Node<'a> {
    #[inline]
    fn data(self) -> &'a NodeData {
        &self.tree.nodes[self.index]
    }

    /// The tree that it is part of.
    #[inline]
    pub fn tree(self) -> &'a PhraseTree {
        self.tree
    }

    /// Its number in pre-order.
    #[inline]
    pub fn index(self) -> usize {
        self.index
    }

    /// A phrase's category without function tags (`NP`), or a leaf's part of speech.
    #[inline]
    pub fn label(self) -> &'a str {
        self.tree.sentence.text(self.data().label)
    }

    /// What follows the category in the input, as `-SBJ-1` does in `NP-SBJ-1`.
    #[inline]
    pub fn function_tags(self) -> &'a str {
        self.tree.sentence.text(self.data().function_tags)
    }

    /// The word, if this is a leaf.
    #[inline]
    pub fn word(self) -> Option<Word<'a>> {
        self.is_leaf().then(|| self.tree.sentence.word(self.data().first_word as usize))
    }

    /// Whether this is a word under its tag.
    #[inline]
    pub fn is_leaf(self) -> bool {
        self.data().end as usize == self.index + 1
    }

    /// The indices of the words that it covers: never none.
    #[inline]
    pub fn words(self) -> Range<usize> {
        self.data().first_word as usize..self.data().end_word as usize
    }

    /// The phrase that it is part of.
    #[inline]
    pub fn parent(self) -> Option<Self> {
        Some(self.data().parent).filter(|&parent| parent != NO_PARENT).map(|parent| self.tree.node(parent as usize))
    }

    /// Its children, from left to right.
    #[inline]
    pub fn children(self) -> impl Iterator<Item = Node<'a>> + Clone {
        self.tree.sisters(self.index + 1..self.data().end as usize)
    }

    /// All nodes below it, parents before their children.
    #[inline]
    pub fn descendants(self) -> impl DoubleEndedIterator<Item = Node<'a>> + Clone {
        (self.index + 1..self.data().end as usize).map(move |index| self.tree.node(index))
    }
}

/// Builds a [`PhraseTree`] from left to right.
#[derive(Debug)]
pub struct PhraseTreeBuilder {
    tree: PhraseTree,
    open: u32,
    depth: usize,
}

impl PhraseTreeBuilder {
    /// A builder whose spans point into `buffer`, with room for about this many words.
    pub fn new(buffer: impl Into<String>, words: usize) -> Self {
        let sentence = Sentence::new(buffer, Vec::with_capacity(words));
        Self { tree: PhraseTree { sentence, nodes: Vec::with_capacity(2 * words) }, open: NO_PARENT, depth: 0 }
    }

    /// Adds text that the buffer lacks.
    #[inline]
    pub fn store(&mut self, text: &str) -> Span {
        self.tree.sentence.store(text)
    }

    /// The number of words so far.
    #[inline]
    pub fn words(&self) -> usize {
        self.tree.sentence.len()
    }

    /// Starts a phrase.
    #[inline]
    pub fn open(&mut self, label: Span, function_tags: Span) -> Result<(), Fault> {
        if self.depth == MAX_DEPTH {
            return Err(Fault::TooDeep);
        }
        self.depth += 1;
        self.open = self.push(label, function_tags);
        Ok(())
    }

    /// Adds a word under its tag.
    #[inline]
    pub fn leaf(&mut self, token: Token) {
        self.push(token.tag, Span::default());
        self.tree.sentence.push(token);
    }

    /// Ends the innermost open phrase, and drops it if it has no words.
    ///
    /// # Panics
    /// If no phrase is open.
    #[inline]
    pub fn close(&mut self) {
        let (index, end, end_word) = (self.open as usize, self.tree.nodes.len() as u32, self.words() as u32);
        let node = &mut self.tree.nodes[index];
        (node.end, node.end_word, self.open) = (end, end_word, node.parent);
        if node.first_word == end_word {
            self.tree.nodes.truncate(index);
        }
        self.depth -= 1;
    }

    /// The tree, with any open phrases ended.
    pub fn finish(mut self) -> PhraseTree {
        while self.depth > 0 {
            self.close();
        }
        self.tree
    }

    #[inline]
    fn push(&mut self, label: Span, function_tags: Span) -> u32 {
        let (index, first_word) = (self.tree.nodes.len() as u32, self.words() as u32);
        let (parent, end, end_word) = (self.open, index + 1, first_word + 1);
        self.tree.nodes.push(NodeData { label, function_tags, parent, end, first_word, end_word });
        index
    }
}
