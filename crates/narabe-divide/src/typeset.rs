//! Writes tokens as the text that an engine expects.

use std::ops::Range;

use narabe_tree::punctuation::{Mark, mark};
use narabe_tree::{Sentence, Word};

use crate::Part;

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

/// Writes a sentence and its parts.
pub struct Typesetter<'a> {
    sentence: &'a Sentence,
    spacing: Spacing,
    sides: Vec<Sides>,
}

/// On which sides a token touches its neighbours.
#[derive(Clone, Copy, Default)]
struct Sides {
    left: bool,
    right: bool,
}

impl<'a> Typesetter<'a> {
    /// A typesetter for this sentence.
    pub fn new(sentence: &'a Sentence, spacing: Spacing) -> Self {
        let mut in_quotes = false;
        let sides = match spacing {
            Spacing::Tokens | Spacing::Unspaced => Vec::new(),
            _ => sentence.words().map(|word| sides(word, &mut in_quotes)).collect(),
        };
        Self { sentence, spacing, sides }
    }

    /// The text of the whole sentence.
    pub fn sentence(&self) -> String {
        self.write(self.sentence.forms().enumerate().map(|(word, form)| (word..word + 1, form)))
    }

    /// The text of one of its parts.
    pub fn part(&self, part: &Part) -> String {
        self.write(part.items.iter().map(|item| (item.words(), item.form(self.sentence))))
    }

    fn write<'t>(&self, tokens: impl ExactSizeIterator<Item = (Range<usize>, &'t str)>) -> String {
        let (mut text, mut previous) = (String::with_capacity(tokens.len() * 8), None);
        for (words, form) in tokens {
            // A placeholder that touched a letter or a digit could not be found again.
            let would_merge = || words.len() > 1 && text.ends_with(char::is_alphanumeric);
            if previous.is_some_and(|left| !self.touch(left, words.start) || would_merge()) {
                text.push(' ');
            }
            text.push_str(if self.spacing == Spacing::Guessed { as_typed(form) } else { form });
            previous = Some(words.end - 1);
        }
        text
    }

    fn touch(&self, left: usize, right: usize) -> bool {
        match self.spacing {
            Spacing::Tokens => false,
            Spacing::Unspaced => {
                let is_latin = |c: char| c.is_ascii_alphanumeric();
                !(self.sentence.form(left).ends_with(is_latin) && self.sentence.form(right).starts_with(is_latin))
            }
            Spacing::AsWritten if left + 1 == right => self.sentence.word(left).joins_next(),
            _ => self.sides[left].right || self.sides[right].left,
        }
    }
}

#[inline]
fn as_typed(form: &str) -> &str {
    match form {
        "``" | "''" => "\"",
        "`" => "'",
        _ => form,
    }
}

#[inline]
fn sides(word: Word<'_>, in_quotes: &mut bool) -> Sides {
    const LEFT: Sides = Sides { left: true, right: false };
    const RIGHT: Sides = Sides { left: false, right: true };
    let form = word.form();
    if form.starts_with(|c: char| c.is_ascii_alphanumeric()) {
        return Sides { left: matches!(form, "n't" | "n’t" | "N'T"), right: false };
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
        let text = Typesetter::new(&sentence, Spacing::Guessed).sentence();
        assert_eq!(text, r#""He can't pay Ann's $5 (10%)," "ever"."#);
        assert_eq!(Typesetter::new(&sentence, Spacing::Tokens).sentence(), sentence.to_string());
    }

    #[test]
    fn japanese_keeps_only_the_spaces_between_latin_words() {
        let sentence = Sentence::from_words(["New", "York", "へ", "行く", "。"]);
        assert_eq!(Typesetter::new(&sentence, Spacing::Unspaced).sentence(), "New Yorkへ行く。");
    }
}
