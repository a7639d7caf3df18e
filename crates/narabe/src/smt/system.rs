//! A trained system, and what it remembers of its training.

use std::sync::Arc;

use narabe_decode::{Feature, Features, Model, Search};
use serde::{Deserialize, Serialize};

use crate::smt::Preparation;
use crate::smt::spelling::Spelling;
use crate::{Error, Language, MethodOptions};

/// The widest search. Time and memory grow in step with it.
const MAX_STACK_SIZE: usize = 100_000;

/// Changes to how a system searches. A field's name is its flag's, and what is left out stays as it was trained.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct DecodeOptions {
    /// The most words that a jump may pass, from 0 to [`UNLIMITED`](super::UNLIMITED).
    pub distortion_limit: Option<usize>,
    /// How many partial translations of each length are extended.
    pub stack_size: Option<usize>,
    /// Whether the method's walls hold.
    pub walls: Option<bool>,
    /// Whether the method's zones hold.
    pub zones: Option<bool>,
    /// The reward for translating a verb before its object.
    pub verb_before_object: Option<f32>,
}

/// The models, with the settings that they must be used with. Clones share the models.
#[derive(Clone)]
pub struct System {
    pub(super) model: Arc<Model>,
    pub(super) settings: Settings,
    /// Tells these models from any others, for a journal.
    pub(super) fingerprint: u64,
}

/// All of a system but its tables. It is stored as JSON.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Settings {
    /// How the source was pre-ordered, unless Moses was trained on it, which does not say.
    pub method: Option<MethodOptions>,
    pub source: Preparation,
    pub target_language: Option<Language>,
    pub target: Spelling,
    pub search: Search,
    pub weights: Features,
}

impl Settings {
    pub fn apply(&mut self, options: &DecodeOptions) -> Result<(), Error> {
        let Self { source, search, weights, .. } = self;
        search.distortion_limit = options.distortion_limit.unwrap_or(search.distortion_limit);
        search.stack_size = options.stack_size.unwrap_or(search.stack_size);
        source.walls = options.walls.unwrap_or(source.walls);
        source.zones = options.zones.unwrap_or(source.zones);
        let weight = &mut weights[Feature::VerbBeforeObject];
        *weight = options.verb_before_object.unwrap_or(*weight);
        source.verb_objects = *weight != 0.0;
        if !(1..=MAX_STACK_SIZE).contains(&search.stack_size) {
            return Err(Error::Usage(format!("--stack-size must be from 1 to {MAX_STACK_SIZE}")));
        }
        if !(-1e6..=1e6).contains(weight) {
            return Err(Error::Usage("--verb-before-object must be a number, such as 0.5".into()));
        }
        Ok(())
    }
}

impl System {
    pub(super) fn new(model: Model, settings: Settings, fingerprint: u64) -> Self {
        Self { model: Arc::new(model), settings, fingerprint }
    }

    /// The most words that a jump may pass.
    pub fn distortion_limit(&self) -> usize {
        self.settings.search.distortion_limit
    }

    /// The same models, searched differently.
    pub fn with(&self, options: &DecodeOptions) -> Result<Self, Error> {
        let mut system = self.clone();
        system.settings.apply(options)?;
        Ok(system)
    }
}

/// A hash that is the same in every run.
pub(super) fn fingerprint(value: impl std::hash::Hash) -> u64 {
    std::hash::BuildHasher::hash_one(&rustc_hash::FxBuildHasher, value)
}
