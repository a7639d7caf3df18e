//! Which source words a partial translation has used.

use std::ops::Range;

/// What an unlimited distortion limit comes to: no phrase ends further than this past the first untranslated word.
pub const WIDEST_JUMP: usize = u128::BITS as usize - 1;

/// Every word before `gap` is covered, and after it those whose bit is set, so any length of sentence fits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Coverage {
    pub gap: usize,
    ahead: u128,
}

impl Coverage {
    #[inline]
    pub fn covers(&self, word: usize) -> bool {
        word < self.gap || word - self.gap <= WIDEST_JUMP && self.ahead >> (word - self.gap) & 1 == 1
    }

    /// With `span` covered too. It is not empty, and ends within [`WIDEST_JUMP`] of the gap.
    #[inline]
    pub fn with(&self, span: &Range<usize>) -> Self {
        let ahead = self.ahead | ((1 << span.len()) - 1) << (span.start - self.gap);
        let filled = ahead.trailing_ones();
        Self { gap: self.gap + filled as usize, ahead: ahead >> filled }
    }

    /// The runs of uncovered words in a sentence of `len`. The last ends at `len`, and may be empty.
    #[inline]
    pub fn holes(&self, len: usize) -> impl Iterator<Item = Range<usize>> + use<> {
        let mut rest = Some(*self);
        std::iter::from_fn(move || {
            let Self { gap, ahead } = rest.take()?;
            if ahead == 0 {
                return Some(gap..len);
            }
            let free = ahead.trailing_zeros();
            let passed = free + (ahead >> free).trailing_ones();
            rest = Some(Self { gap: gap + passed as usize, ahead: ahead >> passed });
            Some(gap..gap + free as usize)
        })
    }

    /// The first uncovered word from `word` on.
    pub fn first_free(&self, word: usize) -> usize {
        match word.checked_sub(self.gap) {
            None => self.gap,
            Some(offset) if offset > WIDEST_JUMP => word,
            Some(offset) => word + (self.ahead >> offset).trailing_ones() as usize,
        }
    }

    /// Whether some of `span` is covered, but not all.
    pub fn is_partial(&self, span: &Range<usize>) -> bool {
        let near = span.start..span.end.min(self.gap + WIDEST_JUMP);
        self.first_free(span.start) < span.end && near.into_iter().any(|word| self.covers(word))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_window_slides_as_the_gap_is_filled() {
        let coverage = Coverage::default().with(&(2..4)).with(&(6..WIDEST_JUMP));
        assert_eq!(coverage.holes(200).collect::<Vec<_>>(), [0..2, 4..6, WIDEST_JUMP..200]);
        let coverage = coverage.with(&(0..2));
        assert_eq!((coverage.gap, coverage.first_free(6)), (4, WIDEST_JUMP));
        assert!(coverage.is_partial(&(3..5)) && !coverage.is_partial(&(4..6)) && !coverage.is_partial(&(7..9)));
        assert_eq!(coverage.with(&(4..6)), Coverage { gap: WIDEST_JUMP, ahead: 0 });
    }
}
