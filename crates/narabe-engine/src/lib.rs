//! Translation engines: a line of text in, a line of text out.
//!
//! An [`Engine`] is a shell [`Command`], a function ([`from_fn`]) or, with the feature `http`, a service. A
//! [`Journal`] keeps what an engine has answered, so that nothing is paid for twice. No key, and no shell line that
//! might hold one, reaches a log, an error or the journal. This crate knows nothing of trees, clauses or methods.
//!
//! ```
//! use narabe_engine::{Engine, from_fn};
//!
//! let shout = from_fn("shout", |texts| Ok(texts.iter().map(|text| text.to_uppercase()).collect()));
//! assert_eq!(shout.translate_all(&["it means X0."])?, ["IT MEANS X0."]);
//! # Ok::<(), narabe_engine::EngineError>(())
//! ```

mod command;
mod error;
mod function;
#[cfg(feature = "http")]
pub mod http;
mod journal;
mod output;

pub use command::Command;
pub use error::{Cause, EngineError};
pub use function::from_fn;
pub use journal::Journal;

/// Takes the index of a text and its translation. An error stops the engine.
pub type Answers<'a> = dyn FnMut(usize, String) -> Result<(), EngineError> + 'a;

/// Something that translates lines of text.
pub trait Engine: Send + Sync {
    /// Everything that decides its translations. It may hold secrets, so it is only ever stored as a hash.
    fn identity(&self) -> String;

    /// Gives `answers` one line for each text, in any order, as soon as it is known.
    ///
    /// What was answered before an error stands, unless the error is [`EngineError::Miscount`].
    fn translate(&self, texts: &[&str], answers: &mut Answers<'_>) -> Result<(), EngineError>;

    /// How many sentences are worth gathering for one call of [`translate`](Self::translate).
    fn window(&self) -> usize {
        1_000
    }

    /// How many requests or runs these texts would take, if none failed.
    fn requests(&self, texts: &[&str]) -> usize {
        usize::from(!texts.is_empty())
    }

    /// The translations of all texts, in order.
    fn translate_all(&self, texts: &[&str]) -> Result<Vec<String>, EngineError> {
        let mut translations = vec![String::new(); texts.len()];
        self.translate(texts, &mut |index, translation| {
            translations[index] = translation;
            Ok(())
        })?;
        Ok(translations)
    }
}

/// The text, trimmed, with a space for each line break that any reader might see in it.
pub fn one_line(text: &str) -> String {
    let is_break = |c| matches!(c, '\n'..='\r' | '\u{1c}'..='\u{1e}' | '\u{85}' | '\u{2028}' | '\u{2029}');
    let lines: Vec<_> = text.split(is_break).map(str::trim).filter(|line| !line.is_empty()).collect();
    lines.join(" ")
}
