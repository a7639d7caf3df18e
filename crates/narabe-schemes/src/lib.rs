//! Brings any parser's tree to the normal form, [`NormalTree`].
//!
//! Label schemes differ in structure as well as in names: who heads a preposition, a copula or a conjunction.
//! [`Scheme::recognize`] tells them apart, [`normalize`] undoes the differences, and [`normalize_phrases`] does the
//! same for a constituency tree. This crate knows no file format and no method.
//!
//! ```
//! use narabe_schemes::{Language, Scheme, normalize};
//! use narabe_tree::{DepTree, Heads, Role, Sentence};
//!
//! let mut sentence = Sentence::from_words(["sit", "on", "it"]);
//! let labels = ["ROOT", "prep", "pobj"].map(|label| sentence.store(label)).to_vec();
//! let tree = DepTree::new(sentence, Heads::new([None, Some(0), Some(1)])?, labels);
//! let normal = normalize(&tree, Scheme::recognize([&tree])?, Language::English)?;
//! assert_eq!((normal.head(1), normal.role(1)), (Some(2), Role::Case));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod chinese;
mod conll2009;
mod coordination;
mod draft;
mod english;
mod function_heads;
mod labels;
mod malt;
mod scheme;

use narabe_heads::Treebank;
use narabe_tree::{DepTree, Fault, NormalTree, PhraseTree};

use draft::Draft;
pub use scheme::{Scheme, UnknownLabels, UnknownScheme};

/// Whose function words are known. Labels alone decide for other languages.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    /// English
    English,
    /// Chinese, in either script
    Chinese,
    /// Any other
    Other,
}

impl Language {
    /// The language of this ISO 639-1 code.
    pub fn from_code(code: &str) -> Self {
        match code {
            "en" => Self::English,
            "zh" => Self::Chinese,
            _ => Self::Other,
        }
    }
}

/// Why a tree has no normal form.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NormalizeError {
    /// Most of its labels belong to no scheme.
    #[error(transparent)]
    Labels(#[from] UnknownLabels),
    /// Its normal form is past the limits.
    #[error(transparent)]
    Shape(#[from] Fault),
}

/// The normal form of a tree in `scheme`. A label that the scheme lacks is read as another scheme would, or as `dep`.
pub fn normalize(tree: &DepTree, scheme: Scheme, language: Language) -> Result<NormalTree<'_>, NormalizeError> {
    let mut draft = function_heads::read(tree, scheme, language)?;
    if scheme == Scheme::Conll2009 {
        conll2009::tell_clauses_and_adverbs(&mut draft);
    }
    if scheme.is_upper_case() {
        malt::name_modifiers(&mut draft);
    }
    coordination::head_by_first_conjunct(&mut draft, scheme);
    Ok(NormalTree::of(tree, finish(draft, language).words)?)
}

/// The normal form of a tree of the Penn Treebank or, for Chinese, the Penn Chinese Treebank.
pub fn normalize_phrases(tree: &PhraseTree, language: Language) -> Result<NormalTree<'_>, Fault> {
    let treebank = if language == Language::Chinese { Treebank::Chinese } else { Treebank::English };
    let draft = Draft { sentence: tree.sentence(), words: narabe_heads::attachments(tree, treebank) };
    NormalTree::new(tree.sentence(), finish(draft, language).words)
}

fn finish(mut draft: Draft<'_>, language: Language) -> Draft<'_> {
    match language {
        Language::English => english::refine(&mut draft),
        Language::Chinese => chinese::refine(&mut draft),
        Language::Other => draft.find_negation_by_feature(),
    }
    draft.settle();
    draft
}

#[cfg(test)]
mod tests;
