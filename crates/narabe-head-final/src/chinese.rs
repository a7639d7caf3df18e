//! Goh and Sumita §3.4: the head moves behind its last dependent, and the dependents stay put.

use narabe_layout::{Family, Unit};
use narabe_tree::{NormalTree, Role, Upos};

/// The places in a head-final phrase, from first to last.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Dependents,
    /// The head, with what travels with it.
    Head,
    /// Later conjuncts and appositions. The paper's parser makes the last of them the head, so they keep their order.
    Conjuncts,
    /// The 上 of 在 桌子 上, which is the object of 在.
    Localizer,
    /// Prepositions, negation, modals, the copula and 被, each of which heads what follows it.
    FunctionWords,
    /// The 时 or 后 that closes a clause.
    ClauseEnd,
    Subordinator,
    /// 的 heads all that comes before it.
    Linker,
    /// Sentence-final particles, and clauses that merely follow.
    After,
}

pub(crate) fn arrange(tree: &NormalTree<'_>, family: &mut Family<'_>, keep_coordination: bool) {
    let mut after_comma = false;
    let is_verb = tree.upos(family.head()) == Upos::Verb;
    let is_dependent = |unit: &Unit, after_comma: bool| match unit.role() {
        // The paper's open problem: its parser heads coordinated verbs by the first, which then moves last.
        Role::Conjunct => {
            is_verb && !keep_coordination && !after_comma && !tree.has_child(unit.word(), Role::is_subject)
        }
        _ => false,
    };
    // Exception 1: punctuation is no dependent. It stays put, and the head stops short of the marks that trail.
    let is_last_dependent = |unit: &&Unit| unit.position() > 0 && after_head(tree, unit) == Place::Dependents;
    let last_dependent = family.units().iter().rfind(is_last_dependent).map_or(0, Unit::position);
    family.sort(|unit| {
        let place = match unit.role() {
            Role::Punctuation if unit.position() < last_dependent => Some(Place::Dependents),
            Role::Punctuation => None,
            _ if unit.is_head() => Some(Place::Head),
            role if unit.position() < 0 => Some(before_head(role)),
            _ if is_dependent(unit, after_comma) => Some(Place::Dependents),
            _ => Some(after_head(tree, unit)),
        };
        after_comma |= unit.position() > 0 && matches!(tree.sentence().form(unit.word()), "，" | "," | "；" | ";");
        let is_mirrored = matches!(place?, Place::FunctionWords | Place::Subordinator);
        Some((place? as i32, if is_mirrored { -unit.position() } else { unit.position() }))
    });
}

fn before_head(role: Role) -> Place {
    match role {
        // Exception 3: negation follows its head.
        Role::Negation | Role::Case | Role::Auxiliary | Role::PassiveAuxiliary | Role::Copula => Place::FunctionWords,
        Role::Marker | Role::ClausePreposition => Place::Subordinator,
        _ => Place::Dependents,
    }
}

fn after_head(tree: &NormalTree<'_>, unit: &Unit) -> Place {
    match unit.role() {
        // Exception 1: a sentence-final particle is no dependent.
        Role::FinalParticle | Role::Parataxis | Role::Vocative => Place::After,
        // Exception 2: an aspect marker travels with its head.
        Role::Aspect | Role::Negation => Place::Head,
        // Exception 4: a measure word travels with its determiner.
        Role::Classifier | Role::Number => Place::Head,
        // 找 到 is one verb.
        Role::VerbParticle | Role::Compound if tree.children(unit.word()).len() == 0 => Place::Head,
        Role::Conjunct | Role::Coordinator | Role::Apposition | Role::List => Place::Conjuncts,
        Role::Case => Place::Localizer,
        Role::Marker => Place::ClauseEnd,
        Role::Linker => Place::Linker,
        Role::Punctuation => Place::After,
        _ => Place::Dependents,
    }
}
