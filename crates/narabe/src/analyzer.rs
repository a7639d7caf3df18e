//! From a record's text to the analysis that a job needs.

use std::borrow::Cow;

use narabe_tree::{ChunkTree, DepTree, Fault, ReadError};

use crate::{Analysis, Error, Format, Language, Model, Profile, Record};

/// What a job must know of each sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Need {
    /// Its words.
    Words,
    /// Its words with their tags.
    Tags,
    /// Its dependency tree.
    Dependencies,
    /// Its Japanese chunk tree.
    Chunks,
    /// Its constituency tree.
    Phrases,
    /// Its tree in the normal form, which any kind of tree can give.
    NormalForm,
}

impl Need {
    fn describe(self) -> &'static str {
        match self {
            Self::Words => "words",
            Self::Tags => "tags",
            Self::Dependencies => "dependency trees",
            Self::Chunks => "Japanese chunk trees",
            Self::Phrases => "constituency trees",
            Self::NormalForm => "parse trees",
        }
    }
}

/// Reads the records of one kind of input, and converts between kinds of tree on demand.
#[derive(Clone, Debug)]
pub struct Analyzer {
    profile: Profile,
    need: Need,
    model: Option<Model>,
}

impl Analyzer {
    /// An analyser that meets `need` from such input, or the reason why none can.
    pub fn new(profile: &Profile, need: Need) -> Result<Self, Error> {
        let is_met = match (need, profile.format) {
            (Need::Words | Need::Tags, _) | (_, Format::Text | Format::Tokens | Format::Mecab) => true,
            (Need::Dependencies | Need::NormalForm, Format::Ptb) => true,
            (Need::Dependencies | Need::NormalForm | Need::Chunks, format) => {
                matches!(format, Format::Conll | Format::Cabocha | Format::Knp)
            }
            (Need::Phrases, format) => matches!(format, Format::Ptb | Format::Conll),
        };
        if !is_met && !profile.is_blank {
            return Err(Error::Failed(format!(
                "this job needs {}, which {} input lacks",
                need.describe(),
                profile.format
            )));
        }
        let is_foreign = profile.language.as_ref().is_some_and(|language| *language != Language::English);
        if need == Need::Phrases && profile.format != Format::Ptb && is_foreign {
            return Err(Error::Failed("constituency trees are made only for English".into()));
        }
        if matches!(need, Need::NormalForm | Need::Phrases) {
            profile.known_scheme()?;
        }
        let needs_model = match profile.format {
            Format::Text => true,
            Format::Tokens => need > Need::Words,
            Format::Mecab => need > Need::Tags,
            _ => false,
        };
        let model = (needs_model && !profile.is_blank).then(|| Model::for_input(profile, need)).transpose()?;
        Ok(Self { profile: profile.clone(), need, model })
    }

    /// The model that analyses its input, if that is not parsed already.
    pub fn model(&self) -> Option<&Model> {
        self.model.as_ref()
    }

    /// How much it finds out about each record.
    pub fn need(&self) -> Need {
        self.need
    }

    /// The kind of input that it reads.
    pub fn profile(&self) -> &Profile {
        &self.profile
    }

    /// Reads one record that stands alone.
    pub fn record<'a>(&self, text: &'a str) -> Result<Record<'a>, Error> {
        let analysis = self.analyze(text).map_err(|error| Error::at("input", error.line + 1, error))?;
        Ok(Record {
            file: "input",
            line: 1,
            number: 1,
            text,
            format: self.profile.format,
            analysis,
            links: None,
            subwords: None,
        })
    }

    pub(crate) fn analyze(&self, text: &str) -> Result<Analysis, ReadError> {
        if let (Format::Text, Some(model)) = (self.profile.format, &self.model) {
            return model.analyze_text(text);
        }
        Ok(match self.profile.format.read(text)? {
            Analysis::Words(sentence) if let Some(model) = &self.model => model.analyze_words(sentence),
            Analysis::Failed(sentence, Fault::Unparsed) if self.need <= Need::Tags => Analysis::Words(sentence),
            analysis => analysis,
        })
    }

    /// The record as a Japanese chunk tree.
    pub fn chunks<'r>(&self, record: &'r Record<'_>) -> Result<Cow<'r, ChunkTree>, Error> {
        match &record.analysis {
            Analysis::Chunks(tree) => Ok(Cow::Borrowed(tree)),
            Analysis::Dependencies(tree) => {
                let marked = narabe_conll::bunsetsu_starts(record.text, tree.sentence().len());
                Ok(Cow::Owned(narabe_bunsetsu::chunk(tree, &marked.unwrap_or_else(|| narabe_bunsetsu::starts(tree)))))
            }
            _ => Err(lacks(record, Need::Chunks)),
        }
    }

    /// The record as a dependency tree.
    pub fn dependencies<'r>(&self, record: &'r Record<'_>) -> Result<Cow<'r, DepTree>, Error> {
        match &record.analysis {
            Analysis::Dependencies(tree) => Ok(Cow::Borrowed(tree)),
            Analysis::Chunks(tree) => {
                narabe_bunsetsu::dependencies(tree).map(Cow::Owned).ok_or_else(|| record.error(Fault::TooDeep))
            }
            Analysis::Phrases(tree) => self.dependencies_of_phrases(record, tree).map(Cow::Owned),
            _ => Err(lacks(record, Need::Dependencies)),
        }
    }

    /// The record as a constituency tree.
    pub fn phrases<'r>(&self, record: &'r Record<'_>) -> Result<Cow<'r, narabe_tree::PhraseTree>, Error> {
        match &record.analysis {
            Analysis::Phrases(tree) => Ok(Cow::Borrowed(tree)),
            Analysis::Dependencies(_) => {
                let tree = self.with_normal_form(record, narabe_brackets::phrases)?;
                tree.map(Cow::Owned).map_err(|fault| record.error(fault))
            }
            _ => Err(lacks(record, Need::Phrases)),
        }
    }
}

impl AsRef<Self> for Analyzer {
    fn as_ref(&self) -> &Self {
        self
    }
}

fn lacks(record: &Record<'_>, need: Need) -> Error {
    record.error(format_args!("this record cannot give {}", need.describe()))
}
