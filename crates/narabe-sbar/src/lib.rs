//! The patterns of subordinate clauses, after To et al., *Patterns for Simplifying Complex Sentences in
//! English-Japanese Machine Translation*.
//!
//! [`pattern`] describes one SBAR, [`Counts`] gathers the patterns of a corpus, and a [`Matcher`] finds the most
//! specific [`Fragment`] that fits a clause. This crate knows no file, engine or target language.
//!
//! ```
//! let tree = narabe_ptb::parse("(NP (NP (NNS cats)) (SBAR (WHNP (WDT that)) (S (VP (VBP purr)))))")?.tree()?;
//! let patterns: Vec<_> = narabe_sbar::sbars(&tree).map(narabe_sbar::pattern).collect();
//! assert_eq!(patterns, ["(NP (NP) (SBAR (WHNP (WDT that)) (S (VP))))"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod anatomy;
mod counts;
mod fragment;
mod matcher;
mod pattern;
mod plot;

pub use anatomy::{clause, function_words, is_sbar, sbars};
pub use counts::{Counts, Ranked, Report, ShardError};
pub use fragment::{Fragment, FragmentError};
pub use matcher::{Matcher, wildcard_matches};
pub use pattern::pattern;
pub use plot::plot;
