//! `train parser`: a model for raw text from any treebank.

use std::fmt;

use narabe_io::Writer;
use narabe_parser::{Accuracy, Training};
use narabe_tokenize::{Segmenter, SegmenterData, Tokenizer};
use narabe_tree::DepTree;

use crate::model::PARSER_FILE;
use crate::progress::{Stage, Unit};
use crate::{Analyzer, Corpus, Error, Language, Model, Need, Profile, Record, Scheme, Tally};

/// What [`train_parser`] did.
#[derive(Clone, Debug)]
pub struct ParserReport {
    /// The treebank's records.
    pub tally: Tally,
    /// The size of the model.
    pub bytes: usize,
    /// How well it analyses the raw text of the dev set, if there is one.
    pub accuracy: Option<Accuracy>,
}

impl fmt::Display for ParserReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Tally { records, failed, unreadable } = self.tally;
        write!(
            f,
            "learned from {} trees; the model has {:.2} MB",
            records - failed - unreadable,
            self.bytes as f64 / 1e6
        )?;
        self.accuracy.iter().try_for_each(|accuracy| write!(f, "; on the dev set's raw text: {accuracy}"))
    }
}

/// Learns to split, tag and parse from `treebank`, and writes the model. The same `seed` gives the same model.
pub fn train_parser(
    treebank: Corpus,
    dev: Option<Corpus>,
    seed: u64,
    mut output: Writer,
) -> Result<ParserReport, Error> {
    let treebank = Treebank::read(treebank)?;
    let dev = dev.map(Treebank::read).transpose()?;
    let training = Training { seed, ..Training::default() };
    let stage = Stage::start("training", Some(training.steps() as u64), Unit::Items);
    let failed = |error: &dyn fmt::Display| Error::Failed(error.to_string());
    let (tagger, parser) = training.train(&treebank.trees, || stage.advance(1)).map_err(|error| failed(&error))?;
    let tokenizer = treebank.tokenizer(seed);

    let file = PARSER_FILE.encode(&(&tokenizer, &tagger, &parser)).map_err(|error| failed(&error))?;
    output.write_all(&file)?;
    output.finish()?;
    let model = Model::from_parts("new parser".into(), (tokenizer, tagger, parser), Need::Dependencies);
    Ok(ParserReport { tally: treebank.tally, bytes: file.len(), accuracy: dev.map(|dev| model.accuracy(&dev.trees)) })
}

struct Treebank {
    trees: Vec<DepTree>,
    tally: Tally,
    is_english: bool,
}

impl Treebank {
    /// Trees in other schemes become UD, since that is what the methods expect of a model.
    fn read(corpus: Corpus) -> Result<Self, Error> {
        let prepare = |profile: &Profile| {
            if !profile.is_blank && !profile.format.has_trees() {
                return Err(Error::Failed(format!("this is {}, not a treebank; give CoNLL-U", profile.format)));
            }
            Analyzer::new(profile, Need::NormalForm)
        };
        let read = |analyzer: &Analyzer, record: &Record<'_>, trees: &mut Vec<DepTree>| {
            if record.passes_through() {
                return Ok(());
            }
            let has_universal_tags = record.sentence().words().all(|word| word.upos().is_some());
            trees.push(if analyzer.profile().known_scheme()? == Scheme::Ud && has_universal_tags {
                analyzer.dependencies(record)?.into_owned()
            } else {
                analyzer.with_normal_form(record, |tree| tree.to_dep_tree())?.map_err(|fault| record.error(fault))?
            });
            Ok(())
        };
        let mut trees = Vec::new();
        let (tally, analyzers) = corpus.run(prepare, read, |batch| {
            trees.extend(batch);
            Ok(())
        })?;
        let is_english = analyzers.iter().all(|analyzer| analyzer.profile().language == Some(Language::English));
        Ok(Self { trees, tally, is_english })
    }

    /// Word splitting can be learned only if the treebank says where its text has no spaces.
    fn tokenizer(&self, seed: u64) -> Tokenizer {
        let treebank: Vec<_> = self.trees.iter().map(DepTree::sentence).collect();
        let words = || treebank.iter().flat_map(|sentence| sentence.words());
        if self.is_english {
            Tokenizer::English
        } else if words().filter(|word| word.joins_next()).count() * 20 < words().count() {
            Tokenizer::Plain
        } else {
            Tokenizer::Learned(Box::new(Segmenter::train(SegmenterData { treebank, seed, ..SegmenterData::default() })))
        }
    }
}
