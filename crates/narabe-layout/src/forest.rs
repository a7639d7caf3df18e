//! The tree that is laid out: the normal form, with each whole drawn together into one node.

use std::ops::Range;

use narabe_tree::{NormalTree, Role};

use crate::{Whole, WholeKind};

pub(crate) const NONE: u32 = u32::MAX;

/// The clause of a whole's own brackets, which take no part in the forest.
const BRACKET: u32 = u32::MAX;

/// A word or a whole. Words come first, under their own indices.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Node {
    /// The word that stands for it: of a whole, the one nearest the root.
    pub word: u32,
    /// Its first word.
    pub start: u32,
    /// The innermost whole round it.
    pub container: u32,
    /// Nodes share a clause if they have one container and no split between them. Only such nodes are ever related.
    pub clause: u32,
    pub parent: u32,
    pub first_child: u32,
    /// The next child of its parent or, if it has none, the next root in its container.
    pub next: u32,
    /// Scratch space, for marking the nodes on a path.
    stamp: u32,
    pub role: Role,
    /// Whether it follows its parent's word directly, wherever that goes.
    pub is_glued: bool,
}

impl Node {
    #[inline(always)]
    fn new(tree: &NormalTree<'_>, word: usize, start: usize) -> Self {
        let (parent, role) = (tree.head(word).map_or(NONE, |head| head as u32), tree.role(word));
        // A mark that a parser took for a head has to stay one.
        let is_false_mark = (role == Role::Punctuation) & (tree.children(word).len() > 0);
        Self {
            word: word as u32,
            start: start as u32,
            container: NONE,
            clause: 0,
            parent,
            first_child: NONE,
            next: NONE,
            stamp: NONE,
            role: if is_false_mark { Role::Unspecified } else { role },
            is_glued: matches!(role, Role::Fixed | Role::Flat | Role::GoesWith) & (parent < start as u32),
        }
    }
}

/// What a whole holds.
#[derive(Clone, Debug)]
pub(crate) struct Inside {
    pub whole: Whole,
    pub first_root: u32,
}

/// A tree made ready to be laid out in any order.
#[derive(Clone, Debug)]
pub struct Layout<'a> {
    pub(crate) tree: &'a NormalTree<'a>,
    pub(crate) nodes: Vec<Node>,
    pub(crate) insides: Vec<Inside>,
    pub(crate) first_root: u32,
}

impl<'a> Layout<'a> {
    /// A layout that keeps `wholes` (from [`crate::wholes`]) together, and lets nothing cross the start of a clause.
    /// `clause_starts` must rise. One inside a whole divides that whole alone.
    pub fn new(tree: &'a NormalTree<'a>, wholes: &[Whole], clause_starts: &[usize]) -> Self {
        let insides = wholes.iter().map(|whole| Inside { whole: whole.clone(), first_root: NONE }).collect();
        let mut layout = Self { tree, nodes: Vec::with_capacity(tree.len() + wholes.len()), insides, first_root: NONE };
        layout.add_nodes(wholes);
        if !wholes.is_empty() || !clause_starts.is_empty() {
            layout.divide(clause_starts);
            layout.glue_asides();
        }
        layout.attach_marks();
        layout.link();
        layout
    }

    fn add_nodes(&mut self, wholes: &[Whole]) {
        let tree = self.tree;
        self.nodes.extend((0..tree.len()).map(|word| Node::new(tree, word, word)));
        self.nodes
            .extend(wholes.iter().map(|whole| Node::new(tree, highest_word(tree, &whole.words), whole.words.start)));
    }

    /// Sorts the nodes into containers and clauses, and cuts or lifts each dependency that leaves its own.
    fn divide(&mut self, clause_starts: &[usize]) {
        let words = self.tree.len();
        let (mut container, mut clause, mut last_clause, mut next_whole) = (NONE, 0, 0, 0);
        let mut clause_starts = clause_starts.iter().peekable();
        for word in 0..words {
            while container != NONE && self.inside(container).whole.words.end == word {
                Node { container, clause, .. } = self.nodes[container as usize];
            }
            if clause_starts.next_if_eq(&&word).is_some() {
                last_clause += 1;
                clause = last_clause;
            }
            while self.insides.get(next_whole).is_some_and(|inside| inside.whole.words.start == word) {
                let node = &mut self.nodes[words + next_whole];
                (node.container, node.clause) = (container, clause);
                last_clause += 1;
                (container, clause, next_whole) = ((words + next_whole) as u32, last_clause, next_whole + 1);
            }
            (self.nodes[word].container, self.nodes[word].clause) = (container, clause);
        }
        self.set_brackets_aside();
        for index in 0..self.nodes.len() {
            let Node { parent, clause, .. } = self.nodes[index];
            self.nodes[index].parent =
                self.in_clause(parent, clause).filter(|&node| node != index as u32).unwrap_or(NONE);
        }
    }

    /// Brackets are written with their whole, whatever a parser made of them.
    fn set_brackets_aside(&mut self) {
        for Inside { whole, .. } in self.insides.iter().filter(|inside| inside.whole.kind != WholeKind::Atom) {
            for bracket in [whole.words.start, whole.words.end - 1] {
                self.nodes[bracket].clause = BRACKET;
            }
        }
    }

