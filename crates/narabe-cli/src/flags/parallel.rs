//! A corpus and its translation.

use std::path::PathBuf;

use narabe::{Format, InputOptions, Language, ParallelCorpus, Source};
use narabe_io::Encoding;

use crate::flags::named;

#[derive(clap::Args)]
#[command(next_help_heading = "Input")]
pub struct ParallelFlags {
    /// The sentences, plain or .gz, .zst or .xz
    #[arg(value_name = "SOURCE")]
    source: PathBuf,
    /// Their translations, one for one
    #[arg(value_name = "TARGET")]
    target: PathBuf,
    /// The source's format; `tokens` also holds for the target [default: recognised]
    #[arg(long, value_name = "FORMAT", value_parser = named::<Format>(), ignore_case = true)]
    from: Option<Format>,
    /// The source's language, such as en, ja or ko [default: recognised]
    #[arg(long, value_name = "CODE")]
    lang: Option<Language>,
    /// The target's format [default: recognised]
    #[arg(long, value_name = "FORMAT", value_parser = named::<Format>(), ignore_case = true)]
    #[arg(hide_possible_values = true)]
    target_from: Option<Format>,
    /// The target's language [default: recognised]
    #[arg(long, value_name = "CODE")]
    target_lang: Option<Language>,
    /// The encoding of files without a BOM, such as euc-jp or shift_jis [default: utf-8]
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,
    /// Analyse the source with this model from `narabe train parser` [default: the built-in one]
    #[arg(long, value_name = "MODEL")]
    parser: Option<PathBuf>,
    /// Stop at a failed parse, instead of passing its words through
    #[arg(long)]
    strict: bool,
    /// Leave a record that cannot be read empty, instead of stopping
    #[arg(long)]
    keep_going: bool,
}

impl ParallelFlags {
    pub fn corpus(&self) -> ParallelCorpus {
        self.like(self.source.clone(), self.target.clone())
    }

    /// Two other files, read in the same way.
    pub fn like(&self, source: PathBuf, target: PathBuf) -> ParallelCorpus {
        let options = |format, language: &Option<Language>| InputOptions {
            format,
            language: language.clone(),
            encoding: self.encoding.unwrap_or_default(),
            strict: self.strict,
            keep_going: self.keep_going,
            ..InputOptions::default()
        };
        let target_format = self.target_from.or(self.from.filter(|&format| format == Format::Tokens));
        ParallelCorpus {
            source: (
                Source::File(source),
                InputOptions { parser: self.parser.clone(), ..options(self.from, &self.lang) },
            ),
            target: (Source::File(target), options(target_format, &self.target_lang)),
        }
    }
}
