//! English phrase chunks, for `jump` and `parse --to chunks`.

mod train;

use std::borrow::Cow;
use std::fmt;
use std::path::PathBuf;

use narabe_chunk::{Grammar, LineError, Phrase, phrases, write_phrases};
use narabe_tree::Sentence;
pub use train::{ChunkerReport, ChunkerTraining, train_chunker};

use crate::{Error, Language, Model, Need, Profile, Record};

/// Chunk rules: the built-in ones, or the user's.
pub(crate) struct Chunker {
    file: Option<PathBuf>,
    grammar: Cow<'static, Grammar>,
}

impl Chunker {
    /// The rules in `file`, or else the built-in ones.
    pub(crate) fn new(file: Option<PathBuf>) -> Result<Self, Error> {
        let grammar = match &file {
            None => Cow::Borrowed(Grammar::built_in()),
            Some(path) => Cow::Owned(narabe_io::read_to_string(path)?.parse().map_err(at_line(&path.display()))?),
        };
        Ok(Self { file, grammar })
    }

    /// Refuses input that is known not to be English.
    pub(crate) fn check_language(profile: &Profile) -> Result<(), Error> {
        match &profile.language {
            None | Some(Language::English) => Ok(()),
            Some(other) => Err(Error::Failed(format!(
                "phrase chunks are for en, but this is {other}; for Japanese chunks use --to cabocha"
            ))),
        }
    }

    /// The record's words with their tags, and its phrases. Input without any tags gets the built-in tagger's.
    pub(crate) fn phrases<'r>(&self, record: &'r Record<'_>) -> Result<(Cow<'r, Sentence>, Vec<Phrase>), Error> {
        let given = record.sentence();
        let is_tagged = given.is_empty() || given.words().any(|word| !word.tag().is_empty() || word.upos().is_some());
        let sentence = if is_tagged { Cow::Borrowed(given) } else { Cow::Owned(retag(given)?) };
        let phrases = phrases(&sentence, &self.grammar.chunk(&sentence));
        Ok((sentence, phrases))
    }

    /// Appends the record as in figure 5 of Tun and Thein.
    pub(crate) fn write(&self, record: &Record<'_>, out: &mut String) -> Result<(), Error> {
        self.phrases(record).map(|(sentence, phrases)| write_phrases(&sentence, &phrases, out))
    }
}

impl fmt::Display for Chunker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.file {
            Some(path) => write!(f, "chunker {}", path.display()),
            None => f.write_str("built-in chunker"),
        }
    }
}

/// The same words, with the built-in tagger's tags in place of any that they had.
fn retag(sentence: &Sentence) -> Result<Sentence, Error> {
    let tagger = Model::built_in(&Language::English, Need::Tags)?;
    Ok(tagger.analyze_words(Sentence::from_words(sentence.forms())).sentence().clone())
}

fn at_line(file: &dyn fmt::Display) -> impl FnOnce(LineError) -> Error {
    move |error| Error::at(&file.to_string(), error.line, error.message)
}
