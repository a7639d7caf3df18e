//! Cuts a sentence into clauses, and gives a place to each phrase that is no subject or object.

use narabe_tree::Tag;
use narabe_tree::english::is_one_of;

use crate::Function;
use crate::item::{Class, Item, class_at};

/// A verb, and the first item of its clause.
#[derive(Clone, Copy)]
struct Clause {
    start: usize,
    verb: usize,
    subject: Option<usize>,
}

pub(crate) fn the_rest(items: &mut [Item<'_>]) {
    let mut upcoming = clauses(items).into_iter().peekable();
    // The clause that is being read, above those whose verb is still to come.
    let mut open: Vec<Clause> = Vec::new();
    for at in 0..items.len() {
        while let Some(clause) = upcoming.next_if(|clause| clause.start == at) {
            attach_clause(items, clause, &open);
            open.pop_if(|last| last.verb < at);
            open.push(clause);
        }
        if let Some(resumed) = open.iter().rposition(|clause| clause.verb == at) {
            open.truncate(resumed + 1);
        } else if matches!(items[at].class, Class::Comma | Class::Break) {
            items[at].function = Function::Mark;
            open.pop_if(|last| items[at].class == Class::Break && last.verb < at);
        } else if items[at].governor.is_none() && !items[at].is_verb() {
            attach_phrase(items, at, open.last().copied());
        }
    }
}

/// The clauses by their starts, outer before inner.
fn clauses(items: &[Item<'_>]) -> Vec<Clause> {
    let has_clause = |&at: &usize| items[at].is_verb() && items[at].function != Function::Auxiliary;
    let mut clauses: Vec<_> =
        (0..items.len()).filter(has_clause).map(|verb| Clause { start: verb, verb, subject: None }).collect();
    for (at, item) in items.iter().enumerate() {
        if let Some(Ok(own)) = item.governor.map(|verb| clauses.binary_search_by_key(&verb, |clause| clause.verb)) {
            clauses[own].start = clauses[own].start.min(at);
            clauses[own].subject = clauses[own].subject.or((item.function == Function::Subject).then_some(at));
        }
    }
    for clause in &mut clauses {
        clause.start = widen(items, *clause);
    }
    clauses.sort_by_key(|clause| (clause.start, std::cmp::Reverse(clause.verb)));
    clauses
}

/// The clause's start, moved back over its fronted phrases and the words that open it.
fn widen(items: &[Item<'_>], clause: Clause) -> usize {
    let is_opener = |item: &Item<'_>| {
        item.governor.is_none() && matches!(item.class, Class::Subordinator | Class::Conjunction | Class::Preposition)
    };
    let can_be_fronted = |item: &Item<'_>| match item.class {
        Class::Prepositional | Class::Comma => clause.subject.is_some() || items[clause.verb].first_tag == Tag::Vb,
        class => class == Class::Adverb && item.governor.is_none(),
    };
    if items[clause.start].class == Class::WhNoun {
        return clause.start;
    }
    let first = items[..clause.start].iter().rposition(|item| !can_be_fronted(item)).map_or(0, |at| at + 1);
    let openers = items[..first].iter().rev().take_while(|item| is_opener(item)).count();
    if openers > 0 || class_at(items, first.checked_sub(1)) == Class::Break {
        return first - openers;
    }
    // With no word to open the clause, only a comma tells its fronted phrases from the end of the one before.
    (first..clause.start).find(|&at| items[at].class == Class::Comma).map_or(clause.start, |comma| comma + 1)
}

/// Relative clauses and infinitives are parts of another clause. Any other clause stands on its own.
fn attach_clause(items: &mut [Item<'_>], clause: Clause, open: &[Clause]) {
    let Some(outer) = open.last() else { return };
    let (opener, verb) = (items[clause.start].class, &items[clause.verb]);
    let is_inside_outer = open.iter().any(|outer| outer.verb > clause.verb);
    let is_dependent = verb.class == Class::NonFinite && clause.subject.is_none();
    let after_comma = class_at(items, clause.start.checked_sub(1)) == Class::Comma;
    let is_relative =
        opener == Class::WhNoun || (is_dependent && opener == Class::NonFinite && verb.first_tag != Tag::To);
    let noun = clause.start.checked_sub(1 + usize::from(after_comma)).filter(|&at| can_be_modified(&items[at]));
    let (governor, function) = match noun {
        _ if opener == Class::Conjunction && (is_inside_outer || is_dependent) && outer.verb < clause.verb => {
            (outer.verb, Function::Sequel)
        }
        Some(noun) if is_inside_outer || (is_relative && (opener == Class::WhNoun || !after_comma)) => {
            (noun, Function::Modifier)
        }
        _ if is_inside_outer => (outer.verb, Function::Sequel),
        _ if is_dependent && !after_comma && opener == Class::Preposition => (outer.verb, Function::Oblique),
        _ if is_dependent && !after_comma && opener != Class::Subordinator => (outer.verb, Function::Complement),
        _ => return,
    };
    attach_unless_circular(items, clause.verb, governor, function);
}

fn attach_phrase(items: &mut [Item<'_>], at: usize, clause: Option<Clause>) {
    let (class, before) = (items[at].class, class_at(items, at.checked_sub(1)));
    let neighbour = at.checked_sub(1).filter(|&neighbour| clause.is_none_or(|clause| neighbour >= clause.start));
    let is_separator = |item: &Item<'_>| matches!(item.class, Class::Comma | Class::Conjunction);
    let conjunct = items[..at].iter().rposition(|item| !is_separator(item));
    let conjunct =
        conjunct.filter(|&first| clause.is_none_or(|clause| first >= clause.start) && !items[first].is_verb());
    let is_fronted = clause.is_some_and(|clause| at < clause.subject.unwrap_or(clause.verb).min(clause.verb));
    let own_place = match (class, neighbour, conjunct) {
        (_, Some(adverb), _) if specifies_next(items, adverb) => Some((adverb, Function::Sequel)),
        // "as well as"
        (Class::Adverb, Some(first), _) if specifies_next(items, at) && is_one_of(items[at].head, &["well"]) => {
            Some((first, Function::Sequel))
        }
        (Class::Prepositional | Class::Preposition, Some(noun), _) if can_be_modified(&items[noun]) => {
            Some((noun, Function::Modifier))
        }
        (_, Some(word), _)
            if matches!(before, Class::Preposition | Class::Conjunction)
                && items[word].function != Function::Opener =>
        {
            Some((word, Function::Sequel))
        }
        (Class::Noun | Class::Conjunction | Class::Other, _, Some(first))
            if items[first].function != Function::Opener =>
        {
            Some((first, Function::Sequel))
        }
        _ => None,
    };
    let is_beside_verb = clause.is_some_and(|clause| clause.verb.abs_diff(at) == 1);
    let function = match class {
        Class::Adverb if items[at].is_negation() && is_beside_verb => Function::Auxiliary,
        Class::Adverb if (items[at].first_tag == Tag::Rp || items[at].is_negation()) && !is_fronted => {
            Function::Complement
        }
        Class::Adverb if specifies_next(items, at) && !is_fronted => Function::Oblique,
        Class::Prepositional if is_fronted => Function::Adverb,
        // The "as" of "as for me", but not that of "as he left".
        Class::Preposition if is_fronted && class_at(items, Some(at + 1)) == Class::Prepositional => Function::Adverb,
        Class::Adverb => Function::Adverb,
        _ if is_fronted => Function::Opener,
        Class::Prepositional | Class::Preposition => Function::Oblique,
        Class::Adjective | Class::Noun => Function::Complement,
        _ => Function::Sequel,
    };
    // What stands between a subject and its verb, and is no adverb, stays with the subject.
    let subject = clause.and_then(|clause| clause.subject.filter(|&subject| subject < at && at < clause.verb));
    let with_subject = subject
        .filter(|_| class != Class::Adverb && function != Function::Adverb)
        .map(|subject| (subject, Function::Sequel));
    let in_clause = clause.map(|clause| (clause.verb, function));
    if let Some((governor, function)) = own_place.or(with_subject).or(in_clause) {
        attach_unless_circular(items, at, governor, function);
    }
}

/// An adverb of degree belongs to the preposition after it: "just off the coast", "as well as pears".
fn specifies_next(items: &[Item<'_>], at: usize) -> bool {
    const DEGREES: &[&str] = &["just", "right", "nowhere", "shortly", "far", "rather", "instead", "prior"];
    let Some(next) = items.get(at + 1).filter(|next| next.class == Class::Prepositional) else { return false };
    let is_as_well_as = [items[at].first, items[at].head, next.first] == ["as", "well", "as"];
    items[at].class == Class::Adverb && (is_as_well_as || is_one_of(items[at].head, DEGREES))
}

fn can_be_modified(item: &Item<'_>) -> bool {
    matches!(item.class, Class::Noun | Class::Prepositional | Class::Adjective) && item.head_tag != Tag::Prp
}

/// Chains of governors are cut at this length, well within the depth that a tree may have.
const MAX_CHAIN: usize = 200;

fn attach_unless_circular(items: &mut [Item<'_>], at: usize, governor: usize, function: Function) {
    let chain = std::iter::successors(Some(governor), |&item| items[item].governor);
    if chain.enumerate().all(|(length, item)| item != at && length < MAX_CHAIN) {
        items[at].attach(governor, function);
    }
}
