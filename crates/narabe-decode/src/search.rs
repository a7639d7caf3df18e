//! Beam search, with a stack for each number of words covered.
//!
//! Most of its speed comes from what it does not try. Hypotheses are extended best first, so a stack's threshold rises
//! early, and a choice meets the language model only if its hope clears that threshold.

use std::collections::VecDeque;
use std::ops::Range;

use narabe_lm::{LanguageModel, State};
use narabe_phrase::Orientation;

use crate::choices::{Choice, FreeWord, best};
use crate::constraints::Constraints;
use crate::coverage::Coverage;
use crate::lattice::{Edge, Lattice};
use crate::spans::Spans;
use crate::stack::{Context, Hypothesis, Stack};
use crate::{Decoder, Feature};

/// How far below a stack's best a hypothesis may be, for weights of size 1.
const BEAM: f32 = 1.8;

/// A span that a coverage may take next, with all that does not depend on the hypothesis.
struct Move {
    span: u32,
    words: Range<u32>,
    after: Coverage,
    /// The number of `after` in its stack, once a hypothesis has reached it.
    number: Option<u32>,
    future: f32,
    /// The best hope of the span's choices, after each orientation.
    hope: [f32; 3],
    /// Which orientations the phrase after it could take: none if it ends the translation.
    open: [bool; 3],
}

struct Searcher<'a> {
    spans: &'a Spans<'a>,
    constraints: Constraints,
    limit: usize,
    language: CachedLanguage<'a>,
    language_weight: f32,
    distortion_weight: f32,
    verb_weight: f32,
    /// The stacks that the current one can reach, from one more word on.
    ahead: VecDeque<Stack>,
}

/// `None` if every hypothesis met a dead end.
pub(crate) fn run(decoder: &Decoder, spans: &Spans, limit: usize, keep_losers: bool) -> Option<Lattice> {
    let (weights, len) = (&decoder.weights, spans.input.words.len());
    let stack = || Stack::new(decoder.search.stack_size, BEAM * weights.size(), keep_losers);
    let longest = spans.list.iter().map(|span| span.words.len()).max().unwrap_or(1);
    let mut searcher = Searcher {
        spans,
        constraints: Constraints::of(spans.input),
        limit,
        language: CachedLanguage::new(decoder.model.language()),
        language_weight: decoder.language_weight(),
        distortion_weight: weights[Feature::Distortion],
        verb_weight: weights[Feature::VerbBeforeObject],
        ahead: (0..longest).map(|_| stack()).collect(),
    };

    let (mut lattice, mut current) = (Lattice::default(), stack());
    let coverage = current.number(Coverage::default());
    let context = Context { coverage, language: decoder.model.language().start(), ..Context::default() };
    current.add(Hypothesis { context, ..Hypothesis::default() });
    let mut moves = Vec::new();
    for _ in 0..len {
        let mut moves_of = vec![None; current.coverages.len()];
        moves.clear();
        for (hypothesis, node) in current.settle(&mut lattice) {
            let number = hypothesis.context.coverage as usize;
            let coverage = &current.coverages[number];
            let own = moves_of[number].get_or_insert_with(|| searcher.list_moves(coverage, longest, &mut moves));
            for next in &mut moves[own.clone()] {
                searcher.extend(&hypothesis, node, coverage, next);
            }
        }
        current.clear();
        searcher.ahead.push_back(current);
        current = searcher.ahead.pop_front()?;
    }
    (!current.settle(&mut lattice).is_empty()).then_some(lattice)
}

