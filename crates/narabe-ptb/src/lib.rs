//! Reads and writes Penn Treebank brackets, as treebanks and real parsers write them.
//!
//! Traces, the root's wrapper and binarised nodes are dropped, function tags are set apart, and `-LRB-` is `(`.
//! No word is lost in silence: a tree reads whole or is an error. This crate knows no method and opens no file.
//!
//! ```
//! let file = "( (S (NP-SBJ (NN rain)) (VP (VBD fell) (NP (-NONE- *)))) )\n";
//! for record in narabe_ptb::records(file) {
//!     let tree = narabe_ptb::parse(record)?.tree()?;
//!     assert_eq!(tree.sentence().to_string(), "rain fell");
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod escapes;
mod layout;
mod read;
mod write;

pub use layout::{Layout, records};
pub use read::parse;
pub use write::{write, write_words};
