//! The rule methods from Japanese into English order.

use narabe_order::{Reordering, Trace};
use narabe_pas::Extensions;

use crate::methods::Method;
use crate::names::named_enum;
use crate::{Analyzer, Error, MethodOptions, Need, Profile, Record};

named_enum! {
    /// One of Ohwada et al.'s extensions.
    pub enum Extension {
        /// What is in brackets stays in them, after its host
        Parentheses = "parentheses",
        /// A main predicate with no subject goes last
        Passive = "passive",
        /// A predicate follows its subject's whole phrase
        SubjectPhrase = "subject-phrase",
    }
}

enum Japanese {
    Rev,
    Flatten,
    Pas(Extensions),
}

pub(super) fn rev(_: &MethodOptions, _: &Profile) -> Result<Box<dyn Method>, Error> {
    Ok(Box::new(Japanese::Rev))
}

pub(super) fn flatten(_: &MethodOptions, _: &Profile) -> Result<Box<dyn Method>, Error> {
    Ok(Box::new(Japanese::Flatten))
}

pub(super) fn hoshino(_: &MethodOptions, _: &Profile) -> Result<Box<dyn Method>, Error> {
    Ok(Box::new(Japanese::Pas(Extensions::NONE)))
}

pub(super) fn pas(options: &MethodOptions, _: &Profile) -> Result<Box<dyn Method>, Error> {
    let keeps = |extension| !options.without.contains(&extension);
    Ok(Box::new(Japanese::Pas(Extensions {
        parentheses: keeps(Extension::Parentheses),
        passive: keeps(Extension::Passive),
        subject_phrase: keeps(Extension::SubjectPhrase),
    })))
}

impl Method for Japanese {
    fn need(&self) -> Need {
        if matches!(self, Self::Rev) { Need::Words } else { Need::Chunks }
    }

    fn reorder(&self, record: &Record<'_>, analyzer: &Analyzer, trace: &mut Trace) -> Result<Reordering, Error> {
        Ok(Reordering::from(match self {
            Self::Rev => narabe_rev::reorder(record.sentence(), trace),
            Self::Flatten => narabe_flatten::reorder(&*analyzer.chunks(record)?, trace),
            Self::Pas(extensions) => narabe_pas::reorder(&*analyzer.chunks(record)?, *extensions, trace),
        }))
    }
}
