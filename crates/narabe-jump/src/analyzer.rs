//! Judges an order of phrases against a declared structure (§4.2.5).

use narabe_chunk::{Function, Kind, Phrase};
use narabe_layout::{Family, Layout, wholes};
use narabe_tree::{Attachment, NormalTree, Role, Sentence, Tag, Upos};

use crate::Structure;
use crate::structure::Slot;

/// Where a structure wants each phrase of one sentence.
///
/// Places follow from the phrases' functions, so any order of the same phrases is judged alike. Each clause is
/// judged on its own. Phrases that share a slot keep their order, and brackets and quotations stay whole.
#[derive(Clone, Debug)]
pub struct Analyzer {
    places: Vec<usize>,
}

impl Analyzer {
    /// The analyzer for the `phrases` of `sentence`.
    pub fn new(structure: &Structure, sentence: &Sentence, phrases: &[Phrase]) -> Self {
        let Ok(tree) = NormalTree::new(sentence, attachments(sentence, phrases)) else {
            return Self { places: (0..phrases.len()).collect() };
        };
        let order =
            Layout::new(&tree, &wholes(sentence), &[]).order(|family| arrange(structure, &tree, family), |_| None);
        let positions = order.positions();
        Self { places: phrases.iter().map(|phrase| positions[phrase.words.start].unwrap_or_default()).collect() }
    }

    /// Whether the phrases conform when they stand in this order.
    pub fn accepts(&self, order: &[usize]) -> bool {
        order.is_sorted_by_key(|&phrase| self.places[phrase])
    }

    pub(crate) fn place(&self, phrase: usize) -> usize {
        self.places[phrase]
    }
}

/// The phrases as a shallow tree, in which the first word of each stands for it.
fn attachments(sentence: &Sentence, phrases: &[Phrase]) -> Vec<Attachment> {
    let mut words = Vec::with_capacity(sentence.len());
    for (phrase, governor) in phrases.iter().zip(without_crossings(phrases)) {
        let is_wh = || matches!(Tag::of(sentence.word(phrase.words.start)), Tag::Wdt | Tag::Wp | Tag::WpPossessive);
        let role = match phrase.function {
            Function::Independent => Role::Root,
            Function::Subject => Role::Subject,
            // "which he read" would be no relative clause as "he read which".
            Function::Expletive => Role::Expletive,
            Function::Object if is_wh() => Role::Marker,
            Function::Object => Role::Object,
            Function::IndirectObject => Role::IndirectObject,
            Function::Complement => Role::OpenComplement,
            Function::Oblique => Role::Oblique,
            Function::Adverb => Role::Adverb,
            Function::Auxiliary => Role::Auxiliary,
            Function::Modifier => Role::NounModifier,
            Function::Opener => Role::Marker,
            Function::Sequel => Role::Apposition,
            Function::Mark => Role::Punctuation,
        };
        let upos = if phrase.kind == Kind::Verb { Upos::Verb } else { Upos::Noun };
        words.push(Attachment { head: governor.map(|governor| phrases[governor].words.start as u32), role, upos });
        let rest = Attachment { head: Some(phrase.words.start as u32), role: Role::Flat, upos };
        words.extend(std::iter::repeat_n(rest, phrase.words.len() - 1));
    }
    words
}

/// Each phrase's governor, unless a phrase that belongs to neither lies between them. Such a link is a wrong guess
/// of the heuristics, and closing the gap would move phrases that conform.
fn without_crossings(phrases: &[Phrase]) -> Vec<Option<usize>> {
    let mut links: Vec<_> =
        phrases.iter().enumerate().filter_map(|(at, phrase)| Some((at, phrase.governor?))).collect();
    links.sort_unstable_by_key(|&(at, governor)| (at.abs_diff(governor), at));
    let mut governors = vec![None; phrases.len()];
    for (at, governor) in links {
        let belongs = |other: usize| {
            phrases[other].function == Function::Mark
                || phrases[other].aside != phrases[at].aside
                || std::iter::successors(Some(other), |&phrase| governors[phrase])
                    .any(|above| above == at || above == governor)
        };
        if (at.min(governor) + 1..at.max(governor)).all(belongs) {
            governors[at] = Some(governor);
        }
    }
    governors
}

fn arrange(structure: &Structure, tree: &NormalTree<'_>, family: &mut Family<'_>) {
    let modifiers_come_first = structure.has_modifiers_first(tree.role(family.head()) == Role::Subject);
    let is_clause = tree.upos(family.head()) == Upos::Verb;
    let has_expletive = family.units().iter().any(|unit| unit.role() == Role::Expletive);
    family.sort(|unit| {
        let slot = match unit.role() {
            Role::Punctuation => return None,
            // Constraint 2: a modifier is next to what it modifies, and the nearest stays the nearest.
            Role::NounModifier if modifiers_come_first => return Some((i32::MIN, -unit.position().abs())),
            _ if !is_clause => return Some((0, unit.position())),
            Role::Marker => return Some((i32::MIN, unit.position())),
            Role::Apposition if unit.position() > 0 => return Some((i32::MAX, unit.position())),
            // In "there is a hill", "there" has the subject's place.
            Role::Subject if has_expletive => Slot::Object,
            Role::Subject | Role::Expletive | Role::Apposition => Slot::Subject,
            Role::Object => Slot::Object,
            Role::IndirectObject => Slot::IndirectObject,
            Role::OpenComplement => Slot::Complement,
            Role::Oblique => Slot::Oblique,
            Role::Adverb => Slot::Adverb,
            _ => Slot::Verb,
        };
        Some((structure.place(slot), unit.position()))
    });
}
