//! `narabe train parser`

use std::path::PathBuf;

use narabe::{Corpus, InputOptions, Language};
use narabe_io::{Encoding, Writer};

/// Learn to split, tag and parse any language from its treebank, for --parser
#[derive(clap::Args)]
#[command(after_help = "Example:\n  narabe train parser tr-train.conllu --dev tr-dev.conllu -o turkish.parser\n  \
                        narabe parse text.tr --parser turkish.parser")]
pub struct Args {
    /// The trees, in CoNLL-U or any other format that narabe reads
    #[arg(value_name = "TREEBANK", required = true)]
    treebanks: Vec<PathBuf>,
    /// The model to write
    #[arg(short, long, value_name = "MODEL")]
    output: PathBuf,
    /// Other trees, on whose raw text to report the model's accuracy
    #[arg(long, value_name = "TREEBANK")]
    dev: Option<PathBuf>,
    /// The treebank's language; English is split into words by rule [default: recognised]
    #[arg(long, value_name = "CODE")]
    lang: Option<Language>,
    /// The encoding of files without a BOM, such as euc-jp or shift_jis [default: utf-8]
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,
    /// Seeds the order in which the trees are seen
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Skip a record that cannot be read, instead of stopping
    #[arg(long)]
    keep_going: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let encoding = self.encoding.unwrap_or_default();
        let options = InputOptions { language: self.lang, encoding, keep_going: self.keep_going, ..Default::default() };
        let dev = self.dev.map(|path| Corpus::files(&[path], options.clone()));
        let treebank = Corpus::files(&self.treebanks, options);
        let report = narabe::train_parser(treebank, dev, self.seed, Writer::create(&self.output)?)?;
        tracing::info!("{report}");
        Ok(())
    }
}
