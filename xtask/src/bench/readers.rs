//! The readers and the Japanese rule methods.

use std::path::Path;

use super::{Bench, Peer};

/// Python's `conllu`, only reading.
pub fn conllu(bench: &Bench, input: &Path) -> Option<Peer> {
    let program = "import sys, conllu\nfor _ in conllu.parse_incr(open(sys.argv[1], encoding='utf-8')): pass";
    bench.python_peer("conllu, reading", "conllu", program, input)
}

/// NLTK, only reading a tree a line.
pub fn nltk(bench: &Bench, input: &Path) -> Option<Peer> {
    let program = "import sys, nltk\nfor line in open(sys.argv[1], encoding='utf-8'): nltk.Tree.fromstring(line)";
    bench.python_peer("NLTK, reading", "nltk", program, input)
}

type PeerFor = fn(&Bench, &Path) -> Option<Peer>;

const NO_PEER: PeerFor = |_, _| None;
const CABOCHA: &str = "parser-output/pud.ja.jdepp.cabocha";

pub fn cases(bench: &Bench) -> anyhow::Result<()> {
    let cases: [(&str, &str, &str, usize, PeerFor); 11] = [
        ("PTB to tokens", "parse --to tokens", "treebanks/en-craft/train.ptb.gz", 20, nltk),
        ("CoNLL-U, pas", "reorder --method pas", "treebanks/ja-gsd/train.conllu.gz", 20, conllu),
        ("CoNLL-U from GiNZA, pas", "reorder --method pas", "parser-output/pud.ja.ginza.conllu.gz", 20, conllu),
        (
            "CoNLL-U, pas, to CoNLL-U",
            "reorder --method pas --to conllu",
            "treebanks/ja-gsd/train.conllu.gz",
            20,
            NO_PEER,
        ),
        ("CaboCha, pas", "reorder --method pas", CABOCHA, 20, NO_PEER),
        ("CaboCha, pas, ten times the input", "reorder --method pas", CABOCHA, 200, NO_PEER),
        ("CaboCha, pas, ten times the input, two threads", "reorder --method pas --threads 2", CABOCHA, 200, NO_PEER),
        ("CaboCha, flatten", "reorder --method flatten", CABOCHA, 20, NO_PEER),
        ("KNP, pas", "reorder --method pas", "treebanks/ja-wikipedia-knp/train.knp.gz", 20, NO_PEER),
        ("MeCab, rev", "reorder --method rev", "parser-output/pud.ja.mecab.gz", 20, NO_PEER),
        ("tokens, rev", "reorder --method rev", "tanaka-small/train.ja.gz", 20, NO_PEER),
    ];
    for (name, words, file, megabytes, peer) in cases.into_iter().filter(|(name, ..)| bench.wants(name)) {
        if let Some(input) = bench.repeated(file, megabytes)? {
            bench.time(name, &input, bench.narabe(words).arg(&input), peer(bench, &input))?;
        }
    }
    for (name, lines) in [("tokens, rev, one sentence", 1), ("tokens, rev, a million sentences", 1_000_000)] {
        if bench.wants(name)
            && let Some(input) = bench.lines("tanaka-small/train.ja.gz", lines)?
        {
            bench.time(name, &input, bench.narabe("reorder --method rev").arg(&input), None)?;
        }
    }
    Ok(())
}
