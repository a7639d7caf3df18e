//! Labels the arcs of a finished tree, which shows more than any state on the way to it.

use narabe_linear::{Feature, Scorer, Shortcuts, Tally, Trainer, Weights, features};
use narabe_tree::{Heads, Upos};
use serde::{Deserialize, Serialize};

use crate::advice::{self, Advice, with_advice};
use crate::lexicon::PADDING;
use crate::syllabus::Syllabus;
use crate::transition::Unit;

const EPOCHS: usize = 6;
const MARGIN: f32 = 20.0;
const SHORTCUT_ODDS: u32 = 300;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Labeller {
    pub names: Vec<String>,
    weights: Weights,
    shortcuts: Shortcuts,
}

/// A tree to learn from, with the number of each word's label if it is one that is predicted.
pub struct LabelledTree<'a> {
    pub units: Vec<Unit>,
    pub heads: &'a Heads,
    pub labels: Vec<Option<usize>>,
    pub advice: &'a [Advice],
    pub is_silver: bool,
}

impl Labeller {
    pub fn train(trees: &[LabelledTree<'_>], names: Vec<String>, max_bytes: usize, rng: &mut fastrand::Rng) -> Self {
        let mut tally = Tally::default();
        for tree in trees {
            label_with(&tree.units, tree.heads, |arc| {
                tree.labels[arc.word].inspect(|&label| tally.add(&arc.clues(), label as u8)).unwrap_or(0)
            });
        }
        let shortcuts = tally.shortcuts(SHORTCUT_ODDS);
        let (mut trainer, mut syllabus) =
            (Trainer::new(names.len()), Syllabus::new(trees, |tree| tree.is_silver, EPOCHS));
        for epoch in 0..EPOCHS {
            for tree in syllabus.epoch(epoch, rng) {
                label_with(&tree.units, tree.heads, |arc| {
                    shortcuts.class(&arc.clues()).unwrap_or_else(|| {
                        arc.decide(tree.advice, |features| match tree.labels[arc.word] {
                            Some(label) => trainer.learn_with_dropout(features, label, MARGIN),
                            None => trainer.best(features),
                        })
                    })
                });
            }
        }
        Self { names, weights: trainer.finish(max_bytes), shortcuts }
    }

    /// The number of each word's label. A root has none.
    pub fn labels(&self, units: &[Unit], advice: &[Advice], heads: &Heads) -> Vec<Option<u8>> {
        label_with(units, heads, |arc| {
            self.shortcuts
                .class(&arc.clues())
                .unwrap_or_else(|| arc.decide(advice, |features| self.weights.best(features)))
        })
    }
}

/// What a word's dependents show of it.
#[derive(Clone, Copy, Default)]
struct Family {
    markers: u64,
    /// The sets of universal tags on its left and on its right.
    kinds: [u64; 2],
    /// Its first and its last dependent that are not punctuation, numbered with padding.
    first: usize,
    last: usize,
    /// The last word before its dependents, numbered with padding.
    before: usize,
}

#[inline]
fn label_with(units: &[Unit], heads: &Heads, mut choose: impl FnMut(&Arc<'_>) -> usize) -> Vec<Option<u8>> {
    let mut families: Vec<_> =
        (0..heads.len()).map(|word| Family { before: word + PADDING - 1, ..Family::default() }).collect();
    for (word, head) in (0..heads.len()).filter_map(|word| Some((word, heads.head(word)?))) {
        let (unit, before, family) = (&units[word + PADDING], families[word].before, &mut families[head]);
        family.kinds[usize::from(word > head)] |= 1 << (unit.upos & 31);
        if unit.is_marker() {
            family.markers = family.markers.rotate_left(7) ^ unit.form;
        }
        if !unit.is(&[Upos::Punct]) {
            family.first = if family.first == 0 { word + PADDING } else { family.first };
            (family.last, family.before) = (word + PADDING, family.before.min(before));
        }
    }
    let mut labels = vec![None; heads.len()];
    for head in 0..heads.len() {
        let (mut children, mut last_label) = (heads.children(head).peekable(), 0);
        while let Some(word) = children.next() {
            let next_sister = children.peek().map_or(0, |next| next + PADDING);
            let label = choose(&Arc { units, families: &families, heads, word, head, last_label, next_sister });
            (labels[word], last_label) = (Some(label as u8), label as u64 + 1);
        }
    }
    labels
}

/// An arc to be labelled.
#[derive(Clone, Copy)]
struct Arc<'a> {
    units: &'a [Unit],
    families: &'a [Family],
    heads: &'a Heads,
    word: usize,
    head: usize,
    /// The label of the sister before, plus one.
    last_label: u64,
    /// The sister after, numbered with padding.
    next_sister: usize,
}

impl Arc<'_> {
    /// The features that may settle its label alone.
    #[inline]
    fn clues(&self) -> [Feature; 3] {
        let (child, parent) = (&self.units[self.word + PADDING], &self.units[self.head + PADDING]);
        let place = u64::from(self.word < self.head) << 1 | u64::from(self.word.abs_diff(self.head) == 1);
        let own = self.families[self.word].markers.wrapping_add(child.kind);
        features![[own, place], [own, place << 8 | parent.upos], [own, place, parent.kind, self.last_label]]
    }

    #[inline]
    fn decide(&self, advice: &[Advice], choose: impl FnOnce(&[Feature]) -> usize) -> usize {
        let advised = || advice::for_label(advice, self.units, self.word + PADDING, self.head + PADDING);
        with_advice(&self.features(), advice, advised, choose)
    }

    #[inline]
    fn features(&self) -> [Feature; 30] {
        let Self { units, families, heads, word, head, last_label, next_sister } = *self;
        let (child, parent) = (&units[word + PADDING], &units[head + PADDING]);
        let (own, parents) = (&families[word], &families[head]);
        let (first, last, sister) = (&units[own.first], &units[own.last], &units[next_sister]);
        let sisters_markers = next_sister.checked_sub(PADDING).map_or(1, |next| families[next].markers);
        let grandparent = &units[heads.head(head).map_or(0, |above| above + PADDING)];
        let (after, before) = (&units[word + PADDING + 1], &units[own.before]);
        let side = u64::from(word > head);
        let distance = word.abs_diff(head).min(8).ilog2().into();
        let (own_tag, head_tag) = (child.tag << 1 | side, parent.tag << 1 | side);
        let (own_upos, head_upos) = (child.upos << 1 | side, parent.upos << 1 | side);
        let coarse = own_upos << 8 | parent.upos;
        features! {
            [own_tag], [head_tag], [own_tag, head_tag], [child.form, side], [child.form, head_upos],
            [parent.form, own_upos], [child.form, parent.form], [child.cluster, head_upos],
            [parent.cluster, own_upos], [child.last_char, own_tag], [parent.last_char, coarse], [own.markers, coarse],
            [own.markers, parent.form], [own.markers, child.form], [own.markers, own_tag], [own.kinds[0], own_upos],
            [own.kinds[1], own_upos], [parents.kinds[0], parents.kinds[1] & 0x10, coarse], [parents.kinds[1], coarse],
            [first.form, own_upos], [last.form, own_upos], [distance, coarse, u64::from(own.first == 0)],
            [before.form, coarse], [after.form, own_upos], [last_label, coarse],
            [sister.tag, sisters_markers, own_upos], [sister.form, head_tag],
            [units[head + PADDING - 1].form, head_tag], [units[head + PADDING + 1].form, own.markers, head_upos],
            [grandparent.upos, parents.markers, coarse],
        }
    }
}
