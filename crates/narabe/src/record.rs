//! One sentence on its way through the pipeline.

use std::fmt::Display;

use narabe_order::Links;
use narabe_tree::{ChunkTree, DepTree, Fault, Parsed, PhraseTree, Sentence};

use crate::{Error, Format};

/// A sentence with what its input, or the built-in analysis, says of it.
#[derive(Clone, Debug, PartialEq)]
pub enum Analysis {
    /// Words, with or without tags.
    Words(Sentence),
    /// A constituency tree.
    Phrases(PhraseTree),
    /// A dependency tree.
    Dependencies(DepTree),
    /// A Japanese chunk tree.
    Chunks(ChunkTree),
    /// The words that a failed parse left. They pass through in source order.
    Failed(Sentence, Fault),
}

impl Analysis {
    pub(crate) fn of<T>(parsed: Parsed<T>, kind: fn(T) -> Self) -> Self {
        match parsed {
            Parsed::Tree(tree) => kind(tree),
            Parsed::Failed(sentence, fault) => Self::Failed(sentence, fault),
        }
    }

    /// The words.
    pub fn sentence(&self) -> &Sentence {
        match self {
            Self::Words(sentence) | Self::Failed(sentence, _) => sentence,
            Self::Phrases(tree) => tree.sentence(),
            Self::Dependencies(tree) => tree.sentence(),
            Self::Chunks(tree) => tree.sentence(),
        }
    }
}

/// A record that has been read and analysed. Its words never change after this.
#[derive(Debug)]
pub struct Record<'a> {
    /// The name of its input.
    pub file: &'a str,
    /// Its first line in that input, from 1.
    pub line: usize,
    /// Its number among the records of all inputs, from 1.
    pub number: usize,
    /// Its text in the input.
    pub text: &'a str,
    /// The format of that text.
    pub format: Format,
    /// Its words, and its tree if it has one.
    pub analysis: Analysis,
    /// Links from its own words to a translation, if the corpus has link files.
    pub links: Option<Links>,
    /// Its text as the user's subword tokens, if the corpus has a file of them.
    pub subwords: Option<&'a str>,
}

impl Record<'_> {
    /// The words.
    pub fn sentence(&self) -> &Sentence {
        self.analysis.sentence()
    }

    /// Whether there is nothing for a method to work on, because the parse failed or the record is empty.
    pub fn passes_through(&self) -> bool {
        matches!(self.analysis, Analysis::Failed(..)) || self.sentence().is_empty()
    }

    /// An error that names this record's place.
    pub fn error(&self, message: impl Display) -> Error {
        Error::at(self.file, self.line, message)
    }

    /// Whether its text is in its format, and not a stand-in for one that was lost.
    pub(crate) fn is_intact(&self) -> bool {
        !matches!(self.analysis, Analysis::Failed(_, Fault::WordsDropped))
    }
}
