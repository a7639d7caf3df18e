//! The method and its settings.

use clap::builder::{PossibleValue, PossibleValuesParser};
use narabe::{Extension, METHODS, MethodOptions};

use crate::flags::named;

#[derive(clap::Args)]
#[command(next_help_heading = "Method")]
pub struct MethodFlags {
    /// How to reorder
    #[arg(long, value_name = "NAME", value_parser = method_names(), ignore_case = true)]
    method: Option<String>,
    /// pas: the extensions to do without, parted by commas
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = named::<Extension>())]
    without: Vec<Extension>,
}

fn method_names() -> PossibleValuesParser {
    PossibleValuesParser::new(METHODS.iter().map(|method| PossibleValue::new(method.name).help(method.summary)))
}

impl MethodFlags {
    pub fn options(self) -> MethodOptions {
        MethodOptions { method: self.method, without: self.without }
    }
}
