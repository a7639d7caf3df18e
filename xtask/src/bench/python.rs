//! The Python package beside the command. Its time includes starting Python and holding the corpus in a list.

use super::{Bench, Peer};

pub fn cases(bench: &Bench) -> anyhow::Result<()> {
    let cases = [
        ("Python, raw Japanese", "kyoto/train.ja.gz", 100_000, None),
        ("Python, raw English", "kyoto/train.en.gz", 50_000, None),
        ("Python, tokens, rev", "tanaka-small/train.ja.gz", 1_000_000, Some("rev")),
    ];
    for (name, file, lines, method) in cases.into_iter().filter(|(name, ..)| bench.wants(name)) {
        let argument = method.map_or("None".into(), |method| format!("'{method}'"));
        let program =
            format!("import sys, narabe\nnarabe.Reorderer({argument}, threads=1)(open(sys.argv[1], encoding='utf-8'))");
        if let Some(input) = bench.lines(file, lines)?
            && let Some(mut python) = bench.python_peer("Python", "narabe", &program, &input)
        {
            let mut command = bench.narabe("reorder");
            command.args(method.iter().flat_map(|method| ["--method", method])).arg(&input);
            bench.time(name, &input, &mut python.command, Some(Peer { name: "the command", command }))?;
        }
    }
    Ok(())
}
