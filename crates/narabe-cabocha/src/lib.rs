//! Reads CaboCha's `-f1` and XML output, the dialects of GiNZA, J.DepP, NINJAL and SynCha, and MeCab's output.
//!
//! Head and function words are worked out from the tags, because the dialects disagree about the `h/f` column.
//! This crate knows no method and opens no file.
//!
//! ```
//! let file = "* 0 1D 0/1 0.0\n犬\t名詞,一般\nが\t助詞,格助詞\n* 1 -1D 0/0 0.0\n走る\t動詞,自立\nEOS\n";
//! for record in narabe_cabocha::records(file) {
//!     let tree = narabe_cabocha::parse(record)?.tree()?;
//!     assert_eq!((tree.final_particle(0), tree.heads().head(0)), (Some("が"), Some(1)));
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod draft;
mod lattice;
mod syncha;
mod write;
mod xml;

use std::ops::Range;

use narabe_tree::{ChunkTree, Parsed, ReadError, Sentence};

use crate::draft::Draft;
pub use crate::lattice::{is_chunk_line, is_word_line};
pub use crate::write::{write, write_verbatim, write_words};
pub use crate::xml::is_xml;

/// The first record in `bytes`: `None` if more bytes are needed or, `at_end`, if there is none.
pub fn next_record(bytes: &[u8], at_end: bool) -> Option<Range<usize>> {
    if is_xml(bytes) { xml::next_record(bytes, at_end) } else { narabe_tree::next_record_to_eos(bytes, at_end) }
}

/// The records of a file that is all in memory.
pub fn records(text: &str) -> impl Iterator<Item = &str> {
    narabe_tree::records(text, next_record)
}

/// Reads a record as a tree.
pub fn parse(record: &str) -> Result<Parsed<ChunkTree>, ReadError> {
    read(record)?.into_tree()
}

/// Reads only the words of a record, which is all that MeCab writes.
pub fn parse_words(record: &str) -> Result<Sentence, ReadError> {
    Ok(read(record)?.sentence)
}

fn read(record: &str) -> Result<Draft, ReadError> {
    let draft = if is_xml(record.as_bytes()) { xml::read(record) } else { lattice::read(record) }?;
    ReadError::check_length(draft.sentence.len())?;
    Ok(draft)
}
