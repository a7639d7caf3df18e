//! `cargo xtask package`: each way of installing the Rust crates works outside the checkout.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, ensure};

use crate::shell::{command, root, run, target};

/// What crates.io accepts.
const MAX_CRATE_BYTES: u64 = 10 << 20;

pub const SENTENCE: &str = "私はケーキを食べました。";

pub fn test() -> anyhow::Result<()> {
    let outside = tempfile::tempdir()?;
    let outside = outside.path();
    fs::write(outside.join("sentence"), SENTENCE)?;
    let check_install = |source: &[&str], name: &str| {
        let mut install = command("cargo install --debug --root");
        run(quick_build(&mut install).arg(name).args(source).current_dir(outside))?;
        check_main_job(
            Command::new(outside.join(name).join("bin/narabe")).args(["reorder", "sentence"]).current_dir(outside),
        )
    };
    // Cargo would take what it built from another commit of the same URL for fresh.
    run(quick_build(&mut command("cargo clean --quiet --workspace")))?;
    check_install(&["--locked", "--git", &format!("file://{}", root().display()), "narabe-cli"], "from-git")?;

    let patches = unpack_crates(outside)?;
    fs::write(outside.join("patches.toml"), &patches)?;
    let cli = format!("narabe-cli-{}", env!("CARGO_PKG_VERSION"));
    // The workspace's own lock file keeps the other libraries at the versions that are built already.
    fs::copy(root().join("Cargo.lock"), outside.join(&cli).join("Cargo.lock"))?;
    let mut update = command("cargo update --workspace --quiet --config ../patches.toml");
    run(update.current_dir(outside.join(&cli)))?;
    check_install(&["--locked", "--config", "patches.toml", "--path", &cli], "from-crates")?;

    check_small_dependent(outside)
}

/// These builds only have to work, so they skip optimisation, and share a folder apart from the tests'.
pub fn quick_build(command: &mut Command) -> &mut Command {
    command
        .env("CARGO_TARGET_DIR", target().join("install"))
        .env("CARGO_PROFILE_DEV_OPT_LEVEL", "0")
        .env("CARGO_PROFILE_DEV_DEBUG", "false")
        .env("CARGO_INCREMENTAL", "0")
}

/// Checks that a command prints [`SENTENCE`] with its verb before its object.
pub fn check_main_job(command: &mut Command) -> anyhow::Result<()> {
    let output = command.output()?;
    let text = String::from_utf8_lossy(&output.stdout);
    let is_english_order =
        ["私", "食べ", "ケーキ"].map(|word| text.find(word)).is_sorted_by(|a, b| a.is_some() && a < b);
    ensure!(is_english_order, "{command:?} printed `{text}`\n{}", String::from_utf8_lossy(&output.stderr));
    Ok(())
}

/// Returns the settings that make cargo take the unpacked crates for the registry's.
fn unpack_crates(outside: &Path) -> anyhow::Result<String> {
    let package =
        "cargo package --locked --workspace --exclude xtask --exclude narabe-python --no-verify --allow-dirty --quiet";
    run(command(package).arg("--target-dir").arg(outside))?;
    let mut patches = String::from("[patch.crates-io]\n");
    for entry in outside.join("package").read_dir()? {
        let archive = entry?.path();
        let Some(folder) = archive.file_name().and_then(|name| name.to_str()?.strip_suffix(".crate")) else { continue };
        ensure!(archive.metadata()?.len() <= MAX_CRATE_BYTES, "{folder} is too large to publish");
        ensure!(
            Command::new("tar").arg("-xzf").arg(&archive).current_dir(outside).status()?.success(),
            "cannot unpack {folder}"
        );
        let (name, _) = folder.rsplit_once('-').context("a crate's file is named with its version")?;
        if name != "narabe-cli" {
            patches += &format!("{name}.path = {:?}\n", outside.join(folder));
        }
    }
    Ok(patches)
}

/// A program that wants one reader and one method builds nothing else of ours, nor our heavy libraries.
fn check_small_dependent(outside: &Path) -> anyhow::Result<()> {
    let project = outside.join("small");
    fs::create_dir_all(project.join("src"))?;
    for file in ["Cargo.toml", "src/main.rs"] {
        fs::copy(root().join("fixtures/small-dependent").join(file), project.join(file))?;
    }
    let cargo = |line: &str| {
        let mut cargo = command(&format!("cargo {line} --quiet --config ../patches.toml"));
        quick_build(&mut cargo).current_dir(&project);
        cargo
    };
    check_main_job(&mut cargo("run"))?;
    let tree = String::from_utf8(cargo("tree --prefix none").output()?.stdout)?;
    let is_heavy = |line: &str| ["clap", "rayon", "ureq", "narabe-model"].iter().any(|name| line.starts_with(name));
    ensure!(tree.contains("narabe-pas") && !tree.lines().any(is_heavy), "too much is built:\n{tree}");
    Ok(())
}