impl Searcher<'_> {
    /// Adds the moves from `coverage` to `moves`, and says where.
    fn list_moves(&self, coverage: &Coverage, longest: usize, moves: &mut Vec<Move>) -> Range<usize> {
        let (first, len) = (moves.len(), self.spans.input.words.len());
        // A phrase that skips the gap must end where the jump back to it is allowed.
        let horizon = coverage.gap + self.limit;
        let constraints = self.constraints.near(coverage.gap..horizon + longest);
        for hole in coverage.holes(len) {
            for start in hole.clone().take_while(|&start| start == coverage.gap || start < horizon) {
                let last_end = if start == coverage.gap { hole.end } else { hole.end.min(horizon) };
                let spans = self.spans.starting_at(start).map(|number| (number, &self.spans.list[number]));
                for (number, span) in spans.take_while(|(_, span)| span.words.end <= last_end) {
                    let after = coverage.with(&span.words);
                    if !constraints.allow(coverage, &span.words, &after, self.limit) {
                        continue;
                    }
                    let (future, jumps) = self.spans.future(&after, span.words.end);
                    let is_last = after.gap == len;
                    moves.push(Move {
                        span: number as u32,
                        words: start as u32..span.words.end as u32,
                        after,
                        number: None,
                        future: future - self.distortion_weight.max(0.0) * jumps as f32,
                        hope: if is_last { [f32::INFINITY; 3] } else { span.choices.list[0].hope_from_here },
                        open: [span.words.end < hole.end, start > hole.start, !is_last && self.limit > 0],
                    });
                }
            }
        }
        first..moves.len()
    }

    #[inline]
    fn extend(&mut self, hypothesis: &Hypothesis, node: u32, coverage: &Coverage, next: &mut Move) {
        let context = &hypothesis.context;
        let jump = context.end.abs_diff(next.words.start);
        let orientation = match jump {
            0 => Orientation::Monotone,
            _ if next.words.end == context.swap_end => Orientation::Swap,
            _ => Orientation::Discontinuous,
        } as usize;
        let base =
            hypothesis.score + f32::from_bits(context.surcharges[orientation]) - self.distortion_weight * jump as f32;
        let stack = &mut self.ahead[next.words.len() - 1];
        if jump as usize > self.limit || base + next.future + next.hope[orientation] < stack.threshold {
            return;
        }

        let span = &self.spans.list[next.span as usize];
        let is_last = next.open == [false; 3];
        for (number, choice) in (0..).zip(&span.choices.list) {
            // The last phrase pays for no orientation after it, which its hope has counted.
            let needed = stack.threshold - base - next.future + if is_last { best(choice.after) } else { 0.0 };
            if choice.hope[orientation] < needed {
                if !is_last && choice.hope_from_here[orientation] < needed {
                    break;
                }
                continue;
            }
            let words = &span.choices.words[choice.words.start as usize..choice.words.end as usize];
            let (mut language_score, mut language) = self.language.phrase(context.language, words);
            if is_last {
                (language_score, language) = (language_score + self.language.model.end(language), State::EMPTY);
            }
            let (charged, surcharges) = charge_in_advance(choice, next.open);
            let mut score = base + choice.fixed + choice.before[orientation] + charged;
            score += self.language_weight * language_score;
            if self.verb_weight != 0.0 {
                // Every pair is credited from the start, lest a hypothesis look good just for settling one early.
                let (settled, verbs_first) = self.spans.verbs_first(|word| coverage.covers(word), span, choice);
                score += self.verb_weight * verbs_first as f32 - self.verb_weight.max(0.0) * settled as f32;
            }
            let priority = score + next.future;
            if priority < stack.threshold {
                continue;
            }
            let context = Context {
                coverage: *next.number.get_or_insert_with(|| stack.number(next.after)),
                language,
                swap_end: if next.open[Orientation::Swap as usize] { next.words.start } else { 0 },
                end: if is_last { 0 } else { next.words.end },
                surcharges,
            };
            stack.add(Hypothesis {
                context,
                priority,
                score,
                edge: Edge { from: node, span: next.span, choice: number },
            });
        }
    }
}

/// The score of the best orientation still open after a phrase, and what each of the others would add. Charging the
/// first at once lets hypotheses be ranked fairly, and recombine when their differences can no longer matter.
#[inline]
fn charge_in_advance(choice: &Choice, open: [bool; 3]) -> (f32, [u32; 3]) {
    if open == [false; 3] {
        return (0.0, [0; 3]);
    }
    let charged = best(std::array::from_fn(|next| if open[next] { choice.after[next] } else { f32::NEG_INFINITY }));
    (charged, std::array::from_fn(|next| if open[next] { (choice.after[next] - charged).to_bits() } else { 0 }))
}

/// The language model behind a small cache: hypotheses that differ only in coverage ask it the same things.
struct CachedLanguage<'a> {
    model: &'a LanguageModel,
    slots: Vec<(u64, f32, State)>,
}

impl<'a> CachedLanguage<'a> {
    const SLOT_BITS: u32 = 12;

    fn new(model: &'a LanguageModel) -> Self {
        Self { model, slots: vec![(u64::MAX, 0.0, State::EMPTY); 1 << Self::SLOT_BITS] }
    }

    #[inline]
    fn phrase(&mut self, mut state: State, words: &[FreeWord]) -> (f32, State) {
        let mut total = 0.0;
        for free in words {
            let key = u64::from(state.number()) << 32 | u64::from(free.word);
            let slot = &mut self.slots[(key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - Self::SLOT_BITS)) as usize];
            if slot.0 != key {
                let (score, next) = self.model.step(state, free.word);
                *slot = (key, score, next);
            }
            (total, state) = (total + slot.1, slot.2);
            if state == free.state {
                return (total + free.rest, words[words.len() - 1].state);
            }
        }
        (total, state)
    }
}
