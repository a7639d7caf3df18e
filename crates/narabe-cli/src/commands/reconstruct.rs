//! `narabe reconstruct`

use std::path::PathBuf;

use narabe::Error;
use narabe_io::{Encoding, Reader};

use crate::flags::OutputFlag;

/// Join translated parts into sentences, as the plan from `divide` says
///
/// A clause whose placeholder was lost is appended to its sentence, and the line is named on standard error.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  narabe reconstruct plan.jsonl parts.ja -o corpus.ja")]
pub struct Args {
    /// What `divide` wrote
    plan: PathBuf,
    /// A translation for each line of `divide --parts`, or - for standard input
    translated_parts: PathBuf,
    /// The encoding of the translations, if they have no BOM [default: utf-8]
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,
    /// Stop at a lost or doubled placeholder, instead of patching the sentence
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    output: OutputFlag,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        if self.plan == self.translated_parts {
            return Err(Error::Usage("the plan and the translations must be two inputs".into()).into());
        }
        let plans = Reader::open(&self.plan, Encoding::default())?;
        let translations = Reader::open(&self.translated_parts, self.encoding.unwrap_or_default())?;
        let report = narabe::clauses::reconstruct(plans, translations, self.strict, self.output.writer()?)?;
        tracing::info!("{report}");
        Ok(())
    }
}
