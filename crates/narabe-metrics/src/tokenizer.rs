//! How a line is cut into the words that BLEU counts.

use std::borrow::Cow;

/// A way to cut lines into words. All but the last are sacreBLEU's.
#[derive(Clone, Copy, Default)]
pub enum Tokenizer<'a> {
    /// WMT's `mteval-v13a`, for languages written with spaces.
    #[default]
    V13a,
    /// At white space only.
    None,
    /// Each character is a word.
    Char,
    /// Each Chinese character is a word, and the rest is cut as by `13a`.
    Zh,
    /// A word segmenter.
    Segmenter {
        /// What the signature calls it.
        name: &'a str,
        /// Returns the line with spaces between its words.
        segment: &'a (dyn Fn(&str) -> String + Sync),
    },
}

impl Tokenizer<'_> {
    /// The name in the signature.
    pub fn name(&self) -> &str {
        match self {
            Self::V13a => "13a",
            Self::None => "none",
            Self::Char => "char",
            Self::Zh => "zh",
            Self::Segmenter { name, .. } => name,
        }
    }

    /// Whether this is for text that has no spaces between its words.
    pub(crate) fn segments(&self) -> bool {
        !matches!(self, Self::V13a | Self::None)
    }

    /// The line with white space between its words.
    pub(crate) fn spaced<'l>(&self, line: &'l str) -> Cow<'l, str> {
        match self {
            Self::V13a => space_punctuation(&format!(" {} ", without_markup(line))).into(),
            Self::None => line.into(),
            Self::Char => space_around(line, |_| true).into(),
            Self::Zh => space_punctuation(&space_around(line.trim_matches(is_space), is_chinese)).into(),
            Self::Segmenter { segment, .. } => segment(line).into(),
        }
    }
}

/// White space as Python has it, which takes in the four ASCII separators.
#[inline]
pub(crate) fn is_space(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\x1c'..='\x1f')
}

pub(crate) fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_space).filter(|word| !word.is_empty())
}

fn without_markup(line: &str) -> Cow<'_, str> {
    if !line.contains(['<', '&']) {
        return line.into();
    }
    let replacements = [("<skipped>", ""), ("&quot;", "\""), ("&amp;", "&"), ("&lt;", "<"), ("&gt;", ">")];
    replacements.iter().fold(line.to_owned(), |line, (from, to)| line.replace(from, to)).into()
}

fn space_around(line: &str, stands_alone: impl Fn(char) -> bool) -> String {
    let mut spaced = String::with_capacity(line.len() * 2);
    for character in line.chars() {
        if stands_alone(character) {
            spaced.extend([' ', character, ' ']);
        } else {
            spaced.push(character);
        }
    }
    spaced
}

/// The four substitutions of `13a`, in their order: what one consumes decides what the next sees, as in `1..2`.
fn space_punctuation(line: &str) -> String {
    let is_stop = |byte: u8| matches!(byte, b'.' | b',');
    let line = space_around(line, |symbol| symbol.is_ascii_punctuation() && !matches!(symbol, '\'' | '-' | '.' | ','));
    let line = space_in_pairs(&line, 1, |left, right| is_stop(right) && !left.is_ascii_digit());
    let line = space_in_pairs(&line, 0, |left, right| is_stop(left) && !right.is_ascii_digit());
    space_in_pairs(&line, 1, |left, right| right == b'-' && left.is_ascii_digit())
}

/// Puts spaces round the ASCII byte at `offset` in each pair that `matches`. Pairs do not overlap.
fn space_in_pairs(line: &str, offset: usize, matches: impl Fn(u8, u8) -> bool) -> String {
    let mut spaced = String::with_capacity(line.len() + 32);
    let (mut copied, mut free) = (0, 0);
    for (at, pair) in line.as_bytes().windows(2).enumerate() {
        if matches(pair[0], pair[1]) && at >= free {
            spaced.push_str(&line[copied..at + offset]);
            spaced.extend([' ', char::from(pair[offset]), ' ']);
            (copied, free) = (at + offset + 1, at + 2);
        }
    }
    spaced + &line[copied..]
}

/// sacreBLEU means to list the ideographs from U+20000, but its literals compare as U+2001 to U+2A6D. Published
/// scores depend on that.
fn is_chinese(character: char) -> bool {
    matches!(
        u32::from(character),
        0x2001..=0x2A6D | 0x2E80..=0x2FDF | 0x2FF0..=0x303F | 0x3100..=0x312F | 0x31A0..=0x31EF | 0x3200..=0x4DB5
            | 0x4E00..=0x9FBB | 0xF900..=0xFA2D | 0xFA30..=0xFA6A | 0xFA70..=0xFAD9 | 0xFE10..=0xFE1F
            | 0xFE30..=0xFE4F | 0xFF00..=0xFFEF
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_are_cut_as_sacrebleu_cuts_them() {
        for (tokenizer, line, expected) in [
            (Tokenizer::V13a, "It's 3.5-4, R&amp;D (e.g.)", "It's 3.5 - 4 , R & D ( e . g . )"),
            (Tokenizer::V13a, "&apos;s _va0 1,000. a..5 é.é<skipped>", "& apos ; s _ va0 1,000 . a . .5 é . é"),
            (Tokenizer::Zh, "他说“好”ですa.b 3.", "他 说 “ 好 ” ですa . b 3."),
            (Tokenizer::Char, "猫 が\u{3000}ab", "猫 が a b"),
            (Tokenizer::None, " a,b\u{a0}c\r", "a,b c"),
        ] {
            assert_eq!(words(&tokenizer.spaced(line)).collect::<Vec<_>>().join(" "), expected);
        }
    }
}
