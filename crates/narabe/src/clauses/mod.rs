//! Complex sentences: mining their patterns, dividing them, and joining their translations.

mod divide;
mod divider;
mod patterns;
mod reconstruct;

pub use divide::{DivideReport, divide};
pub use divider::{DivideOptions, Divider};
pub use narabe_cluster::{Cluster, Clustering};
pub use narabe_divide::{Division, Item, Match, Part, Patterns};
pub use narabe_reconstruct::{Plan, Reconstruction};
pub use patterns::{Mined, PatternSet, merge_counts, mine};
pub use reconstruct::{ReconstructReport, reconstruct};
