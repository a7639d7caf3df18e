//! The Japanese that joints need. These rules are model-written, and use no dictionary.

mod joints;
mod opening;
mod predicate;
mod verb;

pub(crate) use joints::{embed, lead_on, strip_stop};
pub(crate) use opening::take_conjunction;
