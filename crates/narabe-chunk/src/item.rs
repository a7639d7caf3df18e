//! What the heuristics know of a phrase.

use narabe_tree::english::{can_be_auxiliary, is_be, is_negation, is_one_of, is_time_noun, makes_passive};
use narabe_tree::punctuation::{Mark, mark};
use narabe_tree::{Sentence, Tag, Upos};

use crate::chunk::penn_tag;
use crate::{Function, Kind, Phrase};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    Noun,
    /// "who", "which", "whose book"
    WhNoun,
    /// Existential "there".
    There,
    /// A verb that has tense.
    Finite,
    /// An infinitive, a participle or an imperative.
    NonFinite,
    Prepositional,
    /// A preposition without its noun.
    Preposition,
    Adverb,
    Adjective,
    /// "because", "when", "in which"
    Subordinator,
    Conjunction,
    Comma,
    /// A mark that ends a clause.
    Break,
    Bracket,
    Other,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Item<'a> {
    /// Its index among the phrases.
    pub phrase: usize,
    /// The aside that it is in, or 0.
    pub aside: usize,
    pub class: Class,
    pub first: &'a str,
    pub first_tag: Tag,
    pub head: &'a str,
    pub head_tag: Tag,
    pub function: Function,
    /// An index among the items.
    pub governor: Option<usize>,
    is_passive: bool,
}

impl<'a> Item<'a> {
    pub fn new(sentence: &'a Sentence, index: usize, phrase: &Phrase) -> Self {
        let tag = |word| penn_tag(sentence, word);
        let (first, last) = (phrase.words.start, phrase.words.end - 1);
        let is_verb = |&word: &usize| phrase.kind == Kind::Verb && matches!(tag(word).upos(), Upos::Verb | Upos::Aux);
        let head = phrase.words.clone().rfind(is_verb).unwrap_or(last);
        let mut item = Self {
            phrase: index,
            aside: phrase.aside,
            class: Class::Other,
            first: sentence.form(first),
            first_tag: tag(first),
            head: sentence.form(head),
            head_tag: tag(head),
            function: Function::Independent,
            governor: None,
            is_passive: tag(head) == Tag::Vbn
                && (first == head || (first..head).any(|word| makes_passive(sentence.form(word)))),
        };
        item.class = item.classify(phrase.kind, first == last);
        item
    }

    fn classify(&self, kind: Kind, is_one_word: bool) -> Class {
        let is_wh = |tag| matches!(tag, Tag::Wdt | Tag::Wp | Tag::WpPossessive);
        match (kind, self.first_tag) {
            (Kind::Outside, Tag::Cc) => Class::Conjunction,
            (_, Tag::Cs | Tag::Wrb) => Class::Subordinator,
            (Kind::Outside, _) => match mark(self.first) {
                Some(Mark::Comma) => Class::Comma,
                Some(Mark::Stop | Mark::Other) => Class::Break,
                Some(_) => Class::Bracket,
                None if self.first_tag == Tag::Colon => Class::Break,
                None => Class::Other,
            },
            (Kind::Noun, Tag::Ex) => Class::There,
            (Kind::Noun, tag) if is_wh(tag) => Class::WhNoun,
            (Kind::Noun, _) if self.is_time() => Class::Adverb,
            (Kind::Noun, _) => Class::Noun,
            (Kind::Verb, tag) if tag.is_finite() || tag == Tag::Rb && self.head_tag.is_finite() => Class::Finite,
            (Kind::Verb, _) => Class::NonFinite,
            (Kind::Prepositional, _) if is_one_word => Class::Preposition,
            (Kind::Prepositional, _) if is_wh(self.head_tag) => Class::Subordinator,
            (Kind::Prepositional, _) => Class::Prepositional,
            (Kind::Adverb, _) => Class::Adverb,
            (Kind::Adjective, _) if is_one_of(self.head, &["many", "most", "few", "several", "much"]) => Class::Noun,
            (Kind::Adjective, _) => Class::Adjective,
        }
    }

    /// "yesterday" and "last week", but not "a good year".
    fn is_time(&self) -> bool {
        const POINTERS: &[&str] = &["last", "next", "this", "that", "every", "each", "one", "all", "many", "several"];
        is_time_noun(self.head) && (self.first == self.head || is_one_of(self.first, POINTERS))
    }

    pub fn is_negation(&self) -> bool {
        is_negation(self.first) || is_negation(self.head)
    }

    pub fn is_verb(&self) -> bool {
        matches!(self.class, Class::Finite | Class::NonFinite)
    }

    pub fn is_be(&self) -> bool {
        self.is_verb() && is_be(self.head)
    }

    pub fn can_be_auxiliary(&self) -> bool {
        self.head_tag == Tag::Md || can_be_auxiliary(self.head)
    }

    /// Whether a noun after this verb is a predicate, and no object.
    pub fn is_linking(&self) -> bool {
        const LINKS: &[&str] =
            &["become", "becomes", "became", "becoming", "remain", "remains", "remained", "seem", "seems"];
        self.is_be() || self.is_passive || is_one_of(self.head, LINKS)
    }

    /// Whether this verb takes two objects.
    pub fn is_ditransitive(&self) -> bool {
        const STEMS: &[&str] =
            &["giv", "gave", "send", "sent", "tell", "told", "show", "offer", "teach", "taught", "ask"];
        STEMS.iter().any(|stem| self.head.get(..stem.len()).is_some_and(|start| start.eq_ignore_ascii_case(stem)))
    }

    /// Rule 1, case: a pronoun that can only be a subject.
    pub fn is_nominative(&self) -> bool {
        self.head_tag == Tag::Prp && is_one_of(self.head, &["i", "he", "she", "we", "they"])
    }

    /// Rule 1, case: a pronoun that can never be one.
    pub fn is_accusative(&self) -> bool {
        self.head_tag == Tag::Prp
            && (is_one_of(self.head, &["me", "him", "her", "us", "them"]) || self.head.contains("sel"))
    }

    /// Rule 2, agreement: whether this noun's number allows it to be the subject of `verb`.
    pub fn agrees_with(&self, verb: &Self) -> bool {
        let is_plural = match self.head_tag {
            Tag::Nns | Tag::Nnps => true,
            Tag::Nn | Tag::Nnp => false,
            _ => return true,
        };
        if is_plural { !verb.is_singular() } else { verb.first_tag != Tag::Vbp && verb.first != "were" }
    }

    pub fn is_singular(&self) -> bool {
        self.first_tag == Tag::Vbz || self.first == "was"
    }

    pub fn attach(&mut self, governor: usize, function: Function) {
        (self.governor, self.function) = (Some(governor), function);
    }
}

/// The nearest item before `at` that is no adverb.
pub(crate) fn previous(items: &[Item<'_>], at: usize) -> Option<usize> {
    items[..at].iter().rposition(|item| item.class != Class::Adverb)
}

/// The nearest item after `at` that is no adverb.
pub(crate) fn next(items: &[Item<'_>], at: usize) -> Option<usize> {
    (at + 1..items.len()).find(|&next| items[next].class != Class::Adverb)
}

pub(crate) fn class_at(items: &[Item<'_>], at: Option<usize>) -> Class {
    at.and_then(|at| items.get(at)).map_or(Class::Break, |item| item.class)
}
