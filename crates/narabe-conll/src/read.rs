//! One record into a tree.

use std::ops::Range;

use narabe_tree::{DepTree, Fault, Heads, Parsed, ReadError, Sentence, Span, Token, Upos};

use crate::row::{self, DEPS, FORM, HEAD, ID, Id, NO_SPACE, Row, UPOS, has_attribute};

/// The first record in `bytes`: `None` if more bytes are needed or, `at_end`, if there is none.
///
/// Comments that stand apart, such as a file's header, belong to the next sentence. Only a `# text` comment with no
/// rows is a record of its own: an empty sentence.
pub fn next_record(bytes: &[u8], at_end: bool) -> Option<Range<usize>> {
    let (mut start, mut line_start, mut is_sentence) = (None, 0, false);
    for line_end in memchr::memchr_iter(b'\n', bytes) {
        match bytes[line_start..line_end].trim_ascii_start() {
            [] if is_sentence => return Some(start?..line_end + 1),
            [] => {}
            line => {
                start = start.or(Some(line_start));
                is_sentence = is_sentence || starts_sentence(line);
            }
        }
        line_start = line_end + 1;
    }
    is_sentence |= starts_sentence(bytes[line_start..].trim_ascii_start());
    (at_end && is_sentence).then_some(start.unwrap_or(line_start)..bytes.len())
}

fn starts_sentence(line: &[u8]) -> bool {
    line.first().is_some_and(|&first| first != b'#') || line.starts_with(b"# text =")
}

/// The records of a file that is all in memory.
pub fn records(text: &str) -> impl Iterator<Item = &str> {
    narabe_tree::records(text, next_record)
}

/// What a row says of its word.
struct Fields<'a> {
    id: Option<&'a str>,
    form: &'a str,
    lemma: &'a str,
    coarse_tag: &'a str,
    tag: &'a str,
    features: &'a str,
    head: &'a str,
    label: &'a str,
    misc: &'a str,
}

impl<'a> Fields<'a> {
    #[inline]
    fn of(row: &Row<'a>) -> Option<Self> {
        let [c0, c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, _] = row.columns;
        let none = Self {
            id: Some(c0),
            form: c1,
            lemma: c2,
            coarse_tag: "_",
            tag: "_",
            features: "_",
            head: "_",
            label: "_",
            misc: "_",
        };
        let or = |gold: &'a str, predicted| if gold == "_" { predicted } else { gold };
        Some(match row.width {
            // CoNLL-U and CoNLL-X
            8..=10 => Self { coarse_tag: c3, tag: c4, features: c5, head: c6, label: c7, misc: c9, ..none },
            // CoNLL-2009, where each gold column is followed by a predicted one
            12.. => Self {
                lemma: or(c2, c3),
                tag: or(c4, c5),
                features: or(c6, c7),
                head: or(c8, c9),
                label: or(c10, c11),
                ..none
            },
            // CoreNLP
            7 => Self { tag: c3, head: c5, label: c6, ..none },
            // Malt-TAB
            4 => Self { id: None, form: c0, lemma: "_", tag: c1, head: c2, label: c3, ..none },
            _ => return None,
        })
    }
}

/// Whether a line looks like a word's row in one of the dialects.
pub fn is_row(line: &str) -> bool {
    let row = Row::new(line.trim_ascii());
    Fields::of(&row).is_some_and(|fields| {
        let has_head = fields.head == "_" || fields.head.parse::<i32>().is_ok();
        let is_plain_words = !line.contains('\t') && !row.columns[..row.width].contains(&"_");
        has_head && !is_plain_words && fields.id.is_none_or(|id| Id::parse(id).is_some())
    })
}

