//! Numbers and URLs that a Japanese tokeniser cut up, as MeCab does with `3 . 5`.

use std::ops::Range;

use narabe_tree::Sentence;

use crate::wholes::{joined, url};

/// The numbers and URLs of `sentence` that are in several words, in order.
pub fn literals(sentence: &Sentence) -> Vec<Range<usize>> {
    let mut literals: Vec<Range<usize>> = Vec::new();
    for (index, form) in sentence.forms().enumerate() {
        let may_tie = matches!(form.as_bytes(), [b',' | b'.' | b':' | b'~' | b'f' | b'h' | b'w', ..]);
        if !(may_tie || matches!(form, "．" | "〜" | "～")) || literals.last().is_some_and(|last| last.end > index + 1)
        {
            continue;
        }
        match (url(sentence, index).or_else(|| joined(sentence, index)), literals.last_mut()) {
            (Some(words), Some(last)) if words.start < last.end => last.end = words.end.max(last.end),
            (words, _) => literals.extend(words),
        }
    }
    literals
}

/// Gathers the pieces of each literal, in source order, where the first of them comes in `order`.
pub fn keep_literals_whole(sentence: &Sentence, order: &mut Vec<usize>) {
    let mut literals: Vec<(Range<usize>, bool)> = literals(sentence).into_iter().map(|words| (words, false)).collect();
    if literals.is_empty() {
        return;
    }
    for word in std::mem::take(order) {
        let next = literals.partition_point(|(words, _)| words.end <= word);
        match literals.get_mut(next).filter(|(words, _)| words.contains(&word)) {
            Some((_, true)) => {}
            Some((words, is_placed)) => {
                order.extend(words.clone());
                *is_placed = true;
            }
            None => order.push(word),
        }
    }
}
