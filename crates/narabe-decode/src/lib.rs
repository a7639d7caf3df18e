//! A phrase-based decoder with Moses' model: the same features, the same distortion limit, walls and zones, and so
//! the same score for the same derivation. It gives n-best lists, and [`tune`] sets its weights by batch MIRA.
//!
//! This crate sees words. It opens no files and knows no trees: which word is a verb's object comes in as data.
//!
//! ```
//! use narabe_decode::{Decoder, Features, Input, Model, Search};
//! use narabe_lm::{LanguageModel, Text};
//! use narabe_phrase::{Bitext, PhraseTable, Settings};
//!
//! let mut bitext = Bitext::default();
//! bitext.push(&["赤い", "花"], &["red", "flowers"], &"0-0 1-1".parse()?)?;
//! let language = LanguageModel::estimate(&Text::new([["red", "flowers"]]), 3);
//! let model = Model::new(PhraseTable::extract(&bitext, Settings::default()), language);
//!
//! let decoder = Decoder::new(&model, Features::default_weights(4), Search::default());
//! assert_eq!(decoder.translate(&Input::new(["赤い", "Ferrari"])).words, ["red", "Ferrari"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod choices;
mod constraints;
mod coverage;
mod decoder;
mod derivation;
mod features;
mod ini;
mod input;
mod lattice;
mod mira;
mod search;
mod spans;
mod stack;
mod tune;

pub use coverage::WIDEST_JUMP;
pub use decoder::{Decoder, Model, PLACEHOLDER, Search};
pub use derivation::Translation;
pub use features::{Feature, Features};
pub use ini::{Ini, IniError};
pub use input::{Input, MarkupError};
pub use tune::{Example, Tuned, tune};
