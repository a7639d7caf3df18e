//! English words by rule, as the English Web Treebank splits them.

use narabe_tree::escapes;

use crate::folding::is_modifier;

/// Words that keep their full stop and seldom end a sentence.
const TITLES: &[&str] = &[
    "adm", "approx", "assn", "ave", "blvd", "ca", "capt", "cf", "ch", "cmdr", "col", "dept", "dr", "drs", "esp", "ext",
    "fig", "figs", "ft", "gen", "gov", "hon", "lt", "maj", "messrs", "mr", "mrs", "ms", "mt", "pp", "pres", "prof",
    "rep", "rev", "sen", "sgt", "st", "v", "viz", "vol", "vols", "vs",
];
/// Words that keep their full stop and may end a sentence.
const ABBREVIATIONS: &[&str] = &[
    "al", "apr", "aug", "bros", "co", "corp", "dec", "ed", "eds", "etc", "feb", "inc", "jan", "jr", "jul", "jun",
    "ltd", "nov", "oct", "sep", "sept", "sr",
];
/// Prefixes that keep their hyphen.
const PREFIXES: &[&str] = &[
    "anti", "bi", "co", "counter", "cross", "de", "e", "eco", "ex", "extra", "hyper", "inter", "intra", "macro",
    "mega", "micro", "mid", "mini", "mis", "multi", "neo", "non", "over", "pan", "para", "post", "pre", "pro",
    "pseudo", "quasi", "re", "semi", "sub", "super", "tri", "u", "ultra", "un", "uni", "vice", "x",
];
/// Endings that are words, after their apostrophe.
const CLITICS: &[&str] = &["s", "m", "d", "re", "ve", "ll"];
/// Units that are words even when no space follows the number.
const UNITS: &[&str] = &[
    "am", "cm", "day", "days", "ft", "gb", "hr", "hrs", "k", "kg", "km", "lb", "lbs", "m", "mb", "min", "mins", "mm",
    "mph", "oz", "pm", "yr", "yrs",
];
const EMOTICONS: &[&str] = &[":)", ":(", ";)", ":-)", ":-(", ";-)", ":D", ":-D", ":P", ":p", "=)", ":/", "<3", "^_^"];

fn is_among(word: &str, list: &[&str]) -> bool {
    list.iter().any(|entry| entry.eq_ignore_ascii_case(word))
}

/// Hands each word of `line` to `push`, as a slice of it.
pub fn split<'a>(line: &'a str, push: &mut impl FnMut(&'a str)) {
    let mut chunks = line.split_whitespace().peekable();
    while let Some(chunk) = chunks.next() {
        if chunk.bytes().all(|byte| byte.is_ascii_alphabetic()) {
            push_word(chunk, push);
        } else {
            split_chunk(chunk, chunks.peek().copied(), push);
        }
    }
}

/// Splits a stretch without spaces. `following` is the next such stretch.
fn split_chunk<'a>(chunk: &'a str, following: Option<&str>, push: &mut impl FnMut(&'a str)) {
    let mut rest = chunk;
    while let Some(first) = rest.chars().next() {
        let starts_chunk = rest.len() == chunk.len();
        let length = if let Some(length) = address_length(rest) {
            length
        } else if first.is_alphanumeric() {
            let (word, after) = rest.split_at(word_length(rest));
            // A sentence's last full stop is a word even after an abbreviation.
            let has_stop =
                after.starts_with('.') && !after.starts_with("..") && (after.len() > 1 || following.is_some());
            let precedes_number = following.is_some_and(|next| next.starts_with(|c: char| c.is_ascii_digit()));
            if has_stop && (is_abbreviation(word) || precedes_number && word.eq_ignore_ascii_case("no")) {
                word.len() + 1
            } else {
                push_word(word, push);
                rest = after;
                continue;
            }
        } else {
            mark_length(rest, starts_chunk)
        };
        let (token, after) = rest.split_at(length);
        push(token);
        rest = after;
    }
}

/// Pushes a word, or the two words that are written as it.
fn push_word<'a>(word: &'a str, push: &mut impl FnMut(&'a str)) {
    let cut = contraction_cut(word).or_else(|| {
        let unit = word.trim_start_matches(|c: char| c.is_ascii_digit() || matches!(c, '.' | ',' | ':'));
        (unit.len() < word.len() && is_among(unit, UNITS)).then_some(word.len() - unit.len())
    });
    let (first, second) = word.split_at(cut.unwrap_or(word.len()));
    push(first);
    if !second.is_empty() {
        push(second);
    }
}

