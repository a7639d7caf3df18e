//! Expectation maximisation, with both directions trained to agree.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use narabe_order::Links;
use rayon::prelude::*;

use crate::hmm::{self, Trellis};
use crate::jumps::{JumpCounts, Jumps};
use crate::lexicon::{self, Belief, Lexicon};
use crate::matrix::Matrix;
use crate::{Corpus, Symmetrization};

const PASSES: usize = 5;
/// A weaker belief than this is not counted, which keeps the lexicon small.
const LEAST_BELIEF: f32 = 0.02;
/// The mean of the two directions' probabilities that a link needs.
const LEAST_LINK: f32 = 0.15;
const PAIRS_PER_TASK: usize = 256;

/// Whether the order of words is evidence.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum WordOrder {
    /// Neighbours tend to link to neighbours. This gives the best links, but they lean towards the order given.
    #[default]
    Used,
    /// Each sentence is a bag of words. There are fewer links, and they favour no order: use them to compare orders.
    Ignored,
}

/// How to align.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// How the two directions are joined.
    pub symmetrization: Symmetrization,
    /// Whether the order of words is evidence.
    pub word_order: WordOrder,
}

/// The links of each pair, source first. `progress` is told the share of the work that is done, from 0 to 1.
pub fn align(corpus: &Corpus, options: Options, progress: &(dyn Fn(f64) + Sync)) -> Vec<Links> {
    let _span = tracing::info_span!("align", pairs = corpus.len()).entered();
    let mut model = Model {
        corpus,
        lexicon: Lexicon::seeded(corpus),
        jumps: [Jumps::new(&corpus.source), Jumps::new(&corpus.target)],
    };
    let pairs_done = AtomicUsize::new(0);
    let report = |pairs: usize| {
        progress((pairs_done.fetch_add(pairs, Ordering::Relaxed) + pairs) as f64 / (PASSES * corpus.len()) as f64);
    };
    let mut beliefs: Vec<Box<[Belief]>> = vec![Box::default(); corpus.len()];
    for _ in 1..PASSES {
        let counts = model.pass(&mut beliefs, &report, |worker, pair, own| {
            worker.infer(&model, pair, own, options.word_order);
            *own = worker.beliefs();
        });
        model.lexicon.recount(&beliefs);
        model.jumps.iter_mut().zip(&counts).for_each(|(jumps, counts)| jumps.estimate(counts));
    }
    let mut results: Vec<_> = beliefs.into_iter().map(|own| (own, Links::default())).collect();
    model.pass(&mut results, &report, |worker, pair, (own, links)| {
        worker.infer(&model, pair, &std::mem::take(own), options.word_order);
        *links = worker.links(options);
    });
    results.into_iter().map(|(_, links)| links).collect()
}

struct Model<'a> {
    corpus: &'a Corpus,
    lexicon: Lexicon<'a>,
    /// For walking along the source, and along the target.
    jumps: [Jumps; 2],
}

impl Model<'_> {
    /// Visits each pair that has words, with its entry of `states`, and returns the jumps that were counted.
    fn pass<T: Send>(
        &self,
        states: &mut [T],
        report: &(dyn Fn(usize) + Sync),
        visit: impl Fn(&mut Worker, usize, &mut T) + Sync,
    ) -> [JumpCounts; 2] {
        let totals = Mutex::new(<[JumpCounts; 2]>::default());
        let tasks = states.par_chunks_mut(PAIRS_PER_TASK).enumerate();
        let workers = tasks.fold(Worker::default, |mut worker, (task, states)| {
            report(states.len());
            for (pair, state) in (task * PAIRS_PER_TASK..).zip(states) {
                if !self.corpus.source.sentence(pair).is_empty() {
                    visit(&mut worker, pair, state);
                }
            }
            worker
        });
        workers.for_each(|worker| {
            let mut totals = totals.lock().expect("merging does not panic");
            totals.iter_mut().zip(&worker.jump_counts).for_each(|(total, counts)| total.merge(counts));
        });
        totals.into_inner().expect("merging does not panic")
    }
}

/// One thread's buffers and counts.
#[derive(Default)]
struct Worker {
    lexicon: lexicon::Scratch,
    trellis: Trellis,
    jump_counts: [JumpCounts; 2],
    /// Link probabilities when each source word picks a target word, and the reverse. Rows are source words.
    by_source: Matrix,
    by_target: Matrix,
    transposed: Matrix,
    beliefs: Vec<Belief>,
}

impl Worker {
    fn infer(&mut self, model: &Model, pair: usize, own: &[Belief], word_order: WordOrder) {
        model.lexicon.affinities(pair, own, &mut self.lexicon, &mut self.by_source);
        self.transposed.transpose(&self.by_source);
        let (source, target) = model.corpus.pair(pair);
        for (side, (words, links)) in
            [(source, &mut self.by_source), (target, &mut self.transposed)].into_iter().enumerate()
        {
            match word_order {
                WordOrder::Used => self.trellis.run(words, &model.jumps[side], links, &mut self.jump_counts[side]),
                WordOrder::Ignored => hmm::without_order(links),
            }
        }
        self.by_target.transpose(&self.transposed);
    }

    /// The links that both directions find likely, weighted by the geometric mean of the two probabilities.
    fn beliefs(&mut self) -> Box<[Belief]> {
        self.beliefs.clear();
        for (source, (ours, theirs)) in self.by_source.rows().zip(self.by_target.rows()).enumerate() {
            for (target, (ours, theirs)) in ours.iter().zip(theirs).enumerate() {
                if ours * theirs > LEAST_BELIEF * LEAST_BELIEF {
                    let weight = (ours * theirs).sqrt();
                    self.beliefs.push(Belief { source: source as u16, target: target as u16, weight });
                }
            }
        }
        self.beliefs.as_slice().into()
    }

    /// Each word picks the partner that the two directions together like best, if they like it enough.
    fn links(&self, options: Options) -> Links {
        // Without neighbours to tell them apart, repeated words split their probability, and a guess between them
        // would favour the order given.
        let threshold = if options.word_order == WordOrder::Used { LEAST_LINK } else { 0.5 };
        let mut of_source = vec![(threshold, None); self.by_source.rows().len()];
        let mut of_target = vec![(threshold, None); self.by_source.width()];
        for (source, (ours, theirs)) in self.by_source.rows().zip(self.by_target.rows()).enumerate() {
            for (target, (ours, theirs)) in ours.iter().zip(theirs).enumerate() {
                let belief = (ours + theirs) / 2.0;
                for best in [&mut of_source[source], &mut of_target[target]] {
                    if belief > best.0 {
                        *best = (belief, Some((source, target)));
                    }
                }
            }
        }
        let picked = |bests: Vec<(f32, Option<(usize, usize)>)>| bests.into_iter().filter_map(|best| best.1).collect();
        options.symmetrization.apply(&picked(of_target), &picked(of_source))
    }
}
