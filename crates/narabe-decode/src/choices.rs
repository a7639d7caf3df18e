//! The best translations of one source phrase, weighted and ready for the search.

use std::f32::consts::LN_10;
use std::ops::Range;
use std::sync::{Arc, PoisonError, RwLock};

use narabe_lm::State;
use narabe_phrase::{Pair, Source};
use rustc_hash::FxHashMap;

use crate::{Decoder, Feature, PLACEHOLDER};

/// The value of [`Feature::Unknown`] for one word.
pub(crate) const UNKNOWN_PENALTY: f32 = -100.0;
/// The share of its first word's language model cost that a phrase may hope to save in context.
const OPTIMISM: f32 = 0.5;
/// Phrases with fewer pairs are rare, and quick to rank again.
const CACHED_FROM: usize = 6;
const CACHE_ENTRIES: usize = 30_000;

/// A target word as the language model scores it with no context from before its phrase.
pub(crate) struct FreeWord {
    pub word: u32,
    /// The state after it. Once the state in context is the same, the rest of the phrase scores the same.
    pub state: State,
    /// The score of the words after it.
    pub rest: f32,
}

/// One translation. Scores are weighted.
pub(crate) struct Choice {
    /// Which of the source phrase's pairs, or `None` if the word is passed through.
    pub pair: Option<u32>,
    /// Its place in [`Choices::words`].
    pub words: Range<u32>,
    /// The score that no context changes.
    pub fixed: f32,
    /// That, and the language model's score with no context.
    pub estimate: f32,
    /// For each orientation against the phrase before, and against the phrase after.
    pub before: [f32; 3],
    pub after: [f32; 3],
    /// What it may hope to score after each orientation. The search tries it only if that would be enough.
    pub hope: [f32; 3],
    /// The best hope of this and all later choices.
    pub hope_from_here: [f32; 3],
}

/// The translations of one source phrase, the most hopeful first.
#[derive(Default)]
pub(crate) struct Choices {
    pub list: Vec<Choice>,
    pub words: Vec<FreeWord>,
}

impl Choices {
    /// The best that the phrase is likely to score wherever it goes.
    pub fn outlook(&self) -> f32 {
        let each = self.list.iter().map(|choice| choice.estimate + best(choice.before) + best(choice.after));
        each.fold(f32::NEG_INFINITY, f32::max)
    }
}

#[inline]
pub(crate) fn best(scores: [f32; 3]) -> f32 {
    scores[0].max(scores[1]).max(scores[2])
}

/// The choices of frequent phrases, which have thousands of pairs to rank.
#[derive(Default)]
pub(crate) struct ChoiceCache(RwLock<FxHashMap<Source, Arc<Choices>>>);

impl Decoder<'_> {
    /// The weight of the language model's own scores, which are to base 10.
    pub(crate) fn language_weight(&self) -> f32 {
        self.weights[Feature::Language] * LN_10
    }

    /// The choices for `source`, which holds a placeholder or not.
    pub(crate) fn choices(&self, source: Source, has_placeholder: bool) -> Arc<Choices> {
        if self.model.table().pairs(source).len() < CACHED_FROM {
            return Arc::new(self.rank(source, has_placeholder));
        }
        if let Some(choices) = self.cache.0.read().unwrap_or_else(PoisonError::into_inner).get(&source) {
            return choices.clone();
        }
        let choices = Arc::new(self.rank(source, has_placeholder));
        let mut cache = self.cache.0.write().unwrap_or_else(PoisonError::into_inner);
        if cache.len() == CACHE_ENTRIES {
            cache.clear();
        }
        cache.insert(source, choices.clone());
        choices
    }

    /// The one choice for a word that has no translation.
    pub(crate) fn passed_through(&self, word: &str) -> Choices {
        let weights = &self.weights;
        let fixed = weights[Feature::Phrases] - weights[Feature::Words] + weights[Feature::Unknown] * UNKNOWN_PENALTY;
        let mut choices = Choices::default();
        self.add(&mut choices, None, [self.model.language().number(word)].into_iter(), fixed, &[0.0; 6]);
        choices
    }

    /// Keeps the pairs that Moses keeps: the best by their own scores and the language model's.
    fn rank(&self, source: Source, has_placeholder: bool) -> Choices {
        let (table, language) = (self.model.table(), self.model.language());
        let placeholder = table.target_words().number(PLACEHOLDER);
        let keeps_placeholders = |pair: &Pair| {
            pair.target.iter().filter(|&&word| Some(word) == placeholder).count() == usize::from(has_placeholder)
        };
        let mut pairs: Vec<_> = (0..).zip(table.pairs(source)).filter(|(_, pair)| keeps_placeholders(pair)).collect();
        let limit = self.search.table_limit;
        if pairs.len() > limit {
            let estimate = |pair: &Pair| {
                let (total, _) = pair.target.iter().fold((0.0, State::EMPTY), |(total, state), &word| {
                    let (score, next) = language.step(state, self.model.language_words[word as usize]);
                    (total + score, next)
                });
                self.fixed_score(pair) + total * self.language_weight()
            };
            let mut ranked: Vec<_> = pairs.iter().enumerate().map(|(at, (_, pair))| (estimate(pair), at)).collect();
            ranked.select_nth_unstable_by(limit, |a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
            pairs = ranked[..limit].iter().map(|&(_, at)| pairs[at]).collect();
        }
        let mut choices = Choices::default();
        for (number, pair) in pairs {
            let words = pair.target.iter().map(|&word| self.model.language_words[word as usize]);
            self.add(&mut choices, Some(number), words, self.fixed_score(&pair), pair.orientations);
        }
        choices.list.sort_by(|a, b| best(b.hope).total_cmp(&best(a.hope)).then(a.pair.cmp(&b.pair)));
        let mut later = [f32::NEG_INFINITY; 3];
        for choice in choices.list.iter_mut().rev() {
            later = std::array::from_fn(|orientation| later[orientation].max(choice.hope[orientation]));
            choice.hope_from_here = later;
        }
        choices
    }

    fn fixed_score(&self, pair: &Pair) -> f32 {
        let weights = &self.weights;
        let translation: f32 = pair.scores.iter().zip(weights.values(Feature::Translation)).map(|(a, b)| a * b).sum();
        translation + weights[Feature::Phrases] - weights[Feature::Words] * pair.target.len() as f32
    }

    fn add(
        &self,
        choices: &mut Choices,
        pair: Option<u32>,
        words: impl Iterator<Item = u32>,
        fixed: f32,
        orientations: &[f32; 6],
    ) {
        let (first, mut state, mut total) = (choices.words.len(), State::EMPTY, 0.0);
        for word in words {
            let (score, next) = self.model.language().step(state, word);
            (state, total) = (next, total + score);
            choices.words.push(FreeWord { word, state, rest: total });
        }
        let first_score = choices.words.get(first).map_or(0.0, |word| word.rest);
        choices.words[first..].iter_mut().for_each(|word| word.rest = total - word.rest);

        let weighted = |slot: usize| orientations[slot] * self.weights.values(Feature::Reordering)[slot];
        let (before, after) = ([0, 1, 2].map(weighted), [3, 4, 5].map(weighted));
        let estimate = fixed + total * self.language_weight();
        let saving = (OPTIMISM * first_score * self.language_weight()).abs();
        let hope = before.map(|before| estimate + saving + before + best(after));
        let words = first as u32..choices.words.len() as u32;
        choices.list.push(Choice { pair, words, fixed, estimate, before, after, hope, hope_from_here: hope });
    }
}
