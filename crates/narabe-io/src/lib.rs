//! Files in, files out: opening, decoding, batches of records, ordered parallel work, and whole-file writes.
//!
//! Compression (`.gz`, `.zst`, `.xz`) goes by the file's extension. Text is UTF-8 unless a BOM or the caller says
//! otherwise, and a bad byte is an error. This crate knows no linguistics: a format tells it where records end.
//!
//! ```
//! use narabe_io::{Batch, Error, Reader, map_ordered, next_line};
//!
//! let batches = Reader::from_text("greeting", "one\r\nthree\n").batches(next_line);
//! let measure = |batch: Batch| batch.records().map(|record| Ok(record.line()?.len())).collect::<Vec<_>>();
//! let mut lengths = Vec::new();
//! map_ordered(batches, measure, |batch| Ok(lengths.extend(batch)))?;
//! assert_eq!(lengths.into_iter().collect::<Result<Vec<_>, Error>>()?, [3, 5]);
//! # Ok::<(), Error>(())
//! ```

mod aside;
mod batch;
mod decode;
mod error;
mod parallel;
mod reader;
mod writer;

pub use aside::replaced_file;
pub use batch::{Batch, Batches, MAX_RECORD_BYTES, RawRecord, next_line};
pub use decode::Encoding;
pub use error::Error;
pub use parallel::{STACK_BYTES, map_ordered};
pub use reader::{Reader, read_to_string};
pub use writer::{Writer, write_file};
