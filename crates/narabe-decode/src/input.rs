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

    /// Reads words split at white space, with Moses' `<wall/>`, `<zone>` and `</zone>`. Two tags of our own mark the
    /// next word: `<placeholder/>`, and `<object verb="2"/>`, which gives its verb's index. No tag needs spaces.
    pub fn from_markup(line: &str) -> Result<Self, MarkupError> {
        let (mut input, mut open, mut unread) = (Self::default(), Vec::new(), 0);
        for (start, _) in line.match_indices('<') {
            let Some((tag, rest)) = Tag::at_start_of(&line[start..]) else { continue };
            input.words.extend(line[unread..start].split_whitespace().map(String::from));
            unread = line.len() - rest.len();
            let here = input.words.len();
            match tag {
                Tag::Wall => input.walls.push(here),
                Tag::Zone => open.push(here),
                Tag::ZoneEnd => match open.pop().ok_or(MarkupError::Unopened)? {
                    start if start == here => return Err(MarkupError::EmptyZone),
                    start => input.zones.push(start..here),
                },
                Tag::Placeholder => input.placeholders.push(here),
                Tag::Object { verb } => input.verb_objects.push((verb, here)),
            }
        }
        input.words.extend(line[unread..].split_whitespace().map(String::from));
        if open.is_empty() { Ok(input) } else { Err(MarkupError::Unclosed) }
    }

    /// The line that [`Self::from_markup`] reads, with each word as `spell` gives it, which should escape `<`.
    pub fn to_markup(&self, spell: impl Fn(&str) -> String) -> String {
        let tag = |word: usize, tag: &str| (word, tag.to_owned());
        let mut pieces: Vec<(usize, String)> = self.zones.iter().map(|zone| tag(zone.end, "</zone>")).collect();
        pieces.extend(self.walls.iter().map(|&word| tag(word, "<wall/>")));
        pieces.extend(self.zones.iter().map(|zone| tag(zone.start, "<zone>")));
        pieces.extend(self.placeholders.iter().map(|&word| tag(word, "<placeholder/>")));
        pieces.extend(self.verb_objects.iter().map(|&(verb, object)| (object, format!("<object verb=\"{verb}\"/>"))));
        pieces.extend(self.words.iter().map(|word| spell(word)).enumerate());
        pieces.sort_by_key(|piece| piece.0);
        pieces.into_iter().map(|piece| piece.1).collect::<Vec<_>>().join(" ")
    }
}

#[derive(Clone, Copy)]
enum Tag {
    Wall,
    Zone,
    ZoneEnd,
    Placeholder,
    Object { verb: usize },
}

impl Tag {
    const SPELLINGS: [(&str, Self); 5] = [
        ("<wall/>", Self::Wall),
        ("<wall />", Self::Wall),
        ("<zone>", Self::Zone),
        ("</zone>", Self::ZoneEnd),
        ("<placeholder/>", Self::Placeholder),
    ];

    /// The tag that `text` starts with, and what follows it.
    fn at_start_of(text: &str) -> Option<(Self, &str)> {
        if let Some(rest) = text.strip_prefix("<object verb=\"") {
            let (verb, rest) = rest.split_once('"')?;
            return Some((Self::Object { verb: verb.parse().ok()? }, rest.strip_prefix("/>")?));
        }
        Self::SPELLINGS.into_iter().find_map(|(spelling, tag)| Some((tag, text.strip_prefix(spelling)?)))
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
    fn markup_is_written_as_it_was_read() {
        let line = r#"<zone> <zone> a </zone> b </zone> <wall/> <zone> <placeholder/> <object verb="1"/> X0 </zone>"#;
        let input = Input::from_markup(line).unwrap();
        assert_eq!((&input.placeholders[..], &input.verb_objects[..]), (&[2][..], &[(1, 2)][..]));
        assert_eq!(input.to_markup(str::to_owned), line);
    }

    #[test]
    fn broken_zones_are_refused() {
        assert_eq!(Input::from_markup("<zone> a"), Err(MarkupError::Unclosed));
        assert_eq!(Input::from_markup("a </zone>"), Err(MarkupError::Unopened));
        assert_eq!(Input::from_markup("a <zone> </zone>"), Err(MarkupError::EmptyZone));
    }
}
