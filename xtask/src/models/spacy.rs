//! spaCy's English trees over given words, with the shapes and labels of the normal form.

use std::process::Command;

use anyhow::{Context, Result, ensure};
use narabe_schemes::{Language, Scheme, normalize};
use narabe_tree::{DepTree, Sentence};

use super::sources::Sources;

const PROGRAM: &str = include_str!("spacy_trees.py");

/// One tree for each of `sentences`, none of which may be empty.
pub fn parse<'a>(sources: &Sources, sentences: impl Iterator<Item = &'a Sentence>) -> Result<Vec<DepTree>> {
    let line = |sentence: &Sentence| {
        let words: Vec<_> = sentence.words().map(|word| (word.form(), !word.joins_next())).collect();
        format!("{}\n", serde_json::json!(words))
    };
    let input = tempfile::NamedTempFile::new()?;
    narabe_io::write_file(input.path(), sentences.map(line).collect::<String>())?;
    let output = Command::new(&sources.python)
        .args(["-X", "utf8", "-c", PROGRAM])
        .arg(input.path())
        .env("OMP_NUM_THREADS", "1")
        .output()
        .with_context(|| format!("running {}", sources.python.display()))?;
    ensure!(output.status.success(), "spaCy: {}", String::from_utf8_lossy(&output.stderr));
    let tree = |record| {
        let tree = narabe_conll::parse(record)?.tree()?;
        Ok(normalize(&tree, Scheme::SpacyEnglish, Language::English)?.to_dep_tree()?)
    };
    narabe_conll::records(str::from_utf8(&output.stdout)?).map(tree).collect()
}
