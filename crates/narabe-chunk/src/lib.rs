//! Chunks tagged English by rules, and finds each verb's subject and objects (Tun and Thein §4.1 to §4.2.4).
//!
//! A [`Grammar`] is a readable list of weighted rules, which [`train`] extracts from [`Skeleton`]s. [`phrases`] gives
//! each of its chunks a function. Only tags and function words are read: this crate needs no parse, and opens no file.
//!
//! ```
//! use narabe_chunk::{Grammar, phrases, tagged, write_phrases};
//!
//! let sentence = tagged([("We", "PRP"), ("can", "MD"), ("see", "VB"), ("the", "DT"), ("roof", "NN")]);
//! let mut line = String::new();
//! write_phrases(&sentence, &phrases(&sentence, &Grammar::built_in().chunk(&sentence)), &mut line);
//! assert_eq!(line, "[SP₁ We/PRP] [VP₁ can/MD see/VB] [OP₁ the/DT roof/NN]");
//! ```

mod arguments;
mod attach;
mod chunk;
mod conll2000;
mod file;
mod grammar;
mod item;
mod phrase;
mod score;
mod skeleton;
mod train;
mod treebank;

pub use chunk::{Chunk, Kind, tagged};
pub use conll2000::{is_conll2000, read_conll2000};
pub use file::LineError;
pub use grammar::Grammar;
pub use phrase::{Function, Phrase, phrases, write_phrases};
pub use score::Score;
pub use skeleton::Skeleton;
pub use train::train;

#[cfg(test)]
mod tests;
