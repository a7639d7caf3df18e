//! How the treebank spells the characters that its own syntax uses.

use narabe_tree::escapes::BRACKETS;

const BACKSLASHED: [(&str, &str); 4] = [("\\(", "("), ("\\)", ")"), ("\\/", "/"), ("\\*", "*")];

/// Whether [`unescape`] could change any word of `text`.
pub(crate) fn may_have_escapes(text: &str) -> bool {
    let bytes = text.as_bytes();
    memchr::memchr2_iter(b'-', b'\\', bytes).any(|at| bytes[at] == b'\\' || bytes.get(at + 4) == Some(&b'-'))
}

/// The word that `spelling` stands for, unless it stands for itself.
#[inline]
pub(crate) fn unescape(spelling: &str) -> Option<String> {
    if !spelling.bytes().any(|byte| byte == b'-' || byte == b'\\') {
        return None;
    }
    let (mut word, mut copied) = (String::new(), 0);
    for at in memchr::memchr2_iter(b'-', b'\\', spelling.as_bytes()) {
        let is_here =
            |escape: &str| spelling[at..].get(..escape.len()).is_some_and(|it| it.eq_ignore_ascii_case(escape));
        if at >= copied
            && let Some((escape, character)) = BRACKETS.iter().chain(&BACKSLASHED).find(|(escape, _)| is_here(escape))
        {
            word.extend([&spelling[copied..at], character]);
            copied = at + escape.len();
        }
    }
    (copied > 0).then(|| word + &spelling[copied..])
}

/// Writes a word or a tag so that it cannot be taken for a bracket, or for more or fewer words.
pub(crate) fn push_escaped(text: &str, out: &mut String) {
    for character in text.chars() {
        match character {
            '(' => out.push_str("-LRB-"),
            ')' => out.push_str("-RRB-"),
            _ if character.is_ascii_whitespace() || character == '\u{b}' => out.push('_'),
            _ => out.push(character),
        }
    }
}
