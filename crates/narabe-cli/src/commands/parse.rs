//! `narabe parse`

use narabe::ParseForm;

use crate::flags::{InputFlags, OutputFlag, named};

/// Write each sentence's words or tree
#[derive(clap::Args)]
#[command(after_help = "Example:\n  narabe parse corpus.cabocha --to tokens")]
pub struct Args {
    /// What to write [default: the input's own format, cleaned; conllu for plain text]
    #[arg(long, value_name = "FORM", value_parser = named::<ParseForm>(), ignore_case = true, help_heading = "Output")]
    to: Option<ParseForm>,
    #[command(flatten)]
    output: OutputFlag,
    /// Write tokens and moses in lower case
    #[arg(long, help_heading = "Output")]
    lowercase: bool,
    #[command(flatten)]
    input: InputFlags,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let tally = narabe::parse(self.input.corpus(), self.to, self.lowercase, self.output.writer()?)?;
        tracing::info!("{tally}");
        Ok(())
    }
}
