//! The models, and the decoder that puts weights and limits to them.

use narabe_lm::LanguageModel;
use narabe_phrase::PhraseTable;
use serde::{Deserialize, Serialize};

use crate::choices::ChoiceCache;
use crate::coverage::WIDEST_JUMP;
use crate::spans::Spans;
use crate::{Features, Input, Translation, search};

/// The word that stands for every placeholder, on both sides of a corpus that holds any.
pub const PLACEHOLDER: &str = "__clause__";

/// A phrase table with a language model for its target side.
pub struct Model {
    table: PhraseTable,
    language: LanguageModel,
    /// The language model's number for each of the table's target words.
    pub(crate) language_words: Vec<u32>,
}

impl Model {
    /// Joins the two by the spelling of their words.
    pub fn new(table: PhraseTable, language: LanguageModel) -> Self {
        let language_words = table.target_words().iter().map(|word| language.number(word)).collect();
        Self { table, language, language_words }
    }

    /// The phrase table.
    #[inline]
    pub fn table(&self) -> &PhraseTable {
        &self.table
    }

    /// The language model.
    #[inline]
    pub fn language(&self) -> &LanguageModel {
        &self.language
    }
}

/// How widely to search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Search {
    /// The most source words that a jump may pass: 0 is monotone, and [`WIDEST_JUMP`] or more is unlimited.
    pub distortion_limit: usize,
    /// How many partial translations of each length are extended. Time grows in step with it.
    pub stack_size: usize,
    /// How many translations of each source phrase are tried.
    pub table_limit: usize,
}

impl Default for Search {
    fn default() -> Self {
        Self { distortion_limit: 6, stack_size: 100, table_limit: 20 }
    }
}

/// Translates sentences, on as many threads as share it. A result never depends on what was translated before.
pub struct Decoder<'m> {
    pub(crate) model: &'m Model,
    pub(crate) weights: Features,
    pub(crate) search: Search,
    pub(crate) cache: ChoiceCache,
}

impl<'m> Decoder<'m> {
    /// A stack size or table limit of 0 is taken as 1.
    pub fn new(model: &'m Model, weights: Features, search: Search) -> Self {
        let search = Search {
            distortion_limit: search.distortion_limit.min(WIDEST_JUMP),
            stack_size: search.stack_size.max(1),
            table_limit: search.table_limit.max(1),
        };
        Self { model, weights, search, cache: ChoiceCache::default() }
    }

    /// The best translation found. There always is one: a word that the table lacks is passed through.
    pub fn translate(&self, input: &Input) -> Translation {
        self.nbest(input, 1).swap_remove(0)
    }

    /// Up to `count` translations with different words, best first, and at least one.
    pub fn nbest(&self, input: &Input, count: usize) -> Vec<Translation> {
        let spans = Spans::new(self, input);
        let run = |limit| search::run(self, &spans, limit, count > 1);
        // Zones can lead every hypothesis in the beam to a dead end. Source order breaks no constraint.
        let lattice = run(self.search.distortion_limit).or_else(|| run(0));
        let lattice = lattice.expect("every word has a translation, so source order reaches the end");
        spans.translations(lattice.paths(), count.max(1))
    }
}
