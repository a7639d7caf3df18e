//! One record into a tree.

use std::ops::Range;
use std::sync::LazyLock;

use memchr::memmem::Finder;
use narabe_tree::{DepTree, Fault, Heads, Parsed, ReadError, Sentence, Span, Token, Upos, places};
use nom::character::complete::isize as signed;

use crate::dialect::{CONLL_U, Dialect};
use crate::row::{DEPREL, DEPS, FORM, HEAD, ID, Id, Row, UPOS, for_each_row, has_no_space};

/// The first record in `bytes`: `None` if more bytes are needed or, `at_end`, if there is none.
///
/// Comments that stand apart, such as a file's header, belong to the next sentence. Only a `# sent_id` or a `# text`
/// with no rows is a record of its own: an empty sentence.
pub fn next_record(bytes: &[u8], at_end: bool) -> Option<Range<usize>> {
    let (mut start, mut line_start, mut is_sentence, mut last) = (None, 0, false, &bytes[..0]);
    // A word made of line breaks leaves its id alone on a line, and the blank lines after that end nothing.
    let is_cut_row = |line: &[u8]| line.contains(&b'\t') && line.trim_ascii_end().iter().all(u8::is_ascii_digit);
    for line_end in places(bytes, |byte| byte == b'\n') {
        match bytes[line_start..line_end].trim_ascii_start() {
            [] if is_sentence && !is_cut_row(last) => return Some(start?..line_end + 1),
            [] => {}
            line => {
                (start, last) = (start.or(Some(line_start)), line);
                is_sentence = is_sentence || starts_sentence(line);
            }
        }
        line_start = line_end + 1;
    }
    is_sentence |= starts_sentence(bytes[line_start..].trim_ascii_start());
    (at_end && is_sentence).then_some(start.unwrap_or(line_start)..bytes.len())
}

fn starts_sentence(line: &[u8]) -> bool {
    line.first().is_some_and(|&first| first != b'#') || line.starts_with(b"# text =") || line.starts_with(b"# sent_id")
}

/// The records of a file that is all in memory.
pub fn records(text: &str) -> impl Iterator<Item = &str> {
    narabe_tree::records(text, next_record)
}

/// Whether a line looks like a word's row in one of the dialects.
pub fn is_row(line: &str) -> bool {
    let is_row = |row: &Row<'_>| {
        Dialect::of(row.width).is_some_and(|dialect| {
            let head = dialect.value(row, dialect.head);
            let is_plain_words = !line.contains('\t') && !row.columns().contains(&"_");
            (head.is_empty() || number(head).is_some())
                && !is_plain_words
                && dialect.id.is_none_or(|id| Id::parse(row.bytes(id)).is_some())
        })
    };
    for_each_row(line, |_, row| Err(is_row(row))) == Err(true)
}

#[inline]
fn number(digits: &[u8]) -> Option<isize> {
    signed::<_, ()>(digits).ok().and_then(|(rest, number)| rest.is_empty().then_some(number))
}

/// Reads a record.
pub fn parse(record: &str) -> Result<Parsed<DepTree>, ReadError> {
    let expected = (record.len() / 32).min(1024);
    let mut words = Words {
        tokens: Vec::with_capacity(expected),
        heads: Vec::with_capacity(expected),
        labels: Vec::with_capacity(expected),
        fault: None,
        multiword: (0, false),
    };
    let mut first_width = None;
    for_each_row(record, |line, row| {
        let first_width = *first_width.get_or_insert(row.width);
        let added = match Dialect::of(row.width) {
            // Naming the usual dialect lets the compiler specialise for it.
            _ if (row.width, first_width) == (10, 10) => words.add(row, &CONLL_U),
            Some(dialect) if Some(dialect) == Dialect::of(first_width) => words.add(row, dialect),
            _ => Err(wrong_width(row.width)),
        };
        added.map_err(|message| ReadError::new(line, message))?;
        ReadError::check_length(words.tokens.len())
    })?;
    let sentence = Sentence::new(record, words.tokens);
    match words.fault.map_or_else(|| Heads::new(words.heads), Err) {
        Ok(heads) => Ok(Parsed::Tree(DepTree::new(sentence, heads, words.labels))),
        Err(fault) => Parsed::from_fault(sentence, fault),
    }
}

