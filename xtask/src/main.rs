//! The project's own tasks. They only sequence steps: anything that a user needs belongs in the `narabe` command.

#[cfg(feature = "experiments")]
mod bench;
mod ci;
#[cfg(feature = "experiments")]
mod data;
#[cfg(feature = "experiments")]
mod models;
mod package;
mod python;
#[cfg(feature = "experiments")]
mod reproduce;
mod shell;

use clap::Parser;

/// The project's own tasks
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
#[cfg_attr(
    not(feature = "experiments"),
    command(after_help = "Experiments, each with its own --help: bench, data, models, reproduce")
)]
enum Task {
    Ci(ci::Args),
    /// Lint the Python package, build its wheel, and test it and the page of `show` (needs Python 3.11 and Chromium)
    Python,
    /// Run the Spark example on a local master (needs Java 17)
    Spark,
    /// Install from a git URL and from the packaged crates, and run the main job with each
    Package,
    #[cfg(not(feature = "experiments"))]
    #[command(external_subcommand)]
    Experiment(Vec<String>),
    #[cfg(feature = "experiments")]
    Bench(bench::Args),
    #[cfg(feature = "experiments")]
    #[command(hide = true)]
    Library(bench::Library),
    #[cfg(feature = "experiments")]
    Data(data::Args),
    #[cfg(feature = "experiments")]
    Reproduce(reproduce::Args),
    #[cfg(feature = "experiments")]
    Models(models::Args),
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Ci(args) => args.run(),
        Task::Python => python::test(),
        Task::Spark => python::spark(),
        Task::Package => package::test(),
        #[cfg(not(feature = "experiments"))]
        Task::Experiment(words) => {
            shell::run(shell::command("cargo run --release --package xtask --").args(words).current_dir("."))
        }
        #[cfg(feature = "experiments")]
        Task::Bench(args) => args.run(),
        #[cfg(feature = "experiments")]
        Task::Library(args) => args.run(),
        #[cfg(feature = "experiments")]
        Task::Data(args) => args.run(),
        #[cfg(feature = "experiments")]
        Task::Reproduce(args) => args.run(),
        #[cfg(feature = "experiments")]
        Task::Models(args) => args.run(),
    }
}
