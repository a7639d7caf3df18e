//! The built-in phrase-based engine: training it, keeping it, and translating with it.

mod clauses;
mod dev_set;
mod engine;
mod files;
mod preparation;
mod spelling;
mod system;
mod train;

pub use engine::nbest;
pub use files::Destination;
/// The distortion limit that stands for none.
pub use narabe_decode::WIDEST_JUMP as UNLIMITED;
pub use preparation::Preparation;
pub use system::{DecodeOptions, System};
pub use train::{Smoothing, TrainOptions, TrainReport, train};

#[cfg(test)]
mod tests;
