//! `narabe patterns`

use std::path::PathBuf;

use narabe::clauses::{self, Mined, PatternSet, Patterns};

use crate::flags::{InputFlags, OutputFlag};

#[derive(clap::Subcommand)]
pub enum Command {
    Mine(Mine),
    Cluster(Cluster),
    List(List),
}

/// Count the pattern of each subordinate clause (SBAR), and rank the patterns
#[derive(clap::Args)]
#[command(after_help = "Example:\n  narabe patterns mine corpus.ptb --top 20 --plot patterns.svg")]
pub struct Mine {
    /// How many patterns to list [default: 10, or all with --json]
    #[arg(long, value_name = "N")]
    top: Option<usize>,
    /// Write JSON, which --merge can read
    #[arg(long)]
    json: bool,
    /// Draw the cumulative frequency of all patterns
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    output: OutputFlag,
    #[command(flatten)]
    counts: Counts,
}

/// Group a corpus's patterns into clusters, and write a pattern file for `divide --patterns`
#[derive(clap::Args)]
#[command(after_help = "Example:\n  narabe patterns cluster corpus.ptb --top 100 -o patterns.toml")]
pub struct Cluster {
    /// How many clusters to make
    #[arg(long, value_name = "N", default_value_t = 100)]
    top: usize,
    /// Write the clusters and their members as JSON, instead of a pattern file
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    output: OutputFlag,
    #[command(flatten)]
    counts: Counts,
}

/// List the clusters that divide sentences: number, pattern and rules
#[derive(clap::Args)]
#[command(after_help = "Example:\n  narabe patterns list --toml -o patterns.toml")]
pub struct List {
    /// all, paper (its 100 alone), or a pattern file [default: all]
    #[arg(long, value_name = "SET")]
    patterns: Option<PathBuf>,
    /// Write the built-in pattern file, to edit and give to --patterns
    #[arg(long, conflicts_with = "patterns")]
    toml: bool,
    #[command(flatten)]
    output: OutputFlag,
}

#[derive(clap::Args)]
struct Counts {
    /// The files are not trees, but shards that `patterns mine --json` has counted
    #[arg(long, help_heading = "Input")]
    merge: bool,
    #[command(flatten)]
    input: InputFlags,
}

impl Counts {
    fn read(self) -> anyhow::Result<Mined> {
        if self.merge {
            return Ok(clauses::merge_counts(self.input.corpus())?);
        }
        let (mined, tally) = clauses::mine(self.input.corpus())?;
        tracing::info!("{tally}; {} SBARs", mined.0.sbars);
        Ok(mined)
    }
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Mine(Mine { top, json, plot, output, counts }) => {
                let mut mined = counts.read()?;
                plot.map(|path| narabe_io::write_file(&path, mined.plot())).transpose()?;
                mined.keep_top(top.unwrap_or(if json { usize::MAX } else { 10 }));
                output.report(&mined, json)
            }
            Self::Cluster(Cluster { top, json, output, counts }) => {
                let found = counts.read()?.cluster(top);
                write(
                    &output,
                    if json { serde_json::to_string(&found)? + "\n" } else { PatternSet::file_for(&found) },
                )?;
                tracing::info!("{} clusters cover {:.1}% of the SBARs", found.clusters.len(), 100.0 * found.coverage);
                Ok(())
            }
            Self::List(List { toml: true, output, .. }) => write(&output, Patterns::built_in_file().to_owned()),
            Self::List(List { patterns, output, .. }) => {
                write(&output, PatternSet::named(patterns.as_deref())?.to_string())
            }
        }
    }
}

fn write(output: &OutputFlag, text: String) -> anyhow::Result<()> {
    let mut writer = output.writer()?;
    writer.write_all(text)?;
    Ok(writer.finish()?)
}
