//! N-gram language models: estimated with interpolated modified Kneser-Ney as KenLM does it, read and written as
//! ARPA, and queried as an automaton whose state is one number. This crate sees words, never files or translations.
//!
//! [`Text`] and [`Ngrams`], which number the words and n-grams of a corpus, and [`Discounts`] also
//! serve phrase extraction.
//!
//! ```
//! use narabe_lm::{LanguageModel, Text};
//!
//! let text = Text::new(["the cat sat", "the dog sat"].map(str::split_whitespace));
//! let model = LanguageModel::estimate(&text, 3);
//! assert!(model.sentence_score(["the", "cat", "sat"]) > model.sentence_score(["sat", "the", "cat"]));
//! ```

mod arpa;
mod kneser_ney;
mod model;
mod ngrams;
mod text;
mod vocabulary;

pub use arpa::{ArpaError, ArpaReader};
pub use kneser_ney::Discounts;
pub use model::{LanguageModel, State};
pub use ngrams::Ngrams;
pub use text::Text;
pub use vocabulary::Vocabulary;
