//! `jump` from raw text, beside `head-final`, which needs a parse.

use super::{Bench, Peer};

pub fn cases(bench: &Bench) -> anyhow::Result<()> {
    let cases = [
        ("raw text, jump, long sentences", "kyoto/train.en.gz"),
        ("raw text, jump, short sentences", "tanaka/train.en.gz"),
    ];
    for (name, file) in cases.into_iter().filter(|(name, _)| bench.wants(name)) {
        if let Some(input) = bench.lines(file, 20_000)? {
            let mut command = bench.narabe("reorder --method head-final");
            command.arg(&input);
            let peer = Peer { name: "narabe head-final", command };
            bench.time(name, &input, bench.narabe("reorder --method jump --structure sov").arg(&input), Some(peer))?;
        }
    }
    Ok(())
}
