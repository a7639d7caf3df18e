//! A corpus with its translation: reading both sides, and linking their words.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use narabe_order::{Links, Permutation, Trace};

use crate::output::push_joined;
use crate::progress::{Stage, Unit};
use crate::{Analyzer, Corpus, Error, InputOptions, Need, Profile, Record, Reorderer, Source, Tally};

/// Two inputs whose records translate each other, one for one.
#[derive(Clone, Debug)]
pub struct ParallelCorpus {
    /// The side that is reordered, and how to read it.
    pub source: (Source, InputOptions),
    /// Its translation, and how to read it.
    pub target: (Source, InputOptions),
}

/// What was kept of each record of one side.
pub(crate) struct Side<P, T> {
    pub(crate) name: String,
    pub(crate) records: Vec<T>,
    /// What the side was read with.
    pub(crate) job: P,
    pub(crate) tally: Tally,
    /// The number of the last record that is not a blank line.
    last_filled: usize,
}

/// The words of each translation.
pub(crate) type TargetSide = Side<Analyzer, Words>;

impl ParallelCorpus {
    /// Keeps what `work` makes of each source record, and the words of each target record.
    pub(crate) fn read<P: AsRef<Analyzer> + Sync, T: Send>(
        self,
        prepare: impl FnMut(&Profile) -> Result<P, Error>,
        work: impl Fn(&P, &Record<'_>) -> Result<T, Error> + Sync,
    ) -> Result<(Side<P, T>, TargetSide), Error> {
        self.check_inputs()?;
        let analyzer = |profile: &Profile| Analyzer::new(profile, Need::Words);
        let mut target = Side::read(self.target, analyzer, |_, record| Ok(Some(Words::of(record.sentence().forms()))))
            .map_err(Error::on_target)?;
        let mut source = Side::read(self.source, prepare, |job, record| work(job, record).map(Some))?;
        source.pair_with(&mut target)?;
        Ok((source, target))
    }

    /// Refuses at once what would otherwise fail only after one side has been read.
    pub(crate) fn check_inputs(&self) -> Result<(), Error> {
        match (&self.source.0, &self.target.0) {
            (Source::File(source), Source::File(target)) if source == target && source.as_os_str() == "-" => {
                Err(Error::Usage("only one side can come from standard input".into()))
            }
            (Source::File(source), Source::File(target)) => {
                [source, target].into_iter().filter(|path| path.as_os_str() != "-").try_for_each(|path| {
                    let unreadable = |cause| narabe_io::Error::Read { name: path.display().to_string(), cause };
                    Ok(path.metadata().map(drop).map_err(unreadable)?)
                })
            }
            _ => Ok(()),
        }
    }
}

impl<P: AsRef<Analyzer> + Sync, T: Send> Side<P, T> {
    /// Reads one input, and keeps what `work` makes of its records.
    pub(crate) fn read(
        input: (Source, InputOptions),
        prepare: impl FnMut(&Profile) -> Result<P, Error>,
        work: impl Fn(&P, &Record<'_>) -> Result<Option<T>, Error> + Sync,
    ) -> Result<Self, Error> {
        Self::read_into(input, prepare, work, Vec::extend)
    }

    /// The same, with `keep` to add each batch to the records, in order.
    pub(crate) fn read_into(
        (source, options): (Source, InputOptions),
        prepare: impl FnMut(&Profile) -> Result<P, Error>,
        work: impl Fn(&P, &Record<'_>) -> Result<Option<T>, Error> + Sync,
        mut keep: impl FnMut(&mut Vec<T>, Vec<T>) + Send,
    ) -> Result<Self, Error> {
        let name = match &source {
            Source::File(path) => path.display().to_string(),
            Source::Text(_) | Source::Records(_) => "the text".into(),
        };
        let (mut records, last_filled) = (Vec::new(), AtomicUsize::new(0));
        let (tally, mut jobs) = Corpus { sources: vec![source], options }.run(
            prepare,
            |job, record, batch: &mut Vec<T>| {
                if !record.text.trim().is_empty() {
                    last_filled.fetch_max(record.number, Relaxed);
                }
                work(job, record).map(|kept| batch.extend(kept))
            },
            |batch| {
                keep(&mut records, batch);
                Ok(())
            },
        )?;
        Ok(Self {
            name,
            records,
            job: jobs.pop().expect("each input has a job"),
            tally,
            last_filled: last_filled.into_inner(),
        })
    }

    /// Checks that the translation has as many records. Blank lines past the end of the shorter side are dropped.
    pub(crate) fn pair_with<Q, U>(&mut self, target: &mut Side<Q, U>) -> Result<(), Error> {
        let pairs = self.tally.records.min(target.tally.records);
        if self.last_filled.max(target.last_filled) <= pairs {
            self.records.truncate(pairs);
            target.records.truncate(pairs);
            (self.tally.records, target.tally.records) = (pairs, pairs);
            return Ok(());
        }
        Err(Error::Failed(format!(
            "{} has {} sentences, but {} has {}; a parallel corpus needs the same number on both sides, empty lines included",
            self.name, self.tally.records, target.name, target.tally.records
        )))
    }
}

impl Error {
    /// Makes a remedy name the target's flags in place of the source's.
    pub(crate) fn on_target(self) -> Self {
        match self {
            Self::Failed(message) => {
                Self::Failed(message.replace(" --lang", " --target-lang").replace(" --from", " --target-from"))
            }
            other => other,
        }
    }
}

/// The words of a sentence as `--to tokens` writes them, in one allocation.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Words(Box<str>);

impl Words {
    pub(crate) fn of<'a>(words: impl Iterator<Item = &'a str> + Clone) -> Self {
        let mut line = String::new();
        push_joined(words, false, &mut line);
        Self(line.as_str().into())
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &str> + Clone {
        self.0.split_terminator(' ')
    }

    pub(crate) fn line(&self) -> &str {
        &self.0
    }
}

/// The links of each pair, source first.
pub(crate) fn link<'a>(
    pairs: impl Iterator<Item = (impl IntoIterator<Item = &'a str>, impl IntoIterator<Item = &'a str>)>,
    options: narabe_align::Options,
) -> Vec<Links> {
    let mut corpus = narabe_align::Corpus::default();
    pairs.for_each(|(source, target)| corpus.push(source, target));
    if corpus.too_long() > 0 {
        let (count, limit) = (corpus.too_long(), narabe_align::MAX_WORDS);
        tracing::warn!("pairs with more than {limit} words on a side get no links; there are {count}");
    }
    with_progress("aligning", |progress| narabe_align::align(&corpus, options, progress))
}

/// A sentence's words, and the order in which the aligner should see them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Preordered {
    pub(crate) words: Words,
    /// `None` for the source order.
    order: Option<Permutation>,
}

impl Preordered {
    pub(crate) fn of(reorderer: &Reorderer, record: &Record<'_>) -> Result<Self, Error> {
        let order = reorderer.reorder(record, &mut Trace::off())?.permutation();
        Ok(Self {
            words: Words::of(record.sentence().forms()),
            order: (!order.as_slice().is_sorted()).then_some(order),
        })
    }

