//! A learned pre-orderer for any pair of languages.
//!
//! For each pair of source words, a linear model gives the probability that the translation swaps them. The result is
//! the order with the best expected Kendall's tau among those that a bracketing transduction grammar (BTG) can make.
//! The model reads words and the classes that it induces for them, and if it is given them, a dependency tree and the
//! orders that rules propose. This crate knows no file, no parser, no aligner and no other method.
//!
//! ```
//! use narabe_btg::{Example, Source, train};
//! use narabe_order::Trace;
//! use narabe_tree::Sentence;
//!
//! let source = |text: &str| Source::from_words(&Sentence::from_words(text.split(' ')));
//! let mut examples = Vec::new();
//! for subject in ["cats", "dogs", "birds"] {
//!     for object in ["fish", "rice", "meat"] {
//!         examples.push(Example::new(source(&format!("{subject} eat {object}")), &"0-0 1-2 2-1".parse()?));
//!     }
//! }
//! let model = train(&examples, &|_| ());
//! assert_eq!(model.reorder(&source("cows eat grass"), &mut Trace::off()).as_slice(), [0, 2, 1]);
//! # Ok::<(), narabe_order::LinkError>(())
//! ```

mod bonds;
mod classes;
mod decode;
mod features;
mod joints;
mod model;
mod pairs;
mod source;
mod syntax;
mod train;
mod vocabulary;

pub use model::Model;
pub use source::{MAX_PROPOSALS, Source};
pub use train::{Example, train};

/// The most words that are ordered together. A longer sentence is cut into pieces, which keep their order.
pub const MAX_PIECE: usize = 100;

#[cfg(test)]
mod tests;
