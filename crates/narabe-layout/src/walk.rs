//! Walks the forest from the top, and lets a rule order each family.

use narabe_order::{Reordering, Slot};
use narabe_tree::Role;

use crate::forest::{NONE, Node};
use crate::{Family, Layout, Unit, WholeKind};

impl Layout<'_> {
    /// The sentence with each family as `arrange` leaves it, and a wall between clauses.
    ///
    /// `particle` gives the word, if any, to insert after the phrase that a word heads.
    pub fn order<'p>(
        &self,
        arrange: impl FnMut(&mut Family<'_>),
        particle: impl Fn(usize) -> Option<&'p str>,
    ) -> Reordering {
        let words = self.tree.len();
        let (units, slots) = (Vec::with_capacity(words + 8), Vec::with_capacity(words + words / 2));
        let mut walk = Walk { layout: self, arrange, particle, units, slots };
        let mut clause = 0;
        for root in self.chain(self.first_root) {
            if std::mem::replace(&mut clause, self.nodes[root as usize].clause) != clause {
                walk.slots.push(Slot::Wall);
            }
            walk.phrase(root);
        }
        Reordering::new(words, walk.slots).expect("each word lies on one path from a root")
    }
}

struct Walk<'a, 'p, A, P> {
    layout: &'a Layout<'a>,
    arrange: A,
    particle: P,
    /// The families from the root down to the current one.
    units: Vec<Unit>,
    slots: Vec<Slot<'p>>,
}

impl<'p, A: FnMut(&mut Family<'_>), P: Fn(usize) -> Option<&'p str>> Walk<'_, 'p, A, P> {
    /// Writes `index` with all that hangs on it.
    #[inline(always)]
    fn phrase(&mut self, index: u32) {
        let node = &self.layout.nodes[index as usize];
        if node.first_child == NONE {
            self.word_or_whole(index);
        } else {
            self.family(index);
        }
        // The particle of a whole's own word comes after the closing bracket.
        if let Some(particle) = (self.particle)(node.word as usize)
            && (node.container == NONE || self.layout.nodes[node.container as usize].word != node.word)
        {
            self.slots.push(Slot::Inserted(particle));
        }
    }

    #[inline(never)]
    fn family(&mut self, index: u32) {
        let layout = self.layout;
        let head = &layout.nodes[index as usize];
        let first = self.units.len();
        let unit = |node, word, role| Unit { node, word, role, position: 0, key: 0 };
        let (mut before_head, mut has_glued) = (None, false);
        for child in layout.chain(head.first_child) {
            let Node { word, role, start, is_glued, .. } = layout.nodes[child as usize];
            if before_head.is_none() & (start > head.start) {
                before_head = Some(self.units.len() - first);
                self.units.push(unit(index, head.word, Role::Root));
            }
            has_glued |= is_glued;
            if !is_glued {
                self.units.push(unit(child, word, role));
            }
        }
        let before_head = before_head.unwrap_or_else(|| {
            self.units.push(unit(index, head.word, Role::Root));
            self.units.len() - first - 1
        });
        for (unit, position) in self.units[first..].iter_mut().zip(-(before_head as i32)..) {
            unit.position = position;
        }
        (self.arrange)(&mut Family { tree: layout.tree, head: head.word as usize, units: &mut self.units[first..] });
        for place in first..self.units.len() {
            let unit = self.units[place];
            if !unit.is_head() {
                self.phrase(unit.node);
                continue;
            }
            self.word_or_whole(index);
            if has_glued {
                let glued = layout.chain(head.first_child).filter(|&child| layout.nodes[child as usize].is_glued);
                glued.for_each(|child| self.phrase(child));
            }
        }
        self.units.truncate(first);
    }

    #[inline]
    fn word_or_whole(&mut self, index: u32) {
        if (index as usize) < self.layout.tree.len() {
            self.slots.push(Slot::Word(index as usize));
        } else {
            self.whole(index);
        }
    }

    fn whole(&mut self, index: u32) {
        let layout = self.layout;
        let inside = layout.inside(index);
        let words = inside.whole.words.clone();
        if inside.whole.kind == WholeKind::Atom {
            return self.slots.extend(words.map(Slot::Word));
        }
        self.slots.push(Slot::Word(words.start));
        layout.chain(inside.first_root).for_each(|root| self.phrase(root));
        self.slots.push(Slot::Word(words.end - 1));
    }
}
