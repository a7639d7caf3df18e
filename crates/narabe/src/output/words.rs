//! Words as plain text, for Moses, and in JSON.

use narabe_order::Slot;
use narabe_tree::escapes::MOSES;

use crate::{FormOptions, Format, Record};

/// Appends words joined by spaces.
pub(crate) fn push_joined<'a>(words: impl Iterator<Item = &'a str> + Clone, lowercase: bool, out: &mut String) {
    let (start, mut count) = (out.len(), 0);
    for word in words.clone() {
        out.push_str(word);
        out.push(' ');
        count += 1;
    }
    // One look at the whole line is much quicker than one at each word, and nearly always enough.
    if lowercase || possible_spaces(&out[start..]) > count {
        out.truncate(start);
        for word in words {
            push_word(word, lowercase, out);
            out.push(' ');
        }
    }
    out.truncate(out.len() - count.min(1));
}

/// No fewer than the white space characters in `text`. Kana, kanji and the usual punctuation do not count.
#[inline]
fn possible_spaces(text: &str) -> usize {
    let bytes = text.as_bytes();
    let starts = bytes.iter().map(|&byte| u32::from((byte <= b' ') | (byte == 0xC2) | (byte == 0xE1) | (byte == 0xE2)));
    // U+3000 is E3 80 80.
    let wide =
        bytes.iter().zip(bytes.get(1..).unwrap_or_default()).map(|(&a, &b)| u32::from((a == 0x80) & (b == 0x80)));
    (starts.sum::<u32>() + wide.sum::<u32>()) as usize
}

/// White space inside a word becomes `_`, so that anyone who splits the line counts as we do.
#[inline]
fn push_word(word: &str, lowercase: bool, out: &mut String) {
    if !lowercase && possible_spaces(word) == 0 {
        return out.push_str(word);
    }
    // Python also splits at the separators U+001C to U+001F.
    let visible = |c: char| if c.is_whitespace() || ('\u{1c}'..='\u{1f}').contains(&c) { '_' } else { c };
    if lowercase && !word.is_ascii() {
        out.extend(word.to_lowercase().chars().map(visible));
    } else {
        out.extend(word.chars().map(|c| visible(if lowercase { c.to_ascii_lowercase() } else { c })));
    }
}

/// Appends words escaped for Moses, with the markup that `options` ask for.
pub(crate) fn push_moses<'a>(
    record: &'a Record<'_>,
    slots: impl Iterator<Item = Slot<'a>>,
    options: &FormOptions,
    out: &mut String,
) {
    // A tokenised corpus has often been through Moses' own tokeniser already.
    let may_be_escaped = record.format == Format::Tokens;
    let start = out.len();
    for slot in slots {
        let (text, is_markup) = match slot {
            Slot::Word(word) => (record.sentence().form(word), false),
            Slot::Inserted(word) => (word, false),
            Slot::Wall if options.walls => ("<wall/>", true),
            Slot::ZoneStart if options.zones => ("<zone>", true),
            Slot::ZoneEnd if options.zones => ("</zone>", true),
            Slot::Wall | Slot::ZoneStart | Slot::ZoneEnd => continue,
        };
        if out.len() > start {
            out.push(' ');
        }
        let mut written = 0;
        for (at, byte) in text.bytes().enumerate().filter(|(_, byte)| !is_markup && byte.is_ascii_punctuation()) {
            let is_escape = || may_be_escaped && MOSES.iter().any(|(escape, _)| text[at..].starts_with(escape));
            if let Some((escape, _)) = MOSES.iter().find(|(_, special)| special.as_bytes() == [byte] && !is_escape()) {
                push_word(&text[written..at], options.lowercase, out);
                out.push_str(escape);
                written = at + 1;
            }
        }
        push_word(&text[written..], options.lowercase, out);
    }
}

/// Appends words as a JSON array, verbatim.
pub(crate) fn push_json_strings<'a>(words: impl Iterator<Item = &'a str>, lowercase: bool, out: &mut String) {
    out.push('[');
    for (index, word) in words.enumerate() {
        out.push_str(if index == 0 { "" } else { "," });
        let lowered = lowercase.then(|| word.to_lowercase());
        let word = lowered.as_deref().unwrap_or(word);
        if word.bytes().any(|byte| matches!(byte, ..b' ' | b'"' | b'\\')) {
            out.push_str(&serde_json::Value::from(word).to_string());
        } else {
            out.extend(["\"", word, "\""]);
        }
    }
    out.push(']');
}
