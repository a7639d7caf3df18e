//! Inputs: what they are, and their records in order.

mod corpus;
mod format;
mod language;
mod links;
mod parser_input;
mod profile;
mod recognize;
mod sentences;
pub(crate) mod side_file;
mod tally;

use std::path::{Path, PathBuf};

pub use corpus::Corpus;
pub use format::Format;
pub use language::Language;
pub use links::LinkFiles;
pub(crate) use links::{LinkLine, LinkReader};
use narabe_io::{Encoding, Reader};
pub use profile::Profile;
pub use tally::Tally;

use crate::Error;

/// Where an input comes from.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub enum Source {
    /// A file, or standard input if the path is `-`.
    File(PathBuf),
    /// Text in memory.
    Text(String),
    /// Records in memory: each gives one result, whatever line ends it holds.
    Records(Vec<String>),
}

impl Source {
    pub(crate) fn open(self, encoding: Encoding) -> Result<Reader, Error> {
        match self {
            Self::File(path) => Ok(Reader::open(&path, encoding)?),
            Self::Text(text) => Ok(Reader::from_text("input", text)),
            Self::Records(records) => Ok(Reader::from_records("input", &records)),
        }
    }
}

impl From<&Path> for Source {
    fn from(path: &Path) -> Self {
        Self::File(path.into())
    }
}

/// How to read inputs. What is left out is recognised.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct InputOptions {
    /// The format.
    pub format: Option<Format>,
    /// The language.
    pub language: Option<Language>,
    /// The name of the dependency label scheme.
    pub scheme: Option<String>,
    /// The encoding of files that have no BOM.
    #[serde(skip)]
    pub encoding: Encoding,
    /// The parser's input, a line a record, for the words that a failed parse dropped.
    pub text: Option<PathBuf>,
    /// Word links for each record.
    pub links: Option<LinkFiles>,
    /// The same text as subword tokens, a line a record, which `positions` then counts.
    pub subwords: Option<PathBuf>,
    /// A model from `train parser`, to analyse text with in place of the built-in one.
    pub parser: Option<PathBuf>,
    /// Whether a line of text is a paragraph, each of whose sentences is a record.
    pub split_sentences: bool,
    /// Whether a failed parse is an error.
    pub strict: bool,
    /// Whether a record that cannot be read is left empty instead of stopping the run.
    pub keep_going: bool,
}

impl InputOptions {
    /// Refuses a setting that input in `format` would ignore.
    fn check_for(&self, format: Format) -> Result<(), Error> {
        let is_plain = matches!(format, Format::Text | Format::Tokens);
        let settings = [
            (self.scheme.is_some() && format != Format::Conll, "--scheme is for conll input"),
            (self.parser.is_some() && format.has_trees(), "--parser is for input without trees"),
            (self.split_sentences && !is_plain, "--split-sentences is for text or tokens"),
        ];
        match settings.iter().find(|(is_ignored, _)| *is_ignored) {
            Some((_, rule)) => Err(Error::Usage(format!("{rule}, but this is {format}"))),
            None => Ok(()),
        }
    }
}
