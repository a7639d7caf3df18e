//! Carries an order over to the pieces that a subword tokeniser cut the same text into.

use std::ops::Range;

use crate::{Reordering, TokenMatch};

/// The ways in which tokenisers mark their pieces. Each gives a piece's own bytes.
const CONVENTIONS: [fn(&str) -> Vec<u8>; 5] = [sentencepiece, subword_nmt, wordpiece, end_of_word, byte_level];

/// For each of `pieces`, its position once they are in the order of their words, or `None` if its word is deleted.
///
/// The pieces of a word keep their order, and one that spans several words goes with the first. Inserted words have
/// no pieces, and take no positions. SentencePiece, subword-nmt, WordPiece and byte-level BPE are told apart by which
/// of them gives back the text of `words`. If none does, the pieces are of some other text, and there is no result.
pub fn subword_positions(words: &[&str], order: &Reordering, pieces: &[&str]) -> Option<Vec<Option<usize>>> {
    let (matched, units) = CONVENTIONS.into_iter().find_map(|convention| {
        let units = units(pieces.iter().map(|piece| convention(piece)));
        Some((TokenMatch::new(words.iter().copied(), units.iter().map(|(text, _)| text.as_str())).ok()?, units))
    })?;
    let word_positions = order.positions();
    let mut places: Vec<Option<Option<usize>>> = vec![None; units.len()];
    for (word, unit) in matched.our_links(&(0..units.len()).map(|unit| (unit, unit)).collect()).iter() {
        places[unit] = Some(places[unit].flatten().or(word_positions[word]));
    }
    // A piece without letters, such as a lone `▁`, belongs to the word after it.
    let mut next = places.iter().rev().copied().flatten().next().unwrap_or(Some(0));
    let mut kept = Vec::new();
    for (place, (_, pieces)) in places.into_iter().zip(units).rev() {
        next = place.unwrap_or(next);
        kept.extend(pieces.filter_map(|piece| Some((next?, piece))));
    }
    kept.sort_unstable();
    let mut positions = vec![None; pieces.len()];
    for (position, (_, piece)) in kept.into_iter().enumerate() {
        positions[piece] = Some(position);
    }
    Some(positions)
}

/// Joins pieces that end inside a character, or inside an escape such as `&apos;`, to those that follow.
fn units(pieces: impl Iterator<Item = Vec<u8>>) -> Vec<(String, Range<usize>)> {
    let (mut bytes, mut ends) = (Vec::new(), Vec::new());
    for piece in pieces {
        bytes.extend(piece);
        ends.push(bytes.len());
    }
    let in_character = |end: usize| bytes.get(end).is_some_and(|byte| (0x80..0xc0).contains(byte));
    let in_escape = |end: usize| {
        let opening = (end.saturating_sub("&quot".len())..end).rfind(|&start| bytes[start] == b'&');
        let closing =
            opening.and_then(|start| (start..bytes.len().min(start + "&quot;".len())).find(|&at| bytes[at] == b';'));
        closing.is_some_and(|closing| closing >= end)
    };
    let (mut units, mut start, mut first) = (Vec::new(), 0, 0);
    for (piece, &end) in ends.iter().enumerate().filter(|&(_, &end)| !in_character(end) && !in_escape(end)) {
        units.push((String::from_utf8_lossy(&bytes[start..end]).into_owned(), first..piece + 1));
        (start, first) = (end, piece + 1);
    }
    units
}

fn sentencepiece(piece: &str) -> Vec<u8> {
    let byte = piece.strip_prefix("<0x").and_then(|rest| u8::from_str_radix(rest.strip_suffix('>')?, 16).ok());
    byte.map_or_else(|| piece.replace('▁', " ").into_bytes(), |byte| vec![byte])
}

fn subword_nmt(piece: &str) -> Vec<u8> {
    piece.strip_suffix("@@").unwrap_or(piece).into()
}

fn wordpiece(piece: &str) -> Vec<u8> {
    piece.strip_prefix("##").unwrap_or(piece).into()
}

fn end_of_word(piece: &str) -> Vec<u8> {
    piece.strip_suffix("</w>").unwrap_or(piece).into()
}

/// GPT-2's alphabet: a printable byte is itself, and the others are numbered from U+0100.
fn byte_level(piece: &str) -> Vec<u8> {
    let byte = |character: char| match u32::from(character) {
        code @ ..0x100 => vec![code as u8],
        code @ 0x100..=0x120 => vec![(code - 0x100) as u8],
        code @ 0x121..=0x142 => vec![(code - 0x121 + 0x7f) as u8],
        0x143 => vec![0xad],
        _ => character.to_string().into_bytes(),
    };
    piece.chars().flat_map(byte).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Slot;

    fn positions(words: &str, order: &[usize], pieces: &str) -> Option<String> {
        let slots = [Slot::Inserted("v0")].into_iter().chain(order.iter().map(|&word| Slot::Word(word)));
        let order = Reordering::new(words.split_whitespace().count(), slots).unwrap();
        let positions = subword_positions(
            &Vec::from_iter(words.split_whitespace()),
            &order,
            &Vec::from_iter(pieces.split_whitespace()),
        )?;
        Some(positions.iter().map(|position| position.map_or("-".into(), |position| position.to_string())).collect())
    }

    #[test]
    fn every_convention_gives_the_same_positions() {
        for pieces in [
            "▁I ▁e at ▁app les",
            "I e@@ at app@@ les",
            "i e ##at app ##les",
            "I</w> e at</w> app les</w>",
            "I Ġe at Ġapp les",
        ] {
            assert_eq!(positions("I eat apples", &[0, 2, 1], pieces).unwrap(), "03412", "{pieces}");
        }
    }

    #[test]
    fn bytes_and_lone_spaces_stay_with_their_word() {
        assert_eq!(positions("魚 を 食べる", &[2, 0, 1], "▁ <0xE9> <0xAD> <0x9A> を 食べ る").unwrap(), "2345601");
        assert_eq!(positions("魚 を", &[1, 0], "éŃ ļ ãĤĴ").unwrap(), "120");
    }

    #[test]
    fn a_piece_across_words_goes_with_the_first_that_is_kept() {
        assert_eq!(positions("魚 を 食べる", &[2, 1, 0], "▁魚を 食べる").unwrap(), "10");
        assert_eq!(positions("the cat a dog", &[3, 1], "thecat a dog").unwrap(), "1-0");
    }

    #[test]
    fn marks_in_the_text_and_split_escapes_are_text() {
        assert_eq!(positions("## a @@", &[2, 1, 0], "▁## ▁a ▁@@").unwrap(), "210");
        assert_eq!(positions("it &apos;s", &[1, 0], "it &@@ apos@@ ;@@ s").unwrap(), "40123");
    }

    #[test]
    fn other_text_is_refused() {
        assert_eq!(positions("a cat", &[0, 1], "a d@@ og"), None);
        assert_eq!(positions("", &[], "").unwrap(), "");
    }
}
