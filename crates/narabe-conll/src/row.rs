//! The lines of a record, and the columns of a line.

use std::convert::Infallible;
use std::ops::Range;

use narabe_tree::places;
use nom::branch::alt;
use nom::character::complete::{char, usize as number};
use nom::combinator::all_consuming;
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
const KEPT_COLUMNS: usize = 12;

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
    pub(crate) fn parse(text: &[u8]) -> Option<Self> {
        fn id(input: &[u8]) -> IResult<&[u8], Id, ()> {
            let (rest, first) = number(input)?;
            if rest.is_empty() {
                return Ok((rest, Id::Word(first)));
            }
            let range = preceded(char('-'), number).map(|last| Id::Range(first, last));
            let empty = preceded(char('.'), number).map(|nth| Id::Empty(first, nth));
            all_consuming(alt((range, empty))).parse(rest)
        }
        id(text).ok().map(|(_, id)| id)
    }
}

/// A line cut into columns. Those that it lacks are empty.
#[derive(Clone)]
pub(crate) struct Row<'a> {
    record: &'a str,
    /// Where each column starts and ends in the record. The last entry takes all surplus columns.
    bounds: [(u32, u32); KEPT_COLUMNS + 1],
    pub(crate) width: usize,
}

impl<'a> Row<'a> {
    pub(crate) fn empty(record: &'a str) -> Self {
        Self { record, bounds: [(0, 0); KEPT_COLUMNS + 1], width: 0 }
    }

    /// The bytes of a column, without stray spaces unless it is nothing else: a form may itself be a space.
    #[inline]
    pub(crate) fn bytes(&self, column: usize) -> &'a [u8] {
        let (start, end) = self.bounds[column];
        let bytes = &self.record.as_bytes()[start as usize..end as usize];
        match bytes {
            [b' ', ..] | [.., b' '] if !bytes.trim_ascii().is_empty() => bytes.trim_ascii(),
            _ => bytes,
        }
    }

    /// Where some of the row's bytes lie in the record.
    #[inline]
    pub(crate) fn range(&self, bytes: &[u8]) -> Range<usize> {
        let start = bytes.as_ptr().addr() - self.record.as_ptr().addr();
        start..start + bytes.len()
    }

    #[inline]
    pub(crate) fn get(&self, column: usize) -> &'a str {
        &self.record[self.range(self.bytes(column))]
    }

    /// The columns of CoNLL-U.
    pub(crate) fn columns(&self) -> [&'a str; 10] {
        std::array::from_fn(|column| self.get(column))
    }

    /// Malt-TAB has no ids, so its word `#` starts a line.
    #[inline]
    pub(crate) fn is_comment(&self) -> bool {
        self.bytes(0).starts_with(b"#")
            && !(self.width == 4
                && self.get(2).parse::<usize>().is_ok()
                && self.record.as_bytes()[self.bounds[0].1 as usize] == b'\t')
    }

    #[inline]
    fn push(&mut self, bytes: Range<usize>) {
        self.bounds[self.width.min(KEPT_COLUMNS)] = (bytes.start as u32, bytes.end as u32);
        self.width += 1;
    }

    /// Cuts a line again that has stray white space at an end, or that has spaces for tabs.
    #[cold]
    fn untidy(record: &'a str, line: &'a str) -> Self {
        let (mut row, line) = (Self::empty(record), line.trim_ascii());
        let separator = if line.contains('\t') || line.starts_with('#') { '\t' } else { ' ' };
        for column in line.split(separator).filter(|column| !column.is_empty() || separator == '\t') {
            row.push(row.range(column.as_bytes()));
        }
        row
    }
}

/// Visits each row that is no comment, with the number of its line in the record.
#[inline]
pub(crate) fn for_each_row<'a, E>(
    record: &'a str,
    mut visit: impl FnMut(usize, &Row<'a>) -> Result<(), E>,
) -> Result<(), E> {
    let bytes = record.as_bytes();
    let (mut row, mut number, mut line_start, mut start) = (Row::empty(record), 0, 0, 0);
    let mut separators = places(bytes, |byte| (byte == b'\t') | (byte == b'\n'));
    while start <= bytes.len() {
        let end = separators.next().unwrap_or(bytes.len());
        row.push(std::mem::replace(&mut start, end + 1)..end);
        if bytes.get(end) == Some(&b'\t') {
            continue;
        }
        if !matches!(bytes[line_start..end], [b'!'..=0xFF, .., b'!'..=0xFF])
            || row.width == 1 && bytes[line_start] != b'#'
        {
            row = Row::untidy(record, &record[line_start..end]);
        }
        if row.width > 0 && !row.is_comment() {
            visit(number, &row)?;
        }
        (row, number, line_start) = (Row::empty(record), number + 1, start);
    }
    Ok(())
}

/// The comment lines.
pub(crate) fn comments(record: &str) -> impl Iterator<Item = &str> {
    narabe_tree::lines(record).map(str::trim_ascii).filter(|line| line.starts_with('#'))
}

/// The rows of a CoNLL-U record that has been read without error.
pub(crate) fn rows(record: &str) -> Vec<(Id, Row<'_>)> {
    let mut rows = Vec::with_capacity(record.len() / 48);
    let Ok(()) = for_each_row(record, |_, row| {
        rows.extend(Id::parse(row.bytes(ID)).map(|id| (id, row.clone())));
        Ok::<_, Infallible>(())
    });
    rows
}

pub(crate) const NO_SPACE: &str = "SpaceAfter=No";

/// Whether a MISC column says [`NO_SPACE`].
#[inline]
pub(crate) fn has_no_space(misc: &[u8]) -> bool {
    let starts_here = |start: usize| misc[start..].starts_with(NO_SPACE.as_bytes());
    misc.len() >= NO_SPACE.len() && (starts_here(0) || memchr::memchr_iter(b'|', misc).any(|bar| starts_here(bar + 1)))
}
