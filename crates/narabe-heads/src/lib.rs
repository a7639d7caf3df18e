//! Head rules: from a constituency tree to dependencies between its words.
//!
//! Content words become heads, as in Universal Dependencies. Function tags such as `-SBJ` and `-TMP` are used where
//! the tree has them, and position stands in where it has not. This crate knows no file format and no method.
//!
//! ```
//! use narabe_heads::{Treebank, attachments};
//! use narabe_tree::Role;
//!
//! let tree = narabe_ptb::parse("(S (NP (NNS Cats)) (VP (MD can) (VP (VB purr))))")?.tree()?;
//! let words = attachments(&tree, Treebank::English);
//! assert_eq!((words[0].head, words[0].role), (Some(2), Role::Subject));
//! assert_eq!((words[1].head, words[1].role), (Some(2), Role::Auxiliary));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod chinese;
mod constituent;
mod coordination;
mod english;

use narabe_tree::{Attachment, Node, PhraseTree, Role, Sentence, Tag, Upos};

use constituent::{Category, Constituent};

/// Whose categories and tags a tree uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Treebank {
    /// The Penn Treebank, and its later revisions.
    English,
    /// The Penn Chinese Treebank.
    Chinese,
}

/// The head, role and universal tag of each word.
pub fn attachments(tree: &PhraseTree, treebank: Treebank) -> Vec<Attachment> {
    let sentence = tree.sentence();
    let words = Vec::with_capacity(sentence.len());
    let mut converter = Converter { sentence, treebank, words, after_there: false };
    let mut stack = Vec::with_capacity(32);
    for root in tree.roots() {
        converter.visit(root, &mut stack);
    }
    converter.words.iter_mut().for_each(|word| word.upos = class_in_role(word.upos, word.role));
    converter.words
}

/// Treebank tags do not tell auxiliaries from verbs, or subordinators from prepositions.
#[inline]
fn class_in_role(class: Upos, role: Role) -> Upos {
    let is_subordinator = matches!(role, Role::Marker | Role::ClausePreposition) & (class != Upos::Verb);
    let class = if is_subordinator { Upos::Sconj } else { class };
    if role.is_auxiliary() { Upos::Aux } else { class }
}

struct Converter<'a> {
    sentence: &'a Sentence,
    treebank: Treebank,
    words: Vec<Attachment>,
    /// Whether an existential "there" still waits for its subject.
    after_there: bool,
}

impl<'a> Converter<'a> {
    /// Attaches the words below `node`. `stack` holds the finished children of the phrases above it.
    #[inline(always)]
    fn visit(&mut self, node: Node<'_>, stack: &mut Vec<Constituent>) -> Constituent {
        if !node.is_leaf() {
            return self.visit_phrase(node, stack);
        }
        let tag = Tag::from_name(node.label()).unwrap_or(Tag::Unknown);
        self.words.push(Attachment { head: None, role: Role::Root, upos: tag.upos() });
        Constituent::word(self.words.len() - 1, tag)
    }

    fn visit_phrase(&mut self, node: Node<'_>, stack: &mut Vec<Constituent>) -> Constituent {
        let category = Category::from_name(node.label());
        let (first, outer_there, mut may_coordinate) = (stack.len(), self.after_there, false);
        self.after_there &= category == Category::Vp;
        for child in node.children() {
            let child = self.visit(child, stack);
            self.after_there |= child.tag == Tag::Ex;
            may_coordinate |=
                child.is_word(Tag::Cc) | child.is_word(Tag::Pu) | (child.category == Category::Conjunction);
            stack.push(child);
        }
        let children = &stack[first..];
        let phrase = if may_coordinate { self.coordinate(category, children) } else { self.join(category, children) };
        self.after_there = outer_there;
        stack.truncate(first);
        phrase.promoted(category, node.function_tags())
    }

    /// Joins `children`, which are not coordinated, into a phrase.
    #[inline]
    fn join(&mut self, category: Category, children: &[Constituent]) -> Constituent {
        match (children, self.treebank) {
            ([only], _) => *only,
            (_, Treebank::English) => self.join_english(category, children),
            (_, Treebank::Chinese) => self.join_chinese(category, children),
        }
    }

    /// Hangs the other children on the one at `head`, each with the role that `role` gives for its position.
    #[inline]
    fn attach_all(
        &mut self,
        children: &[Constituent],
        head: usize,
        role: impl Fn(&Self, usize) -> Role,
    ) -> Constituent {
        let mut phrase = children[head];
        for (position, child) in children.iter().enumerate().filter(|&(position, _)| position != head) {
            let role = if child.is_punctuation() { Role::Punctuation } else { role(self, position) };
            self.attach(child, &phrase, role);
            phrase.note_dependent(child, role);
        }
        phrase
    }

    fn attach(&mut self, dependent: &Constituent, head: &Constituent, role: Role) {
        let word = &mut self.words[dependent.head as usize];
        (word.head, word.role) = (Some(head.head), role);
    }

    /// The head word of `constituent`.
    fn form(&self, constituent: &Constituent) -> &'a str {
        self.sentence.form(constituent.head as usize)
    }
}

#[cfg(test)]
mod tests;
