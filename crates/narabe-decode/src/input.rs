//! A sentence to translate, with what constrains its order.

use std::ops::Range;

/// Why a line's markup cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MarkupError {
    /// A zone is still open at the end.
    #[error("a <zone> is never closed; add </zone>")]
    Unclosed,
    /// A zone is closed that was not open.
    #[error("a </zone> has no <zone> before it")]
    Unopened,
    /// A zone holds no words.
    #[error("a <zone> holds no words; remove it")]
    EmptyZone,
}

/// A sentence to translate. Indices count words from 0, and those that point outside the sentence are ignored.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Input {
    /// The words.
    pub words: Vec<String>,
    /// Whether words are looked up in lower case. One that is passed through keeps its own.
    pub ignore_case: bool,
    /// Words that must come out once each, unchanged. The model sees each as [`crate::PLACEHOLDER`].
    pub placeholders: Vec<usize>,
    /// Words with a wall before them. Nothing past a wall is translated while a gap remains before it. A wall within
    /// a zone holds for that zone alone.
    pub walls: Vec<usize>,
    /// Spans that are finished once entered, though each may move as a whole. They may nest.
    pub zones: Vec<Range<usize>>,
    /// Each verb with its object, for [`crate::Feature::VerbBeforeObject`].
    pub verb_objects: Vec<(usize, usize)>,
}

impl Input {
    /// Words with no constraints.
    pub fn new(words: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { words: words.into_iter().map(Into::into).collect(), ..Self::default() }
    }

    /// Reads words split at white space, with Moses' `<wall/>`, `<zone>` and `</zone>`, which need no space round them.
    pub fn from_markup(line: &str) -> Result<Self, MarkupError> {
        let (mut input, mut open, mut unread) = (Self::default(), Vec::new(), 0);
        for (start, _) in line.match_indices('<') {
            let Some((tag, len)) = Tag::at_start_of(&line[start..]) else { continue };
            input.words.extend(line[unread..start].split_whitespace().map(String::from));
            unread = start + len;
            let here = input.words.len();
            match tag {
                Tag::Wall => input.walls.push(here),
                Tag::Zone => open.push(here),
                Tag::ZoneEnd => match open.pop().ok_or(MarkupError::Unopened)? {
                    start if start == here => return Err(MarkupError::EmptyZone),
                    start => input.zones.push(start..here),
                },
            }
        }
        input.words.extend(line[unread..].split_whitespace().map(String::from));
        if open.is_empty() { Ok(input) } else { Err(MarkupError::Unclosed) }
    }
}

enum Tag {
    Wall,
    Zone,
    ZoneEnd,
}

impl Tag {
    /// The tag that `text` starts with, and its length.
    fn at_start_of(text: &str) -> Option<(Self, usize)> {
        let spellings =
            [("<wall/>", Self::Wall), ("<wall />", Self::Wall), ("<zone>", Self::Zone), ("</zone>", Self::ZoneEnd)];
        spellings
            .into_iter()
            .find(|(spelling, _)| text.starts_with(spelling))
            .map(|(spelling, tag)| (tag, spelling.len()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_is_read_with_or_without_spaces() {
        let input = Input::from_markup("a <wall /> <zone>b<zone> c < d</zone><wall/>e </zone> <f>").unwrap();
        assert_eq!(input.words, ["a", "b", "c", "<", "d", "e", "<f>"]);
        assert_eq!((input.walls, input.zones), (vec![1, 5], vec![2..5, 1..6]));
    }

    #[test]
    fn broken_zones_are_refused() {
        assert_eq!(Input::from_markup("<zone> a"), Err(MarkupError::Unclosed));
        assert_eq!(Input::from_markup("a </zone>"), Err(MarkupError::Unopened));
        assert_eq!(Input::from_markup("a <zone> </zone>"), Err(MarkupError::EmptyZone));
    }
}
