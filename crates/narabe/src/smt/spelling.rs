//! Between a model's words and text: escapes, capitals and spaces.

use narabe_divide::{Spacing, Typesetter};
use narabe_tree::Sentence;
use narabe_tree::escapes::{MOSES, unescape_moses};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::parallel::Words;

pub(super) fn escape(word: &str) -> String {
    let escaped = |text: &str| MOSES.iter().find(|(_, special)| *special == text).map(|(escape, _)| *escape);
    word.split_inclusive(|_| true).map(|text| escaped(text).unwrap_or(text)).collect()
}

pub(super) fn unescape(word: &str) -> String {
    unescape_moses(word).into_owned()
}

/// Where a translation has spaces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Spaces {
    /// Between all tokens.
    #[default]
    Tokens,
    /// Between words, as in English.
    Words,
    /// Only between Latin words, as in Japanese and Chinese.
    None,
}

/// How the words of a translation become a line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Spelling {
    pub spaces: Spaces,
    /// Whether it starts with a capital.
    pub capital: bool,
    /// Whether it is all in lower case, words that were passed through included.
    pub lowercase: bool,
}

impl Spelling {
    pub fn line(&self, words: &[String]) -> String {
        let mut sentence = Sentence::from_words(words.iter().map(String::as_str));
        let hyphen = sentence.store("HYPH");
        for (token, word) in sentence.tokens_mut().iter_mut().zip(words) {
            // The tokeniser splits these off, and inside a word is where they mostly stand.
            if matches!(word.as_str(), "-" | "/") {
                token.tag = hyphen;
            }
        }
        let spacing = match self.spaces {
            Spaces::Tokens => Spacing::Tokens,
            Spaces::Words => Spacing::Guessed,
            Spaces::None => Spacing::Unspaced,
        };
        let line = Typesetter::new(&sentence, spacing).sentence().to_owned();
        match line.char_indices().find(|(_, c)| c.is_alphanumeric()) {
            _ if self.lowercase => line.to_lowercase(),
            Some((at, first)) if self.capital => {
                format!("{}{}{}", &line[..at], first.to_uppercase(), &line[at + first.len_utf8()..])
            }
            _ => line,
        }
    }
}

/// Knows which capitals are only there because a sentence starts, so that `The` and `the` can be one word.
#[derive(Default)]
pub(super) struct Truecaser {
    /// For each word in lower case, how much oftener it is so written than otherwise, away from a sentence's start.
    lower_by: FxHashMap<String, i64>,
    /// Whether most sentences start with a capital.
    pub capitalises: bool,
}

impl Truecaser {
    pub fn learn(sentences: &[Words]) -> Self {
        let starts_with_capital =
            |words: &&Words| first_word(words).is_some_and(|(_, word)| word.starts_with(char::is_uppercase));
        if sentences.iter().filter(starts_with_capital).count() * 2 <= sentences.len() {
            return Self::default();
        }
        let mut counts = FxHashMap::<&str, i64>::default();
        for words in sentences {
            let first = first_word(words).map_or(0, |(index, _)| index);
            words.iter().skip(first + 1).for_each(|word| *counts.entry(word).or_default() += 1);
        }
        let mut lower_by = FxHashMap::<String, i64>::default();
        for (word, count) in counts {
            let lower = word.to_lowercase();
            let vote = if lower == word { count } else { -count };
            *lower_by.entry(lower).or_default() += vote;
        }
        Self { lower_by, capitalises: true }
    }

    pub fn apply(&self, words: &mut Words) {
        let Some((first, word)) = first_word(words).filter(|_| self.capitalises) else { return };
        let lower = word.to_lowercase();
        if self.lower_by.get(&lower).is_some_and(|&votes| votes > 0) {
            *words =
                Words::of(words.iter().enumerate().map(|(index, word)| if index == first { &lower } else { word }));
        }
    }
}

/// The first word that is not punctuation, and its index.
fn first_word(words: &Words) -> Option<(usize, &str)> {
    words.iter().enumerate().find(|(_, word)| word.contains(char::is_alphanumeric))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_come_off_once() {
        assert_eq!(escape("R&D[<a|b>]'s"), "R&amp;D&#91;&lt;a&#124;b&gt;&#93;&apos;s");
        for word in ["&lt;", "&amp;lt;", "<wall/>", "猫\""] {
            assert_eq!(unescape(&escape(word)), word);
        }
    }

    #[test]
    fn tokens_become_text() {
        let line = |spaces, capital, tokens: &str| {
            Spelling { spaces, capital, lowercase: false }
                .line(&tokens.split(' ').map(String::from).collect::<Vec<_>>())
        };
        assert_eq!(
            line(Spaces::Words, true, "\" it is n't Toji - in ( a temple ) . \""),
            "\"It isn't Toji-in (a temple).\""
        );
        assert_eq!(line(Spaces::None, false, "X0 と New York で 言う 。"), "X0とNew Yorkで言う。");
    }

    #[test]
    fn only_a_capital_that_the_start_explains_is_dropped() {
        let mut sentences = ["\" The man left Kyoto", "Kyoto has the temple"].map(|line| Words::of(line.split(' ')));
        let truecaser = Truecaser::learn(&sentences);
        sentences.iter_mut().for_each(|words| truecaser.apply(words));
        assert_eq!(sentences.each_ref().map(Words::line), ["\" the man left Kyoto", "Kyoto has the temple"]);
    }
}
