//! What reading a parser's output can come to.

use crate::Sentence;
use crate::limits::{MAX_DEPTH, MAX_WORDS};

/// Why a sentence has no usable tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    /// Following the heads never reaches a root.
    #[error("its heads form a cycle")]
    Cycle,
    /// A head lies outside the sentence.
    #[error("a head points outside the sentence")]
    HeadOutOfRange,
    /// A chunk has no words, or a word has no chunk.
    #[error("its chunks do not match its words")]
    BadChunks,
    /// The words came without heads.
    #[error("it has no heads")]
    Unparsed,
    /// The parser gave up and did not write the words.
    #[error("the parser failed and dropped the words")]
    WordsDropped,
    /// The tree is deeper than [`MAX_DEPTH`]. Unlike the other faults, readers report this as an error.
    #[error("the tree is more than {MAX_DEPTH} levels deep, which is the limit")]
    TooDeep,
}

/// A record that could be read. A parser's failure is ordinary input, not an error.
#[derive(Clone, Debug, PartialEq)]
pub enum Parsed<T> {
    /// The parser succeeded.
    Tree(T),
    /// The parser failed. These are the words that it left, possibly none.
    Failed(Sentence, Fault),
}

impl<T> Parsed<T> {
    /// The tree, or why there is none.
    pub fn tree(self) -> Result<T, Fault> {
        match self {
            Self::Tree(tree) => Ok(tree),
            Self::Failed(_, fault) => Err(fault),
        }
    }

    /// Sorts a fault into a parser's failure or a breach of the limits.
    pub fn from_fault(sentence: Sentence, fault: Fault) -> Result<Self, ReadError> {
        match fault {
            Fault::TooDeep => Err(ReadError::new(0, fault.to_string())),
            _ => Ok(Self::Failed(sentence, fault)),
        }
    }
}

/// A record that could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct ReadError {
    /// How many lines into the record the trouble is.
    pub line: usize,
    /// The cause and, where there is one, the remedy.
    pub message: String,
}

impl ReadError {
    /// An error `line` lines into its record.
    pub fn new(line: usize, message: impl Into<String>) -> Self {
        Self { line, message: message.into() }
    }

    /// Refuses a sentence of more than [`MAX_WORDS`].
    #[inline]
    pub fn check_length(words: usize) -> Result<(), Self> {
        if words > MAX_WORDS {
            let message = format!("the sentence has more than {MAX_WORDS} words, which is the limit; split it");
            return Err(Self::new(0, message));
        }
        Ok(())
    }
}
