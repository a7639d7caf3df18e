//! The bundled pre-orderers. Train them after the parsers, whose trees they read.

use anyhow::Result;
use narabe::{Format, InputOptions, ParallelCorpus, PreorderOptions, Source};
use narabe_io::Writer;

use super::sources::Sources;

/// Trains the model that reorders this language.
pub fn train(sources: &Sources, source: &str) -> Result<()> {
    let target = if source == "ja" { "en" } else { "ja" };
    // `*` stands for the language.
    let files: &[&str] = match source {
        "zh" => &["zhja/train.*.gz", "jec/all.*"],
        _ => &["kyoto/train.*.gz", "tanaka/train.*.gz", "jec/all.*"],
    };
    let side = |language: &str| -> Result<_> {
        let text = files.iter().map(|file| sources.text(&file.replace('*', language))).collect::<Result<_>>()?;
        let options =
            InputOptions { format: Some(Format::Text), language: Some(language.parse()?), ..Default::default() };
        Ok((Source::Text(text), options))
    };
    let corpus = ParallelCorpus { source: side(source)?, target: side(target)? };
    let path = crate::shell::root().join(format!("crates/narabe-model-{source}-{target}/weights/preorderer.bin"));
    eprintln!("{}", narabe::train_preorder(corpus, None, &PreorderOptions::default(), Writer::create(&path)?)?);
    Ok(())
}
