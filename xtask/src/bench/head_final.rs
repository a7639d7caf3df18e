//! The English and Chinese rule methods, beside programs that only read their input.

use super::Bench;
use super::readers::{conllu, nltk};

pub fn cases(bench: &Bench) -> anyhow::Result<()> {
    let cases = [
        ("PTB from BLLIP, head-final", "head-final", "parser-output/pud.en.bllip.ptb"),
        ("PTB with traces, head-final", "head-final", "treebanks/en-craft/train.ptb.gz"),
        ("CoNLL-U, head-final", "head-final", "treebanks/en-ewt/train.conllu.gz"),
        ("CoNLL-U from spaCy, head-final", "head-final", "parser-output/pud.en.spacy.conllu"),
        ("Chinese CoNLL-U, head-final", "head-final", "treebanks/zh-gsd/train.ud1.conllu.gz"),
        ("CoNLL-U, precedence", "precedence", "treebanks/en-ewt/train.conllu.gz"),
    ];
    for (name, method, file) in cases.into_iter().filter(|(name, ..)| bench.wants(name)) {
        if let Some(input) = bench.repeated(file, 20)? {
            let peer = if file.contains(".ptb") { nltk(bench, &input) } else { conllu(bench, &input) };
            bench.time(name, &input, bench.narabe(&format!("reorder --method {method}")).arg(&input), peer)?;
        }
    }
    Ok(())
}
