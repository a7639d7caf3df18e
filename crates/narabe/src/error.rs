//! Why a job stopped.

use std::fmt::Display;

/// A failure, worded for the user.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A file could not be read or written.
    #[error(transparent)]
    Io(#[from] narabe_io::Error),
    /// Something is wrong at one place in an input.
    #[error("{file}:{line}: {message}")]
    At {
        /// The input's name.
        file: String,
        /// The line, from 1.
        line: usize,
        /// The cause and, where there is one, the remedy.
        message: String,
    },
    /// One record's tree turned out to be of no use to the job. Under `keep_going`, its words pass through.
    #[error(transparent)]
    Tree(Box<Error>),
    /// Something is wrong with an input as a whole, a model or an engine.
    #[error("{0}")]
    Failed(String),
    /// The options make no sense, whatever the input.
    #[error("{0}")]
    Usage(String),
}

impl Error {
    pub(crate) fn at(file: &str, line: usize, message: impl Display) -> Self {
        Self::At { file: file.into(), line, message: message.to_string() }
    }

    /// Names the file in a failure that concerns all of it.
    pub(crate) fn in_file(self, file: impl Display) -> Self {
        match self {
            Self::Failed(message) => Self::Failed(format!("{file}: {message}")),
            other => other,
        }
    }
}
