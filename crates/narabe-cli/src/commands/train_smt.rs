//! `narabe train smt`

use std::path::PathBuf;

use narabe::smt::{self, Destination, Smoothing, TrainOptions};

use crate::flags::{DecodingFlags, MethodFlags, ParallelFlags, named};

/// Train the built-in phrase-based engine, for `translate --engine smt:DIR`
///
/// With --method the source is pre-ordered before it is aligned, and the model pre-orders what it translates.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  narabe train smt train.ja train.en --dev dev.ja dev.en --method rev -o ja-en")]
pub struct Args {
    /// The folder to write
    #[arg(short, long, value_name = "DIR", help_heading = "Output")]
    output: PathBuf,
    /// Also write moses.ini, the two tables and an ARPA file, for Moses
    #[arg(long, help_heading = "Output")]
    moses: bool,
    /// Tune the weights on these sentences, by batch MIRA
    #[arg(long, num_args = 2, value_names = ["SOURCE", "TARGET"], action = clap::ArgAction::Set)]
    dev: Option<Vec<PathBuf>>,
    /// The rounds of tuning, each of which translates the dev set
    #[arg(long, value_name = "N", default_value_t = TrainOptions::default().rounds, requires = "dev")]
    rounds: usize,
    /// Train and tune on the parts of complex English sentences, for `translate --divide`
    #[arg(long)]
    divide: bool,
    /// Translate into lower case
    #[arg(long)]
    lowercase: bool,
    /// The most words in a phrase
    #[arg(long, value_name = "N", default_value_t = TrainOptions::default().phrase_length)]
    phrase_length: usize,
    /// The most words in the language model's n-grams
    #[arg(long, value_name = "N", default_value_t = TrainOptions::default().order)]
    order: usize,
    /// How phrase probabilities come from counts
    #[arg(long, value_name = "NAME", default_value = "kneser-ney")]
    #[arg(value_parser = named::<Smoothing>(), ignore_case = true)]
    smoothing: Smoothing,
    #[command(flatten)]
    decoding: DecodingFlags,
    #[command(flatten)]
    method: MethodFlags,
    #[command(flatten)]
    input: ParallelFlags,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let destination = Destination::new(&self.output, self.moses)?;
        let dev = self.dev.map(|files| self.input.like(files[0].clone(), files[1].clone()));
        let options = TrainOptions {
            method: self.method.options(),
            divide: self.divide,
            lowercase: self.lowercase,
            phrase_length: self.phrase_length,
            order: self.order,
            smoothing: self.smoothing,
            rounds: self.rounds,
            decoding: self.decoding.options(),
        };
        let (system, report) = smt::train(self.input.corpus(), dev, &options)?;
        destination.save(&system)?;
        tracing::info!("{report}");
        Ok(())
    }
}
