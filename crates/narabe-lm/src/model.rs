//! The model as an automaton.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::Vocabulary;

pub(crate) const MARKERS: [&str; 3] = ["<unk>", "<s>", "</s>"];
pub(crate) const UNKNOWN: u32 = 0;
pub(crate) const START: u32 = 1;
pub(crate) const END: u32 = 2;

/// As much of the words so far as can still change a score. Histories with equal states have equal futures.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct State(u32);

impl State {
    /// No history at all, as for a phrase whose place is not yet known.
    pub const EMPTY: Self = Self(0);

    /// A number that only this state has.
    #[inline]
    pub fn number(self) -> u32 {
        self.0
    }
}

/// An n-gram on its way into a model. Lists of these are in the order of [`crate::Ngrams`].
#[derive(Clone, Copy, Default)]
pub(crate) struct Entry {
    pub prefix: u32,
    pub word: u32,
    pub score: f32,
    pub backoff: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Arc {
    pub word: u32,
    pub score: f32,
    next: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Context {
    first_arc: u32,
    pub backoff: f32,
    /// The longest proper suffix that is a state.
    shorter: u32,
}

/// A back-off n-gram model. Scores are logarithms to base 10, as in ARPA files.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LanguageModel {
    pub(crate) vocabulary: Vocabulary,
    /// Each n-gram, as the step to it from its prefix.
    pub(crate) arcs: Vec<Arc>,
    /// Each n-gram below the highest order, as a history; then one more, where the last one's arcs end.
    pub(crate) contexts: Vec<Context>,
}

impl LanguageModel {
    /// The first `histories` entries are those below the highest order, the empty n-gram included.
    pub(crate) fn from_entries(vocabulary: Vocabulary, entries: &[Entry], histories: usize) -> Self {
        let arcs = entries.iter().map(|entry| Arc { word: entry.word, score: entry.score, next: 0 }).collect();
        let mut first_arc = 1;
        let context = |history: usize| {
            first_arc += entries[first_arc..].iter().take_while(|entry| (entry.prefix as usize) < history).count();
            let backoff = if history < histories { entries[history].backoff } else { 0.0 };
            Context { first_arc: first_arc as u32, backoff, shorter: 0 }
        };
        let mut model = Self { vocabulary, arcs, contexts: (0..=histories).map(context).collect() };
        for (ngram, entry) in entries.iter().enumerate().skip(1) {
            let shorter = match entry.prefix {
                0 => 0,
                prefix => model.step(State(model.contexts[prefix as usize].shorter), entry.word).1.0,
            };
            model.arcs[ngram].next = shorter;
            if ngram < histories {
                model.contexts[ngram].shorter = shorter;
                if entry.backoff != 0.0 || !model.arcs_from(ngram).is_empty() {
                    model.arcs[ngram].next = ngram as u32;
                }
            }
        }
        model
    }

    /// Whether every number in it points where it may. Check this before using a model that came from a file.
    pub fn is_sound(&self) -> bool {
        let (words, histories) = (self.vocabulary.iter().len(), self.contexts.len().saturating_sub(1));
        let is_arc =
            |arc: &Arc| (arc.word as usize) < words && (arc.next as usize) < histories && arc.score.is_finite();
        let is_context = |(history, context): (usize, &Context)| {
            (context.shorter as usize) < history.max(1)
                && context.first_arc as usize <= self.arcs.len()
                && context.backoff.is_finite()
        };
        (MARKERS.len()..self.arcs.len()).contains(&words)
            && self.arcs.iter().all(is_arc)
            && self.contexts.iter().enumerate().all(is_context)
            && self.contexts.is_sorted_by_key(|context| context.first_arc)
    }

    #[inline]
    pub(crate) fn arcs_from(&self, history: usize) -> Range<usize> {
        self.contexts[history].first_arc as usize..self.contexts[history + 1].first_arc as usize
    }

    /// The number of a word, or that of `<unk>`. The sentence markers are not words.
    pub fn number(&self, word: &str) -> u32 {
        self.vocabulary.number(word).filter(|&number| number > END).unwrap_or(UNKNOWN)
    }

    /// The state at the start of a sentence.
    pub fn start(&self) -> State {
        State(self.arcs[START as usize + 1].next)
    }

    /// The score of the word with this [number](Self::number), and the state after it.
    #[inline]
    pub fn step(&self, State(mut history): State, word: u32) -> (f32, State) {
        let mut backoff = 0.0;
        while history != 0 {
            let arcs = &self.arcs[self.arcs_from(history as usize)];
            if let Ok(found) = arcs.binary_search_by_key(&word, |arc| arc.word) {
                return (backoff + arcs[found].score, State(arcs[found].next));
            }
            backoff += self.contexts[history as usize].backoff;
            history = self.contexts[history as usize].shorter;
        }
        let arc = self.arcs[word as usize + 1];
        (backoff + arc.score, State(arc.next))
    }

    /// The score of ending the sentence here.
    pub fn end(&self, state: State) -> f32 {
        self.step(state, END).0
    }

    /// The score of a whole sentence, its end included.
    pub fn sentence_score<'a>(&self, words: impl IntoIterator<Item = &'a str>) -> f32 {
        self.numbered_score(words.into_iter().map(|word| self.number(word)))
    }

    /// The same, for words that are given by their [numbers](Self::number).
    pub fn numbered_score(&self, words: impl IntoIterator<Item = u32>) -> f32 {
        let (total, state) = words.into_iter().fold((0.0, self.start()), |(total, state), word| {
            let (score, next) = self.step(state, word);
            (total + score, next)
        });
        total + self.end(state)
    }

    /// Spells every word anew, as when unescaping. The markers stay as they are.
    pub fn respell(&mut self, spell: impl Fn(&str) -> String) {
        self.vocabulary.respell(|word| sparing_markers(word, &spell));
    }
}

/// A vocabulary that holds the markers alone.
pub(crate) fn markers() -> Vocabulary {
    MARKERS.map(Box::from).to_vec().into()
}

pub(crate) fn sparing_markers(word: &str, spell: impl Fn(&str) -> String) -> String {
    if MARKERS.contains(&word) { word.to_owned() } else { spell(word) }
}
