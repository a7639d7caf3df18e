//! `compare`: which method suits a corpus, judged by word links and without a decoder.
//!
//! Links from an aligner that follows word order favour the order that they were made in, which is the unchanged text.
//! So methods are scored by links made from bags of words, which are the same whatever order the source is in.

use std::fmt;
use std::time::{Duration, Instant};

use narabe_align::{Options, Symmetrization, WordOrder};
use narabe_btg::Example;
use narabe_order::{Permutation, Score, Trace, oracle};
use rayon::prelude::*;

use crate::learned::Reading;
use crate::learned::reading::Evidence;
use crate::learned::sample::{Pair, Sample};
use crate::learned::teaching::{TRAINING_LINKS, preorderer};
use crate::learned::train::mean;
use crate::parallel::{Preordered, link_preordered, with_progress};
use crate::{Analyzer, Error, Language, METHODS, MethodOptions, Need, ParallelCorpus, Record, Reorderer};

const SCORING_LINKS: Options = Options { symmetrization: Symmetrization::Intersect, word_order: WordOrder::Ignored };
const RESAMPLINGS: usize = 1_000;
/// Where the scored sentences are much of the corpus, each is scored by one of this many models that did not see it.
const FOLDS: usize = 5;
/// Links from fewer pairs than this are poor.
const FEW_PAIRS: usize = 2_000;

/// One row of a [`Comparison`].
#[derive(Clone, Debug, serde::Serialize)]
pub struct MethodScore {
    /// The method. `btg` is trained on the corpus; a variant of a method has a suffix, as in `btg-bundled`.
    pub method: String,
    /// The flags that make `reorder` run it.
    pub flags: String,
    /// The mean of Kendall's tau, from 0 to 1.
    pub tau: f64,
    /// Its 95% bootstrap interval.
    pub tau_interval: [f64; 2],
    /// The mean fuzzy reordering score, from 0 to 1.
    pub frs: f64,
    /// Its 95% bootstrap interval.
    pub frs_interval: [f64; 2],
    /// The speed on one thread, analysis included. This alone differs from run to run.
    pub sentences_per_second: f64,
}

/// What [`compare`] found.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Comparison {
    /// The methods, with the oracle and the unchanged text, by falling tau.
    pub methods: Vec<MethodScore>,
    /// How many sentences were scored.
    pub sentences: usize,
    /// How many pairs were aligned.
    pub aligned: usize,
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:<23} {:<21} {:<21} {:>11}  flags", "method", "tau (95%)", "FRS (95%)", "sentences/s")?;
        for row in &self.methods {
            let cell = |mean: f64, [low, high]: [f64; 2]| format!("{mean:.3} ({low:.3}-{high:.3})");
            let (tau, frs) = (cell(row.tau, row.tau_interval), cell(row.frs, row.frs_interval));
            write!(f, "\n{:<23} {tau:<21} {frs:<21} {:>11.0}  {}", row.method, row.sentences_per_second, row.flags)?;
        }
        Ok(())
    }
}

/// Scores every method that applies on a sample of `corpus`. No learned model is scored on a sentence that it saw.
pub fn compare(corpus: ParallelCorpus) -> Result<Comparison, Error> {
    let sample = Sample::draw(corpus)?;
    let evidence = if sample.pairs.is_empty() { Evidence::Words } else { Evidence::richest(&sample.profile) };
    let reading = Reading::new(evidence, &sample.profile)?;
    let preorderer = preorderer(&sample.profile, sample.target_language.as_ref(), reading.need())?;
    let analyzer: &Analyzer = preorderer.as_ref();
    let read = |pair| {
        sample.on_record(pair, analyzer, |record| {
            Ok((Preordered::of(&preorderer, record)?, reading.source(record, analyzer)?))
        })
    };
    let read: Vec<Result<_, Error>> = sample.pairs.par_iter().map(read).collect();
    let (words, sources): (Vec<_>, Vec<_>) = read.into_iter().collect::<Result<_, _>>()?;
    let pairs = || words.iter().zip(&sample.pairs).map(|(words, pair)| (words, &pair.translation));

    let links = link_preordered(pairs(), SCORING_LINKS);
    let test = |index: usize| Test {
        pair: &sample.pairs[index],
        targets: links[index].targets(words[index].words.iter().count()),
    };
    let judge = Judge { sample: &sample, tests: (0..sample.scored).map(test).filter(Test::has_order).collect() };
    if judge.tests.is_empty() {
        let cause = "no sentence has two linked words to score; give a few thousand pairs that translate each other";
        return Err(Error::Failed(format!("{}: {cause}", sample.name)));
    }
    if sample.pairs.len() < FEW_PAIRS {
        tracing::warn!(
            "links from only {} pairs are sparse and noisy, so take the ranking as a hint",
            sample.pairs.len()
        );
    }

    let examples = sources
        .into_iter()
        .zip(link_preordered(pairs(), TRAINING_LINKS))
        .map(|(source, links)| Example::new(source, &links));
    let mut methods = vec![judge.oracle()?, judge.learned(examples.collect(), &reading, analyzer)?];
    for (name, flags, options) in candidates(&sample) {
        // A method that cannot be set up for this input does not apply to it.
        let Ok(reorderer) = Reorderer::new(&options, &sample.profile) else { continue };
        let order = |_: &Test, record: &Record<'_>| Ok(reorderer.reorder(record, &mut Trace::off())?.permutation());
        methods.push(judge.score(&name, &flags, reorderer.as_ref(), order)?);
    }
    methods.sort_by(|a, b| b.tau.total_cmp(&a.tau));
    Ok(Comparison { methods, sentences: judge.tests.len(), aligned: sample.pairs.len() })
}

