//! Another parser's opinion as features, so that a model learns when to follow it (Nivre and McDonald 2008).

use narabe_linear::{Feature, features, hash};
use narabe_tree::{DepTree, Upos};

use crate::lexicon::{PADDING, Word};
use crate::transition::{States, Unit};
use crate::{Parser, Tagger};

/// A tagger and a parser that correct another parser's trees, and bring them to a treebank's conventions.
///
/// They are more accurate than either parser alone, which suits them to making silver trees.
#[derive(Clone, Debug)]
pub struct Corrector(pub(crate) Tagger, pub(crate) Parser);

impl Corrector {
    /// A new tree over the words of `draft`.
    pub fn correct(&self, draft: &DepTree) -> DepTree {
        self.1.parse(self.0.tag_with_advice(draft.sentence().clone(), Advice::all(draft)))
    }
}

/// What the other parser says of a word.
#[derive(Clone, Copy, Debug, Default)]
pub struct Advice {
    tag: u64,
    label: u64,
    /// Numbered with padding. A root has 0.
    head: u32,
}

impl Advice {
    /// The advice for each word of `draft`, padded.
    pub fn all(draft: &DepTree) -> Vec<Self> {
        let words = draft.sentence().words().enumerate().map(|(index, word)| Self {
            tag: hash(word.tag()),
            label: hash(draft.label(index)),
            head: draft.head(index).map_or(0, |head| (head + PADDING) as u32),
        });
        let padding = [Self::default(); PADDING];
        padding.into_iter().chain(words).chain(padding).collect()
    }
}

/// Passes `own` features to `decide`, along with the `advised` ones if there is any `advice`.
#[inline]
pub fn with_advice<const N: usize, T>(
    own: &[Feature],
    advice: &[Advice],
    advised: impl FnOnce() -> [Feature; N],
    decide: impl FnOnce(&[Feature]) -> T,
) -> T {
    if advice.is_empty() { decide(own) } else { decide(&[own, &advised()].concat()) }
}

/// The features for the tag of `word`, which is at `index` before padding.
pub fn for_tag(advice: &[Advice], index: usize, word: &Word) -> [Feature; 7] {
    let Advice { tag, label, head } = advice[index + PADDING];
    let (parent, next) = (advice[head as usize], advice[index + PADDING + 1]);
    features! {
        from 200;
        [tag], [tag, label], [tag, word.form], [label, word.form], [tag, word.entry.seen_tags.into()],
        [tag, label, parent.tag], [tag, next.tag, word.shape],
    }
}

/// The features for the label of the arc from `word` to `head`, both numbered with padding.
pub fn for_label(advice: &[Advice], units: &[Unit], word: usize, head: usize) -> [Feature; 5] {
    let (own, parent) = (advice[word], advice[head]);
    let agreement = u64::from(own.head as usize == head) << 1 | u64::from(parent.head as usize == word);
    let label = own.label ^ (agreement << 1 | u64::from(word < head));
    features! {
        from 200;
        [label], [label, units[word].tag], [label, units[word].upos, units[head].upos], [label, parent.label],
        [label, units[head].form],
    }
}

/// The features for the next action: where the heads of the words at hand are said to be.
pub fn for_action(advice: &[Advice], states: &States<'_>, state: u32) -> [Feature; 14] {
    let [top, second, third] = states.stack(state);
    let place = |word: u32| {
        let head = advice[word as usize].head;
        let named = [0, top.head, second.head, third.head, top.next].iter().position(|&other| other == head);
        named.unwrap_or_else(|| 5 + [second.start, top.start, top.next].partition_point(|&start| start <= head)) as u64
    };
    let label = |word: u32| advice[word as usize].label;
    // Schemes disagree on where marks hang, so marks do not count.
    let reaches_back =
        |&word: &u32| (1..top.next).contains(&advice[word as usize].head) && !states.unit(word).is(&[Upos::Punct]);
    let comer = (top.next..advice.len() as u32).find(reaches_back).unwrap_or(0);
    let (p0, p1, coming) = (place(top.head), place(second.head), place(comer));
    let (l0, l1, all) = (label(top.head), label(second.head), p0 << 8 | p1 << 4 | coming);
    let [s0, s1, b0] = [top.head, second.head, top.next].map(|word| states.unit(word));
    features! {
        from 200;
        [p0, coming], [p1], [all], [all, l0], [all, l1], [p0, p1, l0, l1], [all, s0.upos, s1.upos],
        [coming, label(comer), p0], [coming, label(comer), l0, b0.kind], [all, b0.kind], [p1, l1, s1.kind, p0],
        [p0, l0, s0.kind, coming], [place(top.next), label(top.next), p0, l0], [p0, l0, coming, s1.kind],
    }
}
