//! The table of jobs beside their peers.

use super::inputs::Text::{self, DistinctPatterns, File, Thinned};
use super::inputs::*;
use super::measure::measure;
use super::peers::Peer::{self, *};
use super::{Bench, job_name};

/// What the input is, the command's words, the input, its number of records, and the peer.
type Case = (&'static str, &'static str, &'static [Text], usize, Peer);

const HEAD_FINAL: &str = "reorder --method head-final a";
const PAS: &str = "reorder --method pas a";
const JUMP: &str = "reorder --method jump --structure sov a";

/// Parsed inputs have at least 20 MB.
#[rustfmt::skip]
const CASES: &[Case] = &[
    ("raw Japanese", "reorder a", &[RAW_JA], 50_000, Mecab),
    ("raw English", "reorder a", &[RAW_EN], 10_000, Spacy("en_core_web_sm")),
    ("raw Chinese", "reorder a", &[RAW_ZH], 10_000, Spacy("zh_core_web_sm")),
    ("raw Japanese", PAS, &[RAW_JA], 100_000, Mecab),
    ("raw English", HEAD_FINAL, &[RAW_EN], 10_000, Spacy("en_core_web_sm")),
    ("raw Chinese", HEAD_FINAL, &[RAW_ZH], 10_000, Spacy("zh_core_web_sm")),
    ("raw English", JUMP, &[RAW_EN], 20_000, Narabe(HEAD_FINAL)),
    ("raw English, short", JUMP, &[File("tanaka/train.en.gz")], 50_000, Narabe(HEAD_FINAL)),
    ("CoNLL-U, Japanese GSD", PAS, &[GSD_JA], 15_000, Conllu),
    ("CoNLL-U from GiNZA", PAS, &[File("parser-output/pud.ja.ginza.conllu.gz")], 10_000, Conllu),
    ("CoNLL-U, EWT", HEAD_FINAL, &[EWT], 25_000, Conllu),
    ("CoNLL-U from spaCy", HEAD_FINAL, &[SPACY_EN], 20_000, Conllu),
    ("CoNLL-U, Chinese GSD", HEAD_FINAL, &[File("treebanks/zh-gsd/train.ud1.conllu.gz")], 25_000, Conllu),
    ("CaboCha from J.DepP", "reorder --method pas --threads 2 a", &[CABOCHA], 150_000, Narabe(PAS)),
    ("PTB, CRAFT", "parse --to tokens a", &[CRAFT], 50_000, Nltk),
    ("PTB, CRAFT", HEAD_FINAL, &[CRAFT], 50_000, Nltk),
    ("PTB from BLLIP", HEAD_FINAL, &[BLLIP], 65_000, Nltk),
    ("PTB from BLLIP", "patterns mine a", &[BLLIP], 65_000, Nltk),
    ("PTB from BLLIP", "divide a", &[BLLIP], 65_000, Nltk),
    ("PTB, 21,000 distinct patterns", "patterns cluster a --lang en", &[DistinctPatterns], 21_000, Nltk),
    ("raw Japanese and English", "align a b --tokens-out tokens", &[RAW_JA, RAW_EN], 100_000, Eflomal),
    ("raw English", "score translation a --ref b", &[Thinned("kyoto/train.en.gz"), RAW_EN], 20_000, Sacrebleu),
];

pub fn print(bench: &Bench) -> anyhow::Result<()> {
    println!("| Input | Job | Sentences | MB | Seconds | Peer | Its seconds | Times as fast |");
    println!("|---|---|--:|--:|--:|---|--:|--:|");
    for &(input, words, texts, count, peer) in CASES {
        let job = job_name(words);
        if !format!("{input} {job}").contains(&bench.filter) || !bench.inputs.write(texts, count)? {
            continue;
        }
        // More threads save no CPU time.
        let seconds =
            |command| measure(&command).map(|cost| if job.contains("--threads") { cost.wall } else { cost.cpu });
        let (ours, megabytes) = (seconds(bench.narabe(words)?)?, bench.inputs.folder().join("a").metadata()?.len());
        let its = peer.command(bench).map(seconds).transpose()?;
        let beside =
            its.map_or(" | ".into(), |its| format!("{its:.2} | {:.*}", if its < ours { 2 } else { 1 }, its / ours));
        println!(
            "| {input} | {job} | {count} | {:.1} | {ours:.3} | {} | {beside} |",
            megabytes as f64 / 1e6,
            peer.name()
        );
    }
    println!();
    Ok(())
}
