//! The label schemes, and how to tell which one a parser uses.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use narabe_tree::DepTree;

use crate::labels;

/// A set of dependency labels, with the tree shapes that go with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scheme {
    /// Universal Dependencies v2.
    Ud,
    /// Universal Dependencies v1.
    Ud1,
    /// Stanford basic dependencies.
    Stanford,
    /// The ClearNLP labels of spaCy's English models.
    SpacyEnglish,
    /// The labels of spaCy's Chinese models, and of CoreNLP's.
    SpacyChinese,
    /// The labels that Penn2Malt writes: `SUB`, `OBJ`, `NMOD` and so on.
    Penn2Malt,
    /// The English labels of the CoNLL-2008 and 2009 shared tasks, and of Mate: `SBJ`, `ADV`, `COORD` and so on.
    Conll2009,
}

/// A name that is no scheme's.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a label scheme; the schemes are {names}", names = Scheme::names())]
pub struct UnknownScheme(String);

/// Labels that fit no scheme.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "the dependency labels fit no known scheme: {}; convert them, or name the nearest scheme with --scheme ({})",
    .0.join(", "),
    Scheme::names()
)]
pub struct UnknownLabels(Vec<String>);

type Counts<'a> = BTreeMap<&'a str, usize>;

impl UnknownLabels {
    /// The commonest labels of `trees` that `is_known` refuses.
    pub(crate) fn of<'a>(trees: impl IntoIterator<Item = &'a DepTree>, is_known: impl Fn(&str) -> bool) -> Self {
        Self::among(&count_labels(trees), is_known)
    }

    fn among(counts: &Counts<'_>, is_known: impl Fn(&str) -> bool) -> Self {
        let mut labels: Vec<_> = counts.iter().filter(|(label, _)| !is_known(label)).collect();
        labels.sort_by_key(|&(_, &count)| std::cmp::Reverse(count));
        let quote = |label: &str| format!("`{:.40}`", if label.is_empty() { "_" } else { label });
        Self(labels.into_iter().take(12).map(|(label, _)| quote(label)).collect())
    }
}

/// A root's label says nothing: parsers spell it as they like.
fn count_labels<'a>(trees: impl IntoIterator<Item = &'a DepTree>) -> Counts<'a> {
    let mut counts = Counts::new();
    for tree in trees {
        for word in (0..tree.sentence().len()).filter(|&word| tree.head(word).is_some()) {
            *counts.entry(tree.label(word)).or_default() += 1;
        }
    }
    counts
}

impl Scheme {
    /// Every scheme. Where several fit, the earliest is taken.
    pub const ALL: [Self; 7] =
        [Self::Ud, Self::Ud1, Self::Stanford, Self::SpacyEnglish, Self::SpacyChinese, Self::Penn2Malt, Self::Conll2009];

    /// The name that [`FromStr`] takes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ud => "ud",
            Self::Ud1 => "ud1",
            Self::Stanford => "stanford",
            Self::SpacyEnglish => "spacy-en",
            Self::SpacyChinese => "spacy-zh",
            Self::Penn2Malt => "penn2malt",
            Self::Conll2009 => "conll2009",
        }
    }

    /// Whether its labels are in capitals. Such schemes leave most relations to be told from the tags.
    pub(crate) fn is_upper_case(self) -> bool {
        matches!(self, Self::Penn2Malt | Self::Conll2009)
    }

    fn names() -> String {
        Self::ALL.map(Self::name).join(", ")
    }

    /// The scheme that has the most labels of `trees`. It must have those of 19 words in 20.
    pub fn recognize<'a>(trees: impl IntoIterator<Item = &'a DepTree>) -> Result<Self, UnknownLabels> {
        let counts = count_labels(trees);
        let count_where = |test: &dyn Fn(&str) -> bool| -> usize {
            counts.iter().filter(|(label, _)| test(label)).map(|(_, count)| count).sum()
        };
        let misses = |scheme| count_where(&|label| !labels::has(scheme, label));
        let guesses = |scheme| count_where(&|label| labels::read(scheme, label).is_none());
        let best = Self::ALL.into_iter().min_by_key(|&scheme| (misses(scheme), guesses(scheme))).unwrap_or(Self::Ud);
        // Parsers mix the lower-case schemes, whose shared labels agree. Penn2Malt's `SUB` means something else
        // in CoNLL-2009, so each of those has to fit alone.
        let is_known = |label: &str| match best {
            _ if best.is_upper_case() => labels::has(best, label),
            _ => labels::read_leniently(best, label).is_some(),
        };
        if count_where(&|label| !is_known(label)) * 20 > count_where(&|_| true) {
            return Err(UnknownLabels::among(&counts, is_known));
        }
        Ok(best)
    }
}

impl fmt::Display for Scheme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Scheme {
    type Err = UnknownScheme;

    fn from_str(name: &str) -> Result<Self, UnknownScheme> {
        let is_named = |scheme: &Self| scheme.name().eq_ignore_ascii_case(name.trim());
        Self::ALL.into_iter().find(is_named).ok_or_else(|| UnknownScheme(name.into()))
    }
}