/// Reads a record.
pub fn parse(record: &str) -> Result<Parsed<DepTree>, ReadError> {
    let expected = (record.len() / 32).min(1024);
    let (mut tokens, mut heads, mut labels) =
        (Vec::with_capacity(expected), Vec::with_capacity(expected), Vec::with_capacity(expected));
    let (mut fault, mut multiword, mut width) = (None, None, None);
    let span = |column: &str| if column == "_" { Span::default() } else { Span::within(record, column) };
    for (number, line) in row::lines(record).filter(|(_, line)| !is_comment(line)) {
        let error = |message: String| ReadError::new(number, message);
        let row = Row::new(line);
        // CoNLL-X may leave off its last two columns, but a row never changes dialect.
        let dialect = if (8..=10).contains(&row.width) { 10 } else { row.width.min(12) };
        let fields = Fields::of(&row).filter(|_| *width.get_or_insert(dialect) == dialect);
        let fields = fields.ok_or_else(|| error(wrong_width(row.width)))?;
        let id = tokens.len() + 1;
        match fields.id.map_or(Some(Id::Word(id)), Id::parse) {
            Some(Id::Word(found)) if found == id => {}
            Some(Id::Range(_, last)) => {
                multiword = Some((last, has_attribute(fields.misc, NO_SPACE)));
                continue;
            }
            Some(Id::Empty(..)) => continue,
            _ => return Err(error(wrong_id(row.columns[ID], id))),
        }
        if fields.form.is_empty() {
            return Err(error("the word is empty; was it a tab or a line break in the parser's input?".into()));
        }
        match fields.head.parse::<isize>() {
            Ok(head) if head >= 0 => heads.push((head as usize).checked_sub(1)),
            Ok(_) => fault = Some(Fault::HeadOutOfRange),
            Err(_) if fields.head == "_" => fault = Some(Fault::Unparsed),
            Err(_) => {
                return Err(error(format!("the head `{}` is not a number; are the columns in order?", fields.head)));
            }
        }
        let upos = Upos::from_name(fields.coarse_tag);
        let joins_next = match multiword {
            Some((last, joins_next)) if id <= last => id < last || joins_next,
            _ => has_attribute(fields.misc, NO_SPACE),
        };
        tokens.push(Token {
            form: Span::within(record, fields.form),
            lemma: span(fields.lemma),
            tag: span(if fields.tag == "_" && upos.is_none() { fields.coarse_tag } else { fields.tag }),
            features: span(fields.features),
            upos,
            joins_next,
        });
        labels.push(span(fields.label));
        ReadError::check_length(tokens.len())?;
    }
    let sentence = Sentence::new(record, tokens);
    match fault.map_or_else(|| Heads::new(heads), Err) {
        Ok(heads) => Ok(Parsed::Tree(DepTree::new(sentence, heads, labels))),
        Err(fault) => Parsed::from_fault(sentence, fault),
    }
}

/// Malt-TAB has no ids, so its word `#` starts a line.
#[inline]
fn is_comment(line: &str) -> bool {
    line.starts_with('#') && !(line.matches('\t').count() == 3 && is_row(line))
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
    let mut rows = row::lines(record).filter(|(_, line)| !is_comment(line));
    rows.all(|(_, line)| {
        let Row { columns, width } = Row::new(line);
        let is_universal = columns[UPOS] == "_" || Upos::from_name(columns[UPOS]).is_some();
        let has_deps = columns[DEPS] == "_" || columns[DEPS].contains(':');
        width == 10 && is_universal && has_deps && !columns[FORM].is_empty() && !columns[HEAD].is_empty()
    })
}

/// For each word, whether it starts a Japanese chunk, if MISC says so with `BunsetuBILabel`.
pub fn bunsetsu_starts(record: &str) -> Option<Vec<bool>> {
    let label = memchr::memmem::Finder::new("BunsetuBILabel=");
    let is_word = |line: &&str| line.bytes().find(|byte| !byte.is_ascii_digit()).is_some_and(|byte| byte == b'\t');
    let starts_chunk = |line: &str| {
        let misc = &line.as_bytes()[memchr::memrchr(b'\t', line.as_bytes())?..];
        Some(*misc.get(label.find(misc)? + label.needle().len())? == b'B')
    };
    row::lines(record).map(|(_, line)| line).filter(is_word).map(starts_chunk).collect()
}
