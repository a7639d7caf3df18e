//! Engines that are services: any OpenAI-compatible server, and Google Cloud Translation.

mod client;
mod google;
mod openai;

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

pub use google::Google;
pub use openai::OpenAi;

use crate::{Answers, EngineError, one_line};

/// How to use a service. It is not `Debug`, since it holds the key.
#[derive(Clone)]
pub struct Settings {
    /// The service's address, if not the public one.
    pub endpoint: Option<String>,
    /// The key. Without it, the engine looks in its environment variable.
    pub key: Option<String>,
    /// The language code of the texts, if it is known.
    pub source_lang: Option<String>,
    /// The language code of the translations.
    pub target_lang: String,
    /// A chat model's instructions, in which `{source}` and `{target}` stand for the languages.
    pub prompt: Option<String>,
    /// The most texts in a request, if not the engine's default.
    pub batch: Option<usize>,
    /// The most requests under way at once.
    pub concurrency: usize,
    /// How long one attempt may take.
    pub timeout: Duration,
    /// How often to try again after a fault that may pass.
    pub retries: u32,
    /// The wait before the first retry. Each later one doubles it.
    pub back_off: Duration,
    /// Whether a text that a chat model refuses or does not finish is left empty, instead of being an error.
    pub keep_going: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            endpoint: None,
            key: None,
            source_lang: None,
            target_lang: "ja".to_owned(),
            prompt: None,
            batch: None,
            concurrency: 4,
            timeout: Duration::from_secs(120),
            // Together the waits outlast a per-minute quota.
            retries: 7,
            back_off: Duration::from_millis(500),
            keep_going: false,
        }
    }
}

/// Google's advice for one request, which suits a chat model too.
const BATCH_CHARACTERS: usize = 5_000;

/// Cuts texts into runs of at most `size` texts and [`BATCH_CHARACTERS`]. A longer text goes alone.
fn batches(texts: &[&str], size: usize) -> Vec<Range<usize>> {
    let (mut batches, mut characters) = (Vec::<Range<usize>>::new(), 0);
    for (index, text) in texts.iter().enumerate() {
        let length = text.chars().count();
        characters += length;
        match batches.last_mut() {
            Some(batch) if batch.len() < size && characters <= BATCH_CHARACTERS => batch.end += 1,
            _ => {
                batches.push(index..index + 1);
                characters = length;
            }
        }
    }
    batches
}

/// Sends the batches, `concurrency` at a time. After a failure none is started, but those under way are kept.
///
/// `send` adds a translation for each text of a batch to its second argument, or for the first few if it fails.
fn send_all(
    texts: &[&str],
    batches: &[Range<usize>],
    concurrency: usize,
    send: impl Fn(&[&str], &mut Vec<String>) -> Result<(), EngineError> + Sync,
    answers: &mut Answers<'_>,
) -> Result<(), EngineError> {
    let next = AtomicUsize::new(0);
    let stop = || next.store(batches.len(), Ordering::Relaxed);
    let (sender, receiver) = mpsc::channel();
    thread::scope(|scope| {
        for sender in vec![sender; concurrency.max(1).min(batches.len())] {
            let (next, send) = (&next, &send);
            scope.spawn(move || {
                while let Some(batch) = batches.get(next.fetch_add(1, Ordering::Relaxed)) {
                    let mut translations = Vec::new();
                    let result = send(&texts[batch.clone()], &mut translations).inspect_err(|_| stop());
                    sender.send((batch.clone(), translations, result)).expect("the receiver outlives the scope");
                }
            });
        }
        let mut outcome = Ok(());
        for (batch, translations, sent) in &receiver {
            let kept = batch.zip(translations).try_for_each(|(index, text)| answers(index, one_line(&text)));
            outcome = outcome.and(sent).and(kept.inspect_err(|_| stop()));
        }
        outcome
    })
}
