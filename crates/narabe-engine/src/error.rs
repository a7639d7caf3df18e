//! How an engine can fail.

use std::io;
use std::path::PathBuf;
use std::process::ExitStatus;

/// The error of a function that serves as an engine.
pub type Cause = Box<dyn std::error::Error + Send + Sync>;

/// Why texts were not translated.
#[derive(Debug, thiserror::Error)]
pub enum EngineError {
    /// The engine ended normally with too few answers, or gave too many: any of them may belong to another text.
    #[error("the engine was sent {sent} lines and returned {}; it must write one line for each that it reads", miscount(*.sent, *.received))]
    Miscount {
        /// The number of texts.
        sent: usize,
        /// The number of answers, or at least one more than `sent` if there were too many.
        received: usize,
    },
    /// The command ended in failure.
    #[error("the engine's command failed ({status}) after {received} of {sent} lines")]
    Exit {
        /// How it ended.
        status: ExitStatus,
        /// The number of texts.
        sent: usize,
        /// The number of whole lines that it wrote.
        received: usize,
    },
    /// The command wrote nothing for as long as its time-out, and was stopped.
    #[error("the engine's command fell silent after {received} of {sent} lines, and was stopped at its --timeout")]
    Silent {
        /// The number of texts.
        sent: usize,
        /// The number of whole lines that it wrote.
        received: usize,
    },
    /// The command wrote something other than lines of UTF-8.
    #[error("line {line} of the engine's output {problem}")]
    Output {
        /// The line, counted from 1 in this run.
        line: usize,
        /// What is wrong with it, and the remedy.
        problem: &'static str,
    },
    /// The command could not be started or read.
    #[error("cannot run the engine's command: {0}")]
    Process(io::Error),
    /// A service could not be reached, refused the request or answered nonsense.
    #[error("{host}: {problem}")]
    Service {
        /// The host and port, without the rest of the address, which might hold a key.
        host: String,
        /// What happened.
        problem: String,
    },
    /// The engine cannot work as it is set up.
    #[error("{0}")]
    Settings(String),
    /// The journal could not be read or written.
    #[error("{}: {problem}", path.display())]
    Journal {
        /// Its file.
        path: PathBuf,
        /// What happened.
        problem: String,
    },
    /// A function that serves as an engine failed.
    #[error("the engine failed: {0}")]
    Function(Cause),
}

fn miscount(sent: usize, received: usize) -> String {
    if received > sent { format!("{received} or more") } else { received.to_string() }
}
