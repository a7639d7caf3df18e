//! A parallel corpus with its word links.

use narabe_lm::Text;
use narabe_order::Links;

/// The most words on either side of a corpus. Extraction takes about 900 bytes for each, and the table 300.
pub const MAX_WORDS: usize = 15_000_000;

/// Why a sentence pair cannot join a corpus.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BitextError {
    /// A link names a word that is not there.
    #[error("the link {}-{} lies outside a pair of {} and {} words", link.0, link.1, lengths.0, lengths.1)]
    StrayLink {
        /// The source and target index.
        link: (usize, usize),
        /// The source and target length.
        lengths: (usize, usize),
    },
    /// The corpus is past the limit.
    #[error("the corpus has more than {MAX_WORDS} words on one side, which is the limit; train on part of it")]
    TooLarge,
}

/// Sentence pairs and their links.
#[derive(Clone, Debug, Default)]
pub struct Bitext {
    pub(crate) source: Text,
    pub(crate) target: Text,
    /// Positions in the two texts, sorted.
    pub(crate) links: Vec<(u32, u32)>,
}

impl Bitext {
    /// Adds a sentence pair.
    pub fn push(&mut self, source: &[&str], target: &[&str], links: &Links) -> Result<(), BitextError> {
        let lengths = (source.len(), target.len());
        if let Some(link) = links.iter().find(|link| link.0 >= lengths.0 || link.1 >= lengths.1) {
            return Err(BitextError::StrayLink { link, lengths });
        }
        let starts = (self.source.words().len(), self.target.words().len());
        if (starts.0 + lengths.0).max(starts.1 + lengths.1) > MAX_WORDS {
            return Err(BitextError::TooLarge);
        }
        self.links.extend(links.iter().map(|link| ((starts.0 + link.0) as u32, (starts.1 + link.1) as u32)));
        self.source.push(source.iter().copied());
        self.target.push(target.iter().copied());
        Ok(())
    }
}
