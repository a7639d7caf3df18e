//! `narabe score order`

use std::path::PathBuf;

use narabe::{Error, Source};
use narabe_io::Encoding;

use crate::flags::{LinkFlags, OutputFlag};

/// Kendall's tau and the fuzzy reordering score, before and after, against word links
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  narabe reorder dev.cabocha --to jsonl | narabe score order --links dev.links --link-tokens dev.tok"
)]
pub struct Args {
    /// What `reorder --to jsonl` wrote
    #[arg(value_name = "REORDERED", default_value = "-")]
    reordered: PathBuf,
    /// The encoding of the links and their tokens [default: utf-8]
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,
    /// Count a sentence whose text differs from the tokens' as unchanged, instead of stopping
    #[arg(long)]
    keep_going: bool,
    /// Report as JSON
    #[arg(long, help_heading = "Output")]
    json: bool,
    #[command(flatten)]
    output: OutputFlag,
    #[command(flatten)]
    links: LinkFlags,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let links = self.links.files().ok_or_else(|| Error::Usage("scoring needs --links and --link-tokens".into()))?;
        let encoding = self.encoding.unwrap_or_default();
        let report = narabe::score_order(Source::File(self.reordered), &links, encoding, self.keep_going)?;
        self.output.report(&report, self.json)
    }
}
