//! Raw text through to a new order, beside programs that only analyse it.

use std::path::Path;
use std::process::Command;

use super::{Bench, Peer};

/// MeCab with its default dictionary, which should be IPADIC.
fn mecab(_: &Bench, input: &Path) -> Option<Peer> {
    Command::new("mecab").arg("--version").output().ok()?;
    let mut command = Command::new("mecab");
    let ipadic = Path::new("/var/lib/mecab/dic/ipadic-utf8");
    if ipadic.exists() {
        command.arg("--dicdir").arg(ipadic);
    }
    command.arg(input);
    Some(Peer { name: "MeCab, words only", command })
}

fn spacy(bench: &Bench, input: &Path, model: &str) -> Option<Peer> {
    let program = format!(
        "import sys, spacy\nnlp = spacy.load('{model}', exclude=['ner', 'lemmatizer'])\n\
         for _ in nlp.pipe(open(sys.argv[1], encoding='utf-8').read().splitlines()): pass"
    );
    bench.python_peer("spaCy small, parsing", model, &program, input)
}

type PeerFor = fn(&Bench, &Path) -> Option<Peer>;

pub fn cases(bench: &Bench) -> anyhow::Result<()> {
    let languages: [(&str, &str, &str, usize, PeerFor); 3] = [
        ("en", "head-final", "kyoto/train.en.gz", 10_000, |bench, input| spacy(bench, input, "en_core_web_sm")),
        ("ja", "pas", "kyoto/train.ja.gz", 100_000, mecab),
        ("zh", "head-final", "zhja/train.zh.gz", 10_000, |bench, input| spacy(bench, input, "zh_core_web_sm")),
    ];
    for (language, method, file, lines, peer) in languages {
        for (size, lines) in [("", lines), (", one sentence", 1)] {
            let name = format!("raw {language}, {method}{size}");
            if bench.wants(&name)
                && let Some(input) = bench.lines(file, lines)?
            {
                let mut ours = bench.narabe(&format!("reorder --from text --lang {language} --method {method}"));
                bench.time(&name, &input, ours.arg(&input), (lines > 1).then(|| peer(bench, &input)).flatten())?;
            }
        }
    }
    Ok(())
}
