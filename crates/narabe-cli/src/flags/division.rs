//! How sentences are prepared for an engine.

use std::path::PathBuf;

use narabe::clauses::DivideOptions;

use crate::flags::MethodFlags;

#[derive(clap::Args)]
#[command(next_help_heading = "Parts")]
pub struct DivisionFlags {
    /// The clusters to divide by: all, paper (its 100 alone), or a pattern file [default: all]
    #[arg(long, value_name = "SET")]
    patterns: Option<PathBuf>,
    /// The language to translate into; only Japanese gets joints, others get placeholders alone [default: ja]
    #[arg(long, value_name = "CODE")]
    target_lang: Option<String>,
    /// Send text in lower case
    #[arg(long)]
    lowercase: bool,
    #[command(flatten)]
    method: MethodFlags,
}

impl DivisionFlags {
    pub fn options(self) -> DivideOptions {
        let Self { patterns, target_lang, lowercase, method } = self;
        DivideOptions { patterns, target_lang, lowercase, method: method.options(), tokens: false }
    }
}
