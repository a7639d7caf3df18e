//! Labelled dependencies between words.

use crate::{Heads, Sentence, Span};

/// A dependency tree, in whatever label scheme its parser uses.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DepTree {
    sentence: Sentence,
    heads: Heads,
    labels: Vec<Span>,
}

impl DepTree {
    /// A tree whose `labels` point into the buffer of `sentence`.
    ///
    /// # Panics
    /// Unless each word has one head and one label.
    pub fn new(sentence: Sentence, heads: Heads, labels: Vec<Span>) -> Self {
        assert!(sentence.len() == heads.len() && sentence.len() == labels.len());
        Self { sentence, heads, labels }
    }

    /// The words.
    #[inline]
    pub fn sentence(&self) -> &Sentence {
        &self.sentence
    }

    /// The words, without the tree.
    pub fn into_sentence(self) -> Sentence {
        self.sentence
    }

    /// The bare structure.
    #[inline]
    pub fn heads(&self) -> &Heads {
        &self.heads
    }

    /// The head of `word`, unless it is a root.
    #[inline]
    pub fn head(&self, word: usize) -> Option<usize> {
        self.heads.head(word)
    }

    /// The dependents of `word`, in source order.
    #[inline]
    pub fn children(
        &self,
        word: usize,
    ) -> impl DoubleEndedIterator<Item = usize> + ExactSizeIterator + Clone + use<'_> {
        self.heads.children(word)
    }

    /// The relation of `word` to its head, as in `nsubj:pass`.
    #[inline]
    pub fn label(&self, word: usize) -> &str {
        self.sentence.text(self.labels[word])
    }

    /// The relation without its subtype, as in `nsubj`.
    #[inline]
    pub fn base_label(&self, word: usize) -> &str {
        let label = self.label(word);
        &label[..label.bytes().position(|byte| byte == b':').unwrap_or(label.len())]
    }
}
