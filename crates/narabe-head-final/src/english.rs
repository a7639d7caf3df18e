//! Head Final English (Isozaki et al. 2010).
//!
//! The paper swaps the two children of each head-initial node of a binary tree. So what follows a head comes to
//! stand before it in mirror order, and the function words before it come to stand after it in mirror order.

use narabe_layout::{Family, Unit};
use narabe_tree::{NormalTree, Role, Upos};

/// The places in a head-final phrase, from first to last.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    /// Subjects, and whatever else already came before the head.
    Front,
    /// Objects, obliques and clauses from after the head.
    Complements,
    /// What the verb says of its object or subject: the "X" of "call it X".
    Predicate,
    /// The head, with the words that make one noun or adjective of it.
    Head,
    /// The coordination exception: conjuncts keep their order. So do appositions.
    Conjuncts,
    /// 's
    Clitic,
    /// Negation, auxiliaries, the copula, prepositions and subordinators.
    FunctionWords,
    /// Clauses that merely follow.
    After,
}

pub(crate) fn arrange(tree: &NormalTree<'_>, family: &mut Family<'_>) {
    let head = family.head();
    // In "he is very fond of it", only what follows the copula is part of the predicate.
    let copula = family.units().iter().find(|unit| unit.role() == Role::Copula).map_or(i32::MIN, Unit::position);
    let is_verb = matches!(tree.upos(head), Upos::Verb | Upos::Aux);
    family.sort(|unit| {
        let place = match unit.role() {
            Role::Punctuation => return None,
            _ if unit.is_head() => Place::Head,
            role if unit.position() < 0 => before_head(role, !is_verb && unit.position() > copula),
            role => after_head(role, tree.upos(unit.word())),
        };
        let is_mirrored = matches!(place, Place::Complements | Place::FunctionWords);
        Some((place as i32, if is_mirrored { -unit.position() } else { unit.position() }))
    });
}

fn before_head(role: Role, is_in_phrase: bool) -> Place {
    match role {
        _ if role.is_introducer() || role.is_auxiliary() => Place::FunctionWords,
        Role::Negation => Place::FunctionWords,
        Role::Determiner | Role::Possessor | Role::Number | Role::Adjective | Role::Compound => Place::Head,
        Role::Adverb if is_in_phrase => Place::Head,
        _ => Place::Front,
    }
}

fn after_head(role: Role, upos: Upos) -> Place {
    match role {
        Role::Conjunct | Role::Coordinator | Role::Apposition | Role::List => Place::Conjuncts,
        Role::Case if upos == Upos::Part => Place::Clitic,
        _ if role.is_introducer() || role.is_auxiliary() => Place::FunctionWords,
        Role::Negation => Place::FunctionWords,
        Role::VerbParticle | Role::Number | Role::Compound => Place::Head,
        Role::OpenComplement => Place::Predicate,
        Role::Parataxis | Role::Discourse | Role::Vocative | Role::Orphan => Place::After,
        _ if role.is_subject() => Place::Front,
        _ => Place::Complements,
    }
}
