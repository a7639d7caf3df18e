//! Head Final English (Isozaki et al. 2010).
//!
//! The paper swaps the two children of each head-initial node of a binary tree. So what follows a head comes to
//! stand before it in mirror order, and the function words before it come to stand after it in mirror order.

use std::sync::LazyLock;

use narabe_layout::Family;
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
    /// 's, and a stranded preposition.
    Clitic,
    /// Negation, auxiliaries, the copula, prepositions and subordinators.
    FunctionWords,
    /// Clauses that merely follow.
    After,
}

/// The place of each role before the head, and after it.
static PLACES: LazyLock<[[Place; Role::ALL.len()]; 2]> =
    LazyLock::new(|| [Role::ALL.map(before_head), Role::ALL.map(after_head)]);

pub(crate) fn arrange(tree: &NormalTree<'_>, family: &mut Family<'_>) {
    let places = &*PLACES;
    let is_verb = matches!(tree.upos(family.head()), Upos::Verb | Upos::Aux);
    let mut is_before_copula = !is_verb && family.units().iter().any(|unit| unit.role() == Role::Copula);
    family.sort(|unit| {
        let (role, position) = (unit.role(), unit.position());
        is_before_copula &= role != Role::Copula;
        // In "he is very fond of it", only an adverb after the copula is part of the predicate.
        let is_in_phrase = (role == Role::Adverb) & (position < 0) & !is_verb & !is_before_copula;
        let place =
            if is_in_phrase | unit.is_head() { Place::Head } else { places[usize::from(position > 0)][role as usize] };
        let is_mirrored = matches!(place, Place::Complements | Place::FunctionWords);
        (role != Role::Punctuation).then_some((place as i32, if is_mirrored { -position } else { position }))
    });
}

fn before_head(role: Role) -> Place {
    match role {
        _ if role.is_introducer() || role.is_auxiliary() => Place::FunctionWords,
        Role::Negation => Place::FunctionWords,
        Role::Determiner | Role::Possessor | Role::Number | Role::Adjective | Role::Compound => Place::Head,
        _ => Place::Front,
    }
}

fn after_head(role: Role) -> Place {
    match role {
        Role::Conjunct | Role::Coordinator | Role::Apposition | Role::List => Place::Conjuncts,
        Role::Case => Place::Clitic,
        _ if role.is_introducer() || role.is_auxiliary() => Place::FunctionWords,
        Role::Negation => Place::FunctionWords,
        Role::VerbParticle | Role::Number | Role::Compound => Place::Head,
        Role::OpenComplement => Place::Predicate,
        Role::Parataxis | Role::Discourse | Role::Vocative | Role::Orphan => Place::After,
        _ if role.is_subject() => Place::Front,
        _ => Place::Complements,
    }
}
