//! Reads CoNLL-U, CoNLL-X, CoNLL-2009 and their short relatives, and writes CoNLL-U.
//!
//! The dialect is told from the number of columns. A tree holds what methods need. Everything else (comments,
//! multiword tokens, empty nodes, DEPS and MISC) stays in the record's text, which [`write_reordered`] renumbers.
//! This crate knows no label scheme and no method, and opens no file.
//!
//! ```
//! let file = "1\tCats\tcat\tNOUN\tNNS\t_\t2\tnsubj\t_\t_\n2\tpurr\tpurr\tVERB\tVBP\t_\t0\troot\t_\t_\n\n";
//! for record in narabe_conll::records(file) {
//!     let tree = narabe_conll::parse(record)?.tree()?;
//!     assert_eq!((tree.sentence().form(0), tree.head(0), tree.label(0)), ("Cats", Some(1), "nsubj"));
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod dialect;
mod multiword;
mod read;
mod renumber;
mod row;
mod write;

pub use multiword::keep_multiword_tokens_whole;
pub use read::{bunsetsu_starts, is_conllu, is_row, next_record, parse, records};
pub use renumber::write_reordered;
pub use write::{write, write_verbatim, write_words};
