//! What an input is, settled once for all of its records.

use std::fmt;

use narabe_schemes::{Scheme, UnknownLabels};
use narabe_tree::Sentence;

use crate::input::format::Framing;
use crate::input::recognize;
use crate::{Analysis, Error, Format, InputOptions, Language};

/// How much of an input is looked at to recognise it.
pub(crate) const SAMPLE_BYTES: usize = 256 << 10;

/// How many of the sample's records are read.
const SAMPLE_RECORDS: usize = 500;

/// The format and language of an input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Profile {
    /// Its format.
    pub format: Format,
    /// Its language, unless that was neither given nor clear. A job that needs it then stops.
    pub language: Option<Language>,
    /// The scheme of its dependency labels, if it has any. A job that needs one stops at labels that fit none.
    pub scheme: Option<Result<Scheme, UnknownLabels>>,
    /// The user's own model for analysing it.
    pub parser: Option<std::path::PathBuf>,
    /// Whether it has no words at all, so that no method or model is called for.
    pub is_blank: bool,
}

impl Profile {
    /// Fills in what `options` leave out, from the start of an input.
    pub fn recognize(sample: &str, options: &InputOptions) -> Result<Self, Error> {
        let is_blank = sample.trim().is_empty() && sample.len() < SAMPLE_BYTES / 2;
        recognize::check_is_text(sample)?;
        let format = match options.format {
            Some(Format::Mecab) if sample.lines().take(20).any(narabe_conll::is_row) => {
                return Err(Error::Failed("this is CoNLL, not MeCab's output; use --from conll".into()));
            }
            Some(format) => format,
            None => recognize::format(sample)?,
        };
        if options.format.is_some() || !is_blank {
            options.check_for(format)?;
        }
        let analyses: Vec<Analysis> = Framing::new(format, sample).analyses(sample).take(SAMPLE_RECORDS).collect();
        let language = options.language.clone().or_else(|| match format {
            Format::Cabocha | Format::Mecab | Format::Knp => Some(Language::Japanese),
            _ => Language::recognize(&analyses.iter().map(Analysis::sentence).cloned().collect::<Vec<Sentence>>()),
        });
        let scheme = crate::normal::recognize_scheme(format, &analyses, options)?;
        Ok(Self { format, language, scheme, parser: options.parser.clone(), is_blank })
    }

    /// The language, for a job that cannot do without it.
    pub fn known_language(&self) -> Result<&Language, Error> {
        self.language.as_ref().ok_or_else(|| {
            Error::Failed("the language is not clearly English, Japanese or Chinese; name it with --lang".into())
        })
    }
}

impl fmt::Display for Profile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "format {}, language {}", self.format, self.language.as_ref().map_or("unclear", Language::code))?;
        self.scheme.iter().flatten().try_for_each(|scheme| write!(f, ", scheme {scheme}"))
    }
}
