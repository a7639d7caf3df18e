//! Translation scores: BLEU and chrF as sacreBLEU 2 computes them, RIBES as the official scorer 1.03.1 does, and
//! paired bootstrap tests. This crate sees lines of text, never files, and holds no word segmenter of its own.
//!
//! ```
//! use narabe_metrics::Scorer;
//!
//! let scored = Scorer::default().score(&["the cat sat on a mat"], &[["the cat sat on the mat"]])?;
//! assert_eq!(format!("{:.2}", scored.total().bleu), "53.73");
//! # Ok::<(), narabe_metrics::ScoreError>(())
//! ```

mod bleu;
mod bootstrap;
mod chrf;
mod ribes;
mod scorer;
mod shared_ngrams;
mod tokenizer;

pub use bleu::BleuCounts;
pub use bootstrap::{Comparison, RESAMPLES};
pub use scorer::{ScoreError, Scored, Scorer, Scores};
pub use tokenizer::Tokenizer;
