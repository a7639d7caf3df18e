//! `narabe completions`

use clap::CommandFactory;

/// Write a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  narabe completions bash > ~/.local/share/bash-completion/completions/narabe")]
pub struct Args {
    /// The shell
    shell: clap_complete::Shell,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut crate::Cli::command(), "narabe", &mut script);
        Ok(narabe_io::write_file("-".as_ref(), script)?)
    }
}
