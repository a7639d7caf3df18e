//! From any kind of tree to the normal form, over which the English and Chinese rules are written.

use narabe_schemes::{Scheme, UnknownLabels, normalize, normalize_phrases};
use narabe_tree::{DepTree, NormalTree, PhraseTree};

use crate::{Analysis, Analyzer, Error, Format, InputOptions, Language, Profile, Record};

/// The label scheme that `options` name or, for CoNLL input, that of the sample.
pub(crate) fn recognize_scheme(
    format: Format,
    sample: &[Analysis],
    options: &InputOptions,
) -> Result<Option<Result<Scheme, UnknownLabels>>, Error> {
    let trees = sample.iter().filter_map(|analysis| match analysis {
        Analysis::Dependencies(tree) => Some(tree),
        _ => None,
    });
    let named = options.scheme.as_deref().map(str::parse::<Scheme>).transpose();
    let named = named.map_err(|error| Error::Usage(error.to_string()))?;
    Ok((format == Format::Conll).then(|| named.map_or_else(|| Scheme::recognize(trees), Ok)))
}

impl Profile {
    /// The label scheme, for a job that cannot do without it. Trees that narabe makes itself are in UD.
    pub(crate) fn known_scheme(&self) -> Result<Scheme, Error> {
        self.scheme.clone().unwrap_or(Ok(Scheme::Ud)).map_err(|error| Error::Failed(error.to_string()))
    }

    fn function_words(&self) -> narabe_schemes::Language {
        narabe_schemes::Language::from_code(self.language.as_ref().map_or("", Language::code))
    }
}

impl Analyzer {
    /// Calls `work` with the record in the normal form.
    pub fn with_normal_form<T>(
        &self,
        record: &Record<'_>,
        work: impl FnOnce(&NormalTree<'_>) -> T,
    ) -> Result<T, Error> {
        let (profile, language) = (self.profile(), self.profile().function_words());
        if let Analysis::Phrases(tree) = &record.analysis {
            return Ok(work(&normalize_phrases(tree, language).map_err(|fault| record.error(fault))?));
        }
        let tree = self.dependencies(record)?;
        Ok(work(
            &normalize(&tree, profile.known_scheme()?, language)
                .map_err(|error| Error::Tree(record.error(error).into()))?,
        ))
    }

    /// A constituency tree as Universal Dependencies.
    pub(crate) fn dependencies_of_phrases(&self, record: &Record<'_>, tree: &PhraseTree) -> Result<DepTree, Error> {
        let normal = normalize_phrases(tree, self.profile().function_words());
        normal.and_then(|normal| normal.to_dep_tree()).map_err(|fault| record.error(fault))
    }
}
