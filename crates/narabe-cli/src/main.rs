//! The `narabe` command. It turns flags into calls of the `narabe` library, and errors into exit codes.

mod clashes;
mod commands;
mod flags;
mod terminal;

use std::io::Write;
use std::process::ExitCode;

use anyhow::anyhow;
use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Rewrites sentences into the word order of a distant target language, and divides complex ones for translation.
#[derive(Parser)]
#[command(name = "narabe", version, max_term_width = 110)]
#[command(after_help = "Example:\n  narabe reorder corpus.ja -o corpus.reordered.ja")]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
    /// How many threads to use; the output does not depend on it [default: one for each core]
    #[arg(long, global = true, value_name = "N", help_heading = "General")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Report nothing but errors
    #[arg(short, long, global = true, help_heading = "General", conflicts_with = "verbose")]
    quiet: bool,
    /// Also report each stage and its time
    #[arg(short, long, global = true, help_heading = "General")]
    verbose: bool,
}

fn main() -> ExitCode {
    let matches = Cli::command().get_matches();
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    terminal::report_to_stderr(cli.quiet, cli.verbose);
    let Err(error) = run(cli, &matches) else { return ExitCode::SUCCESS };
    let code = match (error.downcast_ref(), error.downcast_ref::<narabe_io::Error>()) {
        (Some(narabe::Error::Io(io)), _) | (_, Some(io)) if io.is_closed_pipe() => return ExitCode::SUCCESS,
        (Some(narabe::Error::Usage(_)), _) => 2,
        _ => 1,
    };
    // Unlike `eprintln!`, this survives a closed standard error.
    let _ = writeln!(std::io::stderr(), "narabe: error: {error:#}");
    ExitCode::from(code)
}

fn run(cli: Cli, matches: &ArgMatches) -> anyhow::Result<()> {
    clashes::check(matches)?;
    let threads = cli.threads.map(usize::from).or_else(threads_within_memory_cap);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0)).stack_size(narabe_io::STACK_BYTES);
    pool.build_global().map_err(|error| anyhow!("cannot start the threads ({error}); ask for fewer with --threads"))?;
    // The main thread's stack may be too small for the deepest trees.
    let job = std::thread::Builder::new().stack_size(narabe_io::STACK_BYTES).spawn(|| cli.command.run())?;
    job.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

/// Cluster schedulers cap a job's address space, of which each thread's stack and heap reserve a good deal.
fn threads_within_memory_cap() -> Option<usize> {
    #[cfg(target_os = "linux")]
    if let Some(cap) = rustix::process::getrlimit(rustix::process::Resource::As).current {
        const BYTES_PER_THREAD: u64 = 512 << 20;
        return Some(std::thread::available_parallelism().ok()?.get().min((cap / BYTES_PER_THREAD).max(1) as usize));
    }
    None
}
