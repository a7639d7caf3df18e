//! The arc-standard transition system (Nivre 2004), unlabelled, and the features of its states.

use narabe_linear::{Feature, Shortcuts, features};
use narabe_tree::Upos;
use narabe_tree::punctuation::{Mark, mark};

use crate::advice::{self, Advice};
use crate::context::{self, Frame};
use crate::lexicon::{PADDING, Word};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Action {
    /// The next word goes on the stack.
    #[default]
    Shift,
    /// The second tree on the stack becomes a dependent of the first.
    Left,
    /// The first tree on the stack becomes a dependent of the second.
    Right,
}

impl Action {
    pub const ALL: [Self; 3] = [Self::Shift, Self::Left, Self::Right];
}

/// A word as the parser sees it. Words are numbered with their padding, so number 0 serves for "none".
#[derive(Clone, Copy, Debug, Default)]
pub struct Unit {
    pub form: u64,
    pub tag: u64,
    /// Its universal tag plus one.
    pub upos: u64,
    /// Its form if it is a function word or a mark, and else its tag.
    pub kind: u64,
    pub cluster: u64,
    pub last_char: u64,
    /// The nearest word from here on that ends a run of nouns, or is a verb: a guess at the next phrase's head.
    pub next_head: u32,
    /// The nearest verb or auxiliary from here on.
    pub next_verb: u32,
    /// How many verbs and marks are still to come, each up to two.
    ahead: u8,
    /// The next such head that ends in the same character, as conjuncts often do.
    twin: u32,
    /// How many brackets are open round it.
    depth: u8,
    /// Whether an odd number of quotation marks follows it.
    pub is_quoted: bool,
    starts_clause: bool,
}

impl Unit {
    /// The units for padded, tagged `words`.
    pub fn all(words: &[Word], universal: &[u8], clause_starts: &[usize]) -> Vec<Self> {
        let unit = |word: &Word| Self {
            form: word.form,
            tag: word.tag.into(),
            upos: universal.get(usize::from(word.tag)).map_or(0, |&upos| upos.into()),
            cluster: word.entry.cluster.into(),
            last_char: word.suffix & 0xffff,
            ..Self::default()
        };
        let mut units: Vec<_> = words.iter().map(unit).collect();
        let (mut next_head, mut verbs, mut marks, mut depth) = (0, 0, 0, 0u8);
        let (mut next_verb, mut is_quoted) = (0, false);
        let mut heads_by_char = [0; 251];
        for index in (PADDING..units.len() - PADDING).rev() {
            let is_noun = |unit: &Self| unit.is(&[Upos::Noun, Upos::Propn]);
            if units[index].is(&[Upos::Verb, Upos::Pron]) || is_noun(&units[index]) && !is_noun(&units[index + 1]) {
                next_head = index as u32;
                let twin = std::mem::replace(&mut heads_by_char[units[index].last_char as usize % 251], next_head);
                units[index].twin = if units[twin as usize].last_char == units[index].last_char { twin } else { 0 };
            }
            verbs = 2.min(verbs + u8::from(units[index].is(&[Upos::Verb])));
            marks = 2.min(marks + u8::from(units[index].is(&[Upos::Punct])));
            let unit = &mut units[index];
            let is_function_word = unit.is_marker() || unit.is(&[Upos::Aux, Upos::Punct]);
            unit.kind = if is_function_word { unit.form ^ unit.tag } else { unit.tag };
            let bracket = unit.mark();
            depth = depth.saturating_add(matches!(bracket, Some(Mark::Close(_))).into());
            (unit.next_head, unit.ahead, unit.depth) = (next_head, verbs << 2 | marks, depth);
            next_verb = if unit.is(&[Upos::Verb, Upos::Aux]) { index as u32 } else { next_verb };
            (unit.next_verb, unit.is_quoted) = (next_verb, is_quoted);
            is_quoted ^= bracket == Some(Mark::Quote);
            depth = depth.saturating_sub(matches!(bracket, Some(Mark::Open(_))).into());
        }
        for start in clause_starts.iter().map(|start| start + PADDING).chain([PADDING, units.len() - PADDING]) {
            units[start].starts_clause = true;
        }
        units
    }

