//! Writes tokens as the text that an engine expects.

use std::ops::Range;

use narabe_tree::punctuation::{Mark, mark};
use narabe_tree::{Sentence, Word};

use crate::{Item, Part};

/// Where the spaces go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spacing {
    /// Between all tokens.
    Tokens,
    /// Where the sentence says that its text had them.
    AsWritten,
    /// Where English has them. A treebank's quotation marks become `"`.
    Guessed,
    /// Only between words in Latin letters, as in Japanese and Chinese.
    Unspaced,
}

/// The text of a sentence, from which those of its parts are cut.
pub struct Typesetter {
    text: String,
    words: Vec<Placed>,
}

/// Where a word is in the text.
struct Placed {
    bytes: Range<usize>,
    sides: Sides,
}

/// On which sides a token touches whatever is next to it.
#[derive(Clone, Copy, Default)]
struct Sides {
    left: bool,
    right: bool,
}

impl Typesetter {
    /// Writes this sentence.
    pub fn new(sentence: &Sentence, spacing: Spacing) -> Self {
        let (mut text, mut words) = (String::with_capacity(sentence.len() * 8), Vec::with_capacity(sentence.len()));
        let (mut in_quotes, mut is_joined) = (false, true);
        for word in sentence.words() {
            let form = word.form();
            let is_latin = |c: char| c.is_ascii_alphanumeric();
            let sides = match spacing {
                Spacing::Tokens => Sides::default(),
                Spacing::Unspaced => Sides { left: !form.starts_with(is_latin), right: !form.ends_with(is_latin) },
                Spacing::AsWritten | Spacing::Guessed => sides(word, &mut in_quotes),
            };
            let as_written = spacing == Spacing::AsWritten;
            if !(is_joined || sides.left && !as_written) {
                text.push(' ');
            }
            is_joined = if as_written { word.joins_next() } else { sides.right };
            let start = text.len();
            text.push_str(if spacing == Spacing::Guessed { as_typed(form) } else { form });
            words.push(Placed { bytes: start..text.len(), sides });
        }
        Self { text, words }
    }

    /// The text of the whole sentence.
    pub fn sentence(&self) -> &str {
        &self.text
    }

    /// The text of one of its parts.
    pub fn part(&self, part: &Part) -> String {
        let (mut text, mut previous) = (String::with_capacity(part.items.len() * 8), None::<usize>);
        for run in part.items.chunk_by(|a, b| matches!((a, b), (Item::Word(a), Item::Word(b)) if a + 1 == *b)) {
            let (first, last) = (run[0].words().start, run[run.len() - 1].words().end - 1);
            let (piece, is_placeholder) = match &run[0] {
                Item::Word(_) => (&self.text[self.words[first].bytes.start..self.words[last].bytes.end], false),
                Item::Placeholder(name, _) => (name.as_str(), true),
            };
            // A placeholder that touched a letter or a digit could not be found again.
            let would_merge =
                text.ends_with(char::is_alphanumeric) && (is_placeholder || piece.starts_with(char::is_numeric));
            if previous.is_some_and(|left| would_merge || !self.touch(left, first)) {
                text.push(' ');
            }
            text.push_str(piece);
            previous = Some(last);
        }
        text
    }

    fn touch(&self, left: usize, right: usize) -> bool {
        let (are_neighbours, left, right) = (left + 1 == right, &self.words[left], &self.words[right]);
        if are_neighbours { left.bytes.end == right.bytes.start } else { left.sides.right || right.sides.left }
    }
}

#[inline]
fn as_typed(form: &str) -> &str {
    match form.as_bytes() {
        b"``" | b"''" => "\"",
        b"`" => "'",
        _ => form,
    }
}

#[inline]
fn sides(word: Word<'_>, in_quotes: &mut bool) -> Sides {
    const LEFT: Sides = Sides { left: true, right: false };
    const RIGHT: Sides = Sides { left: false, right: true };
    let form = word.form();
    match form.as_bytes() {
        [b'n' | b'N', b'\'', b't' | b'T'] | [b',' | b'.'] => return LEFT,
        [b'n', 0xE2, ..] if form == "n’t" => return LEFT,
        [first, ..] if first.is_ascii_alphanumeric() => return Sides::default(),
        _ => {}
    }
    match (form, mark(form)) {
        ("-" | "/" | "–", _) if word.tag() == "HYPH" => Sides { left: true, right: true },
        ("'", _) if word.tag() == "``" => RIGHT,
        ("$" | "£" | "€" | "¥" | "#", _) | (_, Some(Mark::Open(_))) => RIGHT,
        (":" | ";" | "%", _) | (_, Some(Mark::Stop | Mark::Comma | Mark::Close(_))) => LEFT,
        (_, Some(Mark::Quote)) => {
            *in_quotes = word.tag() == "``" || word.tag() != "''" && !*in_quotes;
            if *in_quotes { RIGHT } else { LEFT }
        }
        _ => {
            let is_clitic =
                |rest: &str| ["s", "re", "ve", "ll", "d", "m"].iter().any(|end| rest.eq_ignore_ascii_case(end));
            Sides { left: form.strip_prefix(['\'', '’']).is_some_and(is_clitic), right: false }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn treebank_tokens_become_english() {
        let sentence = Sentence::from_words("`` He ca n't pay Ann 's $ 5 ( 10 % ) , '' \" ever \" .".split(' '));
        let typesetter = Typesetter::new(&sentence, Spacing::Guessed);
        assert_eq!(typesetter.sentence(), r#""He can't pay Ann's $5 (10%)," "ever"."#);
        assert_eq!(Typesetter::new(&sentence, Spacing::Tokens).sentence(), sentence.to_string());
    }

    #[test]
    fn japanese_keeps_only_the_spaces_between_latin_words() {
        let sentence = Sentence::from_words(["New", "York", "へ", "行く", "。"]);
        assert_eq!(Typesetter::new(&sentence, Spacing::Unspaced).sentence(), "New Yorkへ行く。");
    }
}
