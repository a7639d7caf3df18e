//! `narabe train precedence`

use crate::flags::{InputFlags, OutputFlag};

/// Learn the target language's word order from its treebank alone, as a rule file for --method precedence
#[derive(clap::Args)]
#[command(after_help = "Example:\n  narabe train precedence ja_gsd-ud-train.conllu -o japanese.toml\n  \
                        narabe reorder corpus.en --method precedence --rules japanese.toml")]
pub struct Args {
    #[command(flatten)]
    output: OutputFlag,
    #[command(flatten)]
    input: InputFlags,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let tally = narabe::train_precedence(self.input.corpus(), self.output.writer()?)?;
        tracing::info!("{tally}; rules for method precedence");
        Ok(())
    }
}
