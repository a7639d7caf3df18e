//! The line format: `* 0 1D` opens a chunk, and a word is its form, a tab and its features.

use narabe_tree::{ReadError, Span, Token, places};
use nom::Parser;
use nom::character::complete::{alpha1, char, isize as signed, space1, usize as number};

use crate::draft::Draft;

pub(crate) fn read(record: &str) -> Result<Draft, ReadError> {
    let mut draft = Draft::new(record);
    let mut separators = places(record.as_bytes(), |byte| (byte == b'\t') | (byte == b'\n'));
    let mut start = 0;
    for number in 0.. {
        let Some(rest) = record.get(start..) else { break };
        // The line's end, and its first two tabs.
        let (mut tabs, mut found) = ([rest.len(); 3], 0);
        let len = loop {
            let place = separators.next().map_or(rest.len(), |place| place - start);
            if rest.as_bytes().get(place) != Some(&b'\t') {
                break place;
            }
            (tabs[found], found) = (place, 2.min(found + 1));
        };
        let line = rest[..len].trim_ascii_end();
        start += len + 1;
        if line.starts_with("* ")
            && let Some((id, head, link)) = chunk_line(line)
        {
            draft.open_chunk(id, head, link).map_err(|message| ReadError::new(number, message))?;
        } else if let Some((form, columns)) = word_line(line, tabs[0]) {
            let (features, others) = split_at(columns, tabs[1] - tabs[0] - 1).unwrap_or((columns, ""));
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
fn chunk_line(line: &str) -> Option<(usize, isize, &str)> {
    let mut fields = (char::<_, ()>('*'), space1, number, space1, signed, alpha1);
    let (rest, (_, _, id, _, head, link)) = fields.parse(line.as_bytes()).ok()?;
    Some((id, head, &line[line.len() - rest.len() - link.len()..][..link.len()]))
}

/// The words `*`, `#` and `EOS` differ from the markers by their tab. NINJAL's `#! ` lines have tabs too.
#[inline]
fn word_line(line: &str, first_tab: usize) -> Option<(&str, &str)> {
    let (form, columns) = split_at(line, first_tab).filter(|_| !line.starts_with("#! "))?;
    let trimmed = form.trim_ascii();
    (!form.is_empty()).then_some((if trimmed.is_empty() { form } else { trimmed }, columns))
}

#[inline]
fn split_at(text: &str, tab: usize) -> Option<(&str, &str)> {
    (tab < text.len()).then(|| (&text[..tab], &text[tab + 1..]))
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
    chunk_line(line).is_some()
}

/// Whether a line is a word with Japanese features, as MeCab writes it.
pub fn is_word_line(line: &str) -> bool {
    word_line(line, line.find('\t').unwrap_or(line.len()))
        .is_some_and(|(_, columns)| starts_with_part_of_speech(tag_among(columns)))
}

fn unreadable(line: &str) -> &'static str {
    if line.starts_with("* ") {
        "this chunk line is not of the form `* 0 1D`; if the file is KNP's, use --from knp"
    } else {
        "this line is no chunk and no word with its features; if the file is CaboCha's drawing of a tree \
         (-f0, its default, or -f2), run cabocha again with -f1"
    }
}
