//! Groups of flags that several commands share.

mod decoding;
mod division;
mod input;
mod links;
mod method;
mod output;
mod parallel;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
pub use decoding::DecodingFlags;
pub use division::DivisionFlags;
pub use input::InputFlags;
pub use links::LinkFlags;
pub use method::MethodFlags;
use narabe::Named;
pub use output::OutputFlag;
pub use parallel::ParallelFlags;

/// Parses a name, and lists all of them in the help.
pub fn named<T: Named + Send + Sync>() -> impl TypedValueParser<Value = T> {
    let values = T::ALL.iter().map(|(_, name, help)| PossibleValue::new(*name).help(*help));
    PossibleValuesParser::new(values).try_map(|name| T::from_name(&name))
}
