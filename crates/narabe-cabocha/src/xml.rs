//! CaboCha's `-f3`: a run of `<sentence>` elements, which is no XML document.

use std::ops::Range;

use memchr::memmem;
use narabe_tree::{ReadError, Sentence, Span, Token};
use nom::bytes::complete::{take_till, take_while1};
use nom::character::complete::{char, multispace0, multispace1, one_of};
use nom::combinator::opt;
use nom::multi::many0;
use nom::sequence::{delimited, preceded, separated_pair};
use nom::{IResult, Parser};

use crate::draft::Draft;

/// Whether text starts with an element, as opposed to the word `<` and its tab.
pub fn is_xml(bytes: &[u8]) -> bool {
    let bytes = bytes.trim_ascii_start();
    bytes.starts_with(b"<") && bytes.iter().find(|byte| b"\t\n".contains(byte)) != Some(&b'\t')
}

pub(crate) fn next_record(bytes: &[u8], at_end: bool) -> Option<Range<usize>> {
    let opens = |&start: &usize| bytes.get(start + "<sentence".len()).is_some_and(|next| !next.is_ascii_alphabetic());
    let start = memmem::find_iter(bytes, "<sentence").find(opens)?;
    let end = if bytes[start..].starts_with(b"<sentence/>") { "/>" } else { "</sentence>" };
    let end = memmem::find(&bytes[start..], end.as_bytes()).map(|found| start + found + end.len());
    Some(start..end.or(at_end.then_some(bytes.len()))?)
}

pub(crate) fn read(record: &str) -> Result<Draft, ReadError> {
    let (mut draft, mut rest) = (Draft::new(record), record.trim_ascii_start());
    while !rest.is_empty() {
        let error = |message: &str| ReadError::new(record[..record.len() - rest.len()].matches('\n').count(), message);
        let (after, (name, attributes, text)) =
            element(rest).map_err(|_| error("this is not CaboCha's XML; is it cut short?"))?;
        let attribute = |key| attributes.iter().find(|(name, _)| *name == key).map_or("", |(_, value)| value);
        match name {
            "chunk" => {
                let numbers = attribute("id").parse().ok().zip(attribute("link").parse().ok());
                let (id, head) = numbers.ok_or_else(|| error("a <chunk> needs numbers as its id and link"))?;
                draft.open_chunk(id, head, attribute("rel")).map_err(|message| error(&message))?;
            }
            "tok" if text.is_empty() => return Err(error("a <tok> has no word")),
            "tok" => {
                let [form, tag] = [text, attribute("feature")].map(|text| unescaped(record, text, &mut draft.sentence));
                draft.push_word(Token { tag, ..Token::new(form) });
            }
            _ if text.trim_ascii().is_empty() => {}
            _ => return Err(error("text stands outside any <tok>")),
        }
        rest = after;
    }
    Ok(draft)
}

type Element<'a> = (&'a str, Vec<(&'a str, &'a str)>, &'a str);

/// A start or end tag, and the text up to the next.
fn element(input: &str) -> IResult<&str, Element<'_>, ()> {
    let name = || take_while1(|c: char| c.is_ascii_alphanumeric() || matches!(c, '/' | '_' | '-'));
    let quoted = one_of("\"'").flat_map(|quote| (take_till(move |c| c == quote), char(quote)).map(|(value, _)| value));
    let attributes = many0(preceded(multispace1, separated_pair(name(), char('='), quoted)));
    let tag = delimited(char('<'), (name(), attributes), (multispace0, opt(char('/')), char('>')));
    (tag, take_till(|c| c == '<')).map(|((name, attributes), text)| (name, attributes, text)).parse(input)
}

fn unescaped(record: &str, text: &str, sentence: &mut Sentence) -> Span {
    if !text.contains('&') {
        return Span::within(record, text);
    }
    let entities = [("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&apos;", "'"), ("&amp;", "&")];
    sentence.store(&entities.iter().fold(text.to_owned(), |text, (entity, character)| text.replace(entity, character)))
}
