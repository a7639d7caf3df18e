//! The subcommands, a file each.

mod align;
mod completions;
mod parse;
mod reorder;
mod score_order;

#[derive(clap::Subcommand)]
pub enum Command {
    Reorder(reorder::Args),
    Parse(parse::Args),
    Align(align::Args),
    /// Score a word order or a translation
    #[command(
        subcommand,
        after_help = "Example:\n  narabe score order out.jsonl --links dev.links --link-tokens dev.tok"
    )]
    Score(Score),
    Completions(completions::Args),
}

#[derive(clap::Subcommand)]
pub enum Score {
    Order(score_order::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Reorder(args) => args.run(),
            Self::Parse(args) => args.run(),
            Self::Align(args) => args.run(),
            Self::Score(Score::Order(args)) => args.run(),
            Self::Completions(args) => args.run(),
        }
    }
}
