//! `narabe align`

use std::path::{Path, PathBuf};

use narabe::{AlignOptions, Symmetrization};

use crate::flags::{MethodFlags, OutputFlag, ParallelFlags, named};

/// Link the words of a parallel corpus, in Pharaoh format (0-0 2-1), source first
///
/// With --method the source is pre-ordered before it is aligned; the links still count its words in source order.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  narabe align train.ja train.en -o train.links --tokens-out train.tok")]
pub struct Args {
    /// How to join the links of the two directions
    #[arg(long, value_name = "NAME", default_value = "grow-diag-final-and")]
    #[arg(value_parser = named::<Symmetrization>(), ignore_case = true)]
    symmetrize: Symmetrization,
    /// Treat each sentence as a bag of words: fewer links, which favour no order
    #[arg(long)]
    ignore_order: bool,
    #[command(flatten)]
    output: OutputFlag,
    /// Write the words that the links count to PREFIX.source and PREFIX.target
    #[arg(long, value_name = "PREFIX", help_heading = "Output")]
    tokens_out: Option<PathBuf>,
    #[command(flatten)]
    method: MethodFlags,
    #[command(flatten)]
    input: ParallelFlags,
}

/// The files of `--tokens-out`.
pub fn token_files(prefix: &Path) -> [PathBuf; 2] {
    ["source", "target"].map(|side| prefix.with_added_extension(side))
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        // Opened first, so that a bad path is not found only after the work is done.
        let (links, tokens) = self.output.writer_with(self.tokens_out.iter().flat_map(|prefix| token_files(prefix)))?;
        let options = AlignOptions {
            symmetrization: self.symmetrize,
            ignore_order: self.ignore_order,
            method: self.method.options(),
        };
        let aligned = narabe::align(self.input.corpus(), &options)?;
        aligned.write(links, tokens.try_into().ok())?;
        tracing::info!("{aligned}");
        Ok(())
    }
}
