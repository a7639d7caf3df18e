//! `train preorder`: from a parallel corpus to a model for `btg`.

use std::fmt;

use narabe_btg::{Example, Source};
use narabe_io::Writer;
use narabe_order::{Links, Score, Trace};
use rayon::prelude::*;

use crate::learned::reading::Evidence;
use crate::learned::seen::{Fingerprint, Seen};
use crate::learned::teaching::{TRAINING_LINKS, preorderer};
use crate::learned::{Preorderer, Reading};
use crate::parallel::{Preordered, Side, link_preordered, with_progress};
use crate::{Analyzer, Error, Language, MethodOptions, Need, ParallelCorpus, Profile, Record, Reorderer, Tally};

/// Without a dev set, one sentence in 20 is held out, up to about this many. A tiny corpus can spare none.
const MOST_HELD_OUT: usize = 2_000;
const LEAST_TO_HOLD_OUT_FROM: usize = 200;

/// How to train a pre-orderer.
#[derive(Clone, Debug, Default)]
pub struct PreorderOptions {
    /// Whether to learn from the words alone, even where trees can be had.
    pub words_only: bool,
    /// A method that pre-orders the source before it is aligned. Left out, English and Chinese are aligned with
    /// Japanese in `head-final` order, unless `words_only` is set.
    pub method: MethodOptions,
}

/// What [`train_preorder`] did.
#[derive(Clone, Debug)]
pub struct PreorderReport {
    /// The records of the corpus.
    pub tally: Tally,
    /// How many of them the model learned from.
    pub learned_from: usize,
    /// The model's languages, and what it reads.
    pub model: String,
    /// How many sentences were held out, and their mean scores before and after reordering.
    pub held_out: Option<(usize, Score, Score)>,
}

impl fmt::Display for PreorderReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}; method btg learned from {} ({}); ", self.tally, self.learned_from, self.model)?;
        match self.held_out {
            Some((count, before, after)) => write!(
                f,
                "on {count} held out, tau {:.3} -> {:.3} and FRS {:.3} -> {:.3}",
                before.tau, after.tau, before.frs, after.frs
            ),
            None => write!(f, "too few to hold any out"),
        }
    }
}

struct Job {
    reading: Reading,
    reorderer: Reorderer,
}

impl AsRef<Analyzer> for Job {
    fn as_ref(&self) -> &Analyzer {
        self.reorderer.as_ref()
    }
}

struct Kept {
    source: Source,
    fingerprint: Fingerprint,
    words: Preordered,
    links: Option<Links>,
}

impl Job {
    fn new(options: &PreorderOptions, profile: &Profile, chooses_order: bool) -> Result<Self, Error> {
        let evidence =
            if options.words_only || profile.is_blank { Evidence::Words } else { Evidence::richest(profile) };
        let reading = Reading::new(evidence, profile)?;
        let reorderer = if options.method == MethodOptions::default() {
            preorderer(profile, chooses_order.then_some(&Language::Japanese), reading.need())?
        } else {
            Reorderer::needing(&options.method, profile, reading.need())?
        };
        Ok(Self { reorderer, reading })
    }

    fn keep(&self, record: &Record<'_>) -> Result<Kept, Error> {
        Ok(Kept {
            source: self.reading.source(record, self.as_ref())?,
            fingerprint: Fingerprint::of(record.sentence()),
            words: Preordered::of(&self.reorderer, record)?,
            links: record.links.clone(),
        })
    }
}

/// Both sides of a corpus, each in the order in which it will be aligned.
type Sides = (Side<Job, Kept>, Side<Reorderer, Preordered>);

fn read(corpus: ParallelCorpus, options: &PreorderOptions) -> Result<Sides, Error> {
    corpus.check_inputs()?;
    let chooses_order =
        !options.words_only && options.method == MethodOptions::default() && corpus.source.1.links.is_none();
    let prepare = |profile: &Profile| Job::new(options, profile, chooses_order);
    let mut source = Side::read(corpus.source, prepare, |job, record| job.keep(record).map(Some))?;
    let language = source.job.as_ref().profile().language.as_ref().filter(|_| chooses_order);
    let prepare = |profile: &Profile| preorderer(profile, language, Need::Words);
    let mut target =
        Side::read(corpus.target, prepare, |reorderer, record| Preordered::of(reorderer, record).map(Some))
            .map_err(Error::on_target)?;
    source.pair_with(&mut target)?;
    // The source was ordered for a Japanese target, before the target's language was known.
    if chooses_order && target.job.as_ref().profile().language != Some(Language::Japanese) {
        source
            .records
            .iter_mut()
            .for_each(|kept| kept.words = Preordered::unmoved(std::mem::take(&mut kept.words.words)));
    }
    Ok((source, target))
}

