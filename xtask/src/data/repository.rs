//! Shallow, sparse clones.

use std::cell::RefCell;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

/// Clones repositories from one place into one folder, and remembers their commits.
pub struct Repositories<'a> {
    base: &'a str,
    folder: &'a Path,
    commits: RefCell<String>,
}

impl<'a> Repositories<'a> {
    pub fn new(base: &'a str, folder: &'a Path) -> Self {
        Self { base: base.trim_end_matches('/'), folder, commits: RefCell::default() }
    }

    /// Checks out the files at the top of `owner/name` and those in `folders`, or every file if there are none.
    pub fn check_out(&self, repository: &str, folders: &[&str]) -> Result<PathBuf> {
        let (url, clone) = (format!("{}/{repository}", self.base), self.folder.join(repository));
        let sparse: &[&str] = if folders.is_empty() { &[] } else { &["--sparse", "--filter=blob:none"] };
        git(Command::new("git").args(["clone", "--quiet", "--depth=1"]).args(sparse).args(["--", &url]).arg(&clone))?;
        if !folders.is_empty() {
            git(Command::new("git").current_dir(&clone).args(["sparse-checkout", "set"]).args(folders))?;
        }
        let commit = git(Command::new("git").current_dir(&clone).args(["rev-parse", "HEAD"]))?;
        self.commits.borrow_mut().push_str(&format!("{repository} {commit}"));
        Ok(clone)
    }

    /// A line for each repository so far, with its commit.
    pub fn commits(&self) -> String {
        self.commits.borrow().clone()
    }
}

fn git(command: &mut Command) -> Result<String> {
    // A repository that has gone must be an error, not a request for a password.
    let output = command.env("GIT_TERMINAL_PROMPT", "0").output().context("cannot run git")?;
    ensure!(output.status.success(), "git failed: {}", String::from_utf8_lossy(&output.stderr).trim());
    Ok(String::from_utf8(output.stdout)?)
}

/// The files under `folder` whose names end in `ending`, in order. There must be some.
pub fn files(folder: &Path, ending: &str) -> Result<Vec<PathBuf>> {
    let (mut found, mut waiting) = (Vec::new(), vec![folder.to_owned()]);
    while let Some(folder) = waiting.pop() {
        for entry in fs::read_dir(&folder).with_context(|| format!("cannot list {}", folder.display()))? {
            let entry = entry?;
            let (kind, name) = (entry.file_type()?, entry.file_name());
            if kind.is_dir() && name != ".git" {
                waiting.push(entry.path());
            } else if kind.is_file() && name.to_string_lossy().ends_with(ending) {
                found.push(entry.path());
            }
        }
    }
    ensure!(!found.is_empty(), "{} has no *{ending}; has the repository changed its layout?", folder.display());
    found.sort();
    Ok(found)
}

/// Writes the files one after another, each followed by `between`.
pub fn concatenate(files: impl IntoIterator<Item = PathBuf>, between: &str, output: &Path) -> Result<()> {
    let mut writer = narabe_io::Writer::create(output)?;
    for file in files {
        writer.write_all(narabe_io::read_to_string(&file)?.trim_end_matches(['\r', '\n']))?;
        writer.write_all(between)?;
    }
    Ok(writer.finish()?)
}
