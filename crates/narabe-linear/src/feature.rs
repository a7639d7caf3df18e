//! Features as hashes. Stored models depend on these functions, so they must never change.

const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;

/// A template with its values, hashed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Feature(u64);

impl Feature {
    /// The template with this number, before any value.
    #[inline]
    pub const fn new(template: u32) -> Self {
        Self(0x243f_6a88_85a3_08d3).with(template as u64).with(0)
    }

    /// The feature with one more value: a small number, or a [`hash`]. The order of values matters.
    #[inline]
    #[must_use]
    pub const fn with(self, value: u64) -> Self {
        Self((self.0.rotate_left(26) ^ value).wrapping_mul(MULTIPLIER))
    }

    /// The feature with one more value. Text that is used often is better hashed once.
    #[inline]
    #[must_use]
    pub fn with_text(self, text: &str) -> Self {
        self.with(hash(text))
    }

    /// The hash itself, to use as a value in other features. Its high bits are the best mixed.
    #[inline]
    pub const fn bits(self) -> u64 {
        self.0
    }
}

/// A hash of `text` that is the same on every platform and in every release.
#[inline]
pub fn hash(text: &str) -> u64 {
    let (words, rest) = text.as_bytes().as_chunks();
    let feature = words.iter().fold(Feature::new(0), |feature, word| feature.with(u64::from_le_bytes(*word)));
    // The leading 1 keeps the length, so that trailing NULs count.
    feature.with(rest.iter().fold(1, |word, &byte| word << 8 | u64::from(byte))).0
}

/// An array of features, one for each bracketed list of `u64` values. Each template is numbered by its place,
/// counting from 0 or from a given number.
///
/// ```
/// use narabe_linear::{Feature, features};
///
/// let (word, tag) = (7, 2);
/// assert_eq!(features![[], [word, tag]], [Feature::new(0), Feature::new(1).with(word).with(tag)]);
/// assert_eq!(features![from 5; [word]], [Feature::new(5).with(word)]);
/// ```
#[macro_export]
macro_rules! features {
    ($(from $first:literal;)? $([$($value:expr),*]),* $(,)?) => {{
        let mut templates = 0 $(+ $first)?..;
        [$($crate::Feature::new(templates.next().unwrap_or_default())$(.with($value))*),*]
    }};
}
