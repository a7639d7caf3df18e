//! `narabe divide`

use std::path::{self, PathBuf};

use narabe::Error;
use narabe_io::Writer;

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
        let plan = path::absolute(self.output.output.as_deref().unwrap_or("-".as_ref()))?;
        if self.parts.as_ref().map(path::absolute).transpose()? == Some(plan) {
            return Err(
                Error::Usage("the plan and the parts would go to one place; name another with -o".into()).into()
            );
        }
        let parts = self.parts.as_deref().map(Writer::create).transpose()?;
        let report =
            narabe::clauses::divide(self.input.corpus(), &self.division.options(), self.output.writer()?, parts)?;
        tracing::info!("{report}");
        Ok(())
    }
}
