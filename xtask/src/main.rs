//! The project's own tasks. They only sequence steps: anything that a user needs belongs in the `narabe` command.

mod bench;
mod ci;
mod data;
mod models;
mod package;
mod python;
mod reproduce;
mod shell;

use clap::Parser;

/// The project's own tasks
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    Ci(ci::Args),
    /// Lint the Python package, build its wheel, and test it and the page of `show` (needs Python 3.11 and Chromium)
    Python,
    /// Run the Spark example on a local master (needs Java 17)
    Spark,
    /// Install from a git URL and from the packaged crates, and run the main job with each
    Package,
    Bench(bench::Args),
    Data(data::Args),
    Reproduce(reproduce::Args),
    Models(models::Args),
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Ci(args) => args.run(),
        Task::Python => python::test(),
        Task::Spark => python::spark(),
        Task::Package => package::test(),
        Task::Bench(args) => args.run(),
        Task::Data(args) => args.run(),
        Task::Reproduce(args) => args.run(),
        Task::Models(args) => args.run(),
    }
}
