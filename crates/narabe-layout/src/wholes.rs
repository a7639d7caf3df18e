//! The stretches of a sentence that reordering must not break up.

use std::cmp::Reverse;
use std::ops::Range;

use narabe_tree::Sentence;
use narabe_tree::punctuation::{Mark, mark, pairs};

/// Wholes nested deeper than this are not kept apart from those around them.
const MAX_NESTING: usize = 32;

/// Why some words stay together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WholeKind {
    /// A URL, a number or a hyphenated word that a tokeniser cut up. Its pieces keep their order.
    Atom,
    /// An aside, with its brackets.
    Parenthesis,
    /// A quotation or a title, with its marks.
    Quotation,
}

/// Two or more words that stay together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Whole {
    /// The words.
    pub words: Range<usize>,
    /// Why they stay together.
    pub kind: WholeKind,
}

/// The wholes of `sentence` by their first word, outer before inner. They may nest, but never cross.
pub fn wholes(sentence: &Sentence) -> Vec<Whole> {
    let mut wholes: Vec<Whole> = Vec::new();
    let (mut has_brackets, mut single_quote, mut joins_next) = (false, None, false);
    for (index, word) in sentence.words().enumerate() {
        let form = word.form();
        // Letters, digits and Chinese characters tie no words together, unless they go on with a URL.
        let first = form.bytes().next().unwrap_or_default();
        let is_glued_on = std::mem::replace(&mut joins_next, word.joins_next());
        if (first.is_ascii_alphanumeric() & !is_glued_on) | (0xe4..=0xe9).contains(&first) {
            continue;
        }
        // Nor does a comma or a stop that a space follows.
        if matches!(form, "," | ".") && !joins_next {
            continue;
        }
        has_brackets |= matches!(mark(form), Some(Mark::Open(_) | Mark::Quote));
        match (form, word.tag()) {
            ("'", "``") => single_quote = Some(index),
            ("'", "''") => {
                let quotation = |start| Whole { words: start..index + 1, kind: WholeKind::Quotation };
                wholes.extend(single_quote.take().map(quotation));
            }
            _ => add_atom(&mut wholes, sentence, index),
        }
    }
    if has_brackets {
        wholes.extend(pairs(sentence).into_iter().map(|pair| Whole {
            words: *pair.words.start()..pair.words.end() + 1,
            kind: if pair.bracket.is_parenthesis() { WholeKind::Parenthesis } else { WholeKind::Quotation },
        }));
    }
    if wholes.len() > 1 {
        nest(&mut wholes);
    }
    wholes
}

/// Adds the atom that the word at `index` holds together, and merges it with one that it overlaps.
fn add_atom(wholes: &mut Vec<Whole>, sentence: &Sentence, index: usize) {
    let last = wholes.last_mut().filter(|last| last.kind == WholeKind::Atom);
    if last.as_ref().is_some_and(|last| index + 1 < last.words.end) {
        return;
    }
    let atom = index.checked_sub(1).and_then(|start| url(sentence, start));
    let atom = atom.or_else(|| amount(sentence, index)).or_else(|| joined(sentence, index));
    match (atom, last) {
        (Some(words), Some(last)) if words.start < last.words.end => last.words.end = words.end.max(last.words.end),
        (Some(words), _) => wholes.push(Whole { words, kind: WholeKind::Atom }),
        (None, _) => {}
    }
}

#[inline]
fn starts_url(form: &str) -> bool {
    matches!(form.as_bytes(), [b'h', b't', b't', b'p', ..] | [b'f', b't', b'p', ..] | [b'w', b'w', b'w', ..])
}

/// A URL runs on while there is no space. Where a tokeniser added spaces, it runs on across `:` and `/`.
pub(crate) fn url(sentence: &Sentence, start: usize) -> Option<Range<usize>> {
    if !starts_url(sentence.form(start)) {
        return None;
    }
    let is_separator = |index: usize| sentence.form(index).bytes().all(|byte| matches!(byte, b':' | b'/'));
    let is_piece = |index: usize| sentence.form(index).is_ascii() && !is_bracket(sentence.form(index));
    let is_connector = |index: usize| is_separator(index) || matches!(sentence.form(index), "?" | "=" | "#");
    let continues = |&index: &usize| {
        let is_spaced_query = matches!(sentence.form(index), "=" | "#")
            || (sentence.form(index) == "?" && index + 2 < sentence.len() && sentence.form(index + 2) == "=");
        let is_tied = sentence.word(index - 1).joins_next() || is_connector(index - 1) || is_separator(index);
        is_piece(index) && (is_tied || is_spaced_query)
    };
    let last = (start + 1..sentence.len()).take_while(continues).filter(|&index| mark(sentence.form(index)).is_none());
    last.last().map(|last| start..last + 1)
}

