//! `cargo xtask ci`

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use crate::shell::{command, root, run};

/// Check formatting and lints, run every test, and reject stale or unused snapshots
#[derive(clap::Args)]
pub struct Args {}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        run(&mut command("cargo fmt --all --check"))?;
        run(&mut command("cargo clippy --locked --workspace --all-targets -- -D warnings"))?;
        let used = tempfile::NamedTempFile::new()?;
        let mut test = command("cargo test --locked --workspace");
        run(test.env("INSTA_UPDATE", "no").env("INSTA_SNAPSHOT_REFERENCES_FILE", used.path()))?;
        let used = std::fs::read_to_string(used.path())?;
        let used: Vec<PathBuf> = used.lines().filter_map(|path| Path::new(path).canonicalize().ok()).collect();
        for snapshot in snapshots(&root().join("crates"))? {
            ensure!(used.contains(&snapshot.canonicalize()?), "no test uses {}; delete it", snapshot.display());
        }
        Ok(())
    }
}

fn snapshots(folder: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in folder.read_dir().with_context(|| folder.display().to_string())? {
        let path = entry?.path();
        if path.is_dir() {
            found.extend(snapshots(&path)?);
        } else if path.extension().is_some_and(|extension| extension == "snap") {
            found.push(path);
        }
    }
    Ok(found)
}