    /// `node`, or the whole round it, as a member of `clause`.
    fn in_clause(&self, mut node: u32, clause: u32) -> Option<u32> {
        while node != NONE && self.nodes[node as usize].clause != clause {
            node = self.nodes[node as usize].container;
        }
        (node != NONE).then_some(node)
    }

    /// The nearest of `words` that is no loose mark, if it is in `clause`.
    fn neighbour(&self, words: impl Iterator<Item = usize>, clause: u32) -> Option<u32> {
        let mut members = words.map_while(|word| self.in_clause(word as u32, clause));
        members.find(|&node| self.nodes[node as usize].role != Role::Punctuation)
    }

    fn ancestors(&self, node: u32) -> impl Iterator<Item = u32> {
        let parent = |&node: &u32| Some(self.nodes[node as usize].parent).filter(|&parent| parent != NONE);
        std::iter::successors(Some(node), parent)
    }

    /// An aside follows the word before it or, as in "the Ministry of Justice (MOJ)", the noun that it glosses.
    fn glue_asides(&mut self) {
        for index in self.tree.len()..self.nodes.len() {
            let Node { start, clause, parent, role, .. } = self.nodes[index];
            let is_core = role.is_subject() || role == Role::Object;
            if self.inside(index as u32).whole.kind != WholeKind::Parenthesis || is_core || start == 0 {
                continue;
            }
            let Some(before) = self.neighbour(std::iter::once(start as usize - 1), clause) else { continue };
            let is_modifier = |&node: &u32| matches!(self.nodes[node as usize].role, Role::NounModifier | Role::Flat);
            let modifies_parent = |node: u32| self.nodes[node as usize].parent == parent;
            let glosses_parent = (parent != NONE && self.nodes[parent as usize].start < start)
                && self.ancestors(before).take_while(is_modifier).any(modifies_parent);
            if self.ancestors(before).all(|node| node != index as u32) {
                self.nodes[index].parent = if glosses_parent { parent } else { before };
                self.nodes[index].is_glued = true;
            }
        }
    }

    /// A mark stands between two phrases, so it hangs on the lowest node above both. At a clause's edge it stays put.
    fn attach_marks(&mut self) {
        for index in 0..self.nodes.len() {
            let Node { role: Role::Punctuation, start, clause, is_glued: false, .. } = self.nodes[index] else {
                continue;
            };
            if clause == BRACKET {
                continue;
            }
            let sides = self
                .neighbour(start as usize + 1..self.tree.len(), clause)
                .and_then(|after| self.neighbour((0..start as usize).rev(), clause).map(|before| (before, after)));
            let parent = sides.map_or(NONE, |(before, after)| self.lowest_above(before, after, index as u32));
            let in_name = sides.is_some_and(|(_, after)| {
                self.nodes[after as usize].is_glued && self.nodes[after as usize].parent == parent
            });
            (self.nodes[index].parent, self.nodes[index].is_glued) = (parent, in_name);
        }
    }

    fn lowest_above(&mut self, mut a: u32, b: u32, stamp: u32) -> u32 {
        while a != NONE {
            self.nodes[a as usize].stamp = stamp;
            a = self.nodes[a as usize].parent;
        }
        self.ancestors(b).find(|&node| self.nodes[node as usize].stamp == stamp).unwrap_or(NONE)
    }

    /// Chains each node's children, and each container's roots, in source order.
    fn link(&mut self) {
        let words = self.tree.len();
        let mut wholes_left = self.insides.len();
        for word in (0..words).rev() {
            if self.nodes[word].clause != BRACKET {
                self.link_first(word);
            }
            while wholes_left > 0 && self.insides[wholes_left - 1].whole.words.start == word {
                wholes_left -= 1;
                self.link_first(words + wholes_left);
            }
        }
    }

    #[inline]
    fn link_first(&mut self, index: usize) {
        let Node { parent, container, .. } = self.nodes[index];
        let first = match (parent, container) {
            (NONE, NONE) => &mut self.first_root,
            (NONE, _) => &mut self.insides[container as usize - self.tree.len()].first_root,
            _ => &mut self.nodes[parent as usize].first_child,
        };
        self.nodes[index].next = std::mem::replace(first, index as u32);
    }

    pub(crate) fn inside(&self, node: u32) -> &Inside {
        &self.insides[node as usize - self.tree.len()]
    }

    /// The nodes from `first` on.
    #[inline]
    pub(crate) fn chain(&self, first: u32) -> impl Iterator<Item = u32> + use<'_> {
        let some = |node: u32| (node != NONE).then_some(node);
        std::iter::successors(some(first), move |&node| some(self.nodes[node as usize].next))
    }
}

/// The word nearest the root. Its head is nearer still, so drawing a whole together round it makes no cycle.
fn highest_word(tree: &NormalTree<'_>, words: &Range<usize>) -> usize {
    let is_mark = |word| tree.role(word) == Role::Punctuation && tree.children(word).len() == 0;
    let leads_out = |&word: &usize| !is_mark(word) && tree.head(word).is_none_or(|head| !words.contains(&head));
    let depth = |&word: &usize| std::iter::successors(Some(word), |&word| tree.head(word)).count();
    words.clone().filter(leads_out).min_by_key(depth).unwrap_or(words.start)
}
