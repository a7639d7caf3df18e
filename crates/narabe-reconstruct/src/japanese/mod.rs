//! The Japanese that joints need. These rules are model-written, and use no dictionary.

mod joints;
mod predicate;
mod verb;

pub(crate) use joints::{embed, lead_on, strip_stop};
