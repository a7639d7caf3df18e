//! Word orders, word links, and the scores that compare them.
//!
//! A method returns a [`Permutation`], or a [`Reordering`] if it also inserts or deletes words, and may note its
//! steps in a [`Trace`]. [`Links`] say where a translation puts each word. This crate sees indices, never trees.
//!
//! ```
//! use narabe_order::{Links, Permutation, Score};
//!
//! // "I ate rice" against 私 ご飯 食べた
//! let targets = "0-0 1-2 2-1".parse::<Links>()?.targets(3);
//! let order = Permutation::new(vec![0, 2, 1])?;
//! assert_eq!(Score::of(order.iter(), &targets).tau, 1.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod links;
mod permutation;
mod reordering;
mod score;
mod subwords;
mod token_match;
mod trace;

pub use links::{LinkError, Links};
pub use permutation::{OrderError, Permutation};
pub use reordering::{Reordering, Slot};
pub use score::{Score, oracle};
pub use subwords::subword_positions;
pub use token_match::{TextMismatch, TokenMatch};
pub use trace::{Step, Trace};
