//! `narabe divide`

use std::path::PathBuf;

use crate::flags::{DivisionFlags, InputFlags, OutputFlag};

/// Divide complex English sentences into parts, for any engine to translate
///
/// The output is the plan, a JSON line a sentence, from which `reconstruct` joins the translated parts.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  narabe divide corpus.en --parts parts.en > plan.jsonl\n  \
    my-engine < parts.en > parts.ja\n  narabe reconstruct plan.jsonl parts.ja")]
pub struct Args {
    /// Write the parts to this file, a part a line
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    parts: Option<PathBuf>,
    #[command(flatten)]
    output: OutputFlag,
    #[command(flatten)]
    division: DivisionFlags,
    #[command(flatten)]
    input: InputFlags,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let (plans, mut parts) = self.output.writer_with(self.parts)?;
        let report = narabe::clauses::divide(self.input.corpus(), &self.division.options(), plans, parts.pop())?;
        tracing::info!("{report}");
        Ok(())
    }
}
