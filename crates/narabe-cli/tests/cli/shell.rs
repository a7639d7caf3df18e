//! A shell in a folder of its own, with `narabe` on the path and the fixtures at hand.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

pub struct Shell(tempfile::TempDir);

#[derive(Debug)]
pub struct Outcome {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Shell {
    pub fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        std::os::unix::fs::symlink(repository().join("fixtures"), folder.path().join("fixtures")).unwrap();
        Self(folder)
    }

    pub fn with(self, name: &str, bytes: impl AsRef<[u8]>) -> Self {
        std::fs::write(self.0.path().join(name), bytes).unwrap();
        self
    }

    pub fn run(&self, line: &str) -> Outcome {
        let binaries = Path::new(env!("CARGO_BIN_EXE_narabe")).parent().unwrap();
        let path = format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap());
        let mut bash = Command::new("bash");
        bash.args(["-o", "pipefail", "-c", line]).current_dir(&self.0).env("PATH", path).stdin(Stdio::null());
        let output = bash.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Outcome { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    /// The standard output of a line that must succeed.
    #[track_caller]
    pub fn output(&self, line: &str) -> String {
        let outcome = self.run(line);
        assert_eq!(outcome.code, Some(0), "{line}\n{}", outcome.stderr);
        outcome.stdout
    }

    /// Checks that a line fails with this code, and says all of `words`.
    #[track_caller]
    pub fn fails(&self, line: &str, code: i32, words: &[&str]) {
        let outcome = self.run(line);
        assert!(
            outcome.code == Some(code) && words.iter().all(|word| outcome.stderr.contains(word)),
            "{line}\n{outcome:?}"
        );
    }
}
