//! The one table of engines.

use std::time::Duration;

use narabe_engine::http::{Google, OpenAi, Settings};
use narabe_engine::{Command, Engine};

use crate::Error;
use crate::translate::TranslateOptions;

/// An engine and its settings. A field's name is its flag's.
#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct EngineOptions {
    /// The engine's name and, after a colon, its argument: `command:moses -f moses.ini`.
    pub engine: String,
    /// The code of the source language. Without it, a service recognises the language.
    pub source_lang: Option<String>,
    /// A service's address, if not the public one.
    pub endpoint: Option<String>,
    /// A chat model's instructions, in which `{source}` and `{target}` stand for the languages.
    pub prompt: Option<String>,
    /// The most texts in a request.
    pub batch: Option<usize>,
    /// The most requests under way at once.
    pub concurrency: Option<usize>,
    /// The seconds that a request may take, or that a command may stay silent.
    pub timeout: Option<f64>,
    /// How often a request is tried again.
    pub retries: Option<u32>,
    /// Whether a text that a chat model refuses or does not finish is left empty, instead of stopping the run.
    pub keep_going: bool,
    /// How the built-in engine searches.
    #[serde(flatten)]
    pub decoding: crate::smt::DecodeOptions,
}

/// Makes an engine from its argument. An engine that needs its input in some form sets that in the last argument.
type Build = fn(&str, &EngineOptions, &mut TranslateOptions) -> Result<Box<dyn Engine>, Error>;

/// A row of [`ENGINES`].
#[derive(Debug)]
pub struct EngineInfo {
    /// How `--engine` takes it: its name and, if it has one, a colon and its argument.
    pub usage: &'static str,
    /// A line of help.
    pub summary: &'static str,
    /// The fields of [`EngineOptions`] that it takes.
    pub options: &'static [&'static str],
    build: Build,
}

/// Every engine.
pub static ENGINES: &[EngineInfo] = &[
    EngineInfo {
        usage: "command:SHELL_LINE",
        summary: "a program that reads a line and writes a line",
        options: &["timeout"],
        build: |line, engine, _| Ok(Box::new(Command::new(line).with_timeout(engine.timeout()?))),
    },
    EngineInfo {
        usage: "smt:MODEL",
        summary: "the built-in phrase-based engine, with a folder from `train smt` or a moses.ini",
        options: &["distortion_limit", "stack_size", "walls", "zones", "verb_before_object"],
        build: |model, engine, job| crate::smt::System::load(model.as_ref())?.with(&engine.decoding)?.engine(job),
    },
    EngineInfo {
        usage: "openai:MODEL",
        summary: "any OpenAI-compatible server; the key, if it needs one, is in OPENAI_API_KEY",
        options: &["endpoint", "prompt", "batch", "concurrency", "timeout", "retries"],
        build: |model, engine, job| Ok(Box::new(OpenAi::new(model, engine.http_settings(job)?)?)),
    },
    EngineInfo {
        usage: "google",
        summary: "Google Cloud Translation; the key is in GOOGLE_API_KEY",
        options: &["endpoint", "batch", "concurrency", "timeout", "retries"],
        build: |_, engine, job| Ok(Box::new(Google::new(engine.http_settings(job)?)?)),
    },
];

impl EngineInfo {
    /// Its name alone.
    pub fn name(&self) -> &'static str {
        self.usage.split(':').next().unwrap_or_default()
    }
}

impl EngineOptions {
    /// The engine's row in the table, and its argument. Errors never quote the argument, which may hold a key.
    pub fn info(&self) -> Result<(&'static EngineInfo, &str), Error> {
        let (name, argument) = self.engine.split_once(':').unwrap_or((&self.engine, ""));
        let info = ENGINES.iter().find(|info| info.name().eq_ignore_ascii_case(name.trim()));
        info.filter(|info| info.usage.contains(':') != argument.trim().is_empty())
            .map(|info| (info, argument))
            .ok_or_else(|| {
                let known: Vec<_> = ENGINES.iter().map(|info| info.usage).collect();
                Error::Usage(format!("--engine must be one of {}", known.join(", ")))
            })
    }

    /// Sets the engine up, and makes `job` prepare the input as the engine needs it. Nothing is sent yet.
    pub fn open(&self, job: &mut TranslateOptions) -> Result<Box<dyn Engine>, Error> {
        let (info, argument) = self.info()?;
        let given = serde_json::to_value(self).unwrap_or_default();
        let mut given = given.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null());
        let is_taken =
            |field: &str| matches!(field, "engine" | "source_lang" | "keep_going") || info.options.contains(&field);
        if let Some((field, _)) = given.find(|(field, _)| !is_taken(field)) {
            return Err(Error::Usage(format!("engine {} does not take --{}", info.name(), field.replace('_', "-"))));
        }
        (info.build)(argument, self, job)
    }

    fn timeout(&self) -> Result<Option<Duration>, Error> {
        if self.timeout.is_some_and(|seconds| !(0.001..=86_400.0).contains(&seconds)) {
            return Err(Error::Usage("--timeout is in seconds, more than 0 and at most a day".into()));
        }
        Ok(self.timeout.map(Duration::from_secs_f64))
    }

    fn http_settings(&self, job: &mut TranslateOptions) -> Result<Settings, Error> {
        let default = Settings::default();
        Ok(Settings {
            endpoint: self.endpoint.clone(),
            source_lang: self.source_lang.clone().or(job.divide.then(|| "en".into())),
            target_lang: job.preparation.target_lang.get_or_insert(default.target_lang.clone()).clone(),
            prompt: self.prompt.clone(),
            batch: self.batch,
            concurrency: self.concurrency.unwrap_or(default.concurrency),
            timeout: self.timeout()?.unwrap_or(default.timeout),
            retries: self.retries.unwrap_or(default.retries),
            keep_going: self.keep_going,
            ..default
        })
    }
}

impl From<narabe_engine::EngineError> for Error {
    fn from(error: narabe_engine::EngineError) -> Self {
        Self::Failed(error.to_string())
    }
}
