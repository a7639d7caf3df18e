//! Which words translate which: one table of link counts for each grain, shared by both directions.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::grain::{Grain, Groups};
use crate::matrix::Matrix;
use crate::{Corpus, seed};

/// How many occurrences the coarser estimate is worth, for a word and for a group of words.
const WORD_PRIOR: f32 = 6.0;
const GROUP_PRIOR: f32 = 2.0;
/// Even for the commonest words the coarser estimate keeps a share, so that no link is impossible.
const MOST_TRUST: f32 = 0.99;

/// The links of one source group, by target group.
pub(crate) type Row = FxHashMap<u32, f32>;

/// A link, and how far both directions believe in it.
#[derive(Clone, Copy)]
pub(crate) struct Belief {
    pub source: u16,
    pub target: u16,
    pub weight: f32,
}

pub(crate) struct Lexicon<'a> {
    corpus: &'a Corpus,
    /// From coarse to fine.
    tables: [Table<'a>; 3],
}

impl<'a> Lexicon<'a> {
    /// A lexicon guessed from co-occurrence.
    pub fn seeded(corpus: &'a Corpus) -> Self {
        let tables = [Grain::Frequency, Grain::Stem, Grain::Word].map(|grain| Table::seeded(corpus, grain));
        Self { corpus, tables }
    }

    /// Replaces the counts by those of `beliefs`, which has an entry for each pair.
    pub fn recount(&mut self, beliefs: &[Box<[Belief]>]) {
        self.tables.par_iter_mut().for_each(|table| table.recount(self.corpus, beliefs));
    }

    /// Fills `affinities`, a row for each source word, with how much likelier than chance each link is.
    /// `own` is what this pair added to the counts, and is left out.
    pub fn affinities(&self, pair: usize, own: &[Belief], scratch: &mut Scratch, affinities: &mut Matrix) {
        let (source, target) = self.corpus.pair(pair);
        affinities.reset(source.len(), target.len(), 1.0);
        for table in &self.tables {
            table.refine((source, target), own, scratch, affinities);
        }
    }
}

struct Table<'a> {
    source: Groups<'a>,
    target: Groups<'a>,
    rows: Vec<Row>,
    twins: Vec<(u32, u32)>,
    /// The mean length of the two sides of the corpus.
    words: f32,
    prior: f32,
}

impl<'a> Table<'a> {
    fn seeded(corpus: &'a Corpus, grain: Grain) -> Self {
        let (source, target) = (Groups::new(&corpus.source, grain), Groups::new(&corpus.target, grain));
        let rows = match grain {
            Grain::Frequency => Vec::new(),
            Grain::Stem | Grain::Word => seed::guess_links(corpus, &source, &target),
        };
        let words = source.frequencies.iter().chain(&target.frequencies).sum::<f32>() / 2.0;
        let prior = if grain == Grain::Word { WORD_PRIOR } else { GROUP_PRIOR };
        let mut table = Self { twins: source.twins(&target), source, target, rows, words, prior };
        table.favour_twins();
        table
    }

    /// Gives groups that are spelled alike one link for free.
    fn favour_twins(&mut self) {
        for &(source, target) in &self.twins {
            *self.rows[source as usize].entry(target).or_default() += 1.0;
        }
    }

    fn recount(&mut self, corpus: &Corpus, beliefs: &[Box<[Belief]>]) {
        self.rows = vec![Row::default(); self.source.len()];
        // Each row is summed by one thread in corpus order, so rounding cannot depend on the number of threads.
        // The three tables are counted side by side, and share the threads.
        let shard_count = rayon::current_num_threads().div_ceil(3).next_power_of_two();
        let mut shards: Vec<Vec<&mut Row>> = (0..shard_count).map(|_| Vec::new()).collect();
        for (group, row) in self.rows.iter_mut().enumerate() {
            shards[group % shard_count].push(row);
        }
        shards.into_par_iter().enumerate().for_each(|(shard, mut rows)| {
            for (pair, beliefs) in beliefs.iter().enumerate() {
                let (source, target) = corpus.pair(pair);
                for belief in beliefs {
                    let group = self.source.of(source[belief.source as usize]) as usize;
                    if group & (shard_count - 1) == shard {
                        let row = &mut rows[group >> shard_count.ilog2()];
                        *row.entry(self.target.of(target[belief.target as usize])).or_default() += belief.weight;
                    }
                }
            }
        });
        self.favour_twins();
    }

    /// Mixes this table's evidence into `affinities`. The coarser estimate counts for as much as the words are rare.
    fn refine(&self, pair: (&[u32], &[u32]), own: &[Belief], scratch: &mut Scratch, affinities: &mut Matrix) {
        if self.rows.is_empty() {
            return;
        }
        let Scratch { source, target, counts } = scratch;
        source.gather(pair.0, &self.source, self.prior);
        target.gather(pair.1, &self.target, self.prior);
        counts.reset(source.groups.len(), target.groups.len(), 0.0);
        for (cells, &group) in counts.rows_mut().zip(&source.groups) {
            let row = &self.rows[group as usize];
            for (cell, group) in cells.iter_mut().zip(&target.groups) {
                *cell = row.get(group).copied().unwrap_or(0.0);
            }
        }
        for belief in own {
            counts.row_mut(source.places[belief.source as usize])[target.places[belief.target as usize]] -=
                belief.weight;
        }
        for (word, cells) in affinities.rows_mut().enumerate() {
            let counts = counts.row(source.places[word]);
            let (scale, trust) = (source.scales[word] * self.words, source.trusts[word]);
            let columns = target.places.iter().zip(&target.scales).zip(&target.trusts);
            for (cell, ((&place, their_scale), their_trust)) in cells.iter_mut().zip(columns) {
                *cell = counts[place].max(0.0) * scale * their_scale + (1.0 - trust * their_trust) * *cell;
            }
        }
    }
}

/// Buffers that one thread reuses from pair to pair.
#[derive(Default)]
pub(crate) struct Scratch {
    source: Distinct,
    target: Distinct,
    counts: Matrix,
}

/// The distinct groups of one sentence.
#[derive(Default)]
struct Distinct {
    groups: Vec<u32>,
    repeats: Vec<f32>,
    /// For each word, the place of its group in `groups`.
    places: Vec<usize>,
    /// For each word, one over its group's smoothed frequency in the other sentences.
    scales: Vec<f32>,
    /// For each word, how far that frequency outweighs the prior, from 0 to just under 1.
    trusts: Vec<f32>,
}

impl Distinct {
    fn gather(&mut self, words: &[u32], groups: &Groups, prior: f32) {
        self.groups.clear();
        self.repeats.clear();
        self.places.clear();
        for group in words.iter().map(|&word| groups.of(word)) {
            let place = self.groups.iter().position(|&other| other == group).unwrap_or_else(|| {
                self.groups.push(group);
                self.repeats.push(0.0);
                self.groups.len() - 1
            });
            self.repeats[place] += 1.0;
            self.places.push(place);
        }
        let elsewhere = |&place: &usize| groups.frequencies[self.groups[place] as usize] - self.repeats[place];
        self.scales.clear();
        self.scales.extend(self.places.iter().map(|place| 1.0 / (elsewhere(place) + prior)));
        self.trusts.clear();
        self.trusts.extend(self.scales.iter().map(|scale| (1.0 - prior * scale).min(MOST_TRUST)));
    }
}