    #[inline]
    pub fn is(&self, tags: &[Upos]) -> bool {
        tags.iter().fold(0u64, |set, &tag| set | 2 << tag as u64) >> (self.upos & 63) & 1 == 1
    }

    #[inline]
    fn mark(&self) -> Option<Mark> {
        let c = char::from_u32(self.last_char as u32).filter(|&c| self.is(&[Upos::Punct]) && c != '\'')?;
        mark(c.encode_utf8(&mut [0; 4]))
    }

    /// Whether it marks the role of the phrase that it is in.
    #[inline]
    pub fn is_marker(&self) -> bool {
        self.is(&[Upos::Adp, Upos::Sconj, Upos::Part, Upos::Cconj])
    }
}

/// A head's dependents on one side, punctuation aside.
#[derive(Clone, Copy, Debug, Default)]
struct Side {
    outer: u32,
    inner: u32,
    /// The set of their universal tags.
    kinds: u32,
}

/// A stack, told by its top tree and the state that holds the rest. State 0 is the empty stack.
#[derive(Clone, Copy, Debug, Default)]
pub struct State {
    pub head: u32,
    pub below: u32,
    /// The words of the top tree are `start..next`, and `next` is the first word still to be shifted.
    pub start: u32,
    pub next: u32,
    left: Side,
    right: Side,
    /// A hash of the head's adpositions, conjunctions and particles.
    pub markers: u32,
    pub frame: Frame,
    pub previous: u32,
    pub action: Action,
    pub score: f32,
}

/// All that the parser may see of a sentence.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub units: &'a [Unit],
    /// Empty, unless another parser's tree is being corrected.
    pub advice: &'a [Advice],
    pub sees_context: bool,
}

/// The states of a search. They point at each other by number, so that a beam shares its stacks.
pub struct States<'a> {
    view: View<'a>,
    pub all: Vec<State>,
}

impl<'a> States<'a> {
    pub fn new(view: View<'a>) -> Self {
        let mut all = Vec::with_capacity(6 * view.units.len());
        all.push(State { next: PADDING as u32, ..State::default() });
        Self { view, all }
    }

    /// The number of actions in any parse.
    pub fn steps(&self) -> usize {
        (2 * (self.view.units.len() - 2 * PADDING)).saturating_sub(1)
    }

    #[inline]
    pub fn get(&self, state: u32) -> &State {
        &self.all[state as usize]
    }

    #[inline]
    pub fn unit(&self, word: u32) -> &Unit {
        &self.view.units[word as usize]
    }

    /// The top three trees.
    #[inline]
    pub fn stack(&self, state: u32) -> [&State; 3] {
        let top = self.get(state);
        let second = self.get(top.below);
        [top, second, self.get(second.below)]
    }

    /// Whether `action` may be taken. Each clause becomes one tree before it is linked to others.
    #[inline]
    pub fn allows(&self, state: u32, action: Action) -> bool {
        let top = self.get(state);
        let starts_clause = |word: u32| self.unit(word).starts_clause;
        if action == Action::Shift {
            let has_words = (top.next as usize) < self.view.units.len() - PADDING;
            has_words && (state == 0 || !starts_clause(top.next) || starts_clause(top.start))
        } else {
            top.below != 0 && (!starts_clause(top.start) || starts_clause(top.next))
        }
    }

    /// The action, if there is no choice or no doubt.
    #[inline]
    pub fn plain_action(&self, state: u32, shortcuts: &Shortcuts) -> Option<Action> {
        if !self.allows(state, Action::Left) {
            return Some(Action::Shift);
        }
        Action::ALL.get(shortcuts.class(&self.clues(state))?).copied().filter(|&action| self.allows(state, action))
    }

    /// The features that may settle the action alone.
    #[inline]
    pub fn clues(&self, state: u32) -> [Feature; 4] {
        let top = self.get(state);
        let second = self.get(top.below);
        let [s0, s1, b0] = [top.head, second.head, top.next].map(|word| self.unit(word));
        let grown = |tree: &State| u64::from(tree.right.kinds != 0) << 1 | u64::from(tree.markers != 0);
        let (first, second) = (s0.kind << 2 | grown(top), s1.kind << 2 | grown(second));
        features![
            [first, b0.kind],
            [first, second],
            [s0.tag << 2 | grown(top), s1.upos << 8 | b0.tag],
            [first, second, b0.kind]
        ]
    }

