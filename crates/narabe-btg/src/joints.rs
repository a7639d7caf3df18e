//! What no order may break, whatever the model thinks: brackets stay round their contents, URLs and numbers stay
//! whole, and the final stop stays last.

use std::ops::Range;

use narabe_layout::{Whole, WholeKind, wholes};
use narabe_tree::Sentence;
use narabe_tree::punctuation::{self, Mark};

/// How two neighbouring words are tied. A stretch may be cut only at its loosest joints.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Joint {
    pub tightness: u16,
    /// Whether the two sides of a cut here may change places.
    pub may_swap: bool,
    /// Whether the word after it is a comma, a colon or a dash.
    pub is_before_separator: bool,
}

impl Joint {
    /// A joint whose sides keep their order.
    pub fn fixed(tightness: u16) -> Self {
        Self { tightness, may_swap: false, is_before_separator: false }
    }
}

/// The joint before each word.
pub(crate) fn of(sentence: &Sentence) -> Vec<Joint> {
    let len = sentence.len();
    let mut steps = vec![0i32; len + 1];
    let mut joints = vec![Joint { tightness: 0, may_swap: true, is_before_separator: false }; len];
    for Whole { words: Range { start, end }, kind } in wholes(sentence) {
        steps[start + 1] += 1;
        steps[end] -= 1;
        if kind == WholeKind::Atom {
            joints[start + 1..end].iter_mut().for_each(|joint| joint.may_swap = false);
        } else {
            // The contents are tied more tightly than the brackets, as the brackets are than their surroundings.
            steps[start + 2] += 1;
            steps[end - 1] -= 1;
            joints[start + 1].may_swap = false;
            joints[end - 1].may_swap = false;
        }
    }
    let mut depth = 1;
    for (joint, step) in joints.iter_mut().zip(steps) {
        depth += step;
        joint.tightness = u16::try_from(depth).unwrap_or(u16::MAX);
    }
    let stops = sentence.forms().rev().take_while(|form| punctuation::mark(form) == Some(Mark::Stop)).count();
    joints[len - stops..].fill(Joint::fixed(0));
    for word in 1..len.saturating_sub(1) {
        joints[word].is_before_separator = joints[word].may_swap
            && joints[word + 1].may_swap
            && matches!(punctuation::mark(sentence.form(word)), Some(Mark::Comma | Mark::Other));
    }
    joints
}
