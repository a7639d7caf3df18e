//! The pipeline, as a Rust programmer calls it.

mod laws;
mod mutations;
