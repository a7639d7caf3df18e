//! A program that uses the Rust API a record at a time, for `bench` to time as it does the others.

use std::io::{BufWriter, Write};
use std::path::PathBuf;

use narabe::{MethodOptions, Profile, Reorderer};

#[derive(clap::Args)]
pub struct Library {
    method: String,
    /// A file with a record on each line
    input: PathBuf,
}

impl Library {
    pub fn run(self) -> anyhow::Result<()> {
        let text = std::fs::read_to_string(self.input)?;
        let sample: String = text.split_inclusive('\n').take(500).collect();
        let profile = Profile::recognize(&sample, &Default::default())?;
        let reorderer = Reorderer::new(&MethodOptions::named(&self.method), &profile)?;
        let mut output = BufWriter::new(std::io::stdout().lock());
        for line in text.lines() {
            writeln!(output, "{}", reorderer.reorder_text(line)?)?;
        }
        Ok(output.flush()?)
    }
}