    /// The words, to be aligned as they stand.
    pub(crate) fn unmoved(words: Words) -> Self {
        Self { words, order: None }
    }

    fn reordered(&self) -> impl Iterator<Item = &str> {
        let words: Vec<&str> = self.words.iter().collect();
        (0..words.len()).map(move |position| words[self.word_at(position)])
    }

    /// The source index of the word that the aligner sees at `position`.
    fn word_at(&self, position: usize) -> usize {
        self.order.as_ref().map_or(position, |order| order.as_slice()[position])
    }
}

/// The links of each pair, made after pre-ordering and counting the words in their own order.
pub(crate) fn link_preordered<'a>(
    pairs: impl Iterator<Item = (&'a Preordered, &'a Preordered)> + Clone,
    options: narabe_align::Options,
) -> Vec<Links> {
    let restore = |(links, (source, target)): (Links, (&Preordered, &Preordered))| {
        links.iter().map(|link| (source.word_at(link.0), target.word_at(link.1))).collect()
    };
    let reordered = pairs.clone().map(|(source, target)| (source.reordered(), target.reordered()));
    link(reordered, options).into_iter().zip(pairs).map(restore).collect()
}

/// Shows the progress of `work`, which reports the share that it has done.
pub(crate) fn with_progress<T>(name: &str, work: impl FnOnce(&(dyn Fn(f64) + Sync)) -> T) -> T {
    let (stage, shown) = (Stage::start(name, Some(100), Unit::Items), AtomicU64::new(0));
    work(&|share| {
        let percent = (100.0 * share) as u64;
        stage.advance(percent.saturating_sub(shown.fetch_max(percent, Relaxed)));
    })
}
