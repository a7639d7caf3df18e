//! The learned method: what it reads of a record, its model file, its training, and its comparison with the rules.

mod bundled;
mod compare;
mod model;
mod reading;
mod sample;
mod seen;
mod teaching;
mod train;
mod train_precedence;

pub(crate) use bundled::has_bundled_model;
pub use compare::{Comparison, MethodScore, compare};
pub(crate) use model::Preorderer;
pub(crate) use reading::Reading;
pub use train::{PreorderOptions, PreorderReport, train_preorder};
pub use train_precedence::train_precedence;
