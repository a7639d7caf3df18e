//! How tokenised corpora spell the characters that Moses and the Penn Treebank reserve.
//!
//! Such a token stays verbatim in its sentence, but rules and models should see what it stands for.

use std::borrow::Cow;

/// Moses' escapes. The ampersand is last, so that going through them in order unescapes nothing twice.
#[rustfmt::skip]
pub const MOSES: [(&str, &str); 8] = [
    ("&apos;", "'"), ("&quot;", "\""), ("&lt;", "<"), ("&gt;", ">"),
    ("&#91;", "["), ("&#93;", "]"), ("&#124;", "|"), ("&amp;", "&"),
];

/// The Penn Treebank's names for brackets.
#[rustfmt::skip]
pub const BRACKETS: [(&str, &str); 6] = [
    ("-LRB-", "("), ("-RRB-", ")"), ("-LSB-", "["), ("-RSB-", "]"), ("-LCB-", "{"), ("-RCB-", "}"),
];

/// A token without Moses' escapes.
#[inline]
pub fn unescape_moses(token: &str) -> Cow<'_, str> {
    if !token.bytes().any(|byte| byte == b'&') {
        return token.into();
    }
    MOSES.iter().fold(token.to_owned(), |token, (escape, text)| token.replace(escape, text)).into()
}

/// What a token stands for, if Moses or the Penn Treebank escaped it.
#[inline]
pub fn unescape(token: &str) -> Cow<'_, str> {
    let bracket = || BRACKETS.iter().find(|(name, _)| name.eq_ignore_ascii_case(token));
    token.starts_with('-').then(bracket).flatten().map_or_else(|| unescape_moses(token), |(_, text)| (*text).into())
}
