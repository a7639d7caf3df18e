//! Word links between a sentence and its translation.

use std::fmt;
use std::str::FromStr;

/// Why some links cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LinkError {
    /// This is not in Pharaoh format.
    #[error("`{0}` is not a link; links look like `0-0 2-1`")]
    Malformed(String),
    /// Links that should count from 1 hold a 0.
    #[error("a link holds a 0, so these links do not count from 1; drop --one-based")]
    NotOneBased,
    /// A link names a word that the sentence lacks.
    #[error(
        "a link names source word {word}, but the sentence has {len} words; \
         if the source comes second use --swap, and if the links count from 1 use --one-based"
    )]
    OutOfRange {
        /// The index, from 0.
        word: usize,
        /// The sentence's length.
        len: usize,
    },
}

/// Pairs of a source index and a target index, from 0, sorted and distinct. Written as in `0-0 2-1`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Links(Vec<(u32, u32)>);

impl Links {
    /// The pairs, by source and then by target.
    #[inline]
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (usize, usize)> + ExactSizeIterator + Clone + use<'_> {
        self.0.iter().map(|&(source, target)| (source as usize, target as usize))
    }

    /// The same links, seen from the other language.
    pub fn swapped(&self) -> Self {
        self.iter().map(|(source, target)| (target, source)).collect()
    }

    /// Links that were counted from 1, counted from 0.
    pub fn to_zero_based(&self) -> Result<Self, LinkError> {
        let lowered = self.iter().map(|(source, target)| source.checked_sub(1).zip(target.checked_sub(1)));
        lowered.collect::<Option<_>>().ok_or(LinkError::NotOneBased)
    }

    /// Checks that each link starts in a sentence of `len` words.
    pub fn check_source(&self, len: usize) -> Result<(), LinkError> {
        match self.iter().next_back() {
            Some((word, _)) if word >= len => Err(LinkError::OutOfRange { word, len }),
            _ => Ok(()),
        }
    }

    /// Where the translation puts each of `len` source words: the lower median of its links, if it has any.
    pub fn targets(&self, len: usize) -> Vec<Option<u32>> {
        let mut targets = vec![None; len];
        for links in self.0.chunk_by(|a, b| a.0 == b.0) {
            let (source, target) = links[(links.len() - 1) / 2];
            if let Some(slot) = targets.get_mut(source as usize) {
                *slot = Some(target);
            }
        }
        targets
    }
}

impl FromIterator<(usize, usize)> for Links {
    fn from_iter<I: IntoIterator<Item = (usize, usize)>>(pairs: I) -> Self {
        let mut pairs: Vec<_> = pairs.into_iter().map(|(source, target)| (source as u32, target as u32)).collect();
        pairs.sort_unstable();
        pairs.dedup();
        Self(pairs)
    }
}

/// Reads Pharaoh format. Possible links (`3p4`, `3?4`) count as links, and lader's `3-4 |||` prefix is skipped.
impl FromStr for Links {
    type Err = LinkError;

    fn from_str(line: &str) -> Result<Self, LinkError> {
        let index = |digits: &str| digits.parse::<u32>().ok().map(|index| index as usize);
        let link = |text: &str| {
            let pair = text.split_once(['-', 'p', '?']).and_then(|(source, target)| index(source).zip(index(target)));
            pair.ok_or_else(|| LinkError::Malformed(text.chars().take(40).collect()))
        };
        line.rsplit_once("|||").map_or(line, |(_, links)| links).split_whitespace().map(link).collect()
    }
}

impl fmt::Display for Links {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (number, (source, target)) in self.iter().enumerate() {
            write!(f, "{}{source}-{target}", if number == 0 { "" } else { " " })?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dialects_read_alike() {
        for line in ["0-0 2-1", " 2-1  0-0 0-0\r", "3-4 ||| 0-0 2p1"] {
            assert_eq!(line.parse::<Links>().unwrap().to_string(), "0-0 2-1");
        }
        assert_eq!("0-0 x".parse::<Links>(), Err(LinkError::Malformed("x".into())));
    }

    #[test]
    fn a_word_stands_at_the_lower_median_of_its_links() {
        assert_eq!("0-1 0-4 0-6 0-9 2-3".parse::<Links>().unwrap().targets(3), [Some(4), None, Some(3)]);
    }

    #[test]
    fn base_and_bounds_are_checked() {
        let links: Links = "1-1 3-2".parse().unwrap();
        assert_eq!(links.check_source(3), Err(LinkError::OutOfRange { word: 3, len: 3 }));
        assert_eq!(links.to_zero_based().unwrap().to_string(), "0-0 2-1");
        assert_eq!(links.to_zero_based().unwrap().to_zero_based(), Err(LinkError::NotOneBased));
    }
}
