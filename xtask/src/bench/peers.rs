//! Other programs that do the same work, or less. Each reads the file `a`, and `b` if there is one.

use std::path::Path;
use std::process::Command;

use super::{Bench, job_name};

#[derive(Clone, Copy)]
pub enum Peer {
    Conllu,
    Nltk,
    Mecab,
    Spacy(&'static str),
    Eflomal,
    Sacrebleu,
    /// narabe itself, with these words.
    Narabe(&'static str),
}

impl Peer {
    pub fn name(self) -> String {
        match self {
            Self::Conllu => "Python `conllu`, reading".into(),
            Self::Nltk => "NLTK, reading".into(),
            Self::Mecab => "MeCab, words only".into(),
            Self::Spacy(_) => "spaCy small, parsing".into(),
            Self::Eflomal => "eflomal".into(),
            Self::Sacrebleu => "sacreBLEU, without RIBES".into(),
            Self::Narabe(words) => job_name(words),
        }
    }

    /// Its command, if it is installed.
    pub fn command(self, bench: &Bench) -> Option<Command> {
        match self {
            Self::Conllu => bench.python("conllu", "for _ in conllu.parse_incr(open('a')): pass"),
            Self::Nltk => bench.python("nltk", "for line in open('a'): nltk.Tree.fromstring(line)"),
            Self::Mecab => mecab(bench),
            Self::Spacy(model) => {
                let pipeline = format!("{model}.load(exclude=['ner', 'lemmatizer'])");
                bench.python(model, &format!("for _ in {pipeline}.pipe(open('a').read().splitlines()): pass"))
            }
            // It gets the tokens that narabe has just written.
            Self::Eflomal => bench.python(
                "eflomal",
                "eflomal.Aligner().align(open('tokens.source'), open('tokens.target'), 'forward', 'reverse')",
            ),
            Self::Sacrebleu => bench.python(
                "sacrebleu",
                "a, b = (open(name, newline='\\n').read().split('\\n')[:-1] for name in 'ab')\n\
                 sacrebleu.corpus_bleu(a, [b]), sacrebleu.corpus_chrf(a, [b])",
            ),
            Self::Narabe(words) => bench.narabe(words).ok(),
        }
    }
}

/// MeCab with IPADIC, which is its default dictionary except on Debian.
fn mecab(bench: &Bench) -> Option<Command> {
    Command::new("mecab").arg("--version").output().ok()?;
    let (mut command, ipadic) = (Command::new("mecab"), Path::new("/var/lib/mecab/dic/ipadic-utf8"));
    if ipadic.exists() {
        command.arg("--dicdir").arg(ipadic);
    }
    command.arg("a").current_dir(bench.inputs.folder());
    Some(command)
}