struct Words {
    tokens: Vec<Token>,
    heads: Vec<Option<usize>>,
    labels: Vec<Span>,
    fault: Option<Fault>,
    /// The last word of the latest multiword token, and whether that token joins the next.
    multiword: (usize, bool),
}

impl Words {
    #[inline(always)]
    fn add(&mut self, row: &Row<'_>, dialect: &Dialect) -> Result<(), String> {
        let span = |bytes| Span::new(row.range(bytes));
        let id = self.tokens.len() + 1;
        let has_no_space = has_no_space(dialect.value(row, dialect.misc));
        match dialect.id.map_or(Some(Id::Word(id)), |column| Id::parse(row.bytes(column))) {
            Some(Id::Word(found)) if found == id => {}
            Some(Id::Range(_, last)) => {
                self.multiword = (last, has_no_space);
                return Ok(());
            }
            Some(Id::Empty(..)) => return Ok(()),
            _ => return Err(wrong_id(row.get(ID), id)),
        }
        let (form, head) = (row.bytes(dialect.form), dialect.value(row, dialect.head));
        if form.is_empty() {
            return Err("the word is empty; was it a tab or a line break in the parser's input?".into());
        }
        match number(head) {
            Some(head) if head == id as isize && is_root(dialect.value(row, dialect.label)) => self.heads.push(None),
            Some(head @ 0..) => self.heads.push((head as usize).checked_sub(1)),
            Some(_) => self.fault = Some(Fault::HeadOutOfRange),
            None if head.is_empty() => self.fault = Some(Fault::Unparsed),
            None => return Err("the head is not a number; are the columns in order?".into()),
        }
        let (coarse_tag, tag) = (dialect.value(row, dialect.coarse_tag), dialect.value(row, dialect.tag));
        let upos = Upos::from_bytes(coarse_tag);
        self.tokens.push(Token {
            form: span(form),
            lemma: span(dialect.value(row, dialect.lemma)),
            tag: span(if tag.is_empty() && upos.is_none() { coarse_tag } else { tag }),
            features: span(dialect.value(row, dialect.features)),
            upos,
            joins_next: if id <= self.multiword.0 { id < self.multiword.0 || self.multiword.1 } else { has_no_space },
        });
        self.labels.push(span(dialect.value(row, dialect.label)));
        Ok(())
    }
}

/// In spaCy's own terms, the root is its own head.
fn is_root(label: &[u8]) -> bool {
    label.eq_ignore_ascii_case(b"root")
}

fn wrong_width(width: usize) -> String {
    let columns = format!("this row has {width} column(s), where CoNLL-U and CoNLL-X have 10");
    format!("{columns}; a word that is a line break or a tab, as spaCy can write, cuts its row, so remove such words")
}

fn wrong_id(found: &str, expected: usize) -> String {
    let hint = if found == "1" { "; is the blank line between two sentences missing?" } else { "" };
    format!("this row's id is `{}`, where {expected} should come{hint}", found.chars().take(40).collect::<String>())
}

/// Whether a record is in CoNLL-U itself, so that its text can be written again as it is.
pub fn is_conllu(record: &str) -> bool {
    let check = |_, row: &Row<'_>| {
        let is_universal = row.bytes(UPOS) == b"_" || Upos::from_bytes(row.bytes(UPOS)).is_some();
        let has_deps = row.bytes(DEPS) == b"_" || row.bytes(DEPS).contains(&b':');
        let heads_itself = row.bytes(HEAD) == row.bytes(ID) && is_root(row.bytes(DEPREL));
        let is_filled = !row.bytes(FORM).is_empty() && !row.bytes(HEAD).is_empty();
        if row.width == 10 && is_universal && has_deps && is_filled && !heads_itself { Ok(()) } else { Err(()) }
    };
    for_each_row(record, check).is_ok()
}

/// For each of a record's `words`, whether it starts a Japanese chunk, if each says so with `BunsetuBILabel`.
pub fn bunsetsu_starts(record: &str, words: usize) -> Option<Vec<bool>> {
    static LABEL: LazyLock<Finder<'_>> = LazyLock::new(|| Finder::new("BunsetuBILabel="));
    let mut starts = Vec::with_capacity(words);
    starts.extend(
        LABEL
            .find_iter(record.as_bytes())
            .map(|found| record.as_bytes().get(found + LABEL.needle().len()) == Some(&b'B')),
    );
    (starts.len() == words).then_some(starts)
}
