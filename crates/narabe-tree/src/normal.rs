//! The normal form: one shape of dependency tree for all label schemes.

use std::borrow::Cow;

use crate::{DepTree, Fault, Heads, Role, Sentence, Upos};

/// One word's place in a [`NormalTree`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attachment {
    /// Its head, unless it is a root.
    pub head: Option<u32>,
    /// What it is to its head.
    pub role: Role,
    /// Its universal tag.
    pub upos: Upos,
}

/// A dependency tree in the shape of Universal Dependencies v2, whatever its parser wrote.
///
/// Content words are heads. Prepositions, auxiliaries, copulas and subordinators hang on the word that they
/// introduce, later conjuncts on the first, and a conjunction on the conjunct after it. Every word has a universal
/// tag. Parsers do not agree on the head of a punctuation mark, so rules should go by its position.
#[derive(Clone, Debug)]
pub struct NormalTree<'a> {
    sentence: &'a Sentence,
    source: Option<&'a DepTree>,
    heads: Cow<'a, Heads>,
    words: Vec<Attachment>,
}

impl<'a> NormalTree<'a> {
    /// The tree over `sentence` with these attachments.
    ///
    /// # Panics
    /// Unless there is one for each word.
    pub fn new(sentence: &'a Sentence, words: Vec<Attachment>) -> Result<Self, Fault> {
        assert_eq!(sentence.len(), words.len());
        let heads = Heads::new(words.iter().map(|word| word.head.map(|head| head as usize)))?;
        Ok(Self { sentence, source: None, heads: Cow::Owned(heads), words })
    }

    /// The normal form of `source`, which stays at hand for [`Self::source_label`].
    pub fn of(source: &'a DepTree, words: Vec<Attachment>) -> Result<Self, Fault> {
        let (sentence, heads) = (source.sentence(), words.iter().map(|word| word.head.map(|head| head as usize)));
        // Most UD trees have the right shape already.
        if heads.eq((0..sentence.len()).map(|word| source.head(word))) {
            return Ok(Self { sentence, source: Some(source), heads: Cow::Borrowed(source.heads()), words });
        }
        Ok(Self { source: Some(source), ..Self::new(sentence, words)? })
    }

    /// The words.
    #[inline]
    pub fn sentence(&self) -> &'a Sentence {
        self.sentence
    }

    /// The number of words.
    #[inline]
    pub fn len(&self) -> usize {
        self.words.len()
    }

    /// Whether there are no words.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// The bare structure.
    #[inline]
    pub fn heads(&self) -> &Heads {
        &self.heads
    }

    /// The head of `word`, unless it is a root.
    #[inline]
    pub fn head(&self, word: usize) -> Option<usize> {
        self.words[word].head.map(|head| head as usize)
    }

    /// The dependents of `word`, in source order.
    #[inline]
    pub fn children(
        &self,
        word: usize,
    ) -> impl DoubleEndedIterator<Item = usize> + ExactSizeIterator + Clone + use<'_> {
        self.heads.children(word)
    }

    /// Whether some dependent of `word` has a role that passes `test`.
    #[inline]
    pub fn has_child(&self, word: usize, test: impl Fn(Role) -> bool) -> bool {
        self.children(word).any(|child| test(self.role(child)))
    }

    /// What `word` is to its head.
    #[inline]
    pub fn role(&self, word: usize) -> Role {
        self.words[word].role
    }

    /// The universal tag of `word`.
    #[inline]
    pub fn upos(&self, word: usize) -> Upos {
        self.words[word].upos
    }

    /// The label that the parser gave `word`, if it gave labels.
    #[inline]
    pub fn source_label(&self, word: usize) -> Option<&'a str> {
        self.source.map(|source| source.label(word))
    }

    /// A copy with universal tags and the labels that UD treebanks use. Further roots hang on the first.
    pub fn to_dep_tree(&self) -> Result<DepTree, Fault> {
        let mut sentence = self.sentence.clone();
        for (token, word) in sentence.tokens_mut().iter_mut().zip(&self.words) {
            token.upos = Some(word.upos);
        }
        let root = self.heads.roots().min_by_key(|&root| self.upos(root) == Upos::Punct);
        let label = |word: usize| match self.role(word) {
            Role::Root if Some(word) != root && self.upos(word) == Upos::Punct => Role::Punctuation.name(),
            Role::Root if Some(word) != root => Role::Parataxis.name(),
            role @ (Role::Negation | Role::Aspect | Role::InfinitiveMarker | Role::ClausePreposition) => {
                role.base_name()
            }
            role => role.name(),
        };
        let labels = (0..self.len()).map(|word| sentence.store(label(word))).collect();
        let heads = Heads::new((0..self.len()).map(|word| self.head(word).or(root.filter(|&root| root != word))))?;
        Ok(DepTree::new(sentence, heads, labels))
    }
}
