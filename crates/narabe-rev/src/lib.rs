//! REV, of Katz-Brown and Collins (2008): Japanese is mostly head-final and English head-initial, so reverse it.
//!
//! It needs words alone, and knows no tree and no format.
//!
//! ```
//! use narabe_order::Trace;
//! use narabe_tree::Sentence;
//!
//! let sentence = Sentence::from_words("私 は ケーキ を 食べ まし た".split(' '));
//! let order = narabe_rev::reorder(&sentence, &mut Trace::off());
//! let words: Vec<_> = order.iter().map(|word| sentence.form(word)).collect();
//! assert_eq!(words.join(" "), "は 私 た まし 食べ を ケーキ");
//! ```

use narabe_layout::{keep_literals_whole, literals};
use narabe_order::{Permutation, Trace};
use narabe_tree::Sentence;
use narabe_tree::japanese::is_topic_marker;
use narabe_tree::punctuation::mark;

/// Punctuation stays put. Each stretch between marks is reversed, but the part up to its first は stays first.
/// A number or a URL counts as one word, even if a tokeniser cut it up.
pub fn reorder(sentence: &Sentence, trace: &mut Trace) -> Permutation {
    trace.record("reverse", || reverse_stretches(sentence, |_| false));
    let order = reverse_stretches(sentence, |word| is_topic_marker(sentence, word));
    trace.record("topic-first", || order.clone());
    order
}

fn reverse_stretches(sentence: &Sentence, ends_topic: impl Fn(usize) -> bool) -> Permutation {
    let (mut order, literals): (Vec<usize>, _) = ((0..sentence.len()).collect(), literals(sentence));
    let is_in_literal =
        |word| literals.get(literals.partition_point(|it| it.end <= word)).is_some_and(|it| it.contains(&word));
    for stretch in order.split_mut(|&word| mark(sentence.form(word)).is_some() && !is_in_literal(word)) {
        let topic_len = stretch.iter().position(|&word| ends_topic(word)).map_or(0, |marker| marker + 1);
        let (topic, comment) = stretch.split_at_mut(topic_len);
        topic.reverse();
        comment.reverse();
    }
    if !literals.is_empty() {
        keep_literals_whole(sentence, &mut order);
    }
    Permutation::new(order).expect("reversal keeps each word once")
}
