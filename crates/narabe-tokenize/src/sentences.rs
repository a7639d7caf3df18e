//! Finds the sentences of a paragraph, by rule.

use narabe_tree::punctuation::{Mark, mark};

use crate::english::{is_abbreviation, is_title};

/// An opening bracket shields stops for this many characters at most, in case it is never closed.
const LONGEST_ASIDE: usize = 200;

/// The sentences of `paragraph`, without the white space between them. A blank paragraph has none.
///
/// ```
/// let found: Vec<_> = narabe_tokenize::sentences("Mr. Ito left. 「行く。」と言った。雨だ。").collect();
/// assert_eq!(found, ["Mr. Ito left.", "「行く。」と言った。", "雨だ。"]);
/// ```
pub fn sentences(paragraph: &str) -> impl Iterator<Item = &str> {
    let mut rest = paragraph.trim();
    std::iter::from_fn(move || {
        let (sentence, after) = rest.split_at(first_end(rest));
        rest = after.trim_start();
        (!sentence.is_empty()).then_some(sentence)
    })
}

fn mark_of(c: char) -> Option<Mark> {
    mark(c.encode_utf8(&mut [0; 4]))
}

fn first_end(text: &str) -> usize {
    let (mut depth, mut shield, mut scanned) = (0usize, 0usize, 0);
    for (offset, c) in text.char_indices() {
        shield = shield.saturating_sub(1);
        if shield == 0 {
            depth = 0;
        }
        match mark_of(c) {
            Some(Mark::Open(bracket)) if !c.is_ascii() && !matches!(c, '“' | '‘') || bracket.is_parenthesis() => {
                (depth, shield) = (depth + 1, LONGEST_ASIDE);
            }
            Some(Mark::Close(_)) if !matches!(c, '”' | '’' | '\'') => depth = depth.saturating_sub(1),
            Some(Mark::Stop) if offset >= scanned => {
                let is_tail = |c| matches!(mark_of(c), Some(Mark::Stop | Mark::Close(_) | Mark::Quote));
                let after = text[offset..].trim_start_matches(is_tail);
                scanned = text.len() - after.len();
                let tail = &text[offset..scanned];
                let closers = tail.chars().filter(|&c| matches!(mark_of(c), Some(Mark::Close(_)))).count();
                if depth <= closers && ends_sentence(&text[..offset], tail, after) {
                    return scanned;
                }
            }
            _ => {}
        }
    }
    text.len()
}

/// Whether `tail`, a stop and any closing marks, ends the sentence `before` it.
fn ends_sentence(before: &str, tail: &str, after: &str) -> bool {
    let is_hiragana = |c| matches!(c, 'ぁ'..='ゖ');
    let follows_wide_text = before.ends_with(|c| matches!(c, 'ぁ'..='\u{9fff}'));
    if !tail.starts_with(|c: char| c.is_ascii()) || follows_wide_text && !tail.starts_with('.') {
        let is_closed = tail.ends_with(|c| mark_of(c) != Some(Mark::Stop));
        let is_decimal = tail == "．" && before.ends_with(char::is_numeric) && after.starts_with(char::is_numeric);
        // A particle or a comma after a quotation carries the sentence on.
        let carries_on = after.starts_with(|c| is_hiragana(c) || mark_of(c) == Some(Mark::Comma));
        return !(is_decimal || is_closed && carries_on);
    }
    let next = after.trim_start();
    if next.len() == after.len() || next.starts_with(|c: char| c.is_lowercase() || mark_of(c) == Some(Mark::Comma)) {
        return false;
    }
    let word = &before[before.trim_end_matches(|c: char| c.is_alphanumeric() || c == '.').len()..];
    let numbers_item = word.len() == before.len() && word.starts_with(char::is_numeric);
    let precedes_number = next.starts_with(char::is_numeric) && (is_abbreviation(word) || word == "No");
    tail != "." || !(is_title(word) || numbers_item || precedes_number)
}
