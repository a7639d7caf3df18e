//! `translate`: prepare each record, ask an engine, and join its answers.

mod engines;
mod run;
#[cfg(test)]
mod tests;
mod translator;

pub use engines::{ENGINES, EngineInfo, EngineOptions};
pub use narabe_engine::{Engine, EngineError, from_fn};
pub use run::{Estimate, TranslateOptions, TranslateReport, TranslationForm, estimate, journal_for, translate};
pub use translator::{Outcome, TranslatedPart, Translation, Translator};
