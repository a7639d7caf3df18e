//! The English function words that schemes label differently, told by their form.

use narabe_tree::english::{is_be, is_negation, is_one_of, is_subordinator};
use narabe_tree::{Role, Tag, Upos};

use crate::draft::Draft;

/// The first words of prepositions such as "because of" and "such as".
const PREPOSITION_OPENERS: &[&str] = &["such", "due", "because", "instead", "prior", "rather", "according"];

pub(crate) fn refine(draft: &mut Draft<'_>) {
    use Role::*;
    draft.for_each_of(&[Adverb, Negation], adverb);
    draft.for_each_of(&[Auxiliary, Marker], marker);
    draft.for_each_of(&[Case], preposition);
    draft.for_each_of(&[Fixed, NounClause, Oblique], |draft, word, head| match draft.role(word) {
        Fixed => second_preposition(draft, word, head),
        Oblique => prepositional_predicate(draft, word, head),
        NounClause if !draft.is_nominal(head) => draft.set_role(word, AdverbialClause),
        _ => {}
    });
}

fn adverb(draft: &mut Draft<'_>, word: usize, head: usize) {
    let form = draft.form(word);
    let opens_clause = draft.role(head) == Role::AdverbialClause && word < head;
    let role = match draft.upos(word) {
        _ if is_negation(form) => Role::Negation,
        _ if opens_clause && is_one_of(form, &["when", "whenever", "where", "wherever"]) => Role::Marker,
        Upos::Det if draft.is_nominal(head) => Role::Determiner,
        _ => Role::Adverb,
    };
    draft.set_role(word, role);
}

/// Stanford and spaCy call "to" an auxiliary, and UD calls the "by" of "by saying" a subordinator.
fn marker(draft: &mut Draft<'_>, word: usize, head: usize) {
    let form = draft.form(word);
    let is_gerund = || draft.tag(head) == Tag::Vbg && !draft.has_child(head, Role::is_subject);
    if draft.role(word) == Role::Marker && !is_subordinator(form) && is_gerund() {
        draft.set_role(word, Role::ClausePreposition);
    } else if form.eq_ignore_ascii_case("to") {
        draft.set_role(word, Role::InfinitiveMarker);
    }
}

/// Each word of "such as" introduces the phrase, as each word of "out of" does.
fn preposition(draft: &mut Draft<'_>, word: usize, head: usize) {
    if (1..head).contains(&word)
        && draft.head(word - 1) == Some(head)
        && is_one_of(draft.form(word - 1), PREPOSITION_OPENERS)
    {
        draft.set_role(word - 1, Role::Case);
    }
}

fn second_preposition(draft: &mut Draft<'_>, word: usize, first: usize) {
    if let (Some(phrase), Upos::Adp) = (draft.head(first), draft.upos(word))
        && draft.role(first).is_introducer()
    {
        draft.attach(word, phrase, draft.role(first));
    }
}

/// In "he is in Rome", "be" is a copula, though only UD says so.
fn prepositional_predicate(draft: &mut Draft<'_>, phrase: usize, verb: usize) {
    let is_complete = |role| matches!(role, Role::Expletive | Role::ClausalComplement | Role::OpenComplement);
    if phrase > verb && draft.is_verbal(verb) && is_be(draft.form(verb)) && !draft.has_child(verb, is_complete) {
        draft.replace_head(verb, phrase, Role::Copula, |_, _| true);
    }
}
