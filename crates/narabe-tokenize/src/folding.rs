//! What a model sees of a character. The text itself is never changed.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

const NARROW_KANA: std::ops::RangeInclusive<char> = '｡'..='ﾝ';
const WIDE_KANA: &str = "。「」、・ヲァィゥェォャュョッーアイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワン";

/// Maps variants of a character to one: wide and narrow forms, typographic quotes, and any pairs of a model's own.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(from = "Vec<(char, char)>", into = "Vec<(char, char)>")]
pub struct Folding {
    pairs: Vec<(char, char)>,
    /// The fold of each character of the Basic Multilingual Plane, or zero if it has none.
    table: Vec<u16>,
}

impl From<Vec<(char, char)>> for Folding {
    fn from(pairs: Vec<(char, char)>) -> Self {
        let general = ('！'..='～').zip('!'..='~').chain(NARROW_KANA.zip(WIDE_KANA.chars()));
        let quotes = [('‘', '\''), ('’', '\''), ('´', '\''), ('“', '"'), ('”', '"')];
        let mut table = vec![0; 1 << 16];
        for (variant, standard) in general.chain(quotes).chain(pairs.iter().copied()) {
            if let (Some(cell), Ok(standard)) = (table.get_mut(variant as usize), u16::try_from(standard)) {
                *cell = standard;
            }
        }
        Self { pairs, table }
    }
}

impl From<Folding> for Vec<(char, char)> {
    fn from(folding: Folding) -> Self {
        folding.pairs
    }
}

impl Default for Folding {
    fn default() -> Self {
        Vec::new().into()
    }
}

impl Folding {
    /// The character that stands for `c`.
    #[inline]
    pub fn fold(&self, c: char) -> char {
        self.table.get(c as usize).filter(|&&code| code != 0).and_then(|&code| char::from_u32(code.into())).unwrap_or(c)
    }
}

/// A kind of character.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Script {
    /// White space.
    Space,
    /// A letter of an alphabet.
    Letter,
    /// An Arabic digit.
    Digit,
    /// A Chinese character that writes a number.
    HanNumeral,
    /// Any other Chinese character.
    Han,
    /// Hiragana.
    Hiragana,
    /// Katakana, with the long-vowel mark.
    Katakana,
    /// Punctuation, a symbol, or a letter of Thai, Lao, Tibetan, Burmese or Khmer, which write no spaces.
    Other,
}

impl Script {
    /// The kind of `c`.
    #[inline]
    pub fn of(c: char) -> Self {
        match c {
            'a'..='z' | 'A'..='Z' => Self::Letter,
            'ぁ'..='ゖ' | 'ゝ' | 'ゞ' => Self::Hiragana,
            '〇' | '一' | '二' | '三' | '四' | '五' | '六' | '七' | '八' | '九' | '十' | '百' | '千' | '万' | '億'
            | '亿' => Self::HanNumeral,
            '\u{3400}'..='\u{9fff}' | '々' | '\u{f900}'..='\u{faff}' | '\u{20000}'..='\u{3ffff}' => Self::Han,
            'ァ'..='ヺ' | 'ー'..='ヾ' | 'ｦ'..='ﾟ' => Self::Katakana,
            '0'..='9' | '０'..='９' => Self::Digit,
            '、' | '。' | '\u{e00}'..='\u{109f}' | '\u{1780}'..='\u{17ff}' => Self::Other,
            _ if c.is_whitespace() => Self::Space,
            _ if c.is_alphabetic() => Self::Letter,
            _ => Self::Other,
        }
    }

    /// Whether two words of this kind need a space between them.
    #[inline]
    pub fn is_spaced(self) -> bool {
        matches!(self, Self::Letter | Self::Digit)
    }
}

/// Whether `c` only modifies the character before it: an accent, a voicing mark, a joiner or a variation selector.
#[inline]
pub(crate) fn is_modifier(c: char) -> bool {
    matches!(c, '\u{300}'..='\u{36f}' | '\u{200c}' | '\u{200d}' | '\u{3099}' | '\u{309a}' | '\u{fe00}'..='\u{fe0f}'
        | 'ﾞ' | 'ﾟ' | '\u{1f3fb}'..='\u{1f3ff}' | '\u{e0100}'..='\u{e01ef}')
}

/// What a token stands for, if Moses or the Penn Treebank respelled it.
#[inline]
pub fn unescape(token: &str) -> Cow<'_, str> {
    match token {
        "``" | "''" => "\"".into(),
        "@-@" => "-".into(),
        _ => narabe_tree::escapes::unescape(token),
    }
}
