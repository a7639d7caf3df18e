//! An order that keeps every word once.

/// Why some indices are not an order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum OrderError {
    /// This word occurs twice.
    #[error("word {0} occurs twice")]
    Repeated(usize),
    /// The sentence has no such word.
    #[error("word {0} is past the end of the sentence")]
    OutOfRange(usize),
}

/// Checks that `words` are distinct and below `len`.
pub(crate) fn check_distinct(len: usize, words: impl Iterator<Item = usize>) -> Result<(), OrderError> {
    let (mut short, mut long) = ([false; 128], Vec::new());
    let seen = short.get_mut(..len).unwrap_or_else(|| {
        long.resize(len, false);
        &mut long
    });
    for word in words {
        if std::mem::replace(seen.get_mut(word).ok_or(OrderError::OutOfRange(word))?, true) {
            return Err(OrderError::Repeated(word));
        }
    }
    Ok(())
}

/// For each output position, the index of the source word that stands there.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Permutation(Vec<usize>);

impl Permutation {
    /// The order that lists these source words. Each of `0..words.len()` must occur once.
    pub fn new(words: Vec<usize>) -> Result<Self, OrderError> {
        check_distinct(words.len(), words.iter().copied())?;
        Ok(Self(words))
    }

    /// The source order.
    pub fn identity(len: usize) -> Self {
        Self((0..len).collect())
    }

    /// The words `0..len` by rising key. Ties keep their source order.
    pub fn sorted_by_key<K: Ord>(len: usize, mut key: impl FnMut(usize) -> K) -> Self {
        let mut order = Self::identity(len);
        order.0.sort_by_key(|&word| key(word));
        order
    }

    /// The source words, in output order.
    #[inline]
    pub fn as_slice(&self) -> &[usize] {
        &self.0
    }

    /// The source words, in output order.
    #[inline]
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = usize> + ExactSizeIterator + Clone + use<'_> {
        self.0.iter().copied()
    }

    /// For each source word, its output position.
    pub fn inverse(&self) -> Self {
        let mut positions = vec![0; self.0.len()];
        for (position, word) in self.iter().enumerate() {
            positions[word] = position;
        }
        Self(positions)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_orders_are_accepted() {
        assert_eq!(Permutation::new(vec![0, 2, 2]), Err(OrderError::Repeated(2)));
        assert_eq!(Permutation::new(vec![0, 2]), Err(OrderError::OutOfRange(2)));
        assert!(Permutation::new((0..500).rev().collect()).is_ok());
    }

    #[test]
    fn the_inverse_gives_positions() {
        assert_eq!(Permutation::new(vec![1, 2, 0]).unwrap().inverse().as_slice(), [2, 0, 1]);
    }
}
