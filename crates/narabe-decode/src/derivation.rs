//! From a path of the lattice to words and feature values.

use std::f32::consts::LN_10;
use std::ops::Range;

use narabe_phrase::Orientation;
use rustc_hash::FxHashSet;

use crate::choices::{Choice, UNKNOWN_PENALTY};
use crate::lattice::Edge;
use crate::spans::{Span, Spans};
use crate::{Feature, Features, PLACEHOLDER};

/// How many paths are looked at for each different translation wanted, as in Moses.
const PATHS_PER_TRANSLATION: usize = 20;

/// A translation and how it came about.
#[derive(Clone, Debug, PartialEq)]
pub struct Translation {
    /// The target words.
    pub words: Vec<String>,
    /// The source span of each phrase, in the order of the translation.
    pub phrases: Vec<Range<usize>>,
    /// The value of each feature.
    pub features: Features,
    /// The features, weighted and summed.
    pub score: f32,
}

impl Translation {
    /// The features as in Moses' n-best lists, for a table with so many scores. The two features that those lack are
    /// shown only when they are not zero.
    pub fn feature_list(&self, translation_scores: usize) -> String {
        let optional = [Feature::Unknown, Feature::VerbBeforeObject];
        let shown =
            Feature::ALL.into_iter().filter(|&feature| !optional.contains(&feature) || self.features[feature] != 0.0);
        shown.map(|feature| self.features.named(feature, translation_scores)).collect::<Vec<_>>().join(" ")
    }
}

/// A word of a translation.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Word {
    /// By its number in the phrase table.
    Translated(u32),
    /// By its place in the source.
    Copied(usize),
}

impl Spans<'_> {
    /// The first `count` of `paths` that differ in their words.
    pub fn translations(&self, paths: impl Iterator<Item = Vec<Edge>>, count: usize) -> Vec<Translation> {
        let placeholder = self.decoder.model.table().target_words().number(PLACEHOLDER);
        let mut seen = FxHashSet::default();
        let translation = |path: Vec<Edge>| {
            let words = self.words(&path, placeholder);
            (!seen.contains(&words)).then(|| {
                let translation = self.translation(&path, &words);
                seen.insert(words);
                translation
            })
        };
        paths.take(count.saturating_mul(PATHS_PER_TRANSLATION)).filter_map(translation).take(count).collect()
    }

    fn phrase(&self, edge: &Edge) -> (&Span, &Choice) {
        let span = &self.list[edge.span as usize];
        (span, &span.choices.list[edge.choice as usize])
    }

    fn words(&self, path: &[Edge], placeholder: Option<u32>) -> Vec<Word> {
        let mut words = Vec::with_capacity(2 * self.input.words.len());
        for (span, choice) in path.iter().map(|edge| self.phrase(edge)) {
            let word = |&number: &u32| {
                let copied = span.words.clone().find(|&word| Some(number) == placeholder && self.is_placeholder[word]);
                copied.map_or(Word::Translated(number), Word::Copied)
            };
            match self.pair(span, choice) {
                Some(pair) => words.extend(pair.target.iter().map(word)),
                None => words.push(Word::Copied(span.words.start)),
            }
        }
        words
    }

    fn translation(&self, path: &[Edge], words: &[Word]) -> Translation {
        let model = self.decoder.model;
        let mut features = self.phrase_features(path);
        features[Feature::Words] = -(words.len() as f32);
        features[Feature::Language] = LN_10
            * model.language().numbered_score(words.iter().map(|&word| match word {
                Word::Translated(number) => model.language_words[number as usize],
                Word::Copied(word) => model.language().number(self.model_word(word)),
            }));
        let spell = |&word: &Word| match word {
            Word::Translated(number) => model.table().target_words().word(number).to_owned(),
            Word::Copied(word) => self.input.words[word].clone(),
        };
        Translation {
            words: words.iter().map(spell).collect(),
            phrases: path.iter().map(|edge| self.phrase(edge).0.words.clone()).collect(),
            score: features.dot(&self.decoder.weights),
            features,
        }
    }

    fn phrase_features(&self, path: &[Edge]) -> Features {
        let mut features = Features::default();
        let mut covered = vec![false; self.input.words.len()];
        let (mut previous, mut previous_orientations) = (0..0, &[0.0; 6]);
        for (span, choice) in path.iter().map(|edge| self.phrase(edge)) {
            let pair = self.pair(span, choice);
            let orientations = pair.map_or(&[0.0; 6], |pair| pair.orientations);
            let orientation = match &span.words {
                words if words.start == previous.end => Orientation::Monotone,
                words if words.end == previous.start => Orientation::Swap,
                _ => Orientation::Discontinuous,
            } as usize;
            features.values_mut(Feature::Reordering)[orientation] += orientations[orientation];
            features.values_mut(Feature::Reordering)[3 + orientation] += previous_orientations[3 + orientation];
            features[Feature::Distortion] -= previous.end.abs_diff(span.words.start) as f32;
            features[Feature::Phrases] += 1.0;
            features[Feature::VerbBeforeObject] += self.verbs_first(|word| covered[word], span, choice).1 as f32;
            match pair {
                Some(pair) => {
                    let totals = features.values_mut(Feature::Translation).iter_mut();
                    totals.zip(pair.scores).for_each(|(total, score)| *total += score);
                }
                None => features[Feature::Unknown] += UNKNOWN_PENALTY,
            }
            covered[span.words.clone()].fill(true);
            (previous, previous_orientations) = (span.words.clone(), orientations);
        }
        features
    }
}
