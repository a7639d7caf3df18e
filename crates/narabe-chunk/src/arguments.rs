//! Subjects and objects, by the paper's three heuristics: pronoun case, agreement and position (§4.2.4).

use narabe_tree::Tag;
use narabe_tree::english::is_one_of;

use crate::Function;
use crate::item::{Class, Item, class_at, next, previous};

pub(crate) fn find(items: &mut [Item<'_>]) {
    let mut search = Search { is_at_clause_start: true, ..Search::default() };
    for at in 0..items.len() {
        match items[at].class {
            Class::Noun | Class::There => search.note_noun(items, at),
            Class::WhNoun | Class::Subordinator => search.open_clause(items, at),
            Class::Break => search = Search { is_at_clause_start: true, ..Search::default() },
            Class::Comma if !search.has_verb && search.waiting.is_empty() => search.is_at_clause_start = true,
            Class::Finite => search.give_subject(items, at),
            Class::NonFinite => search.is_at_clause_start = false,
            _ => {}
        }
    }
    for verb in 0..items.len() {
        if items[verb].is_verb() && items[verb].function != Function::Auxiliary {
            give_objects(items, verb);
        }
    }
}

/// The nouns that the next finite verb may take for its subject.
#[derive(Default)]
struct Search {
    /// Nouns that opened a clause, and so must be subjects. A relative clause may come between one and its verb.
    waiting: Vec<usize>,
    /// Other nouns since the last verb, which may as well be objects, conjuncts or appositions.
    possible: Vec<usize>,
    is_at_clause_start: bool,
    has_verb: bool,
}

impl Search {
    fn open_clause(&mut self, items: &[Item<'_>], at: usize) {
        self.waiting.extend((items[at].class == Class::WhNoun).then_some(at));
        self.possible.clear();
        self.is_at_clause_start = true;
    }

    fn note_noun(&mut self, items: &[Item<'_>], at: usize) {
        let (noun, before) = (&items[at], class_at(items, at.checked_sub(1)));
        let precedes_verb = class_at(items, next(items, at)) == Class::Finite;
        let is_conjunct = before == Class::Conjunction && self.waiting.last().is_some_and(|&first| first + 2 == at);
        if noun.is_accusative()
            || noun.governor.is_some()
            || is_conjunct
            || (before == Class::Preposition && !precedes_verb)
        {
            return;
        }
        let is_sure =
            noun.is_nominative() || noun.class == Class::There || (noun.head_tag == Tag::Prp && precedes_verb);
        if self.is_at_clause_start || is_sure {
            self.waiting.push(at);
            self.possible.clear();
        } else {
            self.possible.push(at);
        }
        self.is_at_clause_start = false;
    }

    fn give_subject(&mut self, items: &mut [Item<'_>], verb: usize) {
        let before = class_at(items, previous(items, verb));
        let is_adjunct = |item: &&Item<'_>| matches!(item.class, Class::Adverb | Class::Prepositional | Class::Comma);
        let opener = items[..verb].iter().rev().find(|item| !is_adjunct(item));
        // "He came and soon left": the subject is the first verb's.
        let is_coordinated = self.has_verb && opener.is_some_and(|item| item.class == Class::Conjunction);
        if before != Class::Comma && self.is_false_start(items) {
            self.waiting.pop();
        }
        let subject = if is_coordinated { None } else { self.waiting.pop().or_else(|| self.likeliest(items, verb)) };
        let following = next(items, verb).filter(|&noun| items[noun].class == Class::Noun);
        match subject {
            Some(there) if items[there].class == Class::There => items[there].attach(verb, Function::Expletive),
            Some(wh)
                if items[wh].class == Class::WhNoun && following.is_some_and(|noun| is_inverted(items, verb, noun)) =>
            {
                self.waiting.push(wh);
                invert(items, verb, following);
            }
            Some(subject) => items[subject].attach(verb, Function::Subject),
            None if !is_coordinated && (items[verb].can_be_auxiliary() || is_speech(&items[verb])) => {
                invert(items, verb, following);
            }
            None => {}
        }
        // "the book which he read": what is left of the clause's opening is its object, if anything.
        if let Some(wh) = self.waiting.pop_if(|&mut noun| items[noun].class == Class::WhNoun) {
            items[wh].attach(items[verb].governor.unwrap_or(verb), Function::Opener);
        }
        self.possible.clear();
        (self.is_at_clause_start, self.has_verb) = (false, true);
    }

    /// In "On May 8 , 1880 , he left", the waiting noun is no subject: an apposition would end in a comma too.
    fn is_false_start(&self, items: &[Item<'_>]) -> bool {
        let (Some(&first), Some(&last)) = (self.waiting.last(), self.possible.last()) else { return false };
        items[first].class == Class::Noun && first < last && items[last - 1].class == Class::Comma
    }

    /// The last possible noun that agrees, unless it is only an apposition or a second conjunct.
    fn likeliest(&self, items: &[Item<'_>], verb: usize) -> Option<usize> {
        let before = |at: usize| class_at(items, at.checked_sub(1));
        let is_object = |noun| matches!(class_at(items, previous(items, noun)), Class::Finite | Class::NonFinite);
        let mut nouns = &self.possible[..];
        while let [.., earlier, last] = *nouns {
            let is_apposition = before(last) == Class::Comma && before(verb) == Class::Comma;
            let is_conjunct =
                before(last) == Class::Conjunction && before(last - 1) != Class::Comma && !items[verb].is_singular();
            let disagrees = !items[last].agrees_with(&items[verb]) && items[earlier].agrees_with(&items[verb]);
            if is_object(earlier) || !(is_apposition || is_conjunct || disagrees) {
                break;
            }
            nouns = &nouns[..nouns.len() - 1];
        }
        // After "saw the cat ," a verb goes on with the same subject.
        nouns.last().copied().filter(|&noun| before(verb) != Class::Comma || !is_object(noun))
    }
}

fn is_speech(verb: &Item<'_>) -> bool {
    is_one_of(verb.head, &["said", "says", "asked", "added", "wrote", "writes", "replied"])
}

/// The verb that an auxiliary before `subject` belongs to, as in "can we see".
fn main_verb(items: &[Item<'_>], auxiliary: usize, subject: usize) -> Option<usize> {
    let is_bare = |&verb: &usize| items[verb].class == Class::NonFinite && items[verb].first_tag != Tag::To;
    next(items, subject).filter(is_bare).filter(|_| items[auxiliary].can_be_auxiliary())
}

fn is_inverted(items: &[Item<'_>], verb: usize, noun: usize) -> bool {
    let is_question = items.last().is_some_and(|last| last.head == "?");
    items[noun].is_nominative() || (is_question && (items[verb].is_be() || main_verb(items, verb, noun).is_some()))
}

/// Gives `verb` the subject that follows it.
fn invert(items: &mut [Item<'_>], verb: usize, subject: Option<usize>) {
    let Some(subject) = subject else { return };
    let main = main_verb(items, verb, subject);
    items[subject].attach(main.unwrap_or(verb), Function::Subject);
    if let Some(main) = main {
        items[verb].attach(main, Function::Auxiliary);
    }
}

fn give_objects(items: &mut [Item<'_>], verb: usize) {
    let is_free = |&at: &usize| {
        items.get(at).is_some_and(|noun| noun.class == Class::Noun && noun.governor.is_none() && !noun.is_nominative())
    };
    let first = next(items, verb).filter(is_free);
    let second = first.map(|first| first + 1).filter(is_free);
    let own = |class| (0..verb).rev().take(8).find(|&at| items[at].governor == Some(verb) && items[at].class == class);
    let takes_two = |first: usize| items[verb].is_ditransitive() || items[first].is_accusative();
    match (first, second) {
        (Some(noun), _) if own(Class::There).is_some() => items[noun].attach(verb, Function::Subject),
        (Some(noun), _) if items[verb].is_linking() => items[noun].attach(verb, Function::Complement),
        (Some(first), Some(second)) if takes_two(first) => {
            items[first].attach(verb, Function::IndirectObject);
            items[second].attach(verb, Function::Object);
        }
        (Some(noun), _) => items[noun].attach(verb, Function::Object),
        (None, _) => {
            let is_stranded = class_at(items, next(items, verb)) == Class::Preposition;
            let wh = own(Class::WhNoun).filter(|&wh| items[wh].function == Function::Opener);
            if let Some(wh) = wh.filter(|_| !items[verb].is_linking() && !is_stranded) {
                items[wh].function = Function::Object;
            }
        }
    }
}
