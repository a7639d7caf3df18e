//! The project's own tasks. They only sequence steps: anything that a user needs belongs in the `narabe` command.

mod bench;
mod ci;
mod data;
mod reproduce;
mod shell;

use clap::Parser;

/// The project's own tasks
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    Ci(ci::Args),
    Bench(bench::Args),
    Data(data::Args),
    Reproduce(reproduce::Args),
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Ci(args) => args.run(),
        Task::Bench(args) => args.run(),
        Task::Data(args) => args.run(),
        Task::Reproduce(args) => args.run(),
    }
}
