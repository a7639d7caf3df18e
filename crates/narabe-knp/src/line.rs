//! The kinds of line. `*`, `+`, `#` and `@` can be words, so a line is told by its whole shape.

use narabe_tree::Link;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_till1};
use nom::character::complete::{alpha1, char, digit1, isize as signed};
use nom::combinator::{eof, opt};
use nom::sequence::{preceded, terminated};
use nom::{IResult, Parser};

pub(crate) enum Line<'a> {
    /// A chunk with its head and link, which the line may lack.
    Chunk(Option<(Option<usize>, Link)>),
    /// A basic phrase with its features.
    BasicPhrase(&'a str),
    Morpheme(Morpheme<'a>),
    Comment(&'a str),
    Nothing,
}

pub(crate) struct Morpheme<'a> {
    pub(crate) form: &'a str,
    pub(crate) lemma: &'a str,
    /// Category, subcategory, conjugation and inflected form.
    pub(crate) tags: [&'a str; 4],
}

impl<'a> Line<'a> {
    pub(crate) fn of(line: &'a str) -> Option<Self> {
        let line = line.trim_ascii_end();
        let marked = |features, attachment| match line.as_bytes() {
            [b'*'] | [b'*', b' ', ..] => Some(Self::Chunk(attachment)),
            [b'+'] | [b'+', b' ', ..] => Some(Self::BasicPhrase(features)),
            _ => None,
        };
        if line.starts_with(['*', '+'])
            && let Ok((features, attachment)) = attachment(&line[1..])
        {
            return marked(features, Some(attachment));
        }
        match morpheme(line) {
            // Juman marks another reading of the previous word with `@`.
            Some((_, 4)) if line.starts_with("@ ") => Some(Self::Nothing),
            Some((morpheme, _)) => Some(Self::Morpheme(morpheme)),
            None if line.starts_with('#') || line.starts_with(";;") => Some(Self::Comment(line)),
            None if matches!(line.trim_ascii_start(), "" | "EOS") => Some(Self::Nothing),
            None => marked(line, None).filter(|_| line.len() == 1 || line[1..].starts_with(" <")),
        }
    }
}

/// ` 2D`, or ` 1 2D` in older corpora, which put an id first.
fn attachment(input: &str) -> IResult<&str, (Option<usize>, Link), ()> {
    let id = opt((digit1, char(' ')));
    let link = preceded((char(' '), id), terminated((signed, alpha1), alt((tag(" "), eof))));
    link.map(|(head, letters)| (usize::try_from(head).ok(), Link::from_letters(letters))).parse(input)
}

/// Four names, each followed by its number.
fn tags(input: &[u8]) -> IResult<&[u8], [&[u8]; 4], ()> {
    let named = || terminated(take_till1(|byte| byte == b' '), (char(' '), digit1, alt((tag(" "), eof))));
    (named(), named(), named(), named()).map(<[_; 4]>::from).parse(input)
}

/// A word, and the number of fields before its tags: form, reading and lemma, each of which may hold spaces.
fn morpheme(line: &str) -> Option<(Morpheme<'_>, usize)> {
    let spaces = || memchr::memchr_iter(b' ', line.as_bytes());
    let tags_after = |(nth, space): (usize, usize)| {
        let (_, tags) = tags(&line.as_bytes()[space + 1..]).ok().filter(|(_, tags)| !tags[0].is_ascii())?;
        Some((nth + 1, space, tags))
    };
    let (fields, end, tags) = spaces().enumerate().skip(2).find_map(tags_after)?;
    let form = &line[..spaces().nth(fields / 3 - 1)?];
    let lemma = &line[spaces().nth(fields - fields / 3 - 1)? + 1..end];
    let tags = tags.map(|tag| &line[tag.as_ptr().addr() - line.as_ptr().addr()..][..tag.len()]);
    Some((Morpheme { form: if form.is_empty() { &line[..1] } else { form }, lemma, tags }, fields))
}
