//! The text that the experiments run on.

use std::path::PathBuf;

use anyhow::{Context, Result};
use narabe::{Corpus, Format, InputOptions, Language, ParallelCorpus, Source};
use narabe_io::Reader;

use crate::shell;

/// The folder of real corpora, or else the fixtures.
pub struct Corpora {
    data: Option<PathBuf>,
    /// The most lines of train, dev and test.
    sizes: [usize; 3],
}

/// Raw text, a sentence a line.
#[derive(Clone, Hash)]
pub struct Side {
    pub language: &'static str,
    pub text: String,
}

/// One direction of a parallel corpus. Each split is a source and a target.
#[derive(Hash)]
pub struct Task {
    pub name: String,
    pub train: [Side; 2],
    pub dev: [Side; 2],
    pub test: [Side; 2],
}

impl Corpora {
    pub fn new(data: Option<PathBuf>, sizes: [usize; 3]) -> Self {
        Self { data, sizes }
    }

    /// A file of the data folder, compressed or not, or the fixture that stands in for it.
    pub fn file(&self, name: &str, fixture: &str) -> Result<PathBuf> {
        let Some(data) = &self.data else { return Ok(shell::root().join("fixtures").join(fixture)) };
        let mut candidates = [name.into(), format!("{name}.gz")].into_iter().map(|name| data.join(name));
        candidates
            .find(|path| path.exists())
            .with_context(|| format!("{} has no {name}; `cargo xtask data` makes it", data.display()))
    }

    pub fn task(&self, corpus: &str, source: &'static str, target: &'static str) -> Result<Task> {
        let side = |split: &str, size, language| -> Result<Side> {
            let path = self.file(&format!("{corpus}/{split}.{language}"), &format!("smt/{split}.{language}"))?;
            let lines = Reader::open(&path, Default::default())?.lines().take(size);
            Ok(Side { language, text: lines.map(|line| Ok(line? + "\n")).collect::<Result<_>>()? })
        };
        let split = |name, size| -> Result<_> { Ok([side(name, size, source)?, side(name, size, target)?]) };
        let [train, dev, test] = self.sizes;
        let name = format!("{} {source}-{target}", if self.data.is_some() { corpus } else { "fixtures" });
        Ok(Task { name, train: split("train", train)?, dev: split("dev", dev)?, test: split("test", test)? })
    }
}

impl Side {
    pub fn lines(&self) -> usize {
        self.text.lines().count()
    }

    pub fn options(&self) -> InputOptions {
        let language = self.language.parse::<Language>().ok();
        InputOptions { format: Some(Format::Text), language, ..InputOptions::default() }
    }

    pub fn corpus(&self) -> Corpus {
        Corpus::text(self.text.clone(), self.options())
    }
}

pub fn parallel(sides: &[Side; 2]) -> ParallelCorpus {
    let [source, target] = sides.each_ref().map(|side| (Source::Text(side.text.clone()), side.options()));
    ParallelCorpus { source, target }
}

impl Task {
    /// Its true scale, for a table's caption.
    pub fn describe(&self) -> String {
        let [train, dev, test] = [&self.train, &self.dev, &self.test].map(|sides| sides[0].lines());
        format!("{}: {train} pairs to train, {dev} to tune, {test} to test.", self.name)
    }
}
