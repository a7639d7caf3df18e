//! Where results go.

use std::fmt::Display;
use std::path::PathBuf;

use narabe_io::{Error, Writer};

#[derive(clap::Args)]
pub struct OutputFlag {
    /// The file to write, which appears whole or not at all [default: standard output]
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    pub output: Option<PathBuf>,
}

impl OutputFlag {
    pub fn writer(&self) -> Result<Writer, Error> {
        self.output.as_deref().map_or_else(|| Ok(Writer::stdout()), Writer::create)
    }

    /// The main output, and those that are written with it.
    pub fn writer_with(&self, others: impl IntoIterator<Item = PathBuf>) -> Result<(Writer, Vec<Writer>), Error> {
        let mut writers = Writer::create_all([self.output.clone().unwrap_or("-".into())].into_iter().chain(others))?;
        Ok((writers.remove(0), writers))
    }

    /// Writes a report for people, or as one line of JSON.
    pub fn report(&self, report: &(impl Display + serde::Serialize), as_json: bool) -> anyhow::Result<()> {
        let text = if as_json { serde_json::to_string(report)? } else { report.to_string() };
        let mut writer = self.writer()?;
        writer.write_all(text + "\n")?;
        Ok(writer.finish()?)
    }
}
