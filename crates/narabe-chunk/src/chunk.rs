//! Chunks, and the tags that they are made of.

use std::ops::Range;

use narabe_tree::english::{is_one_of, is_subordinator};
use narabe_tree::{Sentence, Tag, Token, Upos, Word};

/// What a chunk is, by its head.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// `NP`: a noun with the words that come before it.
    Noun,
    /// `VP`: a verb with its auxiliaries.
    Verb,
    /// `PNP`: a preposition with its noun.
    Prepositional,
    /// `ADVP`
    Adverb,
    /// `ADJP`
    Adjective,
    /// `O`: a word outside all phrases, such as a conjunction or a punctuation mark.
    Outside,
}

impl Kind {
    pub(crate) const ALL: [Self; 6] =
        [Self::Noun, Self::Verb, Self::Prepositional, Self::Adverb, Self::Adjective, Self::Outside];

    /// Its symbol in rules.
    pub fn name(self) -> &'static str {
        ["NP", "VP", "PNP", "ADVP", "ADJP", "O"][self as usize]
    }

    /// The kind of a chunk with these tags. Its head is a preposition at its start, or else its last word.
    pub(crate) fn of(tags: &[Tag]) -> Self {
        let is_head = |tag: &&Tag| tags.len() == 1 || !matches!(tag, Tag::Rp | Tag::Pos);
        let head = tags.iter().rfind(is_head).map_or(Upos::X, |tag| tag.upos());
        match (tags, head) {
            ([Tag::To, Tag::Vb, ..], _) => Self::Verb,
            ([Tag::Rp], _) | ([Tag::In | Tag::To, ..], Upos::Adv) => Self::Adverb,
            ([Tag::To, ..], Upos::Verb) => Self::Verb,
            ([Tag::In | Tag::To, ..], _) => Self::Prepositional,
            ([Tag::Dt | Tag::PrpPossessive, ..], _) => Self::Noun,
            (_, Upos::Verb | Upos::Aux) => Self::Verb,
            ([first, ..], Upos::Adv) if matches!(first.upos(), Upos::Verb | Upos::Aux) => Self::Verb,
            (_, Upos::Adv) => Self::Adverb,
            (_, Upos::Adj) => Self::Adjective,
            (_, Upos::Punct | Upos::Cconj | Upos::Sconj | Upos::Intj | Upos::Part) | ([Tag::Sym | Tag::Ls], _) => {
                Self::Outside
            }
            _ => Self::Noun,
        }
    }
}

/// Neighbouring words that belong together. The chunks of a sentence cover it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chunk {
    /// The words.
    pub words: Range<usize>,
    /// What they are.
    pub kind: Kind,
}

impl Chunk {
    /// Whether it is one of the chunks of its sentence.
    pub(crate) fn is_among(&self, chunks: &[Self]) -> bool {
        chunks.binary_search_by_key(&self.words.start, |chunk| chunk.words.start).is_ok_and(|at| chunks[at] == *self)
    }
}

/// A sentence of these words, each with its Penn Treebank tag.
pub fn tagged<'a>(words: impl IntoIterator<Item = (&'a str, &'a str)>) -> Sentence {
    let mut sentence = Sentence::default();
    for (form, tag) in words {
        let token = Token { form: sentence.store(form), tag: sentence.store(tag), ..Token::default() };
        sentence.push(token);
    }
    sentence
}

/// The adverbs that can follow a preposition, as in "from here".
const PLACES_AND_TIMES: &[&str] =
    &["here", "there", "now", "abroad", "afar", "elsewhere", "somewhere", "anywhere", "everywhere"];

/// The Penn tag of the word at `index`, or the nearest to its universal tag. A subordinator is CS, and an adverb such as "here" AD.
pub(crate) fn penn_tag(sentence: &Sentence, index: usize) -> Tag {
    let (word, form) = (sentence.word(index), sentence.form(index));
    let precedes_of = || index + 1 < sentence.len() && sentence.form(index + 1) == "of";
    match (Tag::of(word), word.upos()) {
        (Tag::In, _) if is_subordinator(form) || (is_one_of(form, &["because", "so"]) && !precedes_of()) => Tag::Cs,
        (Tag::Rb, _) | (Tag::Unknown, Some(Upos::Adv)) if is_one_of(form, PLACES_AND_TIMES) => Tag::Ad,
        (Tag::Aux, _) => verb_tag(word),
        (Tag::Unknown, Some(upos)) => match upos {
            Upos::Noun => Tag::Nn,
            Upos::Propn => Tag::Nnp,
            Upos::Pron if is_one_of(form, &["my", "your", "his", "its", "our", "their"]) => Tag::PrpPossessive,
            Upos::Pron if is_one_of(form, &["who", "whom", "which", "what"]) => Tag::Wp,
            Upos::Pron => Tag::Prp,
            Upos::Verb | Upos::Aux => verb_tag(word),
            Upos::Adj => Tag::Jj,
            Upos::Part if is_one_of(form, &["to"]) => Tag::To,
            Upos::Part if is_one_of(form, &["'s", "'"]) => Tag::Pos,
            Upos::Adv | Upos::Part => Tag::Rb,
            Upos::Adp => Tag::In,
            Upos::Det => Tag::Dt,
            Upos::Num => Tag::Cd,
            Upos::Cconj => Tag::Cc,
            Upos::Sconj => Tag::Cs,
            Upos::Punct if form == "," => Tag::Comma,
            Upos::Punct => Tag::Stop,
            Upos::Intj | Upos::Sym | Upos::X => Tag::Sym,
        },
        (tag, _) => tag,
    }
}

fn verb_tag(word: Word<'_>) -> Tag {
    match word.form() {
        form if is_one_of(form, &["can", "could", "may", "might", "must", "shall", "should", "will", "would"]) => {
            Tag::Md
        }
        form if form.ends_with("ing") => Tag::Vbg,
        form if form == "been" || word.features().contains("VerbForm=Part") => Tag::Vbn,
        form if form == "be" || word.features().contains("VerbForm=Inf") => Tag::Vb,
        _ => Tag::Vbd,
    }
}

/// The tag as rules see it: without number or degree.
pub(crate) fn coarse(tag: Tag) -> Tag {
    match tag {
        Tag::Nns => Tag::Nn,
        Tag::Nnps => Tag::Nnp,
        Tag::Jjr | Tag::Jjs => Tag::Jj,
        Tag::Rbr | Tag::Rbs => Tag::Rb,
        _ => tag,
    }
}

pub(crate) fn coarse_tags(sentence: &Sentence) -> Vec<Tag> {
    (0..sentence.len()).map(|index| coarse(penn_tag(sentence, index))).collect()
}
