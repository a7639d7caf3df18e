//! What to read, and how.

use std::path::PathBuf;

use narabe::{Corpus, Format, InputOptions, Language};
use narabe_io::Encoding;

use crate::flags::named;

#[derive(clap::Args)]
#[command(next_help_heading = "Input")]
pub struct InputFlags {
    /// The files to read, plain or .gz, .zst or .xz [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The input's format [default: recognised for each file]
    #[arg(long, value_name = "FORMAT", value_parser = named::<Format>(), ignore_case = true)]
    from: Option<Format>,
    /// The input's language, such as en, ja or zh [default: recognised for each file]
    #[arg(long, value_name = "CODE")]
    lang: Option<Language>,
    /// The dependency labels of CoNLL input [default: recognised for each file]
    #[arg(long, value_name = "NAME", ignore_case = true)]
    #[arg(value_parser = clap::builder::PossibleValuesParser::new(narabe::Scheme::ALL.map(narabe::Scheme::name)))]
    scheme: Option<String>,
    /// The encoding of files without a BOM, such as euc-jp or shift_jis [default: utf-8]
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,
    /// The parser's input, a line a record, to stand in where a failed parse dropped the words
    #[arg(long, value_name = "FILE")]
    text: Option<PathBuf>,
    /// Analyse text with this model from `narabe train parser` [default: the built-in one]
    #[arg(long, value_name = "MODEL")]
    parser: Option<PathBuf>,
    /// Take each line of text for a paragraph, and make each of its sentences a record
    #[arg(long)]
    split_sentences: bool,
    /// Stop at a failed parse, instead of passing its words through
    #[arg(long)]
    strict: bool,
    /// Leave a record that cannot be read empty, instead of stopping
    #[arg(long)]
    keep_going: bool,
}

impl InputFlags {
    pub fn corpus(self) -> Corpus {
        let options = InputOptions {
            format: self.from,
            language: self.lang,
            scheme: self.scheme,
            encoding: self.encoding.unwrap_or_default(),
            text: self.text,
            links: None,
            subwords: None,
            parser: self.parser,
            split_sentences: self.split_sentences,
            strict: self.strict,
            keep_going: self.keep_going,
        };
        Corpus::files(&self.files, options)
    }
}
