//! Keeps the words of a multiword token, such as "can" and "not" in "cannot", together.

use std::ops::Range;

use narabe_order::{Reordering, Slot};

use crate::row::{Id, rows};

/// The same order, but with each multiword token of `record` in one piece, at the place of its first word.
pub fn keep_multiword_tokens_whole(record: &str, order: &Reordering) -> Reordering {
    let len = order.source_len();
    let mut tokens: Vec<Range<usize>> = (0..len).map(|word| word..word + 1).collect();
    let mut covered = 0;
    for (id, _) in rows(record) {
        if let Id::Range(first, last) = id
            && covered < first
            && first < last
            && last <= len
        {
            tokens[first - 1..last].fill(first - 1..last);
            covered = last;
        }
    }
    let positions = order.positions();
    let mut slots = Vec::with_capacity(order.slots().len());
    for slot in order.slots() {
        match slot {
            Slot::Word(word) => {
                let kept = tokens[word].clone().filter(|&word| positions[word].is_some());
                if kept.clone().next() == Some(word) {
                    slots.extend(kept.map(Slot::Word));
                }
            }
            _ => slots.push(slot),
        }
    }
    Reordering::new(len, slots).expect("tokens do not overlap, so each word is placed once")
}
