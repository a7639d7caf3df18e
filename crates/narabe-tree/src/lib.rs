//! Sentences and their analyses: the types in which formats and methods meet.
//!
//! A [`Sentence`] owns its text, and every tree owns its sentence. Words, chunks and nodes are counted from 0.
//! Constructors check shape and size once, so that rules may index and recurse freely.
//! This crate knows no format's grammar and no reordering method.
//!
//! ```
//! use narabe_tree::{DepTree, Heads, Sentence};
//!
//! let mut sentence = Sentence::from_words(["Cats", "purr"]);
//! let labels = vec![sentence.store("nsubj"), sentence.store("root")];
//! let tree = DepTree::new(sentence, Heads::new([Some(1), None])?, labels);
//! assert_eq!(tree.children(1).map(|word| tree.label(word)).collect::<Vec<_>>(), ["nsubj"]);
//! # Ok::<(), narabe_tree::Fault>(())
//! ```

mod chunks;
mod dependencies;
pub mod english;
pub mod escapes;
mod heads;
pub mod japanese;
pub mod limits;
mod name_table;
mod normal;
mod outcome;
mod phrases;
pub mod punctuation;
mod records;
mod role;
mod sentence;
mod tag;
mod upos;

pub use chunks::{Argument, Case, Chunk, ChunkTree, Link};
pub use dependencies::DepTree;
pub use heads::Heads;
pub use name_table::NameTable;
pub use normal::{Attachment, NormalTree};
pub use outcome::{Fault, Parsed, ReadError};
pub use phrases::{Node, PhraseTree, PhraseTreeBuilder};
pub use records::{lines, next_record_to_eos, places, push_lines_to_eos, records};
pub use role::Role;
pub use sentence::{Sentence, Span, Token, Word};
pub use tag::Tag;
pub use upos::Upos;
