//! Puts the translated parts of a divided sentence together again (To et al., §2.3.1).
//!
//! A [`Plan`] lists the parts and the steps that join them. Placeholders are found however an engine has changed
//! their case, width or spacing; what cannot be repaired is reported as [`Damage`], and no part is ever left out.
//! This crate knows no tree, engine or file.
//!
//! ```
//! use narabe_reconstruct::Plan;
//!
//! let plan: Plan = serde_json::from_str(r#"{
//!     "format": 1, "source": "She knows he left.", "patterns": [92], "placeholder": "X",
//!     "parts": [{"id": "X0", "text": "he left"}, {"id": "S0", "text": "She knows X0."}],
//!     "steps": [{"embed": {"id": "S0", "clauses": [{"id": "X0", "form": "plain", "add": "こと"}]}}]
//! }"#)?;
//! let sentence = plan.reconstruct(&["彼は去りました。", "彼女はｘ ０を知っている。"])?;
//! assert_eq!(sentence.text, "彼女は彼が去ったことを知っている。");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod assemble;
mod japanese;
mod placeholder;
mod plan;
mod text;

pub use assemble::{Damage, Harm, PlanError, Reconstruction};
pub use placeholder::free_prefix;
pub use plan::{Form, Joint, Link, Part, Plan, Step};