/// Where to cut a negated verb, or a contraction that has no apostrophe.
fn contraction_cut(word: &str) -> Option<usize> {
    let mut lower = [0; 12];
    let lower = lower.get_mut(..word.len())?;
    lower.iter_mut().zip(word.bytes()).for_each(|(lower, byte)| *lower = byte.to_ascii_lowercase());
    let second = match &*lower {
        [_, .., b'n', b'\'', b't'] | b"cannot" => 3,
        [_, .., b'n', 0xe2, 0x80, 0x99, b't'] => "n’t".len(),
        b"dont" | b"doesnt" | b"didnt" | b"cant" | b"wont" | b"isnt" | b"arent" | b"wasnt" | b"havent" | b"wouldnt"
        | b"couldnt" | b"shouldnt" | b"aint" | b"gonna" | b"wanna" | b"gotta" | b"ive" | b"youre" | b"theyre" => 2,
        b"im" | b"thats" | b"whats" | b"theres" => 1,
        _ => return None,
    };
    Some(word.len() - second)
}

/// The length of the URL or e-mail address that starts `text`.
fn address_length(text: &str) -> Option<usize> {
    let is_url = ["http://", "https://", "ftp://", "www.", "mailto:"].iter().any(|start| text.starts_with(start));
    let is_name = |byte: &u8| byte.is_ascii_alphanumeric() || b"._-+".contains(byte);
    let is_email = || {
        // The standard's limit on a name also keeps a long run of marks from being scanned again and again.
        let name = text.bytes().take(64).take_while(is_name).count();
        matches!(text.as_bytes()[name..], [b'@', next, ..] if name > 0 && next.is_ascii_alphanumeric())
    };
    if !is_url && !is_email() {
        return None;
    }
    let address = text.split(['"', '<', '>', '(', ')', '[', ']', '“', '”']).next()?;
    Some(address.trim_end_matches(['.', ',', ';', ':', '!', '?', '\'', '’']).len()).filter(|&length| length > 0)
}

fn leading_alphanumerics(text: &str) -> &str {
    &text[..text.find(|c: char| !c.is_alphanumeric() && !is_modifier(c)).unwrap_or(text.len())]
}

/// The length of the word that starts `text`: letters and digits, and the marks that join them.
fn word_length(text: &str) -> usize {
    let mut before = leading_alphanumerics(text);
    let mut length = before.len();
    while let Some(mark) = text[length..].chars().next() {
        let after = leading_alphanumerics(&text[length + mark.len_utf8()..]);
        if after.is_empty() || !joins(before, mark, after) {
            break;
        }
        length += mark.len_utf8() + after.len();
        before = after;
    }
    length
}

fn joins(before: &str, mark: char, after: &str) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    let in_number = before.ends_with(is_digit) && after.starts_with(is_digit);
    match mark {
        ',' | ':' => in_number,
        '/' => in_number || before.len() == 1 && after.len() == 1,
        // Telephone numbers stay whole, but ranges of years and pages do not.
        '-' if in_number => before.len() == 3 && after.len() >= 3 || before.len() == 1 && after.len() == 4,
        '-' => is_among(before, PREFIXES),
        // "ended.Then" lacks a space.
        '.' => {
            let is_capitalised = after.starts_with(char::is_uppercase) && after.ends_with(char::is_lowercase);
            !(is_capitalised && before.len() > 1)
        }
        '\'' | '’' => !is_among(after, CLITICS),
        '&' => before.len() <= 2 && after.len() <= 2,
        '_' | '\u{ad}' => true,
        _ => false,
    }
}

/// The length of the token that starts `text`, whose first character is neither letter nor digit.
fn mark_length(text: &str, starts_chunk: bool) -> usize {
    let mut chars = text.chars();
    let Some(first) = chars.next() else { return 0 };
    let word = leading_alphanumerics(chars.as_str());
    let is_number = word.starts_with(|c: char| c.is_ascii_digit());
    let takes_word = match first {
        '\'' | '’' => is_among(word, CLITICS) || is_number && word.trim_end_matches('s').len() == 2,
        '.' => starts_chunk && is_number,
        '@' | '#' => starts_chunk && !is_number,
        _ => false,
    };
    if takes_word {
        return first.len_utf8() + word.len();
    }
    if starts_chunk && EMOTICONS.contains(&text) {
        return text.len();
    }
    if let Some((name, _)) = escapes::MOSES.iter().find(|(name, _)| text.starts_with(name)) {
        return name.len();
    }
    let is_stop = |c| matches!(c, '.' | '!' | '?');
    let repeats = !"()[]{}\"“”".contains(first);
    let continues = |c| is_modifier(c) || repeats && (c == first || is_stop(first) && is_stop(c));
    text.len() - chars.as_str().trim_start_matches(continues).len()
}

/// Whether a full stop after `word` belongs to it.
pub fn is_abbreviation(word: &str) -> bool {
    is_title(word) || is_among(word, ABBREVIATIONS)
}

/// Whether `word` is a title, an initial or a dotted acronym, whose full stop is unlikely to end a sentence.
pub fn is_title(word: &str) -> bool {
    let is_short = |part: &str| part.len() <= 2 && part.starts_with(char::is_alphabetic);
    let is_initial = word.chars().count() == 1 && word.starts_with(char::is_uppercase) && word != "I";
    is_initial || word.contains('.') && word.split('.').all(is_short) || is_among(word, TITLES)
}
