//! Any function as an engine.

use crate::{Answers, Cause, Engine, EngineError, one_line};

/// The engine that calls `translate`, on the caller's thread, with many texts at once.
///
/// A journal tells engines apart by `identity`.
pub fn from_fn<F>(identity: impl Into<String>, translate: F) -> impl Engine
where
    F: Fn(&[&str]) -> Result<Vec<String>, Cause> + Send + Sync,
{
    Function { identity: identity.into(), translate }
}

struct Function<F> {
    identity: String,
    translate: F,
}

impl<F: Fn(&[&str]) -> Result<Vec<String>, Cause> + Send + Sync> Engine for Function<F> {
    fn identity(&self) -> String {
        self.identity.clone()
    }

    fn translate(&self, texts: &[&str], answers: &mut Answers<'_>) -> Result<(), EngineError> {
        if texts.is_empty() {
            return Ok(());
        }
        let translations = (self.translate)(texts).map_err(EngineError::Function)?;
        if translations.len() != texts.len() {
            return Err(EngineError::Miscount { sent: texts.len(), received: translations.len() });
        }
        translations.iter().enumerate().try_for_each(|(index, translation)| answers(index, one_line(translation)))
    }
}
