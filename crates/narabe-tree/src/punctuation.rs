//! Punctuation marks, told by their form alone, and the pairing of brackets.

use std::ops::{Range, RangeInclusive};

use crate::Sentence;
use crate::escapes::unescape;

/// A kind of bracket. The narrow and the wide form of a bracket are the same kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bracket {
    /// `(` and `（`
    Round,
    /// `[`, `［`, `〔` and `【`
    Square,
    /// `{` and `｛`
    Curly,
    /// `〈`, `《` and `«`
    Angle,
    /// `「` and `｢`
    Corner,
    /// `『`
    DoubleCorner,
    /// `“`, `"`, and two backquotes
    DoubleQuote,
    /// `‘` and a backquote
    SingleQuote,
}

impl Bracket {
    /// Whether it encloses an aside, as opposed to a quotation or a title.
    pub fn is_parenthesis(self) -> bool {
        matches!(self, Self::Round | Self::Square | Self::Curly)
    }
}

/// A kind of punctuation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// A full stop, question mark or exclamation mark.
    Stop,
    /// A comma.
    Comma,
    /// An opening bracket or quotation mark.
    Open(Bracket),
    /// A closing bracket or quotation mark.
    Close(Bracket),
    /// A straight double quotation mark, which may open or close.
    Quote,
    /// A colon, semicolon, dash, ellipsis or white space.
    Other,
}

/// The mark that a word is, if any. Marks that join words, such as `・`, `-` and `/`, are not punctuation here.
#[inline]
pub fn mark(form: &str) -> Option<Mark> {
    // One test rules out nearly every word: ASCII letters and digits, kana (from E3 81) and kanji.
    let start = u16::from_be_bytes([*form.as_bytes().first()?, form.as_bytes().get(1).copied().unwrap_or(0)]);
    if ((start >> 8) as u8).is_ascii_alphanumeric() | (0xE381..0xEA00).contains(&start) {
        None
    } else {
        mark_of_symbols(form)
    }
}

fn mark_of_symbols(form: &str) -> Option<Mark> {
    let mut chars = form.chars();
    let first = mark_of_char(chars.next()?);
    if chars.as_str().is_empty() {
        return first;
    }
    match form {
        "``" => Some(Mark::Open(Bracket::DoubleQuote)),
        "''" => Some(Mark::Close(Bracket::DoubleQuote)),
        "--" => Some(Mark::Other),
        _ if form.starts_with(['-', '&']) => match *unescape(form).as_bytes() {
            [only] => mark_of_char(only.into()),
            _ => None,
        },
        _ => {
            let first = first?;
            chars.try_fold(first, |all, c| Some(if mark_of_char(c)? == Mark::Stop { all } else { Mark::Other }))
        }
    }
}

#[inline]
fn mark_of_char(c: char) -> Option<Mark> {
    use Bracket::*;
    Some(match c {
        '.' | '。' | '．' | '｡' | '!' | '！' | '?' | '？' => Mark::Stop,
        ',' | '、' | '，' | '､' => Mark::Comma,
        '(' | '（' => Mark::Open(Round),
        ')' | '）' => Mark::Close(Round),
        '[' | '［' | '〔' | '【' => Mark::Open(Square),
        ']' | '］' | '〕' | '】' => Mark::Close(Square),
        '{' | '｛' => Mark::Open(Curly),
        '}' | '｝' => Mark::Close(Curly),
        '〈' | '《' | '«' => Mark::Open(Angle),
        '〉' | '》' | '»' => Mark::Close(Angle),
        '「' | '｢' => Mark::Open(Corner),
        '」' | '｣' => Mark::Close(Corner),
        '『' => Mark::Open(DoubleCorner),
        '』' => Mark::Close(DoubleCorner),
        '“' | '〝' => Mark::Open(DoubleQuote),
        '”' | '〟' => Mark::Close(DoubleQuote),
        '‘' | '`' => Mark::Open(SingleQuote),
        '’' | '\'' => Mark::Close(SingleQuote),
        '"' | '＂' => Mark::Quote,
        ':' | '：' | ';' | '；' | '…' | '‥' | '—' | '―' => Mark::Other,
        _ if c.is_whitespace() => Mark::Other,
        _ => return None,
    })
}

/// The stop that ends `words`, with any punctuation after it. It is empty if there is no such stop.
pub fn final_stop(sentence: &Sentence, words: Range<usize>) -> Range<usize> {
    let marks = words.clone().rev().map_while(|word| Some((word, mark(sentence.form(word))?)));
    marks.filter(|&(_, mark)| mark == Mark::Stop).last().map_or(words.end, |(word, _)| word)..words.end
}

/// An opening bracket and its partner.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pair {
    /// The words from the one bracket to the other.
    pub words: RangeInclusive<usize>,
    /// Their kind.
    pub bracket: Bracket,
}

/// The brackets that pair up, inner pairs before the pairs that hold them. Pairs never cross.
pub fn pairs(sentence: &Sentence) -> Vec<Pair> {
    let mut pairs = Vec::new();
    let mut open: Vec<(usize, Bracket)> = Vec::new();
    // Counting what is open spares a stray closer the search through all openers.
    let mut open_count = [0u32; 8];
    for (index, form) in sentence.forms().enumerate() {
        let (bracket, opens) = match mark(form) {
            Some(Mark::Open(bracket)) => (bracket, true),
            Some(Mark::Close(bracket)) => (bracket, false),
            Some(Mark::Quote) => (Bracket::DoubleQuote, open_count[Bracket::DoubleQuote as usize] == 0),
            _ => continue,
        };
        if opens {
            open.push((index, bracket));
            open_count[bracket as usize] += 1;
        } else if open_count[bracket as usize] > 0 {
            while let Some((start, opener)) = open.pop() {
                open_count[opener as usize] -= 1;
                if opener == bracket {
                    pairs.push(Pair { words: start..=index, bracket });
                    break;
                }
            }
        }
    }
    pairs
}

#[cfg(test)]
mod tests {
    use super::*;

    fn paired(text: &str) -> Vec<RangeInclusive<usize>> {
        pairs(&Sentence::from_words(text.split(' '))).into_iter().map(|pair| pair.words).collect()
    }

    #[test]
    fn brackets_pair_across_widths() {
        assert_eq!(paired("（ 716 年 )"), [0..=3]);
    }

    #[test]
    fn inner_pairs_come_first_and_strays_are_left_out() {
        assert_eq!(paired("） 「 a ( b ) [ 」 \" c \""), [3..=5, 1..=7, 8..=10]);
    }

    #[test]
    fn escaped_brackets_pair_too() {
        assert_eq!(paired("&quot; -LRB- a -rrb- &#91; &amp; &#93; &quot;"), [1..=3, 4..=6, 0..=7]);
    }

    #[test]
    fn words_that_hold_a_mark_are_not_marks() {
        assert_eq!([mark("'s"), mark(".5"), mark("・"), mark("a.")], [None; 4]);
        assert_eq!(
            [mark("?!"), mark("..."), mark("\u{3000}")],
            [Some(Mark::Stop), Some(Mark::Stop), Some(Mark::Other)]
        );
    }
}
