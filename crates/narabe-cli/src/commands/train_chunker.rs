//! `narabe train chunker`

use std::path::PathBuf;

use narabe::{ChunkerTraining, InputOptions, Language};
use narabe_io::{Encoding, Writer};

/// Extract chunk rules from English trees, for --chunker
#[derive(clap::Args)]
#[command(after_help = "Example:\n  narabe train chunker train.ptb --dev dev.ptb -o news.rules\n  \
                        narabe reorder --method jump --chunker news.rules corpus.en")]
pub struct Args {
    /// Treebank trees, skeletal trees or CoNLL-2000 chunk files
    #[arg(value_name = "TREEBANK", required = true)]
    treebanks: Vec<PathBuf>,
    /// The rule file to write
    #[arg(short, long, value_name = "MODEL")]
    output: PathBuf,
    /// Other trees, on which to score the chunks; may be repeated [default: every tenth sentence, held out]
    #[arg(long, value_name = "TREEBANK")]
    dev: Vec<PathBuf>,
    /// Dependency trees, on which to score subjects and objects; may be repeated
    #[arg(long, value_name = "TREEBANK")]
    dev_dependencies: Vec<PathBuf>,
    /// Learn and score with the built-in tagger's tags, instead of the files' own
    #[arg(long)]
    retag: bool,
    /// The encoding of files without a BOM [default: utf-8]
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,
    /// Skip a tree that cannot be read, instead of stopping
    #[arg(long)]
    keep_going: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let Self { treebanks, output, dev, dev_dependencies, retag, encoding, keep_going } = self;
        let (language, encoding) = (Some(Language::English), encoding.unwrap_or_default());
        let input = InputOptions { language, encoding, keep_going, ..Default::default() };
        let training = ChunkerTraining { treebanks, dev, dev_dependencies, retag, input };
        let report = narabe::train_chunker(&training, Writer::create(&output)?)?;
        tracing::info!("{report}");
        Ok(())
    }
}
