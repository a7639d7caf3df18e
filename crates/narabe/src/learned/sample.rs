//! A sample of a parallel corpus of any size, drawn without analysing the rest.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::learned::Preorderer;
use crate::learned::seen::Fingerprint;
use crate::learned::teaching::preorderer;
use crate::parallel::{Preordered, Side};
use crate::{Analyzer, Error, Format, Language, Need, ParallelCorpus, Profile, Record, Reorderer};

/// How many pairs are scored, and how many more are aligned and learned from.
const SCORED: usize = 2_000;
const OTHERS: usize = 28_000;
/// With fewer sentences than this that the bundled model has not seen, any are scored and that model is left out.
const LEAST_UNSEEN: usize = 100;

pub(super) struct Pair {
    /// The source record, as the input has it.
    pub(super) text: String,
    pub(super) translation: Preordered,
    pub(super) fingerprint: Fingerprint,
    /// The line on which the source record starts.
    pub(super) line: usize,
    number: usize,
    is_unseen: bool,
}

pub(super) struct Sample {
    /// The source's name.
    pub(super) name: String,
    pub(super) profile: Profile,
    pub(super) target_language: Option<Language>,
    /// Pairs with distinct sources. The first `scored` are the ones to score.
    pub(super) pairs: Vec<Pair>,
    pub(super) scored: usize,
    /// Whether the bundled model, if there is one, was trained on none of those.
    pub(super) is_unseen: bool,
}

/// Reads records with no analysis: raw text is only cut at spaces.
struct Skimmer {
    analyzer: Analyzer,
    profile: Profile,
    bundled: Option<Arc<Preorderer>>,
}

impl AsRef<Analyzer> for Skimmer {
    fn as_ref(&self) -> &Analyzer {
        &self.analyzer
    }
}

impl Skimmer {
    fn new(profile: &Profile) -> Result<Self, Error> {
        let format = if profile.format == Format::Text { Format::Tokens } else { profile.format };
        Ok(Self {
            analyzer: Analyzer::new(&Profile { format, ..profile.clone() }, Need::Words)?,
            profile: profile.clone(),
            bundled: profile.language.as_ref().and_then(Preorderer::bundled),
        })
    }

    fn pair(&self, record: &Record<'_>) -> Option<Pair> {
        let fingerprint = Fingerprint::of(record.sentence());
        (!record.passes_through()).then(|| Pair {
            text: record.text.into(),
            translation: Preordered::default(),
            fingerprint,
            line: record.line,
            number: record.number,
            is_unseen: self.bundled.as_ref().is_none_or(|model| !model.seen.may_hold(fingerprint)),
        })
    }
}

/// Keeps the pairs with the lowest fingerprints, which are as good as random and the same in every run.
fn keep_lowest(kept: &mut BTreeMap<Fingerprint, Pair>, most: usize, pair: Pair) -> Option<Pair> {
    kept.entry(pair.fingerprint).or_insert(pair);
    if kept.len() > most { kept.pop_last().map(|(_, pair)| pair) } else { None }
}

impl Sample {
    pub(super) fn draw(corpus: ParallelCorpus) -> Result<Self, Error> {
        corpus.check_inputs()?;
        let (mut unseen, mut others) = (BTreeMap::new(), BTreeMap::new());
        let mut source = Side::read_into(
            corpus.source,
            Skimmer::new,
            |job, record| Ok(job.pair(record)),
            |_, batch| {
                for pair in batch {
                    let other = if pair.is_unseen { keep_lowest(&mut unseen, SCORED, pair) } else { Some(pair) };
                    other.and_then(|pair| keep_lowest(&mut others, OTHERS, pair));
                }
            },
        )?;
        let is_unseen = unseen.len() >= LEAST_UNSEEN.min(others.len());
        let scored = if is_unseen { unseen.len() } else { SCORED.min(unseen.len() + others.len()) };
        let mut pairs: Vec<Pair> = unseen.into_values().chain(others.into_values()).collect();

        let places: BTreeMap<usize, usize> =
            pairs.iter().enumerate().map(|(place, pair)| (pair.number, place)).collect();
        let prepare = |profile: &Profile| {
            Ok(Translations(
                Skimmer::new(profile)?,
                preorderer(profile, source.job.profile.language.as_ref(), Need::Words)?,
            ))
        };
        let mut target = Side::read(corpus.target, prepare, |Translations(_, reorderer), record| {
            let Some(&place) = places.get(&record.number).filter(|_| !record.sentence().is_empty()) else {
                return Ok(None);
            };
            let words = reorderer.as_ref().record(record.text).and_then(|record| Preordered::of(reorderer, &record));
            Ok(Some((place, words.map_err(|error| error.moved_to(record.file, record.line))?)))
        })
        .map_err(Error::on_target)?;
        source.pair_with(&mut target)?;
        target.records.into_iter().for_each(|(place, words)| pairs[place].translation = words);
        Ok(Self {
            name: source.name,
            profile: source.job.profile,
            target_language: target.job.0.profile.language,
            pairs,
            scored,
            is_unseen,
        })
    }
}

/// Skims the target, and analyses only the sampled records.
struct Translations(Skimmer, Reorderer);

impl AsRef<Analyzer> for Translations {
    fn as_ref(&self) -> &Analyzer {
        self.0.as_ref()
    }
}

impl Error {
    /// Gives the error of a record that was read alone its place in a file.
    pub(super) fn moved_to(self, file: &str, first_line: usize) -> Self {
        match self {
            Self::At { line, message, .. } => Self::at(file, first_line + line - 1, message),
            other => other,
        }
    }
}
