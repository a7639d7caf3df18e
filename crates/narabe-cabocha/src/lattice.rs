//! The line format: `* 0 1D` opens a chunk, and a word is its form, a tab and its features.

use narabe_tree::{ReadError, Span, Token};
use nom::bytes::complete::tag;
use nom::character::complete::{alpha1, isize as signed, space1, usize as number};
use nom::{IResult, Parser};

use crate::draft::Draft;

pub(crate) fn read(record: &str) -> Result<Draft, ReadError> {
    let mut draft = Draft::new(record);
    for (number, line) in narabe_tree::lines(record).enumerate() {
        let line = line.trim_ascii_end();
        if line.starts_with("* ")
            && let Ok((_, (id, head, link))) = chunk_line(line)
        {
            draft.open_chunk(id, head, link).map_err(|message| ReadError::new(number, message))?;
        } else if let Some((form, columns)) = word_line(line) {
            let (features, others) = split_at_tab(columns).unwrap_or((columns, ""));
            let tag = if others.is_empty() || features.contains(',') { features } else { tag_among(columns) };
            draft.push_word(Token { tag: Span::within(record, tag), ..Token::new(Span::within(record, form)) });
            if let Some(chunk) = draft.current_chunk().filter(|_| others.len() > 3) {
                draft.annotation.read(others, chunk);
            }
        } else if !(matches!(line.trim_ascii_start(), "" | "EOS") || line.starts_with('#')) {
            return Err(ReadError::new(number, unreadable(line)));
        }
    }
    Ok(draft)
}

/// What follows the link differs between dialects, and is not needed.
#[inline]
fn chunk_line(line: &str) -> IResult<&str, (usize, isize, &str), ()> {
    (tag("*"), space1, number, space1, signed, alpha1).map(|(_, _, id, _, head, link)| (id, head, link)).parse(line)
}

/// The words `*`, `#` and `EOS` differ from the markers by their tab. NINJAL's `#! ` lines have tabs too.
#[inline]
fn word_line(line: &str) -> Option<(&str, &str)> {
    let (form, columns) = split_at_tab(line).filter(|_| !line.starts_with("#! "))?;
    let trimmed = form.trim_ascii();
    (!form.is_empty()).then_some((if trimmed.is_empty() { form } else { trimmed }, columns))
}

#[inline]
fn split_at_tab(text: &str) -> Option<(&str, &str)> {
    memchr::memchr(b'\t', text.as_bytes()).map(|tab| (&text[..tab], &text[tab + 1..]))
}

/// ChaSen's and unidic-lite's layouts put readings and the lemma before the tag, and conjugations after it.
fn tag_among(columns: &str) -> &str {
    let is_tag = |column: &&str| starts_with_part_of_speech(column);
    columns.split('\t').take(4).filter(is_tag).last().or(columns.split('\t').next()).unwrap_or(columns)
}

fn starts_with_part_of_speech(features: &str) -> bool {
    let name = features.split([',', '-']).next().unwrap_or(features);
    ["詞", "辞", "記号", "特殊", "空白", "フィラー", "未知語", "未定義語"].iter().any(|ending| name.ends_with(ending))
}

/// Whether a line opens a chunk.
pub fn is_chunk_line(line: &str) -> bool {
    chunk_line(line).is_ok()
}

/// Whether a line is a word with Japanese features, as MeCab writes it.
pub fn is_word_line(line: &str) -> bool {
    word_line(line).is_some_and(|(_, columns)| starts_with_part_of_speech(tag_among(columns)))
}

fn unreadable(line: &str) -> &'static str {
    if line.starts_with("* ") {
        "this chunk line is not of the form `* 0 1D`; if the file is KNP's, use --from knp"
    } else {
        "this line is no chunk and no word with its features; if the file is CaboCha's drawing of a tree \
         (-f0, its default, or -f2), run cabocha again with -f1"
    }
}
