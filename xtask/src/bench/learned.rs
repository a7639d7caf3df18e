//! Word alignment and the learned method.

use std::path::Path;

use super::{Bench, Peer};

/// eflomal in both directions, on `PREFIX.source` and `PREFIX.target`.
fn eflomal(bench: &Bench, prefix: &Path) -> Option<Peer> {
    let program = "import sys, eflomal\np = sys.argv[1]\n\
                   eflomal.Aligner().align(open(p + '.source'), open(p + '.target'), p + '.forward', p + '.reverse')";
    bench.python_peer("eflomal", "eflomal", program, prefix)
}

pub fn cases(bench: &Bench) -> anyhow::Result<()> {
    let kyoto = |lines| -> anyhow::Result<_> {
        Ok(bench.lines("kyoto/train.ja.gz", lines)?.zip(bench.lines("kyoto/train.en.gz", lines)?))
    };
    for (name, words, lines) in [
        ("align", "align", 100_000),
        ("train preorder, words alone", "train preorder --words-only", 10_000),
        ("train preorder", "train preorder", 10_000),
        ("compare", "compare", 420_875),
    ] {
        if bench.wants(name)
            && let Some((source, target)) = kyoto(lines)?
        {
            let (mut ours, prefix) = (bench.narabe(words), bench.scratch("aligned"));
            ours.args([&source, &target]).arg("-o").arg(bench.scratch("learned"));
            let peer = (name == "align").then(|| eflomal(bench, &prefix)).flatten();
            if peer.is_some() {
                ours.arg("--tokens-out").arg(&prefix);
            }
            bench.time(name, &source, &mut ours, peer)?;
        }
    }
    for (language, file) in [("ja", "kyoto/train.ja.gz"), ("en", "kyoto/train.en.gz"), ("zh", "zhja/train.zh.gz")] {
        let name = format!("raw {language}, btg");
        if bench.wants(&name)
            && let Some(input) = bench.lines(file, 20_000)?
        {
            bench.time(&name, &input, bench.narabe("reorder --method btg").arg(&input), None)?;
        }
    }
    Ok(())
}
