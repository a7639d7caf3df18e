//! Feature values and their weights, which have one shape.

use std::collections::BTreeMap;
use std::ops::{Index, IndexMut, Range};

use narabe_phrase::MAX_SCORES;
use serde::{Deserialize, Serialize};

const LEN: usize = 12 + MAX_SCORES;

/// A feature function. Most have one value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    /// Six values: the log probability of each orientation, against the phrase before and the phrase after.
    Reordering,
    /// Minus the source words jumped over.
    Distortion,
    /// The natural log probability of the translation.
    Language,
    /// Minus the number of words.
    Words,
    /// The number of phrases.
    Phrases,
    /// The phrase table's log scores.
    Translation,
    /// −100 for each word passed through untranslated.
    Unknown,
    /// How many verbs are translated before their objects (Katz-Brown & Collins).
    VerbBeforeObject,
}

impl Feature {
    /// Every feature, in the order of Moses' n-best lists.
    pub const ALL: [Self; 8] = [
        Self::Reordering,
        Self::Distortion,
        Self::Language,
        Self::Words,
        Self::Phrases,
        Self::Translation,
        Self::Unknown,
        Self::VerbBeforeObject,
    ];

    /// Its name in n-best lists and weight files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Reordering => "LexicalReordering0",
            Self::Distortion => "Distortion0",
            Self::Language => "LM0",
            Self::Words => "WordPenalty0",
            Self::Phrases => "PhrasePenalty0",
            Self::Translation => "TranslationModel0",
            Self::Unknown => "UnknownWordPenalty0",
            Self::VerbBeforeObject => "VerbBeforeObject0",
        }
    }

    #[inline]
    fn slots(self) -> Range<usize> {
        match self {
            Self::Reordering => 0..6,
            Self::Distortion => 6..7,
            Self::Language => 7..8,
            Self::Words => 8..9,
            Self::Phrases => 9..10,
            Self::Unknown => 10..11,
            Self::VerbBeforeObject => 11..12,
            Self::Translation => 12..LEN,
        }
    }
}

/// The values of every feature, or their weights. Indexing by a [`Feature`] gives its first value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "BTreeMap<String, Vec<f32>>", into = "BTreeMap<String, Vec<f32>>")]
pub struct Features(pub(crate) [f32; LEN]);

impl Features {
    /// The weights that Moses starts from, for a table with so many scores.
    pub fn default_weights(translation_scores: usize) -> Self {
        let mut weights = Self::default();
        weights.values_mut(Feature::Reordering).fill(0.3);
        weights.values_mut(Feature::Translation)[..translation_scores.min(MAX_SCORES)].fill(0.2);
        weights[Feature::Distortion] = 0.3;
        weights[Feature::Language] = 0.5;
        weights[Feature::Words] = -1.0;
        weights[Feature::Phrases] = 0.2;
        weights[Feature::Unknown] = 1.0;
        weights
    }

    /// The values of one feature. Those of the translation model end in zeros that the table does not use.
    #[inline]
    pub fn values(&self, feature: Feature) -> &[f32] {
        &self.0[feature.slots()]
    }

    /// The same, to change.
    pub fn values_mut(&mut self, feature: Feature) -> &mut [f32] {
        &mut self.0[feature.slots()]
    }

    /// The weighted sum.
    #[inline]
    pub fn dot(&self, other: &Self) -> f32 {
        // Four running sums, so that the compiler may add them side by side.
        let mut sums = [0.0; 4];
        for (left, right) in self.0.as_chunks::<4>().0.iter().zip(other.0.as_chunks::<4>().0) {
            sums = std::array::from_fn(|lane| sums[lane] + left[lane] * right[lane]);
        }
        sums.iter().sum()
    }

    /// The sum of the magnitudes of the weights that are tuned. Only their ratios decide a translation.
    pub(crate) fn size(&self) -> f32 {
        self.0.iter().map(|weight| weight.abs()).sum::<f32>() - self[Feature::Unknown].abs()
    }

    /// `self + factor × other`.
    pub(crate) fn plus(&self, factor: f32, other: &Self) -> Self {
        Self(std::array::from_fn(|slot| self.0[slot] + factor * other.0[slot]))
    }

    /// A feature's name and values as Moses writes them, for a table with so many scores.
    pub(crate) fn named(&self, feature: Feature, translation_scores: usize) -> String {
        let count = if feature == Feature::Translation { translation_scores } else { usize::MAX };
        // Adding zero turns −0 into 0.
        let values = self.values(feature).iter().take(count).map(|value| format!(" {}", value + 0.0));
        format!("{}={}", feature.name(), values.collect::<String>())
    }
}

const _: () = assert!(LEN.is_multiple_of(4));

impl Index<Feature> for Features {
    type Output = f32;

    #[inline]
    fn index(&self, feature: Feature) -> &f32 {
        &self.0[feature.slots().start]
    }
}

impl IndexMut<Feature> for Features {
    fn index_mut(&mut self, feature: Feature) -> &mut f32 {
        &mut self.0[feature.slots().start]
    }
}

impl From<Features> for BTreeMap<String, Vec<f32>> {
    fn from(features: Features) -> Self {
        let entry = |feature: Feature| {
            let values = features.values(feature);
            let used = values.iter().rposition(|&value| value != 0.0).unwrap_or(0) + 1;
            (feature.name().to_owned(), values[..used].to_vec())
        };
        Feature::ALL.map(entry).into()
    }
}

impl TryFrom<BTreeMap<String, Vec<f32>>> for Features {
    type Error = String;

    fn try_from(named: BTreeMap<String, Vec<f32>>) -> Result<Self, String> {
        let mut features = Self::default();
        for (name, values) in named {
            let feature = Feature::ALL.into_iter().find(|feature| feature.name() == name);
            let slots = features.values_mut(feature.ok_or_else(|| format!("there is no feature named {name}"))?);
            let slots = slots.get_mut(..values.len()).filter(|_| values.iter().all(|value| value.is_finite()));
            slots
                .ok_or_else(|| format!("{name} has too many values, or one that is not a number"))?
                .copy_from_slice(&values);
        }
        Ok(features)
    }
}
