//! Goh and Sumita §3.4: the head moves behind its last dependent, and the dependents stay put.

use narabe_layout::{Family, Unit};
use narabe_tree::{NormalTree, Role, Upos};

/// The places in a head-final phrase, from first to last.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Dependents,
    /// The head, with what travels with it.
    Head,
    /// Later conjuncts and appositions. The Chinese Treebank's head rules make the last the head, so they keep their order.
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
    let head = tree.upos(family.head());
    let place_after_head = |unit: &Unit| match unit.role() {
        Role::Conjunct if !keep_coordination && head == Upos::Verb && is_joined_verb_phrase(tree, unit.word()) => {
            Place::Dependents
        }
        _ => after_head(tree, unit, head),
    };
    // Exception 1: punctuation is no dependent. It stays put, and the head stops short of the marks that trail.
    let is_dependent = |unit: &&Unit| unit.position() > 0 && place_after_head(unit) == Place::Dependents;
    let last_dependent = family.units().iter().rfind(is_dependent).map_or(0, Unit::position);
    family.sort(|unit| {
        let place = match unit.role() {
            Role::Punctuation if unit.position() < last_dependent => Place::Dependents,
            Role::Punctuation => return None,
            _ if unit.is_head() => Place::Head,
            role if unit.position() < 0 => before_head(role),
            _ => place_after_head(unit),
        };
        let is_mirrored = matches!(place, Place::FunctionWords | Place::Subordinator);
        Some((place as i32, if is_mirrored { -unit.position() } else { unit.position() }))
    });
}

/// The paper's open problem. Of verb phrases that a conjunction joins the first is the head, and so moves last.
fn is_joined_verb_phrase(tree: &NormalTree<'_>, conjunct: usize) -> bool {
    tree.has_child(conjunct, |role| role == Role::Coordinator) && !tree.has_child(conjunct, Role::is_subject)
}

fn before_head(role: Role) -> Place {
    match role {
        // Exception 3: negation follows its head.
        Role::Negation | Role::Case | Role::Auxiliary | Role::PassiveAuxiliary | Role::Copula => Place::FunctionWords,
        Role::Marker | Role::ClausePreposition => Place::Subordinator,
        _ => Place::Dependents,
    }
}

fn after_head(tree: &NormalTree<'_>, unit: &Unit, head: Upos) -> Place {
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
        Role::Object | Role::ClausalComplement | Role::OpenComplement | Role::Oblique => Place::Dependents,
        // Some treebanks chain whole clauses by these labels.
        Role::Unspecified | Role::AdverbialClause if tree.has_child(unit.word(), Role::is_subject) => Place::After,
        // A noun phrase is head-final already, whichever of its words a parser chose.
        _ if matches!(head, Upos::Noun | Upos::Propn | Upos::Pron | Upos::Det | Upos::Num) => Place::Head,
        _ => Place::Dependents,
    }
}