    /// Adds the state that `action` leads to.
    #[inline]
    pub fn apply(&mut self, state: u32, action: Action, score: f32) -> u32 {
        let top = self.get(state);
        let second = self.get(top.below);
        let mut new = match action {
            Action::Shift => {
                State { head: top.next, below: state, start: top.next, next: top.next + 1, ..State::default() }
            }
            Action::Left => State { below: second.below, start: second.start, ..*top },
            Action::Right => State { next: top.next, ..*second },
        };
        if action != Action::Shift {
            let (side, child) = if action == Action::Left { (&mut new.left, second) } else { (&mut new.right, top) };
            let unit = self.unit(child.head);
            side.kinds |= 1 << (unit.upos & 31);
            if !unit.is(&[Upos::Punct]) {
                (side.outer, side.inner) = (child.head, side.outer);
                new.frame.add(unit, child.markers, action == Action::Right);
            }
            if unit.is_marker() {
                new.markers = new.markers.rotate_left(7) ^ (unit.form >> 32) as u32;
            }
        }
        self.all.push(State { previous: state, action, score, ..new });
        self.all.len() as u32 - 1
    }

    /// The head of each word, without padding, in the parse that `state` ends.
    pub fn heads(&self, mut state: u32) -> Vec<Option<usize>> {
        let mut heads = vec![None; self.view.units.len() - 2 * PADDING];
        while state != 0 {
            let State { previous, action, head, .. } = *self.get(state);
            let top = self.get(previous);
            if action != Action::Shift {
                let child = if action == Action::Left { self.get(top.below).head } else { top.head };
                heads[child as usize - PADDING] = Some(head as usize - PADDING);
            }
            state = previous;
        }
        heads
    }

    /// Passes the features of `state` to `visit`, a group at a time.
    #[inline]
    pub fn visit_features(&self, state: u32, mut visit: impl FnMut(&[Feature])) {
        visit(&self.features(state));
        if self.view.sees_context {
            visit(&context::features(self, state));
        }
        if !self.view.advice.is_empty() {
            visit(&advice::for_action(self.view.advice, self, state));
        }
    }

