//! Turns a rule for ordering one head and its dependents into the order of a whole sentence.
//!
//! What every such rule needs is done here, once: bracketed spans, URLs and numbers move as wholes, punctuation goes
//! by its position and not by its parser's attachment, nothing crosses a clause boundary, and a subtree with gaps is
//! closed up. This crate knows no language's word order.
//!
//! ```
//! use narabe_layout::{Layout, wholes};
//! use narabe_tree::{Attachment, NormalTree, Role, Sentence, Upos};
//!
//! let sentence = Sentence::from_words(["eat", "rice"]);
//! let verb = Attachment { head: None, role: Role::Root, upos: Upos::Verb };
//! let noun = Attachment { head: Some(0), role: Role::Object, upos: Upos::Noun };
//! let tree = NormalTree::new(&sentence, vec![verb, noun])?;
//! let layout = Layout::new(&tree, &wholes(&sentence), &[]);
//! let order = layout.order(|family| family.sort(|unit| Some((unit.is_head().into(), unit.position()))), |_| None);
//! assert_eq!(order.order().collect::<Vec<_>>(), [1, 0]);
//! # Ok::<(), narabe_tree::Fault>(())
//! ```

mod family;
mod forest;
mod literals;
mod walk;
mod wholes;
mod zones;

pub use family::{Family, Unit};
pub use forest::Layout;
pub use literals::{keep_literals_whole, literals};
pub use wholes::{Whole, WholeKind, wholes};
pub use zones::{with_walls, with_zones};
