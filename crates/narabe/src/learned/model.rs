//! The file that `train preorder` writes.

use std::path::Path;

use narabe_store::Format;
use serde::{Deserialize, Serialize};

use crate::learned::reading::Evidence;
use crate::learned::seen::Seen;
use crate::{Error, Language};

const FILE: Format = Format::new("preorder", 1);

/// A trained pre-orderer, with what is needed to feed it as it was fed in training.
#[derive(Serialize, Deserialize)]
pub(crate) struct Preorderer {
    pub(crate) source_language: Option<Language>,
    pub(crate) target_language: Option<Language>,
    pub(crate) evidence: Evidence,
    pub(super) seen: Seen,
    pub(crate) weights: narabe_btg::Model,
}

impl Preorderer {
    pub(crate) fn open(path: &Path) -> Result<Self, Error> {
        let failed = |error: &dyn std::fmt::Display| Error::Failed(format!("{}: {error}", path.display()));
        Self::decode(&std::fs::read(path).map_err(|error| failed(&error))?).map_err(|error| failed(&error))
    }

    pub(super) fn decode(file: &[u8]) -> Result<Self, narabe_store::Error> {
        let _span = tracing::debug_span!("load pre-orderer");
        FILE.decode(file)
    }

    pub(super) fn encode(&self) -> Result<Vec<u8>, Error> {
        FILE.encode(self).map_err(|error| Error::Failed(error.to_string()))
    }

    /// Its languages, as in `ja -> en`.
    pub(crate) fn direction(&self) -> String {
        let [source, target] = [&self.source_language, &self.target_language]
            .map(|language| language.as_ref().map_or("?", Language::code));
        format!("{source} -> {target}")
    }
}
