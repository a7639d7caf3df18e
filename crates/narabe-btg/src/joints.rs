//! What no order may break, whatever the model thinks: brackets stay round their contents, numbers stay whole, and
//! the final stop stays last.

use narabe_tree::Sentence;
use narabe_tree::punctuation::{self, Mark};

/// How two neighbouring words are tied. A stretch may be cut only at its loosest joints.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Joint {
    pub tightness: u16,
    /// Whether the two sides of a cut here may change places.
    pub may_swap: bool,
}

/// The joint before each word.
pub(crate) fn of(sentence: &Sentence) -> Vec<Joint> {
    let len = sentence.len();
    let mut steps = vec![0i32; len + 1];
    let mut joints = vec![Joint { tightness: 0, may_swap: true }; len];
    for pair in punctuation::pairs(sentence) {
        let (open, close) = pair.words.into_inner();
        // The contents are tied more tightly than the brackets, and the brackets than their surroundings.
        for (joint, step) in [(open + 1, 1), (open + 2, 1), (close, -1), (close + 1, -1)] {
            steps[joint] += step;
        }
        joints[open + 1].may_swap = false;
        joints[close].may_swap = false;
    }
    let mut depth = 1;
    for (joint, step) in joints.iter_mut().zip(steps) {
        depth += step;
        joint.tightness = u16::try_from(depth).unwrap_or(u16::MAX);
    }
    let is_digits = |word: usize| sentence.form(word).chars().all(char::is_numeric);
    for word in 1..len.saturating_sub(1) {
        if matches!(sentence.form(word), "." | "," | "．" | ":") && is_digits(word - 1) && is_digits(word + 1) {
            joints[word..=word + 1].fill(Joint { tightness: u16::MAX, may_swap: false });
        }
    }
    let stops = sentence.forms().rev().take_while(|form| punctuation::mark(form) == Some(Mark::Stop)).count();
    joints[len - stops..].fill(Joint { tightness: 0, may_swap: false });
    joints
}
