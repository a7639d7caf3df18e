//! `narabe translate`

use std::num::NonZeroUsize;

use narabe::InputOptions;
use narabe::translate::{self, ENGINES, EngineOptions, TranslateOptions, TranslationForm};

use crate::flags::{DecodingFlags, DivisionFlags, InputFlags, OutputFlag, named};

/// Translate with an engine, dividing complex sentences and reordering words if asked
///
/// With -o, answers are kept in FILE.journal until the job is done, so the same command resumes after a failure.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  narabe translate corpus.en --divide --engine 'command:moses -f moses.ini' -o corpus.ja"
)]
pub struct Args {
    /// Divide complex English sentences, and join their translated parts
    #[arg(long, help_heading = "Parts")]
    divide: bool,
    #[command(flatten)]
    engine: EngineFlags,
    /// What to write for each sentence
    #[arg(long, value_name = "FORM", default_value = "text", help_heading = "Output")]
    #[arg(value_parser = named::<TranslationForm>(), ignore_case = true)]
    to: TranslationForm,
    #[command(flatten)]
    output: OutputFlag,
    /// Keep no journal beside the output, and read none
    #[arg(long, help_heading = "Output")]
    no_journal: bool,
    /// Count what would be sent, on standard output, and send nothing
    #[arg(long, help_heading = "Output")]
    dry_run: bool,
    /// smt: write up to N translations of each sentence, with their features, as Moses does
    #[arg(long, value_name = "N", help_heading = "Output", conflicts_with_all = ["divide", "to", "dry_run"])]
    nbest: Option<usize>,
    #[command(flatten)]
    decoding: DecodingFlags,
    #[command(flatten)]
    division: DivisionFlags,
    #[command(flatten)]
    input: InputFlags,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Engine")]
struct EngineFlags {
    #[arg(long, value_name = "ENGINE", help = engine_help())]
    engine: String,
    /// How many sentences to gather for the engine [default: 20000 for a run of a command, else 1000]
    #[arg(long, value_name = "N")]
    window: Option<NonZeroUsize>,
    /// openai, google: the service's address, such as http://127.0.0.1:8080/v1
    #[arg(long, value_name = "URL")]
    endpoint: Option<String>,
    /// openai: the model's instructions, in which {source} and {target} stand for the languages
    #[arg(long, value_name = "TEXT")]
    prompt: Option<String>,
    /// openai, google: the most texts in a request [default: 1 for openai, 128 for google]
    #[arg(long, value_name = "N")]
    batch: Option<NonZeroUsize>,
    /// openai, google: the most requests at once [default: 4]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    concurrency: Option<u16>,
    /// How long a request may take [default: 120], or a command may stay silent [default: for ever]
    #[arg(long, value_name = "SECONDS")]
    timeout: Option<f64>,
    /// openai, google: how often to try again after a time-out, a rate limit or a server's error [default: 7]
    #[arg(long, value_name = "N")]
    retries: Option<u32>,
}

fn engine_help() -> String {
    let engines = ENGINES.iter().map(|engine| format!("\n- {}: {}", engine.usage, engine.summary));
    format!("What translates:{}", engines.collect::<String>())
}

impl EngineFlags {
    fn options(self, input: &InputOptions) -> EngineOptions {
        EngineOptions {
            engine: self.engine,
            source_lang: input.language.as_ref().map(|language| language.code().to_owned()),
            keep_going: input.keep_going,
            endpoint: self.endpoint,
            prompt: self.prompt,
            batch: self.batch.map(usize::from),
            concurrency: self.concurrency.map(usize::from),
            timeout: self.timeout,
            retries: self.retries,
            ..EngineOptions::default()
        }
    }
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let corpus = self.input.corpus();
        let mut job = TranslateOptions {
            divide: self.divide,
            preparation: self.division.options(),
            window: self.engine.window.map(usize::from),
            journal: self.output.output.as_deref().filter(|_| !self.no_journal).and_then(translate::journal_for),
            decoder: None,
        };
        let choice = EngineOptions { decoding: self.decoding.options(), ..self.engine.options(&corpus.options) };
        if let Some(count) = self.nbest {
            let tally = narabe::smt::nbest(corpus, &choice, job, count, self.output.writer()?)?;
            tracing::info!("{tally}");
            return Ok(());
        }
        let engine = choice.open(&mut job)?;
        if self.dry_run {
            let estimate = translate::estimate(corpus, &*engine, &job)?;
            return OutputFlag { output: None }.report(&estimate, self.to == TranslationForm::Jsonl);
        }
        let report = translate::translate(corpus, &*engine, &job, self.to, self.output.writer()?)?;
        tracing::info!("{report}; engine {}", choice.info()?.0.name());
        Ok(())
    }
}
