//! The words that come early in an English clause, and close its Japanese translation.

use std::ops::Range;

use narabe_sbar::{clause, is_sbar};
use narabe_tree::Node;

use crate::rule::Role;
use crate::site::Site;
use crate::verbs::is_verb;

/// The clause's verbs, its function words, and the phrase that it modifies: their order in Japanese.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Closing([Range<usize>; 3]);

impl Closing {
    pub fn of(site: Site<'_>, role: Role) -> Self {
        let conjuncts = || site.whole.children().filter(|&child| is_sbar(child));
        let (first, last) = (conjuncts().next().unwrap_or(site.whole), conjuncts().last().unwrap_or(site.whole));
        let start = site.whole.words().start - usize::from(role == Role::Phrase && site.follows_comma());
        let verbs = clause(last).map_or(0..0, verbs);
        let function_words = start..clause(first).map_or(start, |clause| clause.words().start);
        match role {
            Role::Phrase => Self([verbs, function_words, site.parent.words().start..start]),
            Role::Precedes | Role::Integral => Self([verbs, function_words, 0..0]),
            // Its function word links it to what came before.
            Role::Follows => Self([verbs, 0..0, 0..0]),
        }
    }

    /// The stretches that move.
    pub fn stretches(&self) -> impl Iterator<Item = &Range<usize>> {
        self.0.iter().filter(|words| !words.is_empty())
    }

    /// Which of the three a word is in, if any.
    pub fn rank(&self, word: usize) -> Option<usize> {
        self.0.iter().position(|words| words.contains(&word))
    }
}

/// The main verb of a clause, or of its last conjunct, with the auxiliaries and adverbs before it.
fn verbs(clause: Node<'_>) -> Range<usize> {
    let (mut phrase, mut verbs) = (clause, None::<Range<usize>>);
    loop {
        let last = |label: &str| phrase.children().filter(|child| child.label() == label).last();
        let verb = phrase.children().filter(|child| child.is_leaf() && is_verb(child.label())).last().map(Node::words);
        // A phrase with no verb of its own is a clause or a coordination, and the chain starts below it.
        verbs = verb.map(|verb| verbs.map_or(verb.start, |verbs| verbs.start)..verb.end);
        match last("VP").or_else(|| last("S").filter(|_| verbs.is_none())) {
            Some(next) => phrase = next,
            None => return verbs.unwrap_or_default(),
        }
    }
}
