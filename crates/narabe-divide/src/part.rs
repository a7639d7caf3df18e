//! One part of a divided sentence.

use std::ops::Range;

use narabe_tree::{Node, PhraseTree, PhraseTreeBuilder, Sentence, Span, Token, Upos};

use crate::closing::Closing;

/// Words and placeholders that are translated together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Part {
    /// Its name in the plan.
    pub id: String,
    /// What it is made of, in source order.
    pub items: Vec<Item>,
    /// Whether it is a noun phrase, and not a clause.
    pub is_noun: bool,
    pub(crate) closing: Closing,
}

/// One token of a [`Part`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Item {
    /// The source word with this index.
    Word(usize),
    /// A placeholder, and the source words that it stands for.
    Placeholder(String, Range<usize>),
}

impl Item {
    /// The token, given the source sentence.
    #[inline]
    pub fn form<'a>(&'a self, source: &'a Sentence) -> &'a str {
        match self {
            Self::Word(word) => source.form(*word),
            Self::Placeholder(name, _) => name,
        }
    }

    /// The source words that it is, or stands for.
    #[inline]
    pub fn words(&self) -> Range<usize> {
        match self {
            Self::Word(word) => *word..word + 1,
            Self::Placeholder(_, words) => words.clone(),
        }
    }
}

impl Part {
    /// The indices of the source words that are in it.
    pub fn words(&self) -> impl Iterator<Item = usize> {
        self.items.iter().filter_map(|item| if let Item::Word(word) = item { Some(*word) } else { None })
    }

    /// The indices of its items, with those last that meet the joint in Japanese: the clause's verb, its function
    /// words, and the phrase that it modifies. "a man who sells tea" becomes "tea sells who a man".
    pub fn joint_last(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.items.len()).collect();
        order.sort_by_key(|&item| self.closing.rank(self.items[item].words().start));
        order
    }

    /// Its own tree, cut from the source's. Word `n` of it is item `n`, and a placeholder is a proper noun.
    pub fn tree(&self, source: &PhraseTree) -> PhraseTree {
        let mut builder = PhraseTreeBuilder::new(String::new(), self.items.len());
        let words = self.items.first().zip(self.items.last()).map_or(0..0, |(a, z)| a.words().start..z.words().end);
        let covers =
            |node: &Node| !node.is_leaf() && node.words().start <= words.start && words.end <= node.words().end;
        let mut items = self.items.as_slice();
        match source.nodes().rfind(covers) {
            Some(top) => copy(top, &mut items, &mut builder),
            None => source.roots().for_each(|root| copy(root, &mut items, &mut builder)),
        }
        builder.finish()
    }
}

/// Copies what `node` has of the first `items`, and moves past them.
fn copy(node: Node<'_>, items: &mut &[Item], builder: &mut PhraseTreeBuilder) {
    let Some((item, rest)) = items.split_first().filter(|(item, _)| node.words().contains(&item.words().start)) else {
        return;
    };
    let is_alone = rest.first().is_none_or(|next| next.words().start >= node.words().end);
    if let (Item::Placeholder(name, _), true) = (item, is_alone) {
        let (form, tag, label) = (builder.store(name), builder.store("NNP"), builder.store("NP"));
        // At the deepest level that a tree may have, the noun does without its phrase.
        let opened = builder.open(label, Span::default()).is_ok();
        builder.leaf(Token { tag, upos: Some(Upos::Propn), ..Token::new(form) });
        if opened {
            builder.close();
        }
        *items = rest;
    } else if let Some(word) = node.word() {
        let (form, tag, lemma) = (builder.store(word.form()), builder.store(word.tag()), builder.store(word.lemma()));
        builder.leaf(Token { tag, lemma, upos: word.upos(), ..Token::new(form) });
        *items = rest;
    } else {
        let (label, function_tags) = (builder.store(node.label()), builder.store(node.function_tags()));
        builder.open(label, function_tags).expect("a part is no deeper than its source");
        node.children().for_each(|child| copy(child, items, builder));
        builder.close();
    }
}
