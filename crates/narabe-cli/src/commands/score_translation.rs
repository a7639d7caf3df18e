//! `narabe score translation`

use std::path::PathBuf;

use narabe::{ScoreOptions, ScoredWords, Source};
use narabe_io::Encoding;

use crate::flags::{OutputFlag, named};

/// BLEU and chrF as in sacreBLEU, and RIBES as in its official scorer
#[derive(clap::Args)]
#[command(after_help = "Example:\n  narabe score translation reordered.en --ref test.en --baseline unchanged.en")]
pub struct Args {
    /// The translation, a sentence a line
    #[arg(value_name = "HYPOTHESES", default_value = "-")]
    hypotheses: PathBuf,
    /// A reference translation, line for line; repeat the flag for several
    #[arg(long = "ref", value_name = "REFERENCES", required = true)]
    references: Vec<PathBuf>,
    /// Another system's translation, to test the difference by paired bootstrap resampling
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// The words that BLEU counts [default: 13a; for text without spaces, ja, zh or char]
    #[arg(long, value_name = "WORDS", value_parser = named::<ScoredWords>(), ignore_case = true)]
    tokenize: Option<ScoredWords>,
    /// Ignore case in BLEU and chrF; RIBES always does
    #[arg(long)]
    lowercase: bool,
    /// The encoding of files without a BOM, such as euc-jp or shift_jis [default: utf-8]
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,
    /// Report as JSON
    #[arg(long, help_heading = "Output")]
    json: bool,
    #[command(flatten)]
    output: OutputFlag,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let encoding = self.encoding.unwrap_or_default();
        let options = ScoreOptions { tokenize: self.tokenize, lowercase: self.lowercase, encoding };
        let (references, baseline) = (self.references.into_iter().map(Source::File), self.baseline.map(Source::File));
        let scores =
            narabe::score_translation(Source::File(self.hypotheses), references.collect(), baseline, &options)?;
        self.output.report(&scores, self.json)
    }
}
