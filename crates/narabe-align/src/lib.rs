//! Unsupervised word alignment, made for language pairs whose word orders differ.
//!
//! Two hidden Markov models, one for each direction, are trained to agree on one shared lexicon. A sentence pair is
//! judged by what the *other* pairs say, so a rare word cannot collect links by vouching for itself; it falls back on
//! its stem and its frequency. The result is the same for any number of threads.
//! This crate sees words, never files, trees or reordering methods.
//!
//! ```
//! use narabe_align::{Corpus, Options, align};
//!
//! let mut corpus = Corpus::default();
//! for (subject, 主語) in [("cats", "猫"), ("dogs", "犬"), ("birds", "鳥")] {
//!     for (verb, 動詞) in [("see", "見る"), ("eat", "食べる"), ("want", "欲しがる")] {
//!         for (object, 目的語) in [("fish", "魚"), ("rice", "米"), ("meat", "肉")] {
//!             corpus.push([subject, verb, object], [主語, 目的語, 動詞]);
//!         }
//!     }
//! }
//! let links = align(&corpus, Options::default(), &|_| ());
//! assert_eq!(links[0].to_string(), "0-0 1-2 2-1");
//! ```

mod corpus;
mod grain;
mod hmm;
mod jumps;
mod lexicon;
mod matrix;
mod seed;
mod symmetrize;
mod train;

pub use corpus::{Corpus, MAX_WORDS};
pub use symmetrize::Symmetrization;
pub use train::{Options, WordOrder, align};

#[cfg(test)]
mod tests;
