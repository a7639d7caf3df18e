//! The bundled pre-orderers. Train them after the parsers, whose trees they read.

use anyhow::Result;
use narabe::{Format, InputOptions, ParallelCorpus, PreorderOptions, Source};
use narabe_io::Writer;

use super::sources::Sources;

/// Trains the model that reorders this language.
pub fn train(sources: &Sources, source: &str) -> Result<()> {
    let target = if source == "ja" { "en" } else { "ja" };
    // `*` stands for the language, and one line in so many is taken.
    let files: &[(&str, usize)] = match source {
        "zh" => &[("zhja/train.*.gz", 1), ("jec/all.*", 1)],
        _ => &[("kyoto/train.*.gz", 3), ("tanaka/train.*.gz", 2), ("jec/all.*", 1)],
    };
    let side = |language: &str| -> Result<_> {
        let mut text = String::new();
        for &(file, step) in files {
            text.extend(sources.text(&file.replace('*', language))?.split_inclusive('\n').step_by(step));
        }
        let options =
            InputOptions { format: Some(Format::Text), language: Some(language.parse()?), ..Default::default() };
        Ok((Source::Text(text), options))
    };
    let corpus = ParallelCorpus { source: side(source)?, target: side(target)? };
    let path = crate::shell::root().join(format!("crates/narabe-model-{source}-{target}/weights/preorderer.bin"));
    eprintln!("{}", narabe::train_preorder(corpus, None, &PreorderOptions::default(), Writer::create(&path)?)?);
    Ok(())
}
