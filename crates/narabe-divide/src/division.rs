//! Turns cuts into named parts, and the steps that join them again.

use std::cmp::Reverse;
use std::ops::Range;

use narabe_reconstruct::{Form, Joint, Link, Plan, Step, free_prefix};
use narabe_tree::PhraseTree;

use crate::cuts::{Cut, Cuts};
use crate::rule::Role;
use crate::{Item, Joints, Part, Patterns, Spacing, Typesetter};

/// A pattern that divided the sentence (the paper's table 4.1).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Match {
    /// The number of its cluster.
    pub cluster: u32,
    /// The name of the rule that its sense chose.
    pub rule: String,
    /// The name of what it cut out: a placeholder, or a member of an independent structure.
    pub id: String,
    /// The source words that it cut out.
    pub clause: Range<usize>,
    /// The source words that it divided: the same for an integral part, and else the whole structure.
    pub scope: Range<usize>,
    /// The index of the nearest match around it, unless that is the sentence.
    pub parent: Option<usize>,
}

/// A sentence in parts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Division {
    parts: Vec<Part>,
    matches: Vec<Match>,
    consumed: Vec<usize>,
    placeholder: String,
    steps: Vec<Step>,
}

impl Patterns {
    /// Divides a sentence, unless no cluster matches in a place where a cut leaves words on both sides.
    pub fn divide(&self, tree: &PhraseTree, joints: Joints) -> Option<Division> {
        self.divide_typeset(tree, &Typesetter::new(tree.sentence(), Spacing::Tokens), joints)
    }

    /// The same, for a caller that has the sentence's text already.
    pub fn divide_typeset(&self, tree: &PhraseTree, text: &Typesetter, joints: Joints) -> Option<Division> {
        let Cuts { cuts, consumed, .. } = Cuts::find(self, tree, joints)?;
        let mut inside = vec![Vec::new(); cuts.len()];
        (1..cuts.len()).for_each(|cut| inside[cuts[cut].host].push(cut));
        let mut namer = Namer {
            cuts: &cuts,
            inside: &inside,
            consumed: &consumed,
            prefix: free_prefix(text.sentence()),
            placeholders: 0,
            structures: 0,
            ids: vec![String::new(); cuts.len()],
            parts: Vec::new(),
            steps: Vec::new(),
        };
        namer.name(0);
        Some(Division {
            matches: matches(&cuts, &namer.ids),
            parts: namer.parts,
            consumed: (0..consumed.len()).filter(|&word| consumed[word]).collect(),
            placeholder: namer.prefix,
            steps: namer.steps,
        })
    }
}

impl Division {
    /// The parts, each after the integral parts that it holds.
    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    /// The matches, from the inside out.
    pub fn matches(&self) -> &[Match] {
        &self.matches
    }

    /// The source words that are in no part: function words that a joint expresses, and the commas around clauses.
    pub fn consumed(&self) -> &[usize] {
        &self.consumed
    }

    /// The plan, given what an engine is to get for the undivided sentence and for each part.
    pub fn into_plan<E>(self, source: String, mut text: impl FnMut(&Part) -> Result<String, E>) -> Result<Plan, E> {
        let parts = self.parts.into_iter().map(|part| Ok(narabe_reconstruct::Part { text: text(&part)?, id: part.id }));
        Ok(Plan {
            format: Plan::FORMAT,
            source,
            patterns: self.matches.iter().map(|found| found.cluster).collect(),
            parts: parts.collect::<Result<_, E>>()?,
            placeholder: self.placeholder,
            steps: self.steps,
        })
    }
}

