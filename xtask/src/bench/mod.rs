//! `cargo xtask bench`: whole processes, beside their peers and at each size.

mod inputs;
mod library;
mod measure;
mod peers;
mod ratios;
mod sizes;

use std::path::PathBuf;
use std::process::Command;

use inputs::Inputs;
pub use library::Library;

use crate::shell;

/// Time narabe beside each peer that is installed and at three sizes, and print Markdown tables
#[derive(clap::Args)]
pub struct Args {
    /// The folder of corpora (see docs/performance.md); a case whose files are missing is skipped
    #[arg(long, value_name = "DIR")]
    data: PathBuf,
    /// Run only the cases whose name holds this
    filter: Option<String>,
    /// Print only this table
    #[arg(long, value_parser = ["peers", "sizes"])]
    table: Option<String>,
    /// The most sentences in the table of sizes
    #[arg(long, value_name = "N", default_value_t = 1_000_000)]
    most: usize,
    /// A Python that may have peers or narabe installed; may be repeated
    #[arg(long, value_name = "PROGRAM", default_value = "python3")]
    python: Vec<PathBuf>,
    /// Time this binary, instead of building one
    #[arg(long, value_name = "PROGRAM")]
    narabe: Option<PathBuf>,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        if self.narabe.is_none() {
            shell::run(&mut shell::command("cargo build --locked --release --package narabe-cli"))?;
        }
        let narabe = self.narabe.unwrap_or(shell::target().join("release/narabe"));
        let inputs = Inputs::new(self.data)?;
        let bench = Bench { narabe, inputs, pythons: self.python, filter: self.filter.unwrap_or_default() };
        let wants = |table: &str| self.table.as_ref().is_none_or(|only| only == table);
        if wants("peers") {
            ratios::print(&bench)?;
        }
        if wants("sizes") {
            sizes::print(&bench, self.most)?;
        }
        Ok(())
    }
}

/// What the tables share.
struct Bench {
    narabe: PathBuf,
    inputs: Inputs,
    pythons: Vec<PathBuf>,
    filter: String,
}

impl Bench {
    /// `narabe -q` with these words, on one thread unless they say otherwise. It runs in the scratch folder.
    fn narabe(&self, words: &str) -> anyhow::Result<Command> {
        let mut command = Command::new(self.narabe.canonicalize()?);
        command.args(words.split(' ')).arg("-q").current_dir(self.inputs.folder());
        if !words.contains("--threads") {
            command.args(["--threads", "1"]);
        }
        Ok(command)
    }

    /// A program that runs in the scratch folder, if some Python has `module`.
    fn python(&self, module: &str, program: &str) -> Option<Command> {
        let run = |python: &PathBuf, program: &str| {
            let mut command = Command::new(python);
            command.args(["-X", "utf8", "-c", &format!("import {module}\n{program}")]);
            command.env("OMP_NUM_THREADS", "1").env("OPENBLAS_NUM_THREADS", "1").current_dir(self.inputs.folder());
            command
        };
        let has_module = |python: &&PathBuf| run(python, "").output().is_ok_and(|output| output.status.success());
        Some(run(self.pythons.iter().find(has_module)?, program))
    }
}

/// A command's words without its files, in Markdown.
fn job_name(words: &str) -> String {
    let words: Vec<_> = words.split(' ').take_while(|word| !matches!(*word, "a" | "b" | "plan")).collect();
    format!("`{}`", words.join(" "))
}
