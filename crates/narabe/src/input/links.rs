//! Word links, with the tokens that they count.

use narabe_io::{Encoding, RawRecord};
use narabe_order::{Links, TokenMatch};

use crate::input::side_file::{SideFile, SideLine};
use crate::{Error, Source};

/// A file of Pharaoh links and a file of their source tokens, each with a line for each record.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct LinkFiles {
    /// The links.
    pub links: Source,
    /// The source tokens, which may be split differently from ours.
    pub tokens: Source,
    /// Whether the source index comes second.
    pub swap: bool,
    /// Whether indices count from 1.
    pub one_based: bool,
}

pub(crate) struct LinkReader {
    links: SideFile,
    tokens: SideFile,
    swap: bool,
    one_based: bool,
}

impl LinkReader {
    pub(crate) fn open(files: &LinkFiles, encoding: Encoding) -> Result<Self, Error> {
        let (links, tokens) =
            (SideFile::new(files.links.clone().open(encoding)?), SideFile::new(files.tokens.clone().open(encoding)?));
        Ok(Self { links, tokens, swap: files.swap, one_based: files.one_based })
    }

    pub(crate) fn next_for(&mut self, record: RawRecord<'_>) -> Result<LinkLine, Error> {
        Ok(LinkLine {
            links: self.links.next_for(record)?,
            tokens: self.tokens.next_for(record)?,
            swap: self.swap,
            one_based: self.one_based,
        })
    }

    pub(crate) fn finish(self) -> Result<(), Error> {
        self.links.finish().and(self.tokens.finish())
    }
}

/// One record's links, not yet read, so that any thread can do that.
pub(crate) struct LinkLine {
    links: SideLine,
    tokens: SideLine,
    swap: bool,
    one_based: bool,
}

impl LinkLine {
    pub(crate) fn tokens(&self) -> impl Iterator<Item = &str> {
        self.tokens.text.split_ascii_whitespace()
    }

    /// The links from [`Self::tokens`], source first and from 0.
    pub(crate) fn links(&self) -> Result<Links, Error> {
        let read = || {
            let links: Links = self.links.text.parse()?;
            let links = if self.one_based { links.to_zero_based()? } else { links };
            let links = if self.swap { links.swapped() } else { links };
            links.check_source(self.tokens().count()).map(|()| links)
        };
        read().map_err(|error| self.links.error(error))
    }

    pub(crate) fn matched<'a>(&'a self, ours: impl Iterator<Item = &'a str>) -> Result<TokenMatch, Error> {
        TokenMatch::new(ours, self.tokens()).map_err(|error| self.tokens.error(error))
    }
}
