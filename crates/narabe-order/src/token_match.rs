//! Matches two ways of splitting the same text into words.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use crate::{Links, Permutation};

/// The two sides are not the same text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the texts differ: the sentence has `{ours}` where the links' tokens have `{theirs}`")]
pub struct TextMismatch {
    ours: String,
    theirs: String,
}

/// Relates our words to the words that some links count, by character offset.
///
/// White space, letter case, character width, and the escapes of the Penn Treebank and Moses make no difference.
#[derive(Clone, Debug)]
pub struct TokenMatch {
    /// Where each word ends, in characters. Each side starts with a 0.
    ours: Vec<usize>,
    theirs: Vec<usize>,
}

impl TokenMatch {
    /// Matches two splittings of one text.
    pub fn new<'a>(
        ours: impl IntoIterator<Item = &'a str>,
        theirs: impl IntoIterator<Item = &'a str>,
    ) -> Result<Self, TextMismatch> {
        let ((our_text, ours), (their_text, theirs)) = (letters(ours), letters(theirs));
        if our_text != their_text {
            let same = our_text.iter().zip(&their_text).take_while(|(a, b)| a == b).count();
            let excerpt = |text: &[char]| text.iter().skip(same.saturating_sub(4)).take(16).collect();
            return Err(TextMismatch { ours: excerpt(&our_text), theirs: excerpt(&their_text) });
        }
        Ok(Self { ours, theirs })
    }

    /// Their words in the order that ours are put in. A word stands at the mean position of its characters.
    pub fn their_order(&self, our_order: &Permutation) -> Permutation {
        let positions = our_order.inverse();
        let mean_position = |word: usize| {
            let (start, end) = (self.theirs[word], self.theirs[word + 1]);
            let shared = |ours: usize| self.ours[ours + 1].min(end) - self.ours[ours].max(start);
            let total: usize = self.our_words(word).map(|ours| positions.as_slice()[ours] * shared(ours)).sum();
            // The bits of a float that is not negative sort as the float does.
            (total as f64 / (end - start).max(1) as f64).to_bits()
        };
        let means: Vec<u64> = (0..self.theirs.len() - 1).map(mean_position).collect();
        Permutation::sorted_by_key(means.len(), |word| means[word])
    }

    /// Links from their words, as links from each of our words that shares a character with them.
    ///
    /// # Panics
    /// If a link starts past their last word.
    pub fn our_links(&self, their_links: &Links) -> Links {
        let carry = |(source, target)| self.our_words(source).map(move |word| (word, target));
        their_links.iter().flat_map(carry).collect()
    }

    fn our_words(&self, their_word: usize) -> Range<usize> {
        let (start, end) = (self.theirs[their_word], self.theirs[their_word + 1]);
        if start == end {
            return 0..0;
        }
        self.ours.partition_point(|&offset| offset <= start) - 1..self.ours.partition_point(|&offset| offset < end)
    }
}

fn letters<'a>(words: impl IntoIterator<Item = &'a str>) -> (Vec<char>, Vec<usize>) {
    let (mut text, mut ends) = (Vec::new(), vec![0]);
    for word in words {
        let start = text.len();
        // `_` counts as white space, because space-joined output writes white space that way.
        let is_letter = |c: &char| !c.is_whitespace() && *c != '_';
        if word.is_ascii() {
            text.extend(word.chars().map(|c| c.to_ascii_lowercase()).filter(is_letter));
        } else {
            let without_final_sigma = |c| if c == 'ς' { 'σ' } else { c };
            text.extend(word.nfkc().flat_map(char::to_lowercase).map(without_final_sigma).filter(is_letter));
        }
        unescape(&mut text, start);
        ends.push(text.len());
    }
    (text, ends)
}

#[rustfmt::skip]
const ESCAPES: [(&str, char); 16] = [
    ("-lrb-", '('), ("-rrb-", ')'), ("-lsb-", '['), ("-rsb-", ']'), ("-lcb-", '{'), ("-rcb-", '}'),
    ("``", '"'), ("''", '"'),
    ("&amp;", '&'), ("&#124;", '|'), ("&lt;", '<'), ("&gt;", '>'), ("&apos;", '\''), ("&quot;", '"'),
    ("&#91;", '['), ("&#93;", ']'),
];

/// Undoes escapes in `text[start..]`.
fn unescape(text: &mut Vec<char>, start: usize) {
    let (mut read, mut write) = (start, start);
    while read < text.len() {
        let is_here = |(escape, _): &&(&str, char)| escape.chars().eq(text[read..].iter().copied().take(escape.len()));
        let escape = text[read].is_ascii_punctuation().then(|| ESCAPES.iter().find(is_here)).flatten();
        let (len, letter) = escape.map_or((1, text[read]), |&(escape, letter)| (escape.len(), letter));
        text[write] = letter;
        (read, write) = (read + len, write + 1);
    }
    text.truncate(write);
}

#[cfg(test)]
mod tests {
    use super::*;

    fn matched(ours: &str, theirs: &str) -> Result<TokenMatch, TextMismatch> {
        TokenMatch::new(ours.split(' '), theirs.split(' '))
    }

    #[test]
    fn orders_and_links_cross_between_splittings() {
        let matched = matched("浄土真宗 で ある", "浄土 真宗 であ る").unwrap();
        assert_eq!(matched.their_order(&Permutation::new(vec![2, 1, 0]).unwrap()).as_slice(), [3, 2, 0, 1]);
        assert_eq!(matched.our_links(&"1-5 2-0".parse().unwrap()).to_string(), "0-5 1-0 2-0");
    }

    #[test]
    fn case_width_and_escapes_do_not_matter() {
        assert!(matched("ＴｉＮ ( R&D \u{3000}", "tin -LRB- r&amp;d").is_ok());
    }

    #[test]
    fn different_text_is_an_error_that_shows_the_place() {
        let message = matched("the cat", "the dog").unwrap_err().to_string();
        assert!(message.contains("`thecat`") && message.contains("`thedog`"), "{message}");
    }
}
