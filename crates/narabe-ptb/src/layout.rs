//! Where the records of a file begin and end.

use std::ops::Range;

use narabe_tree::Parsed;

use crate::parse;

/// How a file lays out its trees.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// A tree a line. A blank line is a failed parse.
    Lines,
    /// Trees may span lines, and blank lines mean nothing.
    Free,
    /// Lists of candidate trees, each ended by a blank line. The first tree counts, and an empty list is a failure.
    NBest,
}

impl Layout {
    /// The layout of a file that starts with `sample`.
    pub fn of(sample: &str) -> Self {
        let lines: Vec<&str> = sample.lines().filter(|line| !is_markup(line.as_bytes())).collect();
        if is_n_best(&lines) {
            Self::NBest
        } else if spans_lines(&lines) || is_double_spaced(&lines) {
            Self::Free
        } else {
            Self::Lines
        }
    }

    /// The first record in `bytes`: `None` if more bytes are needed or, `at_end`, if there is none.
    pub fn next_record(self, bytes: &[u8], at_end: bool) -> Option<Range<usize>> {
        let mut lines = lines(bytes, at_end);
        match self {
            Self::Lines => lines.find(|line| !is_markup(&bytes[line.clone()])),
            Self::Free => next_free_tree(bytes, lines, at_end),
            Self::NBest => {
                let first = lines.find(|line| !is_blank(&bytes[line.clone()]))?;
                let end = lines.find(|line| is_blank(&bytes[line.clone()])).map(|blank| blank.end);
                Some(first.start..end.or(at_end.then_some(bytes.len()))?)
            }
        }
    }

    /// The part of a record that [`parse`] should read.
    pub fn tree_text(self, record: &str) -> &str {
        if self == Self::NBest { record.lines().find(|line| line.contains('(')).unwrap_or("") } else { record }
    }
}

/// The records of a file that is all in memory, each ready for [`parse`].
pub fn records(text: &str) -> impl Iterator<Item = &str> {
    let layout = Layout::of(text);
    narabe_tree::records(text, move |bytes, at_end| layout.next_record(bytes, at_end))
        .map(move |it| layout.tree_text(it))
}

fn lines(bytes: &[u8], at_end: bool) -> impl Iterator<Item = Range<usize>> {
    let ends = memchr::memchr_iter(b'\n', bytes).map(|end| end + 1).chain(at_end.then_some(bytes.len()));
    ends.scan(0, |start, end| Some(std::mem::replace(start, end)..end)).filter(|line| !line.is_empty())
}

/// Raw brackets in words upset the count of brackets, and not every file is indented, so a tree ends by both.
fn next_free_tree(bytes: &[u8], lines: impl Iterator<Item = Range<usize>>, at_end: bool) -> Option<Range<usize>> {
    let mut lines = lines.filter(|line| !is_blank(&bytes[line.clone()]) && !is_markup(&bytes[line.clone()]));
    let mut tree = lines.next()?;
    let (margin, mut depth, mut is_indented) = (indent(&bytes[tree.clone()]), balance(&bytes[tree.clone()]), false);
    for range in lines {
        let line = &bytes[range.clone()];
        let continues = if indent(line) > margin {
            depth > 0 || is_indented
        } else {
            depth > 0 && (!is_indented || line[indent(line)] == b')')
        };
        if !continues {
            return Some(tree);
        }
        (tree.end, depth, is_indented) = (range.end, depth + balance(line), is_indented || indent(line) > margin);
    }
    at_end.then_some(tree)
}

fn is_blank(line: &[u8]) -> bool {
    line.trim_ascii_start().is_empty()
}

/// The Penn Treebank's banner, and the SGML round the Chinese Treebank's trees.
fn is_markup(line: &[u8]) -> bool {
    line.starts_with(b"*x*")
        || matches!(line, [b'<', b'/' | b'?' | b'!' | b'A'..=b'Z', ..] | [b'<', b's', b'e', b'g', ..])
            && line.trim_ascii_end().ends_with(b">")
}

pub(crate) fn is_score(word: &str) -> bool {
    word.parse::<f64>().is_ok()
}

fn indent(line: &[u8]) -> usize {
    line.len() - line.trim_ascii_start().len()
}

fn balance(line: &[u8]) -> isize {
    let count = |bracket| memchr::memchr_iter(bracket, line).count() as isize;
    count(b'(') - count(b')')
}

fn spans_lines(lines: &[&str]) -> bool {
    let is_open = |line: &str| balance(line.as_bytes()) > 0 && !matches!(parse(line), Ok(Parsed::Tree(_)));
    let is_surplus = |line: &str| balance(line.as_bytes()) < 0;
    // One broken line in a file of whole trees is followed by no surplus of closing brackets.
    let first_open = lines.iter().position(|line| is_open(line));
    first_open.is_some_and(|first| {
        let rest = &lines[first + 1..];
        let is_indented = |line: &&str| !is_blank(line.as_bytes()) && indent(line.as_bytes()) > 0;
        rest.first().is_some_and(is_indented)
            || rest.iter().take(20).any(|line| is_surplus(line) && parse(line).is_err())
    })
}

fn is_double_spaced(lines: &[&str]) -> bool {
    let blank: Vec<bool> = lines.iter().map(|line| is_blank(line.as_bytes())).collect();
    let trees = blank.iter().filter(|&&blank| !blank).count();
    // In `tree, blank, tree` the blank is a failed parse. With more trees, the last may go without its blank line.
    trees > 0 && blank.windows(2).all(|pair| pair[0] || pair[1]) && (trees > 2 || blank.last() == Some(&true))
}

fn is_n_best(lines: &[&str]) -> bool {
    let is_scores = |line: &str| !is_blank(line.as_bytes()) && line.split_ascii_whitespace().all(is_score);
    if matches!(lines, [header, scores, ..] if !header.contains('(') && is_scores(scores)) {
        return true;
    }
    // Berkeley's lists have no header. They show in different trees over the same words.
    let words = |line: &str| Some(parse(line).ok()?.tree().ok()?.sentence().to_string());
    let is_one_sentence =
        |list: &[&str]| list.windows(2).all(|pair| words(pair[0]).is_some() && words(pair[0]) == words(pair[1]));
    let mut lists = lines.split(|line| is_blank(line.as_bytes()));
    lists.clone().nth(1).is_some()
        && lists.clone().all(is_one_sentence)
        && lists.any(|list| list.windows(2).any(|pair| pair[0] != pair[1]))
}