/// The methods that need no training, each with its name and its flags.
fn candidates(sample: &Sample) -> Vec<(String, String, MethodOptions)> {
    let mut candidates = Vec::new();
    let mut add = |method: &str, suffix: &str, flags: &str, options: MethodOptions| {
        let options = MethodOptions { method: Some(method.into()), ..options };
        candidates.push((format!("{method}{suffix}"), format!("--method {method}{flags}"), options));
    };
    for method in METHODS.iter().filter(|method| method.languages.is_empty() || sample.profile.language.is_some()) {
        match method.name {
            "oracle" => {}
            "btg" if sample.is_unseen => add("btg", "-bundled", "", MethodOptions::default()),
            "btg" => tracing::info!("the bundled model is left out, since it was trained on these sentences"),
            name => add(name, "", "", MethodOptions::default()),
        }
    }
    let corrected = MethodOptions { rules: Some("corrected".into()), ..MethodOptions::default() };
    add("precedence", "-corrected", " --rules corrected", corrected);
    if sample.profile.language == Some(Language::Chinese) {
        add(
            "head-final",
            "-coordination",
            " --coordination",
            MethodOptions { coordination: true, ..MethodOptions::default() },
        );
    }
    candidates
}

impl Sample {
    fn on_record<T>(
        &self,
        pair: &Pair,
        analyzer: &Analyzer,
        work: impl FnOnce(&Record<'_>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        analyzer
            .record(&pair.text)
            .and_then(|record| work(&record))
            .map_err(|error| error.moved_to(&self.name, pair.line))
    }
}

struct Test<'a> {
    pair: &'a Pair,
    targets: Vec<Option<u32>>,
}

impl Test<'_> {
    fn has_order(&self) -> bool {
        self.targets.iter().flatten().nth(1).is_some()
    }
}

struct Judge<'a> {
    sample: &'a Sample,
    tests: Vec<Test<'a>>,
}

impl Judge<'_> {
    fn oracle(&self) -> Result<MethodScore, Error> {
        let analyzer = Analyzer::new(&self.sample.profile, Need::Words)?;
        self.score("oracle", "--method oracle --links FILE", &analyzer, |test, _| Ok(oracle(&test.targets)))
    }

    /// `examples` has an entry for each pair of the sample.
    fn learned(
        &self,
        mut examples: Vec<Example>,
        reading: &Reading,
        analyzer: &Analyzer,
    ) -> Result<MethodScore, Error> {
        let scored = self.sample.scored;
        let folds = if scored * FOLDS <= examples.len() { 1 } else { FOLDS };
        let fold_of = |pair: &Pair| pair.fingerprint.lot(1, folds);
        let others = examples.split_off(scored);
        let train = |fold: usize| {
            let spare = examples.iter().zip(&self.sample.pairs).filter(|(_, pair)| fold_of(pair) != fold);
            let training: Vec<Example> = spare.map(|(example, _)| example).chain(&others).cloned().collect();
            with_progress("learning", |progress| narabe_btg::train(&training, progress))
        };
        let models: Vec<_> = (0..folds).into_par_iter().map(train).collect();
        self.score("btg", "--model FILE, from `train preorder`", analyzer, |test, record| {
            Ok(models[fold_of(test.pair)].reorder(&reading.source(record, analyzer)?, &mut Trace::off()))
        })
    }

    fn score(
        &self,
        method: &str,
        flags: &str,
        analyzer: &Analyzer,
        order: impl Fn(&Test<'_>, &Record<'_>) -> Result<Permutation, Error>,
    ) -> Result<MethodScore, Error> {
        let (mut scores, mut times) = (Vec::new(), Vec::new());
        for test in &self.tests {
            let start = Instant::now();
            let order = self.sample.on_record(test.pair, analyzer, |record| order(test, record))?;
            times.push(start.elapsed());
            scores.push(Score::of(order.iter(), &test.targets));
        }
        let mut random = fastrand::Rng::with_seed(1);
        let resampled = |_| mean((0..scores.len()).map(|_| scores[random.u32(..scores.len() as u32) as usize]));
        let resampled: Vec<Score> = (0..RESAMPLINGS).map(resampled).collect();
        let interval = |measure: fn(&Score) -> f64| {
            let mut means: Vec<f64> = resampled.iter().map(measure).collect();
            means.sort_by(f64::total_cmp);
            [means[RESAMPLINGS / 40], means[RESAMPLINGS - 1 - RESAMPLINGS / 40]]
        };
        let Score { tau, frs } = mean(scores.iter().copied());
        Ok(MethodScore {
            method: method.into(),
            flags: flags.into(),
            tau,
            tau_interval: interval(|score| score.tau),
            frs,
            frs_interval: interval(|score| score.frs),
            sentences_per_second: speed(&times),
        })
    }
}

/// Sentences a second: the median over short runs, which a pause for another process does not move.
fn speed(times: &[Duration]) -> f64 {
    let rate = |run: &[Duration]| run.len() as f64 / run.iter().sum::<Duration>().as_secs_f64().max(1e-9);
    let mut rates: Vec<f64> = times.chunks(16).map(rate).collect();
    rates.sort_by(f64::total_cmp);
    rates[rates.len() / 2]
}
