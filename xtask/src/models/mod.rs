//! `cargo xtask models`: the built-in models for raw text, from their data.

mod chinese;
mod english;
mod japanese;
mod kyoto_style;
mod preorder;
mod scores;
mod sources;
mod spacy;
mod ud1;
mod unidic;

use std::path::PathBuf;

use narabe_parser::{Parser, Tagger};
use narabe_tokenize::Tokenizer;
use sources::Sources;

/// Train the built-in tokenizers, taggers and parsers, or score them
#[derive(clap::Args)]
pub struct Args {
    /// The folder of corpora (see docs/models.md)
    #[arg(long, value_name = "DIR")]
    data: PathBuf,
    /// The folder into which pip put the word lists (see docs/models.md)
    #[arg(long, value_name = "DIR", required_unless_present_any = ["score", "preorderers"])]
    lexicons: Option<PathBuf>,
    /// A Python that has spaCy and en_core_web_sm, for the English model
    #[arg(long, value_name = "PATH", default_value = "python3")]
    python: PathBuf,
    /// Train nothing, and score the models that are built in on this part of each treebank
    #[arg(long, value_name = "PART", value_parser = ["dev", "test"])]
    score: Option<String>,
    /// Train the pre-orderers instead, on the trees of the parsers that are built in
    #[arg(long, conflicts_with = "score")]
    preorderers: bool,
    /// The models to train
    #[arg(value_name = "LANGUAGE", value_parser = ["en", "ja", "zh"], default_values = ["en", "ja", "zh"])]
    languages: Vec<String>,
}

struct Trained {
    tokenizer: Tokenizer,
    tagger: Tagger,
    parser: Parser,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let sources = Sources { data: self.data, lexicons: self.lexicons.unwrap_or_default(), python: self.python };
        if let Some(part) = self.score {
            return scores::print(&sources, &part);
        }
        if self.preorderers {
            return self.languages.iter().try_for_each(|language| preorder::train(&sources, language));
        }
        for language in self.languages {
            eprintln!("training {language}");
            let Trained { tokenizer, tagger, parser } = match language.as_str() {
                "en" => english::train(&sources)?,
                "ja" => japanese::train(&sources)?,
                _ => chinese::train(&sources)?,
            };
            let folder = crate::shell::root().join(format!("crates/narabe-model-{language}/weights"));
            narabe_io::write_file(&folder.join("tokenizer.bin"), Tokenizer::FORMAT.encode(&tokenizer)?)?;
            narabe_io::write_file(&folder.join("tagger.bin"), Tagger::FORMAT.encode(&tagger)?)?;
            narabe_io::write_file(&folder.join("parser.bin"), Parser::FORMAT.encode(&parser)?)?;
        }
        Ok(())
    }
}
