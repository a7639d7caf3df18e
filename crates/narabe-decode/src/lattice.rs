//! What the search leaves behind, and its paths from best to worst.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The node before the first phrase.
pub(crate) const START: u32 = 0;

/// One phrase of a translation, and the node that it follows.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Edge {
    pub from: u32,
    pub span: u32,
    pub choice: u32,
}

/// A way into a node that recombination set aside.
#[derive(Clone, Copy)]
pub(crate) struct Detour {
    pub node: u32,
    /// How much less it scores than the best way.
    pub loss: f32,
    pub edge: Edge,
}

/// The last node is the finished translation.
#[derive(Default)]
pub(crate) struct Lattice {
    /// The best way into each node.
    pub best: Vec<Edge>,
    /// By node, and then by loss.
    pub detours: Vec<Detour>,
}

/// A path, as its detour nearest the start and the path that it otherwise follows.
#[derive(Clone, Copy)]
struct Path {
    loss: f32,
    detour: usize,
    parent: Option<usize>,
}

impl Lattice {
    /// Each path's edges, from the first phrase on. Only as many are worked out as are asked for.
    pub fn paths(&self) -> impl Iterator<Item = Vec<Edge>> {
        let mut finder = PathFinder { lattice: self, paths: Vec::new(), waiting: BinaryHeap::new(), last: None };
        std::iter::once(finder.edges(None)).chain(std::iter::from_fn(move || finder.next()))
    }
}

struct PathFinder<'a> {
    lattice: &'a Lattice,
    paths: Vec<Path>,
    /// Losses are never negative, so their bits sort as they do.
    waiting: BinaryHeap<Reverse<(u32, usize)>>,
    /// The path given last, where `None` is the best.
    last: Option<usize>,
}

impl PathFinder<'_> {
    /// Offers what may follow the last path: the next detour at its node, or one more detour nearer the start.
    fn next(&mut self) -> Option<Vec<Edge>> {
        let Lattice { best, detours } = self.lattice;
        let mut node = best.len() as u32 - 1;
        if let Some(Path { detour, parent, .. }) = self.last.map(|last| self.paths[last]) {
            self.offer(parent, detours[detour].node, detour + 1);
            node = detours[detour].edge.from;
        }
        while node != START {
            self.offer(self.last, node, detours.partition_point(|detour| detour.node < node));
            node = best[node as usize].from;
        }
        let Reverse((_, path)) = self.waiting.pop()?;
        self.last = Some(path);
        Some(self.edges(self.last))
    }

    fn offer(&mut self, parent: Option<usize>, node: u32, detour: usize) {
        if let Some(own) = self.lattice.detours.get(detour).filter(|detour| detour.node == node) {
            let loss = own.loss + parent.map_or(0.0, |parent| self.paths[parent].loss);
            self.waiting.push(Reverse((loss.to_bits(), self.paths.len())));
            self.paths.push(Path { loss, detour, parent });
        }
    }

    fn edges(&self, path: Option<usize>) -> Vec<Edge> {
        let ancestry = std::iter::successors(path, |&path| self.paths[path].parent);
        let mut detours: Vec<Detour> = ancestry.map(|path| self.lattice.detours[self.paths[path].detour]).collect();
        let (mut edges, mut node) = (Vec::new(), self.lattice.best.len() as u32 - 1);
        while node != START {
            let detour = detours.pop_if(|detour| detour.node == node);
            let edge = detour.map_or(self.lattice.best[node as usize], |detour| detour.edge);
            edges.push(edge);
            node = edge.from;
        }
        edges.reverse();
        edges
    }
}
