//! The lines of a record, and the columns of a line.

use nom::branch::alt;
use nom::character::complete::{char, usize as number};
use nom::combinator::{all_consuming, success};
use nom::sequence::preceded;
use nom::{IResult, Parser};

/// The columns of CoNLL-U.
pub(crate) const ID: usize = 0;
pub(crate) const FORM: usize = 1;
pub(crate) const UPOS: usize = 3;
pub(crate) const HEAD: usize = 6;
pub(crate) const DEPREL: usize = 7;
pub(crate) const DEPS: usize = 8;
pub(crate) const MISC: usize = 9;

/// CoNLL-2009 has more, but nothing past its twelfth column is read.
const KEPT_COLUMNS: usize = 13;

/// The first column of a row. Words count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Id {
    Word(usize),
    /// A multiword token, as in `2-3`.
    Range(usize, usize),
    /// An empty node, as in `5.1`.
    Empty(usize, usize),
}

impl Id {
    #[inline]
    pub(crate) fn parse(text: &str) -> Option<Self> {
        fn id(input: &[u8]) -> IResult<&[u8], Id, ()> {
            let (rest, first) = number(input)?;
            let range = preceded(char('-'), number).map(|last| Id::Range(first, last));
            let empty = preceded(char('.'), number).map(|nth| Id::Empty(first, nth));
            all_consuming(alt((range, empty, success(Id::Word(first))))).parse(rest)
        }
        id(text.as_bytes()).ok().map(|(_, id)| id)
    }
}

/// A line cut into columns. Those that it lacks are `_`.
pub(crate) struct Row<'a> {
    pub(crate) columns: [&'a str; KEPT_COLUMNS],
    pub(crate) width: usize,
}

impl<'a> Row<'a> {
    /// Columns are parted by tabs or, in a line that has none, by spaces.
    #[inline]
    pub(crate) fn new(line: &'a str) -> Self {
        let mut row = Self { columns: ["_"; KEPT_COLUMNS], width: 0 };
        let mut start = 0;
        for tab in memchr::memchr_iter(b'\t', line.as_bytes()).take(KEPT_COLUMNS - 1) {
            row.push(&line[start..tab]);
            start = tab + 1;
        }
        if start == 0 {
            line.split_ascii_whitespace().take(KEPT_COLUMNS).for_each(|column| row.push(column));
        } else {
            row.push(&line[start..]);
        }
        row
    }

    #[inline]
    fn push(&mut self, column: &'a str) {
        let trimmed = column.trim_ascii();
        // A form may itself be a space.
        self.columns[self.width] = if trimmed.is_empty() { column } else { trimmed };
        self.width += 1;
    }
}

/// The lines that are not blank, trimmed, each with its number in the record.
#[inline]
pub(crate) fn lines(record: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    narabe_tree::lines(record).map(str::trim_ascii).enumerate().filter(|(_, line)| !line.is_empty())
}

/// The rows of a CoNLL-U record that has been read without error.
pub(crate) fn rows(record: &str) -> impl Iterator<Item = (Id, Row<'_>)> {
    lines(record).map(|(_, line)| Row::new(line)).filter_map(|row| Some((Id::parse(row.columns[ID])?, row)))
}

/// Whether a MISC column holds this attribute.
#[inline]
pub(crate) fn has_attribute(misc: &str, attribute: &str) -> bool {
    let mut starts = [0].into_iter().chain(memchr::memchr_iter(b'|', misc.as_bytes()).map(|bar| bar + 1));
    misc.len() >= attribute.len() && starts.any(|start| misc[start..].starts_with(attribute))
}

pub(crate) const NO_SPACE: &str = "SpaceAfter=No";
