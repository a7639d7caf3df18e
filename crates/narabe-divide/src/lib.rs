//! Divides a complex English sentence into parts that are translated apart (To et al., §2.3).
//!
//! [`Patterns`] match each subordinate clause, choose its sense, and cut it out, either as an integral part, which
//! leaves a placeholder, or as a member of an independent structure. Every word lands in exactly one [`Part`], or is
//! consumed by a rule. This crate knows no engine, file or reordering method.
//!
//! ```
//! use narabe_divide::{Joints, Patterns, Spacing, Typesetter};
//!
//! let tree = "(S (NP (PRP She)) (VP (VBZ knows) (SBAR (IN that) (S (NP (PRP he)) (VP (VBD left))))) (. .))";
//! let tree = narabe_ptb::parse(tree)?.tree()?;
//! let division = Patterns::built_in().divide(&tree, Joints::Japanese).expect("a cluster matches");
//! let typesetter = Typesetter::new(tree.sentence(), Spacing::Guessed);
//! let texts: Vec<_> = division.parts().iter().map(|part| typesetter.part(part)).collect();
//! assert_eq!(texts, ["he left", "She knows X0."]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod closing;
mod cuts;
mod division;
mod part;
mod patterns;
mod rule;
mod senses;
mod site;
mod typeset;
mod verbs;

pub use cuts::Joints;
pub use division::{Division, Match};
pub use part::{Item, Part};
pub use patterns::{Cluster, PatternFileError, Patterns};
pub use typeset::{Spacing, Typesetter};
