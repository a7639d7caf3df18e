//! `cargo xtask python` and `cargo xtask spark`: the wheel, installed as a user would and tested.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, ensure};

use crate::package::{SENTENCE, check_main_job, quick_build};
use crate::shell::{command, root, run, target};

const PACKAGE: &str = "crates/narabe-python";

pub fn test() -> anyhow::Result<()> {
    let tools = Venv::with_groups(&["dev"])?;
    for line in ["ruff check . ../../xtask", "ruff format --check . ../../xtask", "mypy", "mypy ../../xtask/src"] {
        run(&mut tools.module(line))?;
    }
    let wheel = tools.install_wheel()?;

    let outside = tempfile::tempdir()?;
    let clean = Venv::create(outside.path().join("venv"))?;
    run(clean.module("pip install --quiet --no-index").arg(wheel))?;
    let job = format!("import narabe; print(narabe.Reorderer()('{SENTENCE}'))");
    check_main_job(Command::new(clean.python()).args(["-X", "utf8", "-c", &job]).current_dir(&outside))?;

    run(&mut tools.module("mypy.stubtest narabe._native"))?;
    tools.pytest("not spark")
}

pub fn spark() -> anyhow::Result<()> {
    let tools = Venv::with_groups(&["dev", "spark"])?;
    tools.install_wheel()?;
    tools.pytest("spark")
}

struct Venv(PathBuf);

impl Venv {
    fn create(folder: PathBuf) -> anyhow::Result<Self> {
        let venv = Self(folder);
        if !venv.python().exists() {
            run(command("python3 -m venv").arg(&venv.0))?;
        }
        Ok(venv)
    }

    /// The one that is kept in the build folder, with these dependency groups of pyproject.toml.
    fn with_groups(groups: &[&str]) -> anyhow::Result<Self> {
        let venv = Self::create(target().join("venv"))?;
        run(&mut venv.module("pip install --quiet pip>=25.1"))?;
        run(venv.module("pip install --quiet --no-compile").args(groups.iter().flat_map(|group| ["--group", group])))?;
        Ok(venv)
    }

    fn python(&self) -> PathBuf {
        self.0.join(if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" })
    }

    /// `python -m` with these words, in the package's folder.
    fn module(&self, line: &str) -> Command {
        let mut python = command(&format!("python -m {line}"));
        let programs = self.python().parent().map(Path::to_owned).into_iter();
        let path =
            std::env::join_paths(programs.chain(std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default())));
        python.env("PATH", path.unwrap_or_default()).current_dir(root().join(PACKAGE));
        python
    }

    fn install_wheel(&self) -> anyhow::Result<PathBuf> {
        let folder = target().join("wheels");
        if folder.exists() {
            std::fs::remove_dir_all(&folder)?;
        }
        run(quick_build(&mut self.module("maturin build --locked --compatibility linux --out")).arg(&folder))?;
        let wheel = folder.read_dir()?.next().context("maturin built no wheel")??.path();
        ensure!(wheel.to_string_lossy().contains("-abi3-"), "{} is not an abi3 wheel", wheel.display());
        run(self.module("pip install --quiet --no-index --force-reinstall").arg(&wheel))?;
        Ok(wheel)
    }

    fn pytest(&self, marker: &str) -> anyhow::Result<()> {
        let narabe = target().join("debug/narabe");
        // With the other crates selected too, this reuses what their tests built.
        run(&mut command("cargo build --locked --workspace --bin narabe --tests"))?;
        run(self.module("pytest --quiet -m").arg(marker).env("NARABE", narabe))
    }
}
