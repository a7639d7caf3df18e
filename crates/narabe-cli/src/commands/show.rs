//! `narabe show`

use std::path::PathBuf;

use narabe::ShowOptions;
use narabe::clauses::DivideOptions;

use crate::flags::{InputFlags, LinkFlags, MethodFlags, OutputFlag};

/// Draw what each method does to each sentence, as one self-contained HTML page
#[derive(clap::Args)]
#[command(after_help = "Example:\n  narabe show dev.ja --method rev --method pas -o page.html")]
#[command(mut_arg("method", |method| method.action(clap::ArgAction::Append).help("How to reorder; repeat it to set methods side by side")))]
pub struct Args {
    #[command(flatten)]
    output: OutputFlag,
    /// The translations, a line a record, split into the words that --links count
    #[arg(long, value_name = "FILE", help_heading = "Word links")]
    target: Option<PathBuf>,
    /// Also draw the nested clauses and their patterns
    #[arg(long, help_heading = "Clauses")]
    divide: bool,
    /// The clusters to divide by: all, paper (its 100 alone), or a pattern file [default: all]
    #[arg(long, value_name = "SET", requires = "divide", help_heading = "Clauses")]
    patterns: Option<PathBuf>,
    #[command(flatten)]
    method: MethodFlags,
    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    links: LinkFlags,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let mut corpus = self.input.corpus();
        corpus.options.links = self.links.files();
        let options = ShowOptions {
            methods: self.method.method.clone(),
            settings: self.method.options(),
            target: self.target,
            divide: self.divide.then(|| DivideOptions { patterns: self.patterns, ..DivideOptions::default() }),
        };
        let report = narabe::show(corpus, &options, self.output.writer()?)?;
        tracing::info!("{report}");
        Ok(())
    }
}
