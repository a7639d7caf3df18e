//! `train chunker`: chunk rules from trees, and their scores on trees that were held out.

use std::fmt;
use std::path::{Path, PathBuf};

use narabe_chunk::{Grammar, Score, Skeleton, is_conll2000, phrases, read_conll2000};
use narabe_io::{Reader, Writer};

use crate::chunker::{at_line, retag};
use crate::{Analyzer, Corpus, Error, InputOptions, Need};

/// Without files to score on, one sentence in this many is held out.
const HELD_OUT: usize = 10;

/// What to learn chunk rules from, and what to score them on.
#[derive(Clone, Debug, Default)]
pub struct ChunkerTraining {
    /// Treebank trees, skeletal trees or CoNLL-2000 chunk files.
    pub treebanks: Vec<PathBuf>,
    /// More of the same, to score the chunks on.
    pub dev: Vec<PathBuf>,
    /// Dependency trees, to score subjects and objects on.
    pub dev_dependencies: Vec<PathBuf>,
    /// Whether the built-in tagger's tags replace those of all files.
    pub retag: bool,
    /// How to read the files.
    pub input: InputOptions,
}

/// What [`train_chunker`] did.
#[derive(Clone, Debug)]
pub struct ChunkerReport {
    /// The sentences that were learned from.
    pub sentences: usize,
    /// The rules that were extracted.
    pub rules: usize,
    /// The sentences that were held out.
    pub held_out: usize,
    /// The score of their chunks.
    pub chunks: Score,
    /// The score of subjects and objects, if there were dependency trees to score them on.
    pub arguments: Option<Score>,
}

impl fmt::Display for ChunkerReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} rules from {} sentences", self.rules, self.sentences)?;
        match self.held_out {
            0 => write!(f, "\nchunks: not scored, since fewer than {HELD_OUT} sentences leave none to hold out")?,
            count => write!(f, "\nchunks of {count} held-out sentences: {}", self.chunks)?,
        }
        self.arguments.iter().try_for_each(|score| write!(f, "\nsubjects and objects: {score}"))
    }
}

/// Extracts chunk rules, and writes them to `output`. Held-out sentences are scored first, and then learned too.
pub fn train_chunker(training: &ChunkerTraining, mut output: Writer) -> Result<ChunkerReport, Error> {
    let (skeletons, mut dev) = (training.skeletons(&training.treebanks)?, training.skeletons(&training.dev)?);
    if skeletons.is_empty() {
        return Err(Error::Failed("the treebank has no trees to learn from".into()));
    }
    let text = narabe_chunk::train(&skeletons);
    let read = |text: &str| text.parse::<Grammar>().map_err(at_line(&"the new rules"));
    let grammar = read(&text)?;
    let mut scored = grammar.clone();
    if training.dev.is_empty() {
        dev = skeletons.iter().skip(HELD_OUT - 1).step_by(HELD_OUT).cloned().collect();
        let rest: Vec<_> = skeletons.chunks(HELD_OUT).flat_map(|ten| ten.iter().take(HELD_OUT - 1)).cloned().collect();
        scored = read(&narabe_chunk::train(&rest))?;
    }
    let report = ChunkerReport {
        sentences: skeletons.len(),
        rules: grammar.rule_count(),
        held_out: dev.len(),
        chunks: dev.iter().map(|gold| Score::of_chunks(&scored.chunk(&gold.sentence), &gold.chunks)).sum(),
        arguments: (!training.dev_dependencies.is_empty()).then(|| training.score_arguments(&grammar)).transpose()?,
    };
    output.write_all(text)?;
    output.finish()?;
    Ok(report)
}

impl ChunkerTraining {
    fn skeletons(&self, paths: &[PathBuf]) -> Result<Vec<Skeleton>, Error> {
        let mut skeletons = Vec::new();
        for path in paths {
            skeletons.append(&mut self.read(path)?);
        }
        for skeleton in skeletons.iter_mut().filter(|_| self.retag) {
            skeleton.sentence = retag(&skeleton.sentence)?;
        }
        Ok(skeletons)
    }

    fn read(&self, path: &Path) -> Result<Vec<Skeleton>, Error> {
        let text = Reader::open(path, self.input.encoding)?.into_text()?;
        if is_conll2000(&text) {
            return read_conll2000(&text).map_err(at_line(&path.display()));
        }
        // Standard input cannot be opened again.
        let corpus = if path == Path::new("-") {
            Corpus::text(text, self.input.clone())
        } else {
            Corpus::files(&[path.into()], self.input.clone())
        };
        let mut skeletons = Vec::new();
        corpus.run(
            |profile| Analyzer::new(profile, Need::Phrases),
            |analyzer, record, batch: &mut Vec<Skeleton>| {
                if !record.passes_through() {
                    batch.push(Skeleton::of(&*analyzer.phrases(record)?));
                }
                Ok(())
            },
            |batch| {
                skeletons.extend(batch);
                Ok(())
            },
        )?;
        Ok(skeletons)
    }

    fn score_arguments(&self, grammar: &Grammar) -> Result<Score, Error> {
        let mut scores = Vec::new();
        Corpus::files(&self.dev_dependencies, self.input.clone()).run(
            |profile| Analyzer::new(profile, Need::NormalForm),
            |analyzer, record, batch: &mut Vec<Score>| {
                if !record.passes_through() {
                    let sentence = if self.retag { retag(record.sentence())? } else { record.sentence().clone() };
                    let found = phrases(&sentence, &grammar.chunk(&sentence));
                    batch.push(analyzer.with_normal_form(record, |gold| Score::of_arguments(&found, gold))?);
                }
                Ok(())
            },
            |batch| {
                scores.extend(batch);
                Ok(())
            },
        )?;
        Ok(scores.into_iter().sum())
    }
}
