//! Rules 1 to 4, and extensions 2 and 3.

use std::ops::Range;

use narabe_layout::keep_literals_whole;
use narabe_order::Permutation;
use narabe_tree::japanese::Class;
use narabe_tree::punctuation::final_stop;
use narabe_tree::{Case, ChunkTree};

use crate::coordination::is_conjunct;
use crate::level::{Islands, Item, Level, Unit, chunk_of};
use crate::{Rule, Rules};

pub(crate) fn arrange(tree: &ChunkTree, rules: Rules) -> Permutation {
    let islands = Islands::new(tree, rules.has(Rule::Parentheses));
    let mut order = Vec::with_capacity(tree.sentence().len());
    Arranger::arrange(&islands, rules, 0..tree.sentence().len(), &mut order);
    keep_literals_whole(tree.sentence(), &mut order);
    Permutation::new(order).expect("each unit is placed once")
}

/// Where a head goes among the phrases of its dependents, which keep their source order.
#[derive(Clone, Copy)]
enum Place {
    First,
    /// Straight after this unit, before its own dependents.
    AfterUnit(usize),
    BeforePhrase(usize),
    AfterPhrase(usize),
    Last,
}

/// Arranges one level of brackets.
struct Arranger<'a> {
    islands: &'a Islands<'a>,
    tree: &'a ChunkTree,
    level: Level<'a>,
    rules: Rules,
}

impl<'a> Arranger<'a> {
    fn arrange(islands: &'a Islands<'a>, rules: Rules, words: Range<usize>, order: &mut Vec<usize>) {
        let this = Self { islands, tree: islands.tree, level: islands.level(words), rules };
        let Some(last) = this.level.units.len().checked_sub(1) else { return };
        let mut units = Vec::with_capacity(last + 1);
        for root in this.level.heads.roots() {
            this.phrase(root, &mut units);
            units.drain(..).for_each(|unit| this.words(unit, order));
            if root != last {
                order.extend(this.stop(root));
            }
        }
        order.extend(this.stop(last));
    }

    /// Rule 1: a head precedes its dependents, unless another rule gives it a later place.
    fn phrase(&self, head: usize, units: &mut Vec<usize>) {
        let dependents = self.level.heads.children(head);
        if dependents.len() == 0 {
            return units.push(head);
        }
        let is_conjunct = |&unit: &usize| {
            self.rules.has(Rule::Coordination)
                && is_conjunct(self.tree, &self.level.units[unit], &self.level.units[head])
        };
        let last_conjunct = dependents.clone().rfind(is_conjunct);
        let Some(mut place) = self.predicate_place(head) else {
            // Rule 3: conjuncts keep their order, and modifiers follow them all.
            let precedes = |unit: &usize| Some(*unit) <= last_conjunct && is_conjunct(unit);
            dependents.clone().filter(precedes).for_each(|unit| self.phrase(unit, units));
            units.push(head);
            return dependents.filter(|unit| !precedes(unit)).for_each(|unit| self.phrase(unit, units));
        };
        // Rule 3: a predicate does not pass a clause that it is coordinated with.
        if let Some(conjunct) = last_conjunct.filter(|&conjunct| self.comes_before(place, head, conjunct)) {
            place = Place::AfterPhrase(conjunct);
        }
        let (start, mut position) = (units.len(), None);
        for dependent in dependents {
            let before = units.len();
            self.phrase(dependent, units);
            match place {
                Place::BeforePhrase(unit) if unit == dependent => position = Some(before),
                Place::AfterPhrase(unit) if unit == dependent => position = Some(units.len()),
                _ => {}
            }
        }
        let position = match place {
            Place::First => Some(start),
            Place::AfterUnit(unit) => units[start..].iter().position(|&it| it == unit).map(|found| start + found + 1),
            Place::Last | Place::BeforePhrase(_) | Place::AfterPhrase(_) => position,
        };
        units.insert(position.unwrap_or(units.len()), head);
    }

    fn comes_before(&self, place: Place, head: usize, dependent: usize) -> bool {
        match place {
            Place::First => true,
            Place::BeforePhrase(unit) | Place::AfterPhrase(unit) => unit <= dependent,
            Place::AfterUnit(unit) => self.dependent_over(head, unit) <= Some(dependent),
            Place::Last => false,
        }
    }

