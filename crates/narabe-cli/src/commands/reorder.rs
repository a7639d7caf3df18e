//! `narabe reorder`

use std::io::IsTerminal;
use std::path::PathBuf;

use narabe::{Error, Form, FormOptions, Named};
use narabe_io::Writer;

use crate::flags::{InputFlags, LinkFlags, MethodFlags, OutputFlag, named};

/// Rewrite each sentence into the word order of the target language
///
/// Without --method it uses the method that measures best for the input's language.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  narabe reorder --method pas corpus.cabocha -o corpus.txt --also order=corpus.order"
)]
pub struct Args {
    #[command(flatten)]
    forms: FormFlags,
    #[command(flatten)]
    method: MethodFlags,
    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    links: LinkFlags,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
struct FormFlags {
    /// What to write for each sentence
    #[arg(long, value_name = "FORM", default_value = "text", value_parser = named::<Form>(), ignore_case = true)]
    to: Form,
    #[command(flatten)]
    output: OutputFlag,
    /// Write another form to a file in the same pass; may be repeated
    #[arg(long, value_name = "FORM=FILE", value_parser = form_and_file)]
    also: Vec<(Form, PathBuf)>,
    /// Write the links of --links, carried over to the new order; short for --also links=FILE
    #[arg(long, value_name = "FILE", requires = "links")]
    links_out: Option<PathBuf>,
    /// Show the order after each rule that fired; short for --to explain
    #[arg(long)]
    explain: bool,
    /// Write words in lower case, in every form but conllu
    #[arg(long)]
    lowercase: bool,
    /// positions: count these BPE, SentencePiece or WordPiece tokens of the same text, a line a record
    #[arg(long, value_name = "FILE")]
    subwords: Option<PathBuf>,
    /// moses: write <wall/> between Chinese clauses, for decoding only
    #[arg(long)]
    walls: bool,
    /// moses: write <zone> round spans that must stay whole, for decoding only
    #[arg(long)]
    zones: bool,
    /// conllu: keep the inserted particles
    #[arg(long)]
    conllu_particles: bool,
    /// conllu: keep the words of a multiword token together
    #[arg(long)]
    keep_multiword: bool,
}

fn form_and_file(text: &str) -> Result<(Form, PathBuf), Error> {
    let (form, file) = text.split_once('=').ok_or_else(|| Error::Usage("write it as in order=corpus.order".into()))?;
    Ok((Form::from_name(form)?, file.into()))
}

impl FormFlags {
    fn outputs(&self) -> Result<Vec<(Form, Writer)>, Error> {
        if self.explain && !matches!(self.to, Form::Text | Form::Explain) {
            return Err(Error::Usage(format!(
                "--explain is the output; write the other form with --also {}=FILE",
                self.to
            )));
        }
        let links = self.links_out.clone().map(|path| (Form::Links, path));
        let (forms, paths): (Vec<_>, Vec<_>) = self.also.iter().cloned().chain(links).unzip();
        let (main, others) = self.output.writer_with(paths)?;
        let form = if self.explain { Form::Explain } else { self.to };
        Ok([(form, main)].into_iter().chain(forms.into_iter().zip(others)).collect())
    }

    fn options(&self) -> FormOptions {
        let &Self { lowercase, walls, zones, conllu_particles, keep_multiword, .. } = self;
        let columns = self.output.output.is_none() && std::io::stdout().is_terminal();
        FormOptions { lowercase, walls, zones, conllu_particles, keep_multiword, columns }
    }
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let mut corpus = self.input.corpus();
        corpus.options.links = self.links.files();
        corpus.options.subwords = self.forms.subwords.clone();
        let report = narabe::reorder(corpus, &self.method.options(), self.forms.outputs()?, &self.forms.options())?;
        tracing::info!("{report}");
        Ok(())
    }
}
