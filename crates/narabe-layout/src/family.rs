//! One head with its dependents: what a rule puts in order.

use narabe_tree::{NormalTree, Role, Tag, Upos};

/// A head, or a dependent with all that hangs on it.
#[derive(Clone, Copy, Debug)]
pub struct Unit {
    pub(crate) node: u32,
    pub(crate) word: u32,
    pub(crate) role: Role,
    /// Its place in the source, counted from the head.
    pub(crate) position: i32,
    pub(crate) key: i64,
}

impl Unit {
    /// Its head word.
    #[inline]
    pub fn word(&self) -> usize {
        self.word as usize
    }

    /// What it is to the family's head. The head itself is [`Role::Root`].
    #[inline]
    pub fn role(&self) -> Role {
        self.role
    }

    /// Its place in the source: 0 for the head, −1 for the dependent before it, 1 for the one after it, and so on.
    #[inline]
    pub fn position(&self) -> i32 {
        self.position
    }

    /// Whether it is the head.
    #[inline]
    pub fn is_head(&self) -> bool {
        self.position == 0
    }
}

/// A head and its dependents, at first in source order.
#[derive(Debug)]
pub struct Family<'a> {
    pub(crate) tree: &'a NormalTree<'a>,
    pub(crate) head: usize,
    pub(crate) units: &'a mut [Unit],
}

impl Family<'_> {
    /// The head word.
    #[inline]
    pub fn head(&self) -> usize {
        self.head
    }

    /// The head and its dependents.
    #[inline]
    pub fn units(&self) -> &[Unit] {
        self.units
    }

    /// Sorts the units by rising key: a group, then a place within two million of 0. `key` sees them in source order.
    ///
    /// A unit without a key, such as a comma, stays between the head and the unit that it parts from the head.
    /// A function word that only the first conjunct has is not moved past the others.
    #[inline]
    pub fn sort(&mut self, mut key: impl FnMut(&Unit) -> Option<(i32, i32)>) {
        const KEYLESS: i64 = i64::MAX;
        // One number sorts faster than two. Keys are four apart, to leave room for the keyless.
        let packed = |(group, place): (i32, i32)| (i64::from(group) << 24) + (i64::from(place) << 2);
        let (mut has_keyless, mut has_conjunct, mut is_sorted, mut last) = (false, false, true, i64::MIN);
        for unit in self.units.iter_mut() {
            unit.key = key(unit).map_or(KEYLESS, packed);
            has_keyless |= unit.key == KEYLESS;
            has_conjunct |= unit.role == Role::Conjunct;
            is_sorted &= std::mem::replace(&mut last, unit.key) <= unit.key;
        }
        if has_keyless {
            let (before, rest) = self.units.split_at_mut(-self.units[0].position as usize);
            let Some((head, after)) = rest.split_first_mut() else { return };
            let follow = |owner: i64, unit: &mut Unit| match unit.key {
                KEYLESS => {
                    unit.key = if owner > head.key { owner - 1 } else { owner.saturating_add(1) };
                    owner
                }
                key => key,
            };
            before.iter_mut().fold(head.key, follow);
            after.iter_mut().rev().fold(head.key, follow);
        }
        if has_keyless | !is_sorted {
            self.units.sort_by_key(|unit| unit.key);
        }
        if has_conjunct {
            self.keep_unshared_words_in_first_conjunct();
        }
    }

    /// "in A and B" becomes "A and B in", but "in A and in B" becomes "A in and B in".
    fn keep_unshared_words_in_first_conjunct(&mut self) {
        let Some(conjunct) = self.units.iter().position(|unit| unit.role == Role::Conjunct) else { return };
        let is_content = |unit: &Unit| unit.role != Role::Punctuation;
        let Some(mut end) = self.units[..conjunct].iter().rposition(is_content).map(|last| last + 1) else { return };
        let last = self.units.iter().rfind(|unit| unit.role == Role::Conjunct).map_or(self.head, Unit::word);
        for index in conjunct + 1..self.units.len() {
            if self.units[index].position < 0 && !reaches(self.tree, self.units[index].role, last) {
                self.units[end..=index].rotate_right(1);
                end += 1;
            }
        }
    }
}

/// Whether a function word of this role, before the first conjunct, also governs `conjunct`.
fn reaches(tree: &NormalTree<'_>, role: Role, conjunct: usize) -> bool {
    let has = |test: fn(Role) -> bool| tree.children(conjunct).any(|child| child < conjunct && test(tree.role(child)));
    let is_clause = || has(|role| role.is_subject() || role.is_auxiliary() || role == Role::Negation);
    match role {
        Role::InfinitiveMarker => !has(Role::is_introducer) && !is_clause(),
        Role::Case | Role::Marker | Role::ClausePreposition => !has(Role::is_introducer),
        Role::Copula => !is_clause() && tree.upos(conjunct) != Upos::Verb,
        Role::Auxiliary | Role::PassiveAuxiliary | Role::Negation => {
            !is_clause() && !Tag::of(tree.sentence().word(conjunct)).is_finite()
        }
        _ => true,
    }
}
