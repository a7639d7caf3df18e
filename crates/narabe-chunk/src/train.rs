//! Extracts rules from skeletons, and weighs them with an averaged perceptron.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use narabe_tree::Tag;

use crate::chunk::coarse_tags;
use crate::file::HEADER;
use crate::grammar::{Context, MAX_CHUNK_WORDS, Side, pattern};
use crate::skeleton::rule;
use crate::{Chunk, Grammar, Kind, Skeleton};

const EPOCHS: usize = 8;

/// Weights are written in this many parts of one update.
const RESOLUTION: f64 = 4.0;

/// How many of the rules above the chunks are listed for the reader.
const UPPER_RULES_SHOWN: usize = 20;

/// The text of a rule file for the chunks of `skeletons`. The same skeletons give the same text.
pub fn train(skeletons: &[Skeleton]) -> String {
    let examples: Vec<_> =
        skeletons.iter().map(|skeleton| (coarse_tags(&skeleton.sentence), &skeleton.chunks[..])).collect();
    let mut rules: BTreeSet<(Kind, Vec<Tag>)> = BTreeSet::new();
    for (tags, chunks) in &examples {
        let fitting = chunks.iter().filter(|chunk| chunk.words.len() <= MAX_CHUNK_WORDS);
        rules.extend(fitting.map(|chunk| (chunk.kind, pattern(&tags[chunk.words.clone()]).collect())));
    }
    let mut learner = Learner { grammar: Grammar::empty(), totals: Vec::new(), contexts: BTreeSet::new(), step: 1 };
    let indices: Vec<usize> = rules.iter().map(|(kind, tags)| learner.grammar.add(*kind, tags)).collect();
    learner.learn(examples);

    let mut text = String::from(HEADER);
    for ((kind, tags), index) in rules.iter().zip(indices) {
        let _ = writeln!(text, "{} = {}", rule(kind.name(), tags.iter().map(|tag| tag.name())), learner.average(index));
    }
    for context in learner.contexts.iter().filter(|context| learner.average(context.index()) != 0) {
        let _ = writeln!(text, "{context} = {}", learner.average(context.index()));
    }
    list_upper_rules(skeletons, &mut text);
    text
}

struct Learner {
    grammar: Grammar,
    /// For each weight, the sum of its updates, each times the step at which it came.
    totals: Vec<i64>,
    contexts: BTreeSet<Context>,
    step: i64,
}

impl Learner {
    fn learn(&mut self, mut examples: Vec<(Vec<Tag>, &[Chunk])>) {
        self.totals.resize(self.grammar.weights.len(), 0);
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..EPOCHS {
            random.shuffle(&mut examples);
            for (tags, gold) in &examples {
                let found = self.grammar.chunk_tags(tags);
                for (chunks, others, change) in [(*gold, &found[..], 1), (&found[..], *gold, -1)] {
                    chunks
                        .iter()
                        .filter(|chunk| !chunk.is_among(others))
                        .for_each(|chunk| self.update(tags, chunk, change));
                }
                self.step += 1;
            }
        }
    }

    fn update(&mut self, tags: &[Tag], chunk: &Chunk, change: i32) {
        let contexts = [(chunk.words.start, Side::Start), (chunk.words.end, Side::End)]
            .map(|(at, side)| Context::at(tags, at, side, chunk.kind));
        self.contexts.extend(contexts);
        let rule = self.grammar.find(chunk.kind, &tags[chunk.words.clone()]);
        for index in contexts.map(Context::index).into_iter().chain(rule) {
            self.grammar.weights[index] += change;
            self.totals[index] += self.step * i64::from(change);
        }
    }

    fn average(&self, index: usize) -> i32 {
        let mean = f64::from(self.grammar.weights[index]) - self.totals[index] as f64 / self.step as f64;
        (mean * RESOLUTION).round() as i32
    }
}

fn list_upper_rules(skeletons: &[Skeleton], text: &mut String) {
    let mut counts: BTreeMap<String, usize> = BTreeMap::new();
    skeletons.iter().flat_map(Skeleton::upper_rules).for_each(|rule| *counts.entry(rule).or_default() += 1);
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    if !counts.is_empty() {
        text.push_str("# The commonest rules above the chunks, which chunking does not need:\n");
    }
    for (rule, count) in counts.into_iter().take(UPPER_RULES_SHOWN) {
        let _ = writeln!(text, "#   {rule}    seen: {count}");
    }
}
