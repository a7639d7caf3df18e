//! The partial translations that cover a given number of words.

use std::collections::hash_map::Entry;

use narabe_lm::State;
use rustc_hash::FxHashMap;

use crate::coverage::Coverage;
use crate::lattice::{Detour, Edge, Lattice};

const NONE: u32 = u32::MAX;

/// All that later phrases can see of a hypothesis. Of two with the same context, only the better can win.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Context {
    /// Its number in the stack.
    pub coverage: u32,
    pub language: State,
    /// Where the next phrase must end to be a swap, or 0 if none can.
    pub swap_end: u32,
    pub end: u32,
    /// For each orientation of the next phrase, the bits of what it costs beyond what is already charged.
    pub surcharges: [u32; 3],
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Hypothesis {
    pub context: Context,
    /// The score so far, plus the estimate for the rest.
    pub priority: f32,
    pub score: f32,
    pub edge: Edge,
}

pub(crate) struct Stack {
    /// Each with the head of its list in `losers`.
    hypotheses: Vec<(Hypothesis, u32)>,
    places: FxHashMap<Context, u32>,
    /// What recombination set aside, if n-best lists are wanted: a score, an edge and the next in the list.
    losers: Option<Vec<(f32, Edge, u32)>>,
    pub coverages: Vec<Coverage>,
    coverage_numbers: FxHashMap<Coverage, u32>,
    /// The priority that a newcomer must beat.
    pub threshold: f32,
    size: usize,
    beam: f32,
}

impl Stack {
    pub fn new(size: usize, beam: f32, keep_losers: bool) -> Self {
        let (hypotheses, places, coverages, coverage_numbers) = Default::default();
        let (losers, threshold) = (keep_losers.then(Vec::new), f32::NEG_INFINITY);
        Self { hypotheses, places, losers, coverages, coverage_numbers, threshold, size, beam }
    }

    pub fn number(&mut self, coverage: Coverage) -> u32 {
        *self.coverage_numbers.entry(coverage).or_insert_with(|| {
            self.coverages.push(coverage);
            self.coverages.len() as u32 - 1
        })
    }

    #[inline]
    pub fn add(&mut self, mut hypothesis: Hypothesis) {
        self.threshold = self.threshold.max(hypothesis.priority - self.beam);
        match self.places.entry(hypothesis.context) {
            Entry::Occupied(place) => {
                let (winner, head) = &mut self.hypotheses[*place.get() as usize];
                if hypothesis.score > winner.score {
                    std::mem::swap(winner, &mut hypothesis);
                }
                if let Some(losers) = &mut self.losers {
                    losers.push((hypothesis.score, hypothesis.edge, *head));
                    *head = losers.len() as u32 - 1;
                }
            }
            Entry::Vacant(place) => {
                place.insert(self.hypotheses.len() as u32);
                self.hypotheses.push((hypothesis, NONE));
                if self.hypotheses.len() > self.size.saturating_add(self.size / 2) {
                    self.prune();
                }
            }
        }
    }

    fn prune(&mut self) {
        let (_, first_out, _) =
            self.hypotheses.select_nth_unstable_by(self.size, |a, b| b.0.priority.total_cmp(&a.0.priority));
        self.threshold = self.threshold.max(first_out.0.priority);
        self.hypotheses.truncate(self.size);
        self.places.clear();
        self.places.extend(self.hypotheses.iter().map(|(hypothesis, _)| hypothesis.context).zip(0..));
    }

    /// Makes the survivors nodes of the lattice, and returns them, best first, each with its node.
    pub fn settle(&mut self, lattice: &mut Lattice) -> Vec<(Hypothesis, u32)> {
        let mut survivors = std::mem::take(&mut self.hypotheses);
        survivors.sort_unstable_by(|a, b| b.0.priority.total_cmp(&a.0.priority));
        survivors.truncate(self.size);
        for (hypothesis, head) in &mut survivors {
            let (node, first) = (lattice.best.len() as u32, lattice.detours.len());
            lattice.best.push(hypothesis.edge);
            let mut loser = std::mem::replace(head, node);
            while let Some(&(score, edge, next)) = self.losers.as_ref().and_then(|losers| losers.get(loser as usize)) {
                lattice.detours.push(Detour { node, loss: (hypothesis.score - score).abs(), edge });
                loser = next;
            }
            lattice.detours[first..].sort_unstable_by(|a, b| a.loss.total_cmp(&b.loss));
        }
        survivors
    }

    /// Empties it for a later number of words, and keeps its memory.
    pub fn clear(&mut self) {
        self.places.clear();
        self.losers.iter_mut().for_each(Vec::clear);
        self.coverages.clear();
        self.coverage_numbers.clear();
        self.threshold = f32::NEG_INFINITY;
    }
}
