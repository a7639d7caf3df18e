//! `narabe compare`

use crate::flags::{OutputFlag, ParallelFlags};

/// Find the best method for a parallel corpus: tau, FRS and speed of each, on a sample
#[derive(clap::Args)]
#[command(after_help = "Example:\n  narabe compare train.ja train.en")]
pub struct Args {
    /// Report as JSON
    #[arg(long, help_heading = "Output")]
    json: bool,
    #[command(flatten)]
    output: OutputFlag,
    #[command(flatten)]
    input: ParallelFlags,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let comparison = narabe::compare(self.input.corpus())?;
        self.output.report(&comparison, self.json)?;
        tracing::info!(
            "{} sentences scored, by order-free links from {} pairs",
            comparison.sentences,
            comparison.aligned
        );
        Ok(())
    }
}
