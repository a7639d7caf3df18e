//! The sizes past which a sentence is refused.

/// The most words in a sentence.
pub const MAX_WORDS: usize = 10_000;

/// The most levels in a tree. Rules may recurse this deep.
pub const MAX_DEPTH: usize = 1_000;
