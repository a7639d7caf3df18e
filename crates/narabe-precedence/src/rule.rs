//! One rule, compiled to tables.

use narabe_layout::{Family, Unit};
use narabe_tree::{NormalTree, Role};

/// What a rule says of a label.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Entry {
    /// Ranks count up from the heaviest weight.
    Ranked { rank: i32, is_reversed: bool },
    /// It stays put, and nothing crosses it.
    Barrier,
    /// It goes with the dependent that it parts from the head, as punctuation does unless it is listed.
    Follower,
}

/// A label in a rule file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Label {
    /// A relation without a subtype, which also covers the subtypes that the rule does not list.
    Base(Role),
    /// A subtype that the normal form knows.
    Subtype(Role),
    /// A subtype of some treebank's own, matched against what the parser wrote.
    Verbatim(String),
}

impl Label {
    fn matches(&self, tree: &NormalTree<'_>, word: usize) -> bool {
        match self {
            Self::Base(role) => tree.role(word).base_name() == role.name(),
            Self::Subtype(role) => tree.role(word) == *role,
            Self::Verbatim(label) => tree.source_label(word) == Some(label),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Rule {
    pub name: String,
    /// A bit for each universal tag that the head may have.
    pub heads: u32,
    /// A dependent that the head must have.
    pub with: Option<Label>,
    /// By role. The head itself is under [`Role::Root`].
    pub entries: [Entry; Role::ALL.len()],
    pub verbatim: Vec<(String, Entry)>,
}

impl Rule {
    #[inline]
    pub fn fits(&self, tree: &NormalTree<'_>, head: usize) -> bool {
        let has = |label: &Label| tree.children(head).any(|child| label.matches(tree, child));
        self.heads & (1 << tree.upos(head) as u32) != 0 && self.with.as_ref().is_none_or(has)
    }

    pub fn arrange(&self, tree: &NormalTree<'_>, family: &mut Family<'_>) {
        // A stretch between barriers has room for every rank, and each barrier is a stretch of its own.
        let stretch = (self.entries.len() + self.verbatim.len() + 1) as i32;
        let mut start = 0;
        family.sort(|unit| match self.entry(tree, unit) {
            Entry::Ranked { rank, is_reversed } => {
                Some((start + rank, if is_reversed { -unit.position() } else { unit.position() }))
            }
            Entry::Barrier => {
                start += stretch + 1;
                Some((start - 1, 0))
            }
            Entry::Follower => None,
        });
    }

    #[inline]
    fn entry(&self, tree: &NormalTree<'_>, unit: &Unit) -> Entry {
        let is_written =
            |(label, _): &&(String, Entry)| !unit.is_head() && tree.source_label(unit.word()) == Some(label);
        self.verbatim.iter().find(is_written).map_or(self.entries[unit.role() as usize], |&(_, entry)| entry)
    }
}
