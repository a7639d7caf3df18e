//! Word links and their tokens.

use std::path::PathBuf;

use narabe::{LinkFiles, Source};

#[derive(clap::Args)]
#[command(next_help_heading = "Word links")]
pub struct LinkFlags {
    /// Links to a translation in Pharaoh format (0-0 2-1), a line a record
    #[arg(long, value_name = "FILE", requires = "link_tokens")]
    links: Option<PathBuf>,
    /// The source tokens that the links count; they may be split differently from ours
    #[arg(long, value_name = "FILE", requires = "links")]
    link_tokens: Option<PathBuf>,
    /// The links put the source index second
    #[arg(long, requires = "links")]
    swap: bool,
    /// The links count from 1
    #[arg(long, requires = "links")]
    one_based: bool,
}

impl LinkFlags {
    pub fn files(self) -> Option<LinkFiles> {
        let (links, tokens) = (Source::File(self.links?), Source::File(self.link_tokens?));
        Some(LinkFiles { links, tokens, swap: self.swap, one_based: self.one_based })
    }
}