    /// After Zhang and Nivre (2011), with the function words of each tree in place of labels.
    /// `s0`, `s1` and `s2` are the heads on the stack from the top, and `b0`, `b1` and `b2` the words to come.
    #[inline]
    fn features(&self, state: u32) -> [Feature; 87] {
        let unit = |word: u32| self.unit(word);
        let [top, second, third] = self.stack(state);
        let (s0, s1, s2) = (unit(top.head), unit(second.head), unit(third.head));
        let (b0, b1, b2) = (unit(top.next), unit(top.next + 1), unit(top.next + 2));
        let (s0_left, s0_right) = (unit(top.left.outer), unit(top.right.outer));
        let (s1_left, s1_right) = (unit(second.left.outer), unit(second.right.outer));
        let (s0_first, s0_last) = (unit(top.start), unit(top.next - 1));
        let (s1_first, s1_last, s2_last) = (unit(second.start), unit(second.next - 1), unit(third.next - 1));
        let next_head = unit(b0.next_head);
        let (m0, m1, m2) = (u64::from(top.markers), u64::from(second.markers), u64::from(third.markers));
        let kinds = |side: Side| u64::from(side.kinds);
        let gap = top.head - second.head;
        let distance = u64::from(if gap < 5 { gap } else { 3 + gap.ilog2().min(5) });
        let (tags, coarse) = (s0.tag << 8 | s1.tag, s0.upos << 8 | s1.upos);
        let group = |unit: &Unit| unit.cluster & 0xff;
        let order = |a: u32, b: u32| (a.cmp(&b) as i8 + 1) as u64;
        let nesting = order(s1.depth.into(), s0.depth.into()) << 2 | order(s0.depth.into(), b0.depth.into());
        let twin = if s1.twin == 0 { 3 } else { order(s1.twin, top.head) } << 1 | u64::from(s0.twin == 0);
        let alike = |other: &Unit| u64::from(s1.tag == other.tag) << 1 | u64::from(s1.form == other.form);
        let (ending0, ending1) = (m0 ^ s0_last.kind, m1 ^ s1_last.kind);
        features! {
            // Brackets and conjuncts
            [nesting, coarse], [nesting, s0_last.kind, s1_last.kind], [twin, coarse, ending1],
            [alike(s0), alike(next_head), m0, ending1], [ending1, ending0, s0.upos, unit(b0.next_head + 1).kind],
            [ending1, s0.form, s1.upos], [ending1, s1.form, ending0],
            // The words at hand
            [s0.form, s0.tag], [s1.form, s1.tag], [b0.form, b0.tag], [b1.form, b0.tag], [tags], [s0.tag, b0.tag],
            [s0.form, tags], [s1.form, tags], [s0.form, s1.form], [s0.form, b0.form], [s0.form, b0.tag],
            [s0.tag, b0.form], [s1.form, b0.form, s0.upos], [tags, b0.tag], [coarse, b0.form], [tags, s2.tag],
            [s0.tag, b0.tag, b1.tag], [s0.upos, b0.form, b1.tag], [s0.upos, b0.tag, b1.tag, b2.tag],
            [coarse, b0.upos, b1.upos], [coarse, s2.upos, b0.upos], [s0.form, s1.upos, b0.upos],
            // Their dependents
            [tags, s0_left.tag], [tags, s0_right.tag], [tags, s1_left.tag], [tags, s1_right.tag],
            [coarse, s0_left.form], [coarse, s0_right.form], [coarse, s1_left.form], [coarse, s1_right.form],
            [s0.tag, s0_left.tag, unit(top.left.inner).tag], [s0.tag, s0_right.tag, unit(top.right.inner).tag],
            [s1.tag, s1_left.tag, unit(second.left.inner).tag], [s1.tag, s1_right.tag, unit(second.right.inner).tag],
            [s0.tag, s0_left.tag, b0.tag], [coarse, s0_left.tag, s1_left.tag], [coarse, s0_right.form, s1_right.form],
            [s0.tag, kinds(top.left), s1.upos], [s0.tag, kinds(top.right), b0.upos],
            [s1.tag, kinds(second.left), s0.upos], [s1.tag, kinds(second.right), s0.upos],
            [coarse, kinds(top.left), kinds(second.left)], [s1.form, kinds(second.right)],
            // Their function words
            [m0, tags], [m1, tags], [m0, s1.form], [m1, s0.form], [m0, s0.form, s1.upos], [m1, s1.form, s0.upos],
            [m0, m1, coarse], [m0, s0.upos, b0.form], [m1, m2, s0.upos, s2.upos], [m0, s1.upos, s2.form],
            [m0, coarse, s2.tag], [m0, s1.cluster], [m0, s0.cluster, s1.upos], [m1, s0.cluster],
            // Distance and edges
            [distance, tags], [distance, coarse, m0], [distance, coarse, m1], [s0_first.form, coarse],
            [s1_last.form, tags], [s0_last.form, s0.upos, b0.tag], [s1_last.tag, s0_first.tag, coarse],
            [s1_first.tag, s2_last.tag, coarse], [s1_last.form, m1, s0_last.form, m0],
            // Word classes
            [s0.cluster, s1.tag], [s1.cluster, s0.tag], [group(s0), group(s1)], [s0.cluster, b0.tag],
            [s0.tag, b0.cluster], [s1.cluster, b0.form], [s0.last_char, s1.last_char, coarse], [s0.last_char, tags],
            [s1.last_char, tags],
            // What is to come
            [s0.tag, b0.form, next_head.tag], [coarse, b0.tag, next_head.tag], [group(s0), b0.upos, group(next_head)],
            [b0.ahead.into(), coarse, m1, s1_last.tag], [m1, s0.upos, s0_last.form, next_head.upos],
        }
    }
}
