//! Features that look beyond the words at hand: at the clauses on the stack, and at the next verb and phrase.

use narabe_linear::{Feature, features};
use narabe_tree::Upos;

use crate::transition::{State, States, Unit};

/// How far down the stack a verb is sought.
const DEPTH: usize = 4;

/// What a head's dependents show of the clause that it heads, if it heads one.
#[derive(Clone, Copy, Debug, Default)]
pub struct Frame {
    /// The tag of its first auxiliary.
    auxiliary: u8,
    /// Whether it has a noun phrase with no adposition on its left, and on its right.
    has_argument: [bool; 2],
    /// The markers of its last dependent on the right.
    last_markers: u32,
}

impl Frame {
    /// Takes note of a new dependent, whose own adpositions, conjunctions and particles hash to `markers`.
    #[inline]
    pub fn add(&mut self, child: &Unit, markers: u32, is_right: bool) {
        self.has_argument[usize::from(is_right)] |= child.is(&[Upos::Noun, Upos::Propn, Upos::Pron]) & (markers == 0);
        if is_right {
            self.last_markers = markers;
        } else if child.is(&[Upos::Aux]) {
            self.auxiliary = child.tag as u8;
        }
    }
}

/// `s0` and `s1` are the top heads on the stack, `governor` the nearest verb below them, and `b0` the next word.
#[inline]
pub fn features(states: &States<'_>, state: u32) -> [Feature; 22] {
    let unit = |word: u32| states.unit(word);
    let [top, second, third] = states.stack(state);
    let is_clause = |tree: &&State| tree.frame.auxiliary != 0 || unit(tree.head).is(&[Upos::Verb]);
    let below = std::iter::successors(Some(third), |tree| Some(states.get(tree.below)));
    let governing = below.take(DEPTH).find(is_clause).unwrap_or(states.get(0));
    let [s0, s1, b0, b1, governor] = [top.head, second.head, top.next, top.next + 1, governing.head].map(unit);

    let frame = |tree: &State| {
        let Frame { auxiliary, has_argument: [subject, _], .. } = tree.frame;
        let head = unit(tree.head);
        let tense = if auxiliary == 0 { head.tag } else { u64::from(auxiliary) << 8 | head.upos };
        tense << 1 | u64::from(subject)
    };
    let opening = |tree: &State| {
        let first = unit(tree.start);
        if first.is(&[Upos::Punct]) { first.kind.rotate_left(9) ^ unit(tree.start + 1).kind } else { first.kind }
    };
    let (f0, f1, o0, o1) = (frame(top), frame(second), opening(top), opening(second));
    let (m0, m1, coarse) = (u64::from(top.markers), u64::from(second.markers), s0.upos << 8 | s1.upos);
    let has_object = |tree: &State| u64::from(tree.frame.has_argument[1]);
    let (next_head, next_verb) = (unit(b0.next_head), unit(b0.next_verb));
    let coming = next_verb.tag << 8 | unit(b0.next_verb.saturating_sub(1)).upos;
    let quotes = [s1, s0, b0, b1].iter().fold(0, |all, unit| all << 1 | u64::from(unit.is_quoted));
    let likeness = |other: &Unit| {
        u64::from(other.tag == next_head.tag) << 2
            | u64::from((other.cluster ^ next_head.cluster).trailing_zeros().min(11) / 3)
    };
    features! {
        from 100;
        // Clauses
        [f0, o0, f1], [f1, o1, f0], [o0, o1, coarse], [f0, o0, b0.kind], [f0, b0.kind, coming],
        [f1, o1, b0.kind, coming], [f0, m0, frame(governing), s1.upos], [f1, f0, b0.kind, b1.kind],
        [s1.form, has_object(second), f0, m0], [s0.form, has_object(top), b0.kind],
        [frame(governing), opening(governing), b0.kind, next_verb.tag],
        // The next phrase
        [governor.form, b0.form], [b0.kind, next_head.form, s0.upos], [b0.kind, next_head.cluster, coarse],
        [b0.kind, likeness(s0), likeness(s1), coarse], [b0.kind, next_head.tag, unit(b0.next_head + 1).kind, s0.upos, m0],
        [b0.kind, b1.form, s0.upos], [m0, b0.kind, b1.kind, coarse], [m0, second.frame.last_markers.into(), coarse],
        [o0, m1, b0.kind, coarse],
        // Quotations
        [quotes, coarse], [quotes, b0.kind, unit(top.next - 1).kind],
    }
}
