//! What can go wrong with a file.

use std::io;

use crate::MAX_RECORD_BYTES;

/// A failure to read or write, with the name of the file.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The file could not be opened, read or decompressed.
    #[error("cannot read {name}: {cause}")]
    Read {
        /// The file.
        name: String,
        /// What the system or the decompressor said.
        cause: io::Error,
    },
    /// The file could not be written.
    #[error("cannot write {name}: {cause}")]
    Write {
        /// The file.
        name: String,
        /// What the system said.
        cause: io::Error,
    },
    /// Some bytes are not text.
    #[error(
        "{name}:{line}: this is not valid {encoding}; name the encoding with --encoding (such as euc-jp, shift_jis \
         or gb18030), or give a compressed file its extension"
    )]
    Malformed {
        /// The file.
        name: String,
        /// The line, from 1.
        line: usize,
        /// The encoding in which it was read.
        encoding: &'static str,
    },
    /// The lines end as on a Macintosh of the 1990s, so all of them would be one record.
    #[error("{name}: its lines end in CR alone, but only LF ends a record; convert it with tr '\\r' '\\n'")]
    CarriageReturns {
        /// The file.
        name: String,
    },
    /// A record is longer than [`MAX_RECORD_BYTES`].
    #[error(
        "{name}:{line}: this record is longer than the limit of {} MiB; is its end missing, or the format another?",
        MAX_RECORD_BYTES >> 20
    )]
    RecordTooLong {
        /// The file.
        name: String,
        /// The record's first line, from 1.
        line: usize,
    },
}

impl Error {
    /// Whether the program that was reading our output has gone, which is no failure of ours.
    pub fn is_closed_pipe(&self) -> bool {
        matches!(self, Self::Write { cause, .. } if cause.kind() == io::ErrorKind::BrokenPipe)
    }
}
