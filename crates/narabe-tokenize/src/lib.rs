//! Splits raw text into sentences and words.
//!
//! Words are verbatim pieces of the line: joined again, they give back everything but its white space.
//! This crate knows no tags, trees or files, and holds no model: a [`Segmenter`] is trained, or decoded from one.
//!
//! ```
//! use narabe_tokenize::Tokenizer;
//!
//! let sentence = Tokenizer::English.tokenize("Dr. Lee didn't pay $3.50.");
//! assert_eq!(sentence.to_string(), "Dr. Lee did n't pay $ 3.50 .");
//! assert!(sentence.word(2).joins_next());
//! ```

mod dictionary;
mod english;
mod folding;
mod segmenter;
mod sentences;

use std::ops::Range;

use narabe_store::Format;
use narabe_tree::{Sentence, Span, Token};
use serde::{Deserialize, Serialize};
use unicode_segmentation::UnicodeSegmentation;

pub use dictionary::DictionaryWord;
pub use folding::{Folding, Script, unescape};
pub use segmenter::{Segmenter, SegmenterData};
pub use sentences::sentences;

/// A way to find the words of a line.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Tokenizer {
    /// Unicode's word boundaries (UAX #29), for any language that writes spaces.
    Plain,
    /// The conventions of the English Web Treebank: clitics and most hyphens are words.
    English,
    /// A trained model, for a language that writes no spaces.
    Learned(Box<Segmenter>),
}

impl Tokenizer {
    /// How a tokenizer is stored.
    pub const FORMAT: Format = Format::new("tokenizer", 1);

    /// The words of `line`. White space always separates words, and is never part of one.
    pub fn tokenize(&self, line: &str) -> Sentence {
        let mut tokens: Vec<Token> = Vec::with_capacity(line.len() / 4 + 2);
        let mut push = |bytes: Range<usize>| {
            if let Some(previous) = tokens.last_mut() {
                previous.joins_next = previous.form.bytes().end == bytes.start;
            }
            tokens.push(Token::new(Span::new(bytes)));
        };
        let mut push_slice = |word: &str| push(Span::within(line, word).bytes());
        match self {
            Self::Plain => line.split_whitespace().flat_map(str::split_word_bounds).for_each(push_slice),
            Self::English => english::split(line, &mut push_slice),
            Self::Learned(segmenter) => segmenter.split(line, push),
        }
        Sentence::new(line, tokens)
    }

    /// Text that reads as `words` would have before some other tool split and escaped them.
    /// Also gives the bytes of each word in it.
    pub fn join<'a>(&self, words: impl IntoIterator<Item = &'a str>) -> (String, Vec<Range<usize>>) {
        let (mut text, mut places) = (String::new(), Vec::new());
        for word in words {
            let word = unescape(word);
            let is_spaced = |c: char| Script::of(c).is_spaced();
            let needs_space = match self {
                Self::Learned(_) => text.ends_with(is_spaced) && word.starts_with(is_spaced),
                // Moses writes "don 't".
                _ => !text.is_empty() && !matches!(&*word, "'t" | "’t"),
            };
            if needs_space {
                text.push(' ');
            }
            places.push(text.len()..text.len() + word.len());
            text.push_str(&word);
        }
        (text, places)
    }
}

/// The text that a sentence was split from, with a single space wherever one may have been.
pub fn text_of(sentence: &Sentence) -> String {
    sentence.words().flat_map(|word| [word.form(), if word.joins_next() { "" } else { " " }]).collect()
}

#[cfg(test)]
mod tests;
