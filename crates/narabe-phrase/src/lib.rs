//! Phrase tables: pairs extracted from word-linked text (Koehn et al. 2003), each with the four translation scores
//! and an msd-bidirectional-fe reordering model, as Moses makes them. Moses' two text tables are read and written.
//! This crate sees words and links; it makes no links, opens no files and knows no search.
//!
//! ```
//! use narabe_phrase::{Bitext, PhraseTable, Settings};
//!
//! let mut bitext = Bitext::default();
//! bitext.push(&["赤い", "花"], &["red", "flowers"], &"0-0 1-1".parse()?)?;
//! let table = PhraseTable::extract(&bitext, Settings::default());
//! let flower = table.find(["花"]).and_then(|source| table.pairs(source).next()).unwrap();
//! assert_eq!(table.target_words().word(flower.target[0]), "flowers");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bitext;
mod extract;
mod lexicon;
mod moses;
mod score;
mod table;

pub use bitext::{Bitext, BitextError, MAX_WORDS};
pub use moses::{PhraseTableReader, ReorderingTableReader, TableError};
pub use score::{Settings, Smoothing};
pub use table::{LONGEST_LINKED, MAX_SCORES, Orientation, Pair, PhraseLinks, PhraseTable, Source};
