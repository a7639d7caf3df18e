//! How the built-in engine searches.

use std::num::NonZeroUsize;

use narabe::smt::{DecodeOptions, UNLIMITED};

#[derive(clap::Args)]
#[command(next_help_heading = "Built-in engine (a model remembers what `train smt` was given)")]
pub struct DecodingFlags {
    /// The most words that a jump may pass: 0 keeps the order, `unlimited` or -1 lifts the limit [default: 6]
    #[arg(long, value_name = "N", value_parser = distortion_limit, allow_negative_numbers = true)]
    distortion_limit: Option<usize>,
    /// How many partial translations of each length to extend; fewer is faster [default: 100]
    #[arg(long, value_name = "N")]
    stack_size: Option<NonZeroUsize>,
    /// Keep the order of the clauses that the method finds
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    walls: Option<bool>,
    /// Keep whole the spans that the method marks, such as parentheses
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    zones: Option<bool>,
    /// The reward for translating a verb before its object; tuning starts from it [default: 0]
    #[arg(long, value_name = "WEIGHT", allow_negative_numbers = true)]
    verb_before_object: Option<f32>,
}

fn distortion_limit(text: &str) -> Result<usize, &'static str> {
    if text == "-1" || text.eq_ignore_ascii_case("unlimited") {
        return Ok(UNLIMITED);
    }
    text.parse().map_err(|_| "expected a number of words, or `unlimited`")
}

impl DecodingFlags {
    pub fn options(self) -> DecodeOptions {
        DecodeOptions {
            distortion_limit: self.distortion_limit,
            stack_size: self.stack_size.map(usize::from),
            walls: self.walls,
            zones: self.zones,
            verb_before_object: self.verb_before_object,
        }
    }
}
