//! The method and its settings.

use clap::builder::{PossibleValue, PossibleValuesParser};
use narabe::{Extension, METHODS, MethodOptions};

use crate::flags::named;

#[derive(clap::Args)]
#[command(next_help_heading = "Method")]
pub struct MethodFlags {
    /// How to reorder
    #[arg(long, value_name = "NAME", value_parser = method_names(), ignore_case = true)]
    // `show` lets it be repeated.
    #[arg(action = clap::ArgAction::Set)]
    pub method: Vec<String>,
    /// pas: the extensions to do without, parted by commas
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = named::<Extension>())]
    without: Vec<Extension>,
    /// head-final: the particles for the main subject, other subjects and objects [default: v0,v1,v2; va0,va1,va2]
    #[arg(long, value_name = "A,B,C")]
    particles: Option<String>,
    /// head-final: insert no particles
    #[arg(long)]
    no_particles: bool,
    /// head-final: delete English a, an and the
    #[arg(long)]
    delete_articles: bool,
    /// head-final: keep coordinated Chinese verbs in order, which the paper does not
    #[arg(long)]
    coordination: bool,
    /// head-final, precedence: let brackets, quotations, URLs and numbers be broken up, as in the papers
    #[arg(long)]
    break_spans: bool,
    /// precedence: published, corrected, or a TOML rule file [default: published]
    #[arg(long, value_name = "RULES")]
    rules: Option<String>,
    /// jump: svo, sov, or an order of slots such as "verb subject object adverb" [default: svo]
    #[arg(long, value_name = "ORDER")]
    structure: Option<String>,
    /// jump: how many places a phrase may move in one pass, 1 or 2 [default: 1]
    #[arg(long, value_name = "N")]
    jump: Option<u8>,
    /// jump: the chunk rules, as from `narabe train chunker` [default: the built-in ones]
    #[arg(long, value_name = "FILE")]
    chunker: Option<std::path::PathBuf>,
    /// btg: a model from `narabe train preorder` [default: the bundled one for the language]
    #[arg(long, value_name = "FILE")]
    model: Option<std::path::PathBuf>,
}

fn method_names() -> PossibleValuesParser {
    PossibleValuesParser::new(METHODS.iter().map(|method| PossibleValue::new(method.name).help(method.summary)))
}

impl MethodFlags {
    pub fn options(self) -> MethodOptions {
        MethodOptions {
            method: self.method.into_iter().next(),
            without: self.without,
            particles: self.particles,
            no_particles: self.no_particles,
            delete_articles: self.delete_articles,
            coordination: self.coordination,
            break_spans: self.break_spans,
            rules: self.rules,
            structure: self.structure,
            jump: self.jump,
            chunker: self.chunker,
            model: self.model,
        }
    }
}
