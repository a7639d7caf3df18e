//! Mining, clustering and dividing.

use std::fmt::Write;
use std::fs;

use super::Bench;
use super::readers::nltk;

const CRAFT: &str = "treebanks/en-craft/train.ptb.gz";
const PUD: &str = "parser-output/pud.en.bllip.ptb";

pub fn cases(bench: &Bench) -> anyhow::Result<()> {
    let cases = [
        ("PTB, patterns mine", "patterns mine", CRAFT),
        ("PTB, divide", "divide", CRAFT),
        ("PTB from BLLIP, patterns mine", "patterns mine", PUD),
        ("PTB from BLLIP, divide", "divide", PUD),
        ("PTB from BLLIP, divide, translate through cat", "translate --divide --engine command:cat", PUD),
    ];
    for (name, words, file) in cases.into_iter().filter(|(name, ..)| bench.wants(name)) {
        if let Some(input) = bench.repeated(file, 20)? {
            bench.time(name, &input, bench.narabe(words).arg(&input), nltk(bench, &input))?;
        }
    }
    let name = "PTB, mine and cluster 21,000 distinct patterns";
    if bench.wants(name) {
        let input = bench.scratch("distinct-patterns.ptb");
        fs::write(&input, distinct_patterns(21_000))?;
        bench.time(name, &input, bench.narabe("patterns cluster --lang en").arg(&input), None)?;
    }
    Ok(())
}

/// Trees that each have a pattern of their own, since no public treebank has as many patterns as the paper's corpus.
fn distinct_patterns(count: usize) -> String {
    const WORDS: [&str; 10] = ["that", "if", "as", "when", "which", "who", "because", "while", "since", "than"];
    const LABELS: [&str; 10] = ["NP", "VP", "S", "PP", "ADJP", "ADVP", "PRN", "UCP", "FRAG", "INTJ"];
    (0..count).fold(String::new(), |mut trees, number| {
        let [parent, first, second, third] = [10, 100, 1_000, 10_000].map(|place| LABELS[number / place % 10]);
        let clause = format!("(SBAR (IN {}) (S ({third} (NN c)) (NP (NN d)) (VP (VB e))))", WORDS[number % 10]);
        writeln!(trees, "({parent} ({first} (NN a)) ({second} (NN b)) {clause})").expect("a string has room");
        trees
    })
}
