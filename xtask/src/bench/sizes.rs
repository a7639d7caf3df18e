//! The table of each command, method, input format and interface, on one sentence, a thousand and a million.

use std::process::Command;

use super::inputs::Text::{self, File, Joined, Thinned};
use super::inputs::*;
use super::measure::{Cost, measure};
use super::{Bench, job_name};
use crate::shell;

#[derive(Clone, Copy)]
enum Job {
    /// Commands with `; ` between them. The last is timed, and the others make its input.
    Cli(&'static str),
    /// `Reorderer::reorder_text` with this method.
    Rust(&'static str),
    /// A call of the Python package on the list `a`.
    Python(&'static str),
}

use Job::{Cli, Python, Rust};

/// What the input is, the input, the fewest and the most records that the job is for, and the job.
type Case = (&'static str, &'static [Text], [usize; 2], Job);

const ANY: [usize; 2] = [1, usize::MAX];
const KNP: Text = File("parser-output/ai.knp420.knp");
const MECAB: Text = File("parser-output/pud.ja.mecab.gz");
const SPACY_ZH: Text = File("parser-output/pud.zh.spacy.conllu");
const PAIRS: &[Text] = &[RAW_JA, RAW_EN];
const TOKEN_PAIRS: &[Text] = &[TOKENS_JA, TOKENS_EN];

#[rustfmt::skip]
const CASES: &[Case] = &[
    ("raw Japanese", &[RAW_JA], ANY, Cli("reorder a")),
    ("raw English", &[RAW_EN], ANY, Cli("reorder a")),
    ("raw Chinese", &[RAW_ZH], ANY, Cli("reorder a --lang zh")),
    ("raw Japanese, ten sentences a line", &[Joined("kyoto/train.ja.gz")], [1, 10_000], Cli("reorder a")),
    ("raw English, ten sentences a line", &[Joined("kyoto/train.en.gz")], [1, 10_000], Cli("reorder a")),
    ("raw Japanese", &[RAW_JA], ANY, Cli("reorder --method pas a")),
    ("raw English", &[RAW_EN], ANY, Cli("reorder --method head-final a")),
    ("raw English", &[RAW_EN], ANY, Cli("reorder --method jump a")),
    ("raw Chinese", &[RAW_ZH], ANY, Cli("parse a --lang zh")),
    ("Japanese tokens", &[TOKENS_JA], ANY, Cli("reorder --method rev a")),
    ("MeCab", &[MECAB], ANY, Cli("reorder --method rev a")),
    ("CaboCha", &[CABOCHA], ANY, Cli("reorder --method flatten a")),
    ("CaboCha", &[CABOCHA], ANY, Cli("reorder --method pas a")),
    ("KNP", &[KNP], ANY, Cli("reorder --method hoshino a")),
    ("CoNLL-U, English", &[SPACY_EN], ANY, Cli("reorder --method precedence --to conllu a")),
    ("CoNLL-U, Chinese", &[SPACY_ZH], ANY, Cli("reorder --method head-final --to moses --walls --zones a")),
    ("PTB", &[BLLIP], ANY, Cli("reorder --to jsonl a")),
    ("PTB", &[BLLIP], ANY, Cli("reorder --method head-final a")),
    ("PTB", &[BLLIP], ANY, Cli("patterns mine a")),
    ("PTB", &[BLLIP], ANY, Cli("patterns cluster a")),
    ("PTB", &[BLLIP], ANY, Cli("divide a")),
    ("PTB", &[BLLIP], ANY, Cli("divide a --parts b -o plan; reconstruct plan b")),
    ("PTB", &[BLLIP], ANY, Cli("translate --divide --engine command:cat a")),
    ("raw Japanese", &[RAW_JA], [1, 20_000], Cli("show a -o page")),
    ("raw English", &[Thinned("kyoto/train.en.gz"), RAW_EN], ANY, Cli("score translation a --ref b")),
    ("tokens, both sides", TOKEN_PAIRS, ANY, Cli("align a b")),
    ("tokens, both sides", TOKEN_PAIRS, [1, 100_000], Cli("align a b -o links; reorder --method oracle a --links links --link-tokens a")),
    ("tokens, both sides", TOKEN_PAIRS, [1, 100_000], Cli("align a b -o links; reorder --method rev --to jsonl -o b a; score order b --links links --link-tokens a")),
    ("raw, both sides", PAIRS, [1_000, 420_000], Cli("compare a b")),
    ("raw, both sides", PAIRS, [1_000, 420_000], Cli("train preorder a b -o model")),
    ("tokens, both sides", TOKEN_PAIRS, [1_000, 50_000], Cli("train smt --method rev a b -o system")),
    ("tokens, both sides", TOKEN_PAIRS, [1_000, 10_000], Cli("train smt --method rev a b -o system; translate --engine smt:system a")),
    ("CoNLL-U, EWT", &[EWT], [1_000, 12_000], Cli("train parser a -o model")),
    ("PTB, CRAFT", &[CRAFT], [1_000, 18_000], Cli("train chunker a -o model")),
    ("CoNLL-U, Japanese GSD", &[GSD_JA], [1_000, 7_000], Cli("train precedence a -o model")),
    ("raw Japanese", &[RAW_JA], ANY, Rust("btg")),
    ("Japanese tokens", &[TOKENS_JA], ANY, Rust("rev")),
    ("PTB", &[BLLIP], ANY, Rust("head-final")),
    ("raw Japanese", &[RAW_JA], ANY, Python("Reorderer(threads=1)(a)")),
    ("raw English", &[RAW_EN], ANY, Python("Reorderer('jump', threads=1)(a)")),
    ("Japanese tokens", &[TOKENS_JA], ANY, Python("Reorderer('rev', threads=1)(a)")),
    ("PTB", &[BLLIP], ANY, Python("Reorderer('head-final', threads=1)(a)")),
    ("PTB", &[BLLIP], [1, 100_000], Python("divide(a, threads=1)")),
];

impl Job {
    fn name(self) -> String {
        match self {
            Cli(lines) => job_name(lines.rsplit("; ").next().unwrap_or(lines)),
            Rust(method) => format!("Rust API, `{method}`"),
            Python(call) => format!("Python, `{call}`"),
        }
    }

    /// What to time, once the input is written.
    fn command(self, bench: &Bench) -> anyhow::Result<Option<Command>> {
        Ok(match self {
            Cli(lines) => {
                let mut commands = lines.split("; ").map(|words| bench.narabe(words)).collect::<Result<Vec<_>, _>>()?;
                let last = commands.pop();
                commands.iter_mut().try_for_each(shell::run)?;
                last
            }
            Rust(method) => {
                let mut command = Command::new(std::env::current_exe()?);
                command.args(["library", method, "a"]).current_dir(bench.inputs.folder());
                Some(command)
            }
            Python(call) => bench.python("narabe", &format!("a = list(open('a'))\nnarabe.{call}")),
        })
    }
}

pub fn print(bench: &Bench, limit: usize) -> anyhow::Result<()> {
    println!("| Input | Job | One, ms | 1,000, ms | Most sentences | Seconds | Sentences/s | Peak MB |");
    println!("|---|---|--:|--:|--:|--:|--:|--:|");
    for &(input, texts, [fewest, most], job) in CASES {
        if !format!("{input} {}", job.name()).contains(&bench.filter) {
            continue;
        }
        let cost = |count: usize| -> anyhow::Result<Option<Cost>> {
            let is_ready = count >= fewest && bench.inputs.write(texts, count)?;
            is_ready.then(|| job.command(bench)).transpose()?.flatten().as_ref().map(measure).transpose()
        };
        let milliseconds =
            |count| cost(count).map(|cost| cost.map_or(String::new(), |cost| format!("{:.0}", cost.cpu * 1e3)));
        let (one, thousand, most) = (milliseconds(1)?, milliseconds(1_000)?, most.min(limit));
        if let Some(Cost { cpu, peak_bytes, .. }) = cost(most)? {
            let (rate, peak) = (most as f64 / cpu, peak_bytes as f64 / 1e6);
            println!("| {input} | {} | {one} | {thousand} | {most} | {cpu:.2} | {rate:.0} | {peak:.0} |", job.name());
        }
    }
    Ok(())
}
