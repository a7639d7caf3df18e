//! `cargo xtask bench`: whole processes, each beside its peer in the same run.

mod clauses;
mod head_final;
mod jump;
mod learned;
mod measure;
mod python;
mod raw_text;
mod readers;
mod smt;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use measure::{Cost, measure};

use crate::shell;

/// Time narabe beside each peer that is installed, and print a Markdown table
#[derive(clap::Args)]
pub struct Args {
    /// The folder of corpora (see docs/performance.md); a case whose files are missing is skipped
    #[arg(long, value_name = "DIR")]
    data: PathBuf,
    /// Run only the cases whose name holds this
    filter: Option<String>,
    /// A Python that may have peers installed; may be repeated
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
        let narabe = self.narabe.clone().unwrap_or(shell::target().join("release/narabe"));
        let bench = Bench { args: self, narabe, scratch: tempfile::tempdir()? };
        println!("| Case | Lines | MB | CPU s | Wall s | MB/s | Peak MB | Peer | Its CPU s | Times as fast |");
        println!("|---|--:|--:|--:|--:|--:|--:|---|--:|--:|");
        readers::cases(&bench)?;
        python::cases(&bench)?;
        head_final::cases(&bench)?;
        jump::cases(&bench)?;
        clauses::cases(&bench)?;
        smt::cases(&bench)?;
        learned::cases(&bench)?;
        raw_text::cases(&bench)?;
        Ok(())
    }
}

/// What the cases share.
pub struct Bench {
    args: Args,
    narabe: PathBuf,
    scratch: tempfile::TempDir,
}

/// Another program that does the same work, or less.
pub struct Peer {
    pub name: &'static str,
    pub command: Command,
}

impl Bench {
    /// Whether the filter lets a case run.
    pub fn wants(&self, name: &str) -> bool {
        self.args.filter.as_ref().is_none_or(|filter| name.contains(filter))
    }

    /// A path in the scratch folder.
    pub fn scratch(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    /// A file of the data folder, if it is there.
    pub fn data(&self, name: &str) -> Option<PathBuf> {
        Some(self.args.data.join(name)).filter(|path| path.exists())
    }

    /// A plain copy of a data file, repeated until it has at least `megabytes`.
    pub fn repeated(&self, name: &str, megabytes: usize) -> anyhow::Result<Option<PathBuf>> {
        let Some(source) = self.data(name) else { return Ok(None) };
        let copy = self.scratch(&format!("{}.{megabytes}.txt", name.replace('/', "-")));
        if !copy.exists() {
            let (text, mut file) = (narabe_io::read_to_string(&source)?, fs::File::create(&copy)?);
            (0..(megabytes * 1_000_000).div_ceil(text.len()).max(1))
                .try_for_each(|_| file.write_all(text.as_bytes()))?;
        }
        Ok(Some(copy))
    }

    /// A plain copy of the first `lines` lines of a data file, which is repeated if it has fewer.
    pub fn lines(&self, name: &str, lines: usize) -> anyhow::Result<Option<PathBuf>> {
        let Some(source) = self.data(name) else { return Ok(None) };
        let copy = self.scratch(&format!("{}.{lines}-lines.txt", name.replace('/', "-")));
        if !copy.exists() {
            let text = narabe_io::read_to_string(&source)?;
            fs::write(&copy, text.split_inclusive('\n').cycle().take(lines).collect::<String>())?;
        }
        Ok(Some(copy))
    }

    /// `narabe -q` with these words, on one thread unless they say otherwise.
    pub fn narabe(&self, words: &str) -> Command {
        let mut command = Command::new(&self.narabe);
        command.args(words.split(' ')).arg("-q");
        if !words.contains("--threads") {
            command.args(["--threads", "1"]);
        }
        command
    }

    /// A Python program that gets `input` as its argument, if some Python has `module`.
    pub fn python_peer(&self, name: &'static str, module: &str, program: &str, input: &Path) -> Option<Peer> {
        let has_module = |python: &&PathBuf| {
            Command::new(python)
                .args(["-c", &format!("import {module}")])
                .output()
                .is_ok_and(|output| output.status.success())
        };
        let mut command = Command::new(self.args.python.iter().find(has_module)?);
        command.args(["-c", program]).arg(input).env("OMP_NUM_THREADS", "1").env("OPENBLAS_NUM_THREADS", "1");
        Some(Peer { name, command })
    }

    /// Times `ours`, which reads `input`, and its peer, and prints their row.
    pub fn time(&self, name: &str, input: &Path, ours: &mut Command, peer: Option<Peer>) -> anyhow::Result<()> {
        let Cost { cpu, wall, peak_bytes } = measure(ours)?;
        let lines = narabe_io::Reader::open(input, Default::default())?.lines().count();
        let (megabytes, peak) = (input.metadata()?.len() as f64 / 1e6, peak_bytes as f64 / 1e6);
        let beside = match peer {
            Some(mut peer) => measure(&mut peer.command)
                .map(|its| format!("{} | {:.2} | {:.1}", peer.name, its.cpu, its.cpu / cpu))?,
            None => " | | ".into(),
        };
        println!(
            "| {name} | {lines} | {megabytes:.1} | {cpu:.3} | {wall:.3} | {:.1} | {peak:.0} | {beside} |",
            megabytes / wall
        );
        Ok(())
    }
}