fn matches(cuts: &[Cut<'_>], ids: &[String]) -> Vec<Match> {
    let found = cuts.iter().zip(ids).filter_map(|(cut, id)| {
        let (cluster, rule) = cut.cause?;
        let scope = if cut.role.is_independent() { &cuts[cut.host] } else { cut }.words.clone();
        Some(Match { cluster, rule: rule.to_owned(), id: id.clone(), clause: cut.words.clone(), scope, parent: None })
    });
    let mut matches: Vec<_> = found.collect();
    matches.sort_by_key(|found| (found.scope.end, Reverse(found.scope.start), Reverse(found.clause.start)));
    for inner in 0..matches.len() {
        let start = matches[inner].scope.start;
        matches[inner].parent = (inner + 1..matches.len()).find(|&outer| matches[outer].scope.start <= start);
    }
    matches
}

struct Namer<'a> {
    cuts: &'a [Cut<'a>],
    /// For each cut, those taken out of it.
    inside: &'a [Vec<usize>],
    consumed: &'a [bool],
    prefix: String,
    placeholders: usize,
    structures: usize,
    ids: Vec<String>,
    parts: Vec<Part>,
    steps: Vec<Step>,
}

impl Namer<'_> {
    /// Writes the parts and steps of a cut and of all inside it. A member of a structure has its id already.
    fn name(&mut self, index: usize) {
        let (cuts, inside) = (self.cuts, self.inside);
        let (clauses, integral): (Vec<usize>, Vec<_>) =
            inside[index].iter().partition(|&&cut| cuts[cut].role.is_independent());
        integral.iter().for_each(|&cut| self.name(cut));

        self.structures += usize::from(!clauses.is_empty());
        let structure = if clauses.is_empty() { 0 } else { self.structures };
        if index == 0 {
            self.ids[0] = format!("S{structure}");
        } else if !cuts[index].role.is_independent() {
            self.ids[index] = format!("{}{}", self.prefix, self.placeholders);
            self.placeholders += 1;
        }
        let items = self.items(index);
        if clauses.is_empty() {
            return self.add_part(index, self.ids[index].clone(), items, &integral);
        }

        // Members are numbered in source order, and joined in target order.
        let start = items.first().map_or(0, |item| item.words().start);
        let (earlier, later) = clauses.split_at(clauses.partition_point(|&cut| cuts[cut].words.start < start));
        let member = |nth: usize| format!("S{structure}_{}", nth + 1);
        self.name_members(earlier, 0, member);
        self.add_part(index, member(earlier.len()), items, &integral);
        self.name_members(later, earlier.len() + 1, member);

        let with_role = |role| clauses.iter().copied().filter(move |&cut| cuts[cut].role == role);
        let mut members: Vec<_> = with_role(Role::Precedes).map(|cut| self.link(cut)).collect();
        let mut last = member(earlier.len());
        for follower in with_role(Role::Follows) {
            let Link { id, joint } = self.link(follower);
            members.push(Link { id: std::mem::replace(&mut last, id), joint });
        }
        members.push(Link { id: last, joint: Joint::default() });
        self.steps.push(Step::Join { id: self.ids[index].clone(), members });
    }

    fn name_members(&mut self, clauses: &[usize], first: usize, member: impl Fn(usize) -> String) {
        for (nth, &clause) in (first..).zip(clauses) {
            self.ids[clause] = member(nth);
            self.name(clause);
        }
    }

    fn add_part(&mut self, index: usize, id: String, items: Vec<Item>, integral: &[usize]) {
        if !integral.is_empty() {
            self.steps
                .push(Step::Embed { id: id.clone(), clauses: integral.iter().map(|&cut| self.link(cut)).collect() });
        }
        let Cut { joint, closing, .. } = &self.cuts[index];
        self.parts.push(Part { id, items, is_noun: joint.form == Form::Noun, closing: closing.clone() });
    }

    fn link(&self, cut: usize) -> Link {
        Link { id: self.ids[cut].clone(), joint: self.cuts[cut].joint.clone() }
    }

    /// What is left of a cut when those inside it are taken out.
    fn items(&self, index: usize) -> Vec<Item> {
        let kept = |words: Range<usize>| words.filter(|&word| !self.consumed[word]).map(Item::Word);
        let Range { mut start, end } = self.cuts[index].words;
        let mut items = Vec::with_capacity(self.cuts[index].words.len().min(64));
        for &inner in &self.inside[index] {
            let Cut { words, role, .. } = &self.cuts[inner];
            items.extend(kept(start..words.start));
            items.extend((!role.is_independent()).then(|| Item::Placeholder(self.ids[inner].clone(), words.clone())));
            start = words.end;
        }
        items.extend(kept(start..end));
        items
    }
}