/// A number with its sign: `$ 5`, `5 %`.
fn amount(sentence: &Sentence, index: usize) -> Option<Range<usize>> {
    let is_number = |index: usize| index < sentence.len() && starts_with_digit(sentence.form(index));
    match sentence.form(index) {
        "$" | "£" | "€" | "¥" | "￥" if is_number(index + 1) => Some(index..index + 2),
        "%" | "％" if index > 0 && is_number(index - 1) => Some(index - 1..index + 1),
        _ => None,
    }
}

/// A mark with its neighbours, where the text had no spaces round it: `5 , 000`, `well - known`.
pub(crate) fn joined(sentence: &Sentence, index: usize) -> Option<Range<usize>> {
    if index == 0 || index + 1 == sentence.len() {
        return None;
    }
    let [before, word, after] = [index - 1, index, index + 1].map(|index| sentence.word(index));
    let is_tight = before.joins_next() && word.joins_next();
    let is_joined = match word.form() {
        "-" | "/" | "–" => is_tight || word.tag() == "HYPH",
        "@-@" => true,
        "@" | "·" | "・" => is_tight,
        "," | "." | ":" | "．" | "~" | "〜" | "～" => {
            is_tight && starts_with_digit(before.form()) && starts_with_digit(after.form())
        }
        _ => false,
    };
    (is_joined && mark(before.form()).is_none() && mark(after.form()).is_none()).then_some(index - 1..index + 2)
}

fn is_bracket(form: &str) -> bool {
    matches!(mark(form), Some(Mark::Open(_) | Mark::Close(_) | Mark::Quote))
}

fn starts_with_digit(form: &str) -> bool {
    form.starts_with(|c| matches!(c, '0'..='9' | '０'..='９'))
}

/// Sorts the wholes, and drops each that crosses an earlier one or lies too deep.
fn nest(wholes: &mut Vec<Whole>) {
    wholes.sort_unstable_by_key(|whole| (whole.words.start, Reverse(whole.words.end)));
    let mut open_ends = Vec::new();
    wholes.retain(|whole| {
        while open_ends.pop_if(|end| *end <= whole.words.start).is_some() {}
        let fits = open_ends.len() < MAX_NESTING && open_ends.last().is_none_or(|&end| whole.words.end < end);
        open_ends.extend(fits.then_some(whole.words.end));
        fits
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A `+` stands between words that the text has no space between.
    fn found(text: &str) -> Vec<String> {
        let pieces = || text.split_inclusive([' ', '+']);
        let mut sentence = Sentence::from_words(pieces().map(|piece| piece.trim_end_matches([' ', '+'])));
        for (token, piece) in sentence.tokens_mut().iter_mut().zip(pieces()) {
            token.joins_next = piece.ends_with('+');
        }
        wholes(&sentence).into_iter().map(|whole| whole.words.map(|word| sentence.form(word)).collect()).collect()
    }

    #[test]
    fn urls_end_before_the_sentence_goes_on() {
        assert_eq!(found("见+http+:+//+a+.+org+/+b+。"), ["http://a.org/b"]);
        assert_eq!(found("see http : / / a.org / b ? c = d , then go ."), ["http://a.org/b?c=d"]);
        assert_eq!(found("see http://a.org/ for more+."), [""; 0]);
    }

    #[test]
    fn numbers_and_hyphenated_words_are_atoms() {
        assert_eq!(found("a state+-+of+-+the+-+art $ 5+,+000+.+50 toy"), ["state-of-the-art", "$5,000.50"]);
        assert_eq!(found("直径+2+〜+3+．+5+cm"), ["2〜3．5"]);
        assert_eq!(found("May 5+, 2000 - a day"), [""; 0]);
    }

    #[test]
    fn brackets_come_outermost_first() {
        assert_eq!(found("“ a ( 5 % ) ” ) b"), ["“a(5%)”", "(5%)", "5%"]);
    }
}
