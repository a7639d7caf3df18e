//! `narabe train preorder`

use std::path::PathBuf;

use narabe::PreorderOptions;
use narabe_io::Writer;

use crate::flags::{LinkFlags, MethodFlags, ParallelFlags};

/// Learn the word order of a parallel corpus in any pair of languages, for --method btg
///
/// The words are aligned unless --links gives links. --method pre-orders the source before it is aligned;
/// left out, English and Chinese are aligned with Japanese in head-final order.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  narabe train preorder train.ko train.en --lang ko -o ko-en.model\n  \
                        narabe reorder test.ko --lang ko --model ko-en.model")]
pub struct Args {
    /// The model to write
    #[arg(short, long, value_name = "MODEL")]
    output: PathBuf,
    /// Other pairs, on which to report tau [default: a small share of the corpus is held out]
    #[arg(long, num_args = 2, value_names = ["SOURCE", "TARGET"], action = clap::ArgAction::Set)]
    dev: Vec<PathBuf>,
    /// Learn from the words alone, even where trees can be had; the model then needs no parser
    #[arg(long)]
    words_only: bool,
    #[command(flatten)]
    input: ParallelFlags,
    #[command(flatten)]
    links: LinkFlags,
    #[command(flatten)]
    method: MethodFlags,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let mut corpus = self.input.corpus();
        corpus.source.1.links = self.links.files();
        let dev = <[PathBuf; 2]>::try_from(self.dev).ok().map(|[source, target]| self.input.like(source, target));
        let options = PreorderOptions { words_only: self.words_only, method: self.method.options() };
        let report = narabe::train_preorder(corpus, dev, &options, Writer::create(&self.output)?)?;
        tracing::info!("{report}");
        Ok(())
    }
}
