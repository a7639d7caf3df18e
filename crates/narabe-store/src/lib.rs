//! The one container for the binary files that narabe writes.
//!
//! A file is a line that names its kind and format version (`narabe parser 1`), the length and CRC-32 of its body, and
//! the body in bincode. So a foreign, truncated, damaged or newer file is refused with a reason before it is decoded.
//! This crate turns values into bytes and back. It opens no files and knows no model.
//!
//! ```
//! use narabe_store::Format;
//!
//! const COUNTS: Format = Format::new("counts", 1);
//! let bytes = COUNTS.encode(&vec![3u32, 1, 4])?;
//! assert_eq!(COUNTS.decode::<Vec<u32>>(&bytes)?, [3, 1, 4]);
//! assert!(COUNTS.decode::<Vec<u32>>(&bytes[..bytes.len() - 1]).is_err());
//! # Ok::<(), narabe_store::Error>(())
//! ```

pub mod array;

use bincode::config::Config;
use serde::{Deserialize, Serialize};

const MAGIC: &str = "narabe";
const MAX_BODY_BYTES: usize = u32::MAX as usize;
const MAX_TITLE_BYTES: usize = 64;

/// Why a value could not be stored or restored. The caller adds the file's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// The file is not one of ours.
    #[error("this is not a narabe {expected} model; `narabe train` makes one")]
    Foreign {
        /// The kind that was asked for.
        expected: &'static str,
    },
    /// The file is ours, but holds something else.
    #[error("this is a {found} model, but a {expected} model is needed here")]
    WrongKind {
        /// The kind that the file names.
        found: String,
        /// The kind that was asked for.
        expected: &'static str,
    },
    /// A later release wrote the file.
    #[error("the model has format {found}, and this release reads up to format {known}; upgrade narabe")]
    Newer {
        /// The file's version.
        found: u32,
        /// The latest version that this release knows.
        known: u32,
    },
    /// The file ends early.
    #[error("the model is cut short after {0} bytes; copy or train it again")]
    Truncated(usize),
    /// The body is not what was written.
    #[error("the model is damaged ({0}); copy or train it again")]
    Damaged(String),
    /// The value cannot be written.
    #[error("the model cannot be stored: {0}")]
    Unstorable(String),
}

/// A kind of file, and the version of its layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Format {
    kind: &'static str,
    version: u32,
}

impl Format {
    /// `kind` is a short name without spaces. Versions count from 1.
    pub const fn new(kind: &'static str, version: u32) -> Self {
        Self { kind, version }
    }

    /// The whole file for `value`.
    pub fn encode<T: Serialize + ?Sized>(self, value: &T) -> Result<Vec<u8>, Error> {
        let mut file = format!("{MAGIC} {} {}\n", self.kind, self.version).into_bytes();
        let body_start = file.len() + 8;
        file.resize(body_start, 0);
        let length = bincode::serde::encode_into_std_write(value, &mut file, config())
            .map_err(|error| Error::Unstorable(error.to_string()))?;
        let length = u32::try_from(length)
            .map_err(|_| Error::Unstorable("it is larger than 4 GiB, which is the limit; use less data".into()))?;
        let checksum = crc32fast::hash(&file[body_start..]);
        file[body_start - 8..body_start].copy_from_slice([length.to_le_bytes(), checksum.to_le_bytes()].as_flattened());
        Ok(file)
    }

    /// The value in `file`, which may borrow from it.
    pub fn decode<'a, T: Deserialize<'a>>(self, file: &'a [u8]) -> Result<T, Error> {
        let truncated = || Error::Truncated(file.len());
        let rest = self.after_title(file)?;
        let (length, rest) = rest.split_first_chunk().ok_or_else(truncated)?;
        let (checksum, body) = rest.split_first_chunk().ok_or_else(truncated)?;
        if body.len() < u32::from_le_bytes(*length) as usize {
            return Err(truncated());
        }
        if crc32fast::hash(body) != u32::from_le_bytes(*checksum) {
            return Err(Error::Damaged("its checksum is wrong".into()));
        }
        match bincode::serde::borrow_decode_from_slice(body, config()) {
            Ok((value, _)) => Ok(value),
            Err(error) => Err(Error::Damaged(error.to_string())),
        }
    }

    fn after_title(self, file: &[u8]) -> Result<&[u8], Error> {
        let foreign = || Error::Foreign { expected: self.kind };
        let rest = file.strip_prefix(MAGIC.as_bytes()).and_then(|rest| rest.strip_prefix(b" ")).ok_or_else(foreign)?;
        let Some(end) = rest.iter().take(MAX_TITLE_BYTES).position(|&byte| byte == b'\n') else {
            return Err(if rest.len() < MAX_TITLE_BYTES { Error::Truncated(file.len()) } else { foreign() });
        };
        let title = str::from_utf8(&rest[..end]).ok().and_then(|title| title.split_once(' '));
        let (kind, version) =
            title.and_then(|(kind, version)| Some((kind, version.parse().ok()?))).ok_or_else(foreign)?;
        if kind != self.kind {
            return Err(Error::WrongKind { found: kind.into(), expected: self.kind });
        }
        if version > self.version {
            return Err(Error::Newer { found: version, known: self.version });
        }
        Ok(&rest[end + 1..])
    }
}

fn config() -> impl Config {
    bincode::config::standard().with_fixed_int_encoding().with_limit::<MAX_BODY_BYTES>()
}

#[cfg(test)]
mod tests {
    use super::*;

    const PARSER: Format = Format::new("parser", 2);

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Model {
        name: String,
        #[serde(with = "array")]
        weights: Vec<f32>,
    }

    fn model() -> Model {
        Model { name: "並べ".into(), weights: vec![0.5, -2.0, 7.25] }
    }

    #[test]
    fn a_value_comes_back() {
        let file = PARSER.encode(&model()).unwrap();
        assert!(file.starts_with(b"narabe parser 2\n"));
        assert_eq!(PARSER.decode(&file), Ok(model()));
    }

    #[test]
    fn every_cut_after_the_magic_is_called_a_truncation() {
        let file = PARSER.encode(&model()).unwrap();
        for end in "narabe ".len()..file.len() {
            assert_eq!(PARSER.decode::<Model>(&file[..end]), Err(Error::Truncated(end)));
        }
    }

    #[test]
    fn a_changed_byte_is_noticed() {
        let mut file = PARSER.encode(&model()).unwrap();
        *file.last_mut().unwrap() ^= 1;
        assert!(matches!(PARSER.decode::<Model>(&file), Err(Error::Damaged(_))));
    }

    #[test]
    fn other_files_are_named_for_what_they_are() {
        let decode = |format: Format| PARSER.decode::<Model>(&format.encode(&model()).unwrap()).unwrap_err();
        assert_eq!(decode(Format::new("parser", 3)), Error::Newer { found: 3, known: 2 });
        assert_eq!(decode(Format::new("smt", 1)), Error::WrongKind { found: "smt".into(), expected: "parser" });
        for file in ["", "1\tCats\tcat\n", "narabe is a toolkit\n"] {
            assert_eq!(PARSER.decode::<Model>(file.as_bytes()), Err(Error::Foreign { expected: "parser" }));
        }
    }
}
