//! The few Japanese word classes that reordering needs, read off IPADIC, UniDic, JUMAN or universal tags.

use crate::{Sentence, Upos, Word, punctuation};

/// What a word does in its chunk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    /// A verb or an adjective.
    Predicate,
    /// Any other content word.
    Content,
    /// A case, topic or other particle.
    Particle,
    /// A particle that ends a clause, such as て, ので or the が that means "but".
    Conjunctive,
    /// An auxiliary, a copula, or a verb or adjective that cannot stand alone.
    Auxiliary,
    /// A punctuation mark or white space.
    Punctuation,
}

impl Class {
    /// Whether it carries the chunk's meaning.
    #[inline]
    pub fn is_content(self) -> bool {
        matches!(self, Self::Predicate | Self::Content)
    }

    /// Whether it marks the chunk's role.
    #[inline]
    pub fn is_function(self) -> bool {
        matches!(self, Self::Particle | Self::Conjunctive | Self::Auxiliary)
    }

    /// Whether it conjugates, and so makes its chunk a predicate.
    #[inline]
    pub fn inflects(self) -> bool {
        matches!(self, Self::Predicate | Self::Auxiliary)
    }
}

/// The class of a word. Function words are those that CaboCha counts as such for each dictionary.
pub fn class(word: Word<'_>) -> Class {
    // The form goes first, because some builds of IPADIC tag ASCII brackets as nouns.
    if punctuation::mark(word.form()).is_some() {
        return Class::Punctuation;
    }
    class_of_tag(word.tag(), word.form()).unwrap_or(match word.upos() {
        Some(Upos::Verb | Upos::Adj) => Class::Predicate,
        Some(Upos::Adp | Upos::Part) => Class::Particle,
        Some(Upos::Sconj) => Class::Conjunctive,
        Some(Upos::Aux) => Class::Auxiliary,
        _ => Class::Content,
    })
}

fn class_of_tag(tag: &str, form: &str) -> Option<Class> {
    if tag.starts_with("名詞") {
        return Some(Class::Content);
    }
    if let Some(kind) = subtag(tag, "助詞") {
        // JUMAN files the genitive の under conjunctive particles.
        let ends_clause = kind.starts_with("接続助詞") && form != "の";
        return Some(if ends_clause { Class::Conjunctive } else { Class::Particle });
    }
    if let Some(kind) = subtag(tag, "動詞").or_else(|| subtag(tag, "形容詞")) {
        // UniDic's 非自立可能 says only that the word *can* be bound, as する can.
        let is_bound = kind.starts_with("接尾") || kind.starts_with("非自立") && !kind.starts_with("非自立可能");
        return Some(if is_bound { Class::Auxiliary } else { Class::Predicate });
    }
    if tag.starts_with("助動詞") || tag.starts_with("判定詞") {
        return Some(Class::Auxiliary);
    }
    if let Some(kind) = subtag(tag, "接尾辞") {
        let inflects = ["動詞", "形容詞", "形状詞"].iter().any(|start| kind.starts_with(start));
        return Some(if inflects { Class::Auxiliary } else { Class::Content });
    }
    (!tag.is_ascii()).then_some(Class::Content)
}

/// What follows `name` and its separator in a tag such as `助詞,格助詞` or `助詞-格助詞`.
#[inline]
fn subtag<'a>(tag: &'a str, name: &str) -> Option<&'a str> {
    Some(tag.strip_prefix(name)?.trim_start_matches(|c: char| c.is_ascii()))
}

/// Within a chunk, a verb that follows a function word is one too: いる in している, and よっ in によって.
pub(crate) fn bind_trailing_verbs(chunk: &mut [Class]) {
    for word in 1..chunk.len() {
        chunk[word] = match (chunk[word - 1], chunk[word]) {
            (Class::Particle, Class::Predicate) => Class::Particle,
            (Class::Conjunctive | Class::Auxiliary, Class::Predicate) => Class::Auxiliary,
            (_, class) => class,
        };
    }
}

/// Whether the word at `index` is the topic marker は, and not part of the negative copula ではない.
/// An untagged は is taken for a particle.
#[inline]
pub fn is_topic_marker(sentence: &Sentence, index: usize) -> bool {
    let word = sentence.word(index);
    let is_particle = || word.tag().is_empty() && word.upos().is_none() || class(word) == Class::Particle;
    let is_negative = |form: &str| matches!(form, "な" | "ない" | "なく" | "なかっ" | "なかった" | "なけれ" | "あり");
    let is_in_copula = || {
        index > 0
            && sentence.form(index - 1) == "で"
            && index + 1 < sentence.len()
            && is_negative(sentence.form(index + 1))
    };
    word.form() == "は" && is_particle() && !is_in_copula()
}
