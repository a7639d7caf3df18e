//! `narabe parse`

use std::path::PathBuf;

use narabe::{ParseForm, ParseOptions};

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
    /// chunks: the rules to use, as from `narabe train chunker` [default: the built-in ones]
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    chunker: Option<PathBuf>,
    #[command(flatten)]
    input: InputFlags,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let options = ParseOptions { form: self.to, lowercase: self.lowercase, chunker: self.chunker };
        let tally = narabe::parse(self.input.corpus(), options, self.output.writer()?)?;
        tracing::info!("{tally}");
        Ok(())
    }
}