/// Learns the word order of a corpus' translations, and writes the model.
///
/// The words are aligned unless the source has link files. The held-out scores are those of `dev`, or else of a small
/// share of the corpus, which is then not learned from.
pub fn train_preorder(
    corpus: ParallelCorpus,
    dev: Option<ParallelCorpus>,
    options: &PreorderOptions,
    mut output: Writer,
) -> Result<PreorderReport, Error> {
    if corpus.source.1.links.is_some() && dev.as_ref().is_some_and(|dev| dev.source.1.links.is_none()) {
        return Err(Error::Usage("--dev has no links, so it does not go with --links; leave it out".into()));
    }
    let dev = dev.map(|dev| read(dev, options)).transpose()?;
    let (source, target) = read(corpus, options)?;
    let (len, has_dev, evidence) = (source.records.len(), dev.is_some(), source.job.reading.evidence);
    let (mut records, mut translations) = (source.records, target.records);
    if let Some((dev_source, dev_target)) = dev {
        if dev_source.job.reading.evidence != evidence {
            let remedy = "give them in one format, and name their language with --lang";
            return Err(Error::Failed(format!("{} is not like {}; {remedy}", dev_source.name, source.name)));
        }
        records.extend(dev_source.records);
        translations.extend(dev_target.records);
    }

    let given: Option<Vec<Links>> = records.iter_mut().map(|record| record.links.take()).collect();
    let pairs = records.iter().map(|record| &record.words).zip(&translations);
    let links = given.unwrap_or_else(|| link_preordered(pairs, TRAINING_LINKS));
    drop(translations);

    let lots = (!has_dev && len >= LEAST_TO_HOLD_OUT_FROM).then_some((len / MOST_HELD_OUT).max(20));
    let (mut training, mut seen, mut held_out) = (Vec::new(), Vec::new(), Vec::new());
    for (index, (record, links)) in records.into_iter().zip(links).enumerate() {
        let example = Example::new(record.source, &links);
        // Lots go by the text, so that no copy of a held-out sentence is learned from.
        if index >= len || lots.is_some_and(|lots| record.fingerprint.lot(0, lots) == 0) {
            held_out.push(example);
        } else {
            training.push(example);
            seen.push(record.fingerprint);
        }
    }
    let learned_from = training.iter().filter(|example| example.is_instructive()).count();
    if learned_from == 0 {
        let cause = "no sentence has two linked words to learn from; are the files translations of each other?";
        return Err(Error::Failed(format!("{}: {cause}", source.name)));
    }
    let model = Preorderer {
        source_language: source.job.as_ref().profile().language.clone(),
        target_language: target.job.as_ref().profile().language.clone(),
        evidence,
        seen: Seen::new(&seen),
        weights: with_progress("learning", |progress| narabe_btg::train(&training, progress)),
    };
    output.write_all(model.encode()?)?;
    output.finish()?;
    Ok(PreorderReport {
        tally: source.tally,
        learned_from,
        model: format!("{}, {}", model.direction(), evidence.describe()),
        held_out: evaluate(&model.weights, &held_out),
    })
}

fn evaluate(model: &narabe_btg::Model, examples: &[Example]) -> Option<(usize, Score, Score)> {
    let scores = |example: &Example| {
        let (order, targets) = (model.reorder(example.source(), &mut Trace::off()), example.targets());
        (Score::of(0..targets.len(), targets), Score::of(order.iter(), targets))
    };
    let (before, after): (Vec<_>, Vec<_>) =
        examples.par_iter().filter(|example| example.is_instructive()).map(scores).unzip();
    (!before.is_empty()).then(|| (before.len(), mean(before.into_iter()), mean(after.into_iter())))
}

pub(super) fn mean(scores: impl ExactSizeIterator<Item = Score>) -> Score {
    let count = scores.len() as f64;
    let (tau, frs) = scores.fold((0.0, 0.0), |(tau, frs), score| (tau + score.tau, frs + score.frs));
    Score { tau: tau / count, frs: frs / count }
}
