//! The subcommands, a file each.

mod align;
mod compare;
mod completions;
mod divide;
mod parse;
mod patterns;
mod reconstruct;
mod reorder;
mod score_order;
mod score_translation;
mod show;
mod train_chunker;
mod train_parser;
mod train_precedence;
mod train_preorder;
mod train_smt;
mod translate;

pub use align::token_files;

#[derive(clap::Subcommand)]
pub enum Command {
    Reorder(reorder::Args),
    Parse(parse::Args),
    Align(align::Args),
    Compare(compare::Args),
    /// Mine, cluster and list the patterns of subordinate clauses
    #[command(subcommand, after_help = "Example:\n  narabe patterns mine corpus.ptb")]
    Patterns(patterns::Command),
    Divide(divide::Args),
    Reconstruct(reconstruct::Args),
    Translate(translate::Args),
    /// Train a model
    #[command(subcommand, after_help = "Example:\n  narabe train smt train.ja train.en -o ja-en")]
    Train(Train),
    /// Score a word order or a translation
    #[command(
        subcommand,
        after_help = "Example:\n  narabe score order out.jsonl --links dev.links --link-tokens dev.tok"
    )]
    Score(Score),
    Show(show::Args),
    Completions(completions::Args),
}

#[derive(clap::Subcommand)]
pub enum Train {
    Chunker(train_chunker::Args),
    Preorder(train_preorder::Args),
    Precedence(train_precedence::Args),
    Smt(train_smt::Args),
    Parser(train_parser::Args),
}

#[derive(clap::Subcommand)]
pub enum Score {
    Order(score_order::Args),
    Translation(score_translation::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Reorder(args) => args.run(),
            Self::Parse(args) => args.run(),
            Self::Align(args) => args.run(),
            Self::Compare(args) => args.run(),
            Self::Train(Train::Preorder(args)) => args.run(),
            Self::Train(Train::Precedence(args)) => args.run(),
            Self::Patterns(command) => command.run(),
            Self::Divide(args) => args.run(),
            Self::Reconstruct(args) => args.run(),
            Self::Translate(args) => args.run(),
            Self::Train(Train::Chunker(args)) => args.run(),
            Self::Train(Train::Smt(args)) => args.run(),
            Self::Train(Train::Parser(args)) => args.run(),
            Self::Score(Score::Order(args)) => args.run(),
            Self::Show(args) => args.run(),
            Self::Score(Score::Translation(args)) => args.run(),
            Self::Completions(args) => args.run(),
        }
    }
}
