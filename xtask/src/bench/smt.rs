//! Scoring, and the built-in engine.

use std::fs;

use super::Bench;

const SACREBLEU: &str = "import sys, sacrebleu
lines = lambda path: open(path, encoding='utf-8', newline='\\n').read().split('\\n')[:-1]
hypotheses, references = lines(sys.argv[1]), [lines(sys.argv[2])]
sacrebleu.corpus_bleu(hypotheses, references), sacrebleu.corpus_chrf(hypotheses, references)";

pub fn cases(bench: &Bench) -> anyhow::Result<()> {
    scoring(bench)?;
    engine(bench)
}

fn scoring(bench: &Bench) -> anyhow::Result<()> {
    let name = "score translation";
    let Some(references) = bench.wants(name).then(|| bench.lines("kyoto/train.en.gz", 20_000)).transpose()?.flatten()
    else {
        return Ok(());
    };
    // A stand-in for a translation: each line has lost every fifth word.
    let thinned = |line: &str| {
        let kept: Vec<_> =
            line.split(' ').enumerate().filter(|(index, _)| index % 5 != 4).map(|(_, word)| word).collect();
        kept.join(" ") + "\n"
    };
    let hypotheses = bench.scratch("hypotheses.txt");
    fs::write(&hypotheses, fs::read_to_string(&references)?.lines().map(thinned).collect::<String>())?;
    let mut peer = bench.python_peer("sacreBLEU, without RIBES", "sacrebleu", SACREBLEU, &hypotheses);
    peer.iter_mut().for_each(|peer| _ = peer.command.arg(&references));
    bench.time(name, &hypotheses, bench.narabe(name).arg(&hypotheses).arg("--ref").arg(&references), peer)
}

fn engine(bench: &Bench) -> anyhow::Result<()> {
    let files = ["train.ja.gz", "train.en.gz", "test.ja"].map(|file| bench.data(&format!("tanaka-small/{file}")));
    let ([Some(source), Some(target), Some(test)], true) = (files, bench.wants("train smt, translate smt")) else {
        return Ok(());
    };
    let model = bench.scratch("smt");
    let mut train = bench.narabe("train smt --method rev");
    bench.time("train smt, with alignment", &source, train.args([&source, &target]).arg("-o").arg(&model), None)?;
    for stack_size in [100, 20] {
        let mut translate = bench.narabe(&format!("translate --stack-size {stack_size}"));
        translate.arg(format!("--engine=smt:{}", model.display())).arg(&test);
        bench.time(&format!("translate smt, stack size {stack_size}"), &test, &mut translate, None)?;
    }
    Ok(())
}
