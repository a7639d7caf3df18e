//! Chunks with their functions, as in figure 5 of the paper.

use std::ops::Range;

use narabe_layout::{Whole, WholeKind, wholes};
use narabe_tree::Sentence;

use crate::chunk::penn_tag;
use crate::item::{Class, Item};
use crate::{Chunk, Kind, arguments, attach};

/// What a phrase is to the phrase that governs it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    /// It has no governor: it is the verb of a clause that stands on its own, or lies outside any clause.
    Independent,
    /// The subject of a verb.
    Subject,
    /// The "there" that stands in for a subject.
    Expletive,
    /// The direct object of a verb.
    Object,
    /// The indirect object of a verb.
    IndirectObject,
    /// What else completes a verb: a predicate, an infinitive or a particle.
    Complement,
    /// A prepositional phrase after a verb.
    Oblique,
    /// An adverb, a time noun, or a prepositional phrase before the subject.
    Adverb,
    /// A negation beside a verb, or an auxiliary that the subject parts from it.
    Auxiliary,
    /// A prepositional phrase or a clause after a noun or an adjective.
    Modifier,
    /// A word that opens a clause, and has to stay first.
    Opener,
    /// A conjunct, an apposition or the rest of a phrase, which has to stay after its governor.
    Sequel,
    /// A punctuation mark.
    Mark,
}

impl Function {
    /// Whether it is a subject or an object.
    pub fn is_argument(self) -> bool {
        matches!(self, Self::Subject | Self::Object | Self::IndirectObject)
    }
}

/// A chunk with its place in its clause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Phrase {
    /// The words.
    pub words: Range<usize>,
    /// What they are.
    pub kind: Kind,
    /// What they are to their governor.
    pub function: Function,
    /// The index of the phrase that they belong to. Following governors never leads round in a circle.
    pub governor: Option<usize>,
    /// The number of the bracketed aside that it is in, or 0. It is related only to phrases of the same number.
    pub aside: usize,
}

/// The `chunks` of `sentence`, with their functions. Chunks that share a URL, a number or a hyphenated word are merged.
pub fn phrases(sentence: &Sentence, chunks: &[Chunk]) -> Vec<Phrase> {
    let wholes = wholes(sentence);
    let mut phrases = merge_atoms(chunks, &wholes);
    // An aside is analysed on its own, and the words round it as if it were not there.
    for (number, aside) in wholes.iter().filter(|whole| whole.kind == WholeKind::Parenthesis).enumerate() {
        let [first, end] = [aside.words.start, aside.words.end]
            .map(|word| phrases.partition_point(|phrase| phrase.words.start < word));
        phrases[first..end].iter_mut().for_each(|phrase| phrase.aside = number + 1);
    }
    let mut items: Vec<_> =
        phrases.iter().enumerate().map(|(index, phrase)| Item::new(sentence, index, phrase)).collect();
    items.retain(|item| item.class != Class::Bracket);
    items.sort_by_key(|item| item.aside);
    for items in items.chunk_by_mut(|a, b| a.aside == b.aside) {
        arguments::find(items);
        attach::the_rest(items);
        for item in &*items {
            let phrase = &mut phrases[item.phrase];
            (phrase.function, phrase.governor) = (item.function, item.governor.map(|at| items[at].phrase));
            if item.function == Function::Adverb {
                phrase.kind = Kind::Adverb;
            }
        }
    }
    phrases
}

fn merge_atoms(chunks: &[Chunk], wholes: &[Whole]) -> Vec<Phrase> {
    let mut atoms = wholes.iter().filter(|whole| whole.kind == WholeKind::Atom).peekable();
    let mut phrases: Vec<Phrase> = Vec::with_capacity(chunks.len());
    for Chunk { words, kind } in chunks {
        while atoms.next_if(|atom| atom.words.end <= words.start).is_some() {}
        match phrases.last_mut() {
            Some(last) if atoms.peek().is_some_and(|atom| atom.words.start < words.start) => {
                last.words.end = words.end;
                if last.kind != Kind::Prepositional && *kind != Kind::Outside {
                    last.kind = *kind;
                }
            }
            _ => phrases.push(Phrase {
                words: words.clone(),
                kind: *kind,
                function: Function::Mark,
                governor: None,
                aside: 0,
            }),
        }
    }
    phrases
}

/// Writes `phrases` as in `[SP₁ we/PRP] [VP₁ are/VBP] ./.`
///
/// A subject (`SP`), object (`OP`) or indirect object (`IOP`) has the number of its verb. Other kinds count up.
pub fn write_phrases(sentence: &Sentence, phrases: &[Phrase], out: &mut String) {
    let mut counts = [0; Kind::ALL.len()];
    let mut count = |phrase: &Phrase| {
        counts[phrase.kind as usize] += usize::from(!phrase.function.is_argument());
        counts[phrase.kind as usize]
    };
    let numbers: Vec<usize> = phrases.iter().map(&mut count).collect();
    for (index, phrase) in phrases.iter().enumerate() {
        let verb = phrase.governor.unwrap_or(index);
        let label = match phrase.function {
            _ if phrase.kind == Kind::Outside => None,
            Function::Subject => Some(("SP", numbers[verb])),
            Function::Object => Some(("OP", numbers[verb])),
            Function::IndirectObject => Some(("IOP", numbers[verb])),
            _ => Some((phrase.kind.name(), numbers[index])),
        };
        out.push_str(if index > 0 { " " } else { "" });
        if let Some((name, number)) = label {
            out.extend(["[", name]);
            out.extend(
                number.to_string().bytes().filter_map(|digit| char::from_u32('₀' as u32 + u32::from(digit - b'0'))),
            );
            out.push(' ');
        }
        for word in phrase.words.clone() {
            let given = sentence.word(word).tag();
            let tag = if given.is_empty() { penn_tag(sentence, word).name() } else { given };
            out.extend([if word > phrase.words.start { " " } else { "" }, sentence.form(word), "/", tag]);
        }
        out.push_str(if label.is_some() { "]" } else { "" });
    }
}