    /// Rule 2: a predicate goes just after its subject, else just before its object, else just before its last
    /// dependent. A noun is a predicate too if it ends a sentence that has a subject.
    fn predicate_place(&self, head: usize) -> Option<Place> {
        let is_main = self.level.heads.head(head).is_none();
        let inflects = self.level.units[head].inflects;
        if !inflects && !is_main {
            return None;
        }
        if !self.rules.has(Rule::Predicate) {
            return inflects.then_some(Place::First);
        }
        let mut subject = None;
        let mut object = None;
        self.for_each_argument(head, |case, unit, dependent| match case {
            Case::Ga => subject = subject.max(Some((dependent, unit))),
            Case::Wo | Case::Ni => object = Some(object.map_or(dependent, |first: usize| first.min(dependent))),
        });
        match (subject, object) {
            (Some((dependent, _)), _) if self.rules.has(Rule::SubjectPhrase) => Some(Place::AfterPhrase(dependent)),
            (Some((_, unit)), _) => Some(Place::AfterUnit(unit)),
            _ if !inflects => None,
            _ if is_main && self.rules.has(Rule::Passive) => Some(Place::Last),
            (None, Some(dependent)) => Some(Place::BeforePhrase(dependent)),
            (None, None) => self.level.heads.children(head).next_back().map(Place::BeforePhrase),
        }
    }

    /// Visits the arguments in a predicate's phrase, each with its case and the dependent whose phrase holds it.
    fn for_each_argument(&self, head: usize, mut visit: impl FnMut(Case, usize, usize)) {
        let words = &self.level.units[head].words;
        if self.tree.arguments_of(0).is_some() {
            let chunks = chunk_of(self.tree, words.start)..=chunk_of(self.tree, words.end - 1);
            for link in chunks.flat_map(|chunk| self.tree.arguments_of(chunk).unwrap_or_default()) {
                if let Some(unit) = self.level.unit_of(self.tree, link.chunk)
                    && let Some(dependent) = self.dependent_over(head, unit)
                {
                    visit(link.case, unit, dependent);
                }
            }
            return;
        }
        for unit in self.level.heads.children(head) {
            if let Some((Item::Word(Class::Particle), particle)) = self.level.units[unit].last {
                match self.tree.sentence().form(particle) {
                    "が" | "は" => visit(Case::Ga, unit, unit),
                    "を" => visit(Case::Wo, unit, unit),
                    "に" => visit(Case::Ni, unit, unit),
                    _ => {}
                }
            }
        }
    }

    fn dependent_over(&self, head: usize, unit: usize) -> Option<usize> {
        let heads = &self.level.heads;
        std::iter::successors(Some(unit), |&unit| heads.head(unit)).find(|&unit| heads.head(unit) == Some(head))
    }

    /// Rule 4: the function words that end a unit go before its content words, hopping over any parenthesis.
    fn words(&self, unit: usize, order: &mut Vec<usize>) {
        let Unit { ref words, content_end, .. } = self.level.units[unit];
        // Punctuation that opens the unit stays in front of them.
        let mut front = order.len();
        for (item, words) in self.islands.items(words.start..self.stop(unit).start) {
            order.push(words.start);
            match item {
                Item::Word(Class::Punctuation) => front += usize::from(front + 1 == order.len()),
                Item::Word(_) if words.start >= content_end && self.rules.has(Rule::FunctionWords) => {
                    (front + 1..order.len()).rev().for_each(|position| order[position] = order[position - 1]);
                    order[front] = words.start;
                    front += 1;
                }
                Item::Word(_) => {}
                Item::Parenthesis | Item::Quotation => {
                    Self::arrange(self.islands, self.rules, words.start + 1..words.end - 1, order);
                    order.push(words.end - 1);
                }
            }
        }
    }

    /// Rule 3: the stop that a unit gives up to the end of its sentence.
    fn stop(&self, unit: usize) -> Range<usize> {
        let words = self.level.units[unit].words.clone();
        let ends_sentence = self.level.heads.head(unit).is_none() || unit + 1 == self.level.units.len();
        if !ends_sentence || !self.rules.has(Rule::Punctuation) {
            return words.end..words.end;
        }
        let is_mark = |(item, _): &(Item, _)| *item == Item::Word(Class::Punctuation);
        let marks_start = self
            .islands
            .items(words.clone())
            .filter(|item| !is_mark(item))
            .last()
            .map_or(words.start, |(_, words)| words.end);
        final_stop(self.tree.sentence(), marks_start..words.end)
    }
}
