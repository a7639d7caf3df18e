//! Streams the records of some inputs through a job, on all cores and in order.

use std::path::PathBuf;

use narabe_io::{Batch, RawRecord, Reader, map_ordered};
use narabe_tree::{Fault, Sentence};

use crate::input::format::Framing;
use crate::input::profile::SAMPLE_BYTES;
use crate::input::side_file::{SideFile, SideLine};
use crate::input::tally::Trouble;
use crate::input::{LinkLine, LinkReader, parser_input};
use crate::progress::{Stage, Unit};
use crate::{Analysis, Analyzer, Error, Format, InputOptions, Profile, Record, Source, Tally};

/// Inputs that are read one after another, as one run of records.
#[derive(Clone, Debug)]
pub struct Corpus {
    /// The inputs.
    pub sources: Vec<Source>,
    /// How to read them.
    pub options: InputOptions,
}

impl Corpus {
    /// These files, or standard input if there are none.
    pub fn files(paths: &[PathBuf], options: InputOptions) -> Self {
        let paths = if paths.is_empty() { &["-".into()] } else { paths };
        Self { sources: paths.iter().cloned().map(Source::File).collect(), options }
    }

    /// Text in memory.
    pub fn text(text: impl Into<String>, options: InputOptions) -> Self {
        Self { sources: vec![Source::Text(text.into())], options }
    }

    /// Records in memory.
    pub fn records(records: Vec<String>, options: InputOptions) -> Self {
        Self { sources: vec![Source::Records(records)], options }
    }

    /// What `work` makes of each record, in order. It is [`Self::run`] for results that fit in memory.
    pub fn collect<P: AsRef<Analyzer> + Sync, T: Send>(
        self,
        prepare: impl FnMut(&Profile) -> Result<P, Error>,
        work: impl Fn(&P, &Record<'_>) -> Result<T, Error> + Sync,
    ) -> Result<(Vec<T>, Tally), Error> {
        let mut all = Vec::new();
        let work =
            |job: &P, record: &Record<'_>, batch: &mut Vec<T>| work(job, record).map(|result| batch.push(result));
        let (tally, _) = self.run(prepare, work, |batch| {
            all.extend(batch);
            Ok(())
        })?;
        Ok((all, tally))
    }

    /// Runs a job over every record, and returns the counts with what `prepare` made.
    ///
    /// - `prepare` is called once for each kind of input. What it makes holds the [`Analyzer`] for that input.
    /// - `work` is called on any thread for each record, empty and failed ones too, and adds to its batch's result.
    /// - `consume` gets those results in input order. Before an error is returned, it has had all earlier records.
    pub fn run<P: AsRef<Analyzer> + Sync, R: Default + Send>(
        self,
        mut prepare: impl FnMut(&Profile) -> Result<P, Error>,
        work: impl Fn(&P, &Record<'_>, &mut R) -> Result<(), Error> + Sync,
        mut consume: impl FnMut(R) -> Result<(), Error> + Send,
    ) -> Result<(Tally, Vec<P>), Error> {
        let Self { sources, options } = self;
        let mut sides = Sides::open(&options)?;
        let (mut tally, mut prepared) = (Tally::default(), Vec::<(Profile, P)>::new());
        for source in sources {
            let mut reader = source.open(options.encoding)?;
            let name = reader.name().to_owned();
            let (profile, framing) = recognize(&mut reader, &options).map_err(|error| error.in_file(&name))?;
            let known = prepared.iter().position(|(known, _)| *known == profile).unwrap_or(prepared.len());
            if known == prepared.len() {
                let _span = tracing::debug_span!("prepare").entered();
                let job = prepare(&profile).map_err(|error| error.in_file(&name))?;
                prepared.push((profile, job));
            }
            let (job, pass) = (&prepared[known].1, Pass { options: &options, framing });

            let size = reader.stored_bytes();
            let (stage, mut shown) =
                (Stage::start(&name, size, if size.is_some() { Unit::Bytes } else { Unit::Items }), 0);
            let batches = reader.batches(move |bytes, at_end| framing.next_record(bytes, at_end));
            map_ordered(
                batches.map(|batch| sides.join(batch?)),
                |batch| pass.batch(batch, job.as_ref(), |record, result| work(job, record, result)),
                |done: Done<R>| {
                    tally.records += done.records;
                    done.troubles.into_iter().for_each(|trouble| tally.add(trouble));
                    let reached = size.and(done.stored_bytes_read).unwrap_or(shown + done.records as u64);
                    stage.advance(reached.saturating_sub(std::mem::replace(&mut shown, reached)));
                    consume(done.result).and(done.end)
                },
            )?;
        }
        sides.finish()?;
        Ok((tally, prepared.into_iter().map(|(_, job)| job).collect()))
    }
}

fn recognize(reader: &mut Reader, options: &InputOptions) -> Result<(Profile, Framing), Error> {
    let _span = tracing::debug_span!("recognize").entered();
    // With nothing to recognise, a line is answered as soon as it arrives.
    let is_settled = options.language.is_some() && matches!(options.format, Some(Format::Text | Format::Tokens));
    let sample = if is_settled { String::new() } else { reader.sample(SAMPLE_BYTES)? };
    let mut profile = Profile::recognize(&sample, options)?;
    profile.is_blank &= !is_settled;
    if !profile.is_blank && (options.format.is_none() || options.language.is_none() || profile.scheme.is_some()) {
        tracing::info!("{}: {profile}", reader.name());
    }
    let mut framing = Framing::new(profile.format, &sample);
    framing.splits_sentences = options.split_sentences;
    Ok((profile, framing))
}

/// The files that go with the inputs line for record.
struct Sides {
    text: Option<SideFile>,
    links: Option<LinkReader>,
    subwords: Option<SideFile>,
    records: usize,
}

/// A batch with its lines of the side files.
struct Joined {
    batch: Batch,
    records_before: usize,
    texts: Vec<SideLine>,
    links: Vec<LinkLine>,
    subwords: Vec<SideLine>,
}

impl Sides {
    fn open(options: &InputOptions) -> Result<Self, Error> {
        let text = options.text.as_ref().map(|path| SideFile::open(path, options.encoding)).transpose()?;
        let links = options.links.as_ref().map(|files| LinkReader::open(files, options.encoding)).transpose()?;
        let subwords = options.subwords.as_ref().map(|path| SideFile::open(path, options.encoding)).transpose()?;
        Ok(Self { text, links, subwords, records: 0 })
    }

    fn join(&mut self, batch: Batch) -> Result<Joined, Error> {
        let records_before = self.records;
        self.records += batch.records().len();
        let lines = |file: &mut SideFile| batch.records().map(|record| file.next_for(record)).collect();
        let texts = self.text.as_mut().map_or(Ok(Vec::new()), lines)?;
        let subwords = self.subwords.as_mut().map_or(Ok(Vec::new()), lines)?;
        let links = |files: &mut LinkReader| batch.records().map(|record| files.next_for(record)).collect();
        let links = self.links.as_mut().map_or(Ok(Vec::new()), links)?;
        Ok(Joined { batch, records_before, texts, links, subwords })
    }

    fn finish(self) -> Result<(), Error> {
        [self.text, self.subwords]
            .into_iter()
            .flatten()
            .try_for_each(SideFile::finish)
            .and(self.links.map_or(Ok(()), LinkReader::finish))
    }
}

/// A batch's result, up to the error that ended it, if any.
struct Done<R> {
    result: R,
    records: usize,
    troubles: Vec<Trouble>,
    stored_bytes_read: Option<u64>,
    end: Result<(), Error>,
}

/// Applies the laws on failed and unreadable records.
struct Pass<'a> {
    options: &'a InputOptions,
    framing: Framing,
}

impl Pass<'_> {
    fn batch<R: Default>(
        &self,
        Joined { batch, records_before, texts, links, subwords }: Joined,
        analyzer: &Analyzer,
        work: impl Fn(&Record<'_>, &mut R) -> Result<(), Error>,
    ) -> Done<R> {
        let (mut result, mut troubles) = (R::default(), Vec::new());
        let end = batch.records().enumerate().try_for_each(|(index, raw)| {
            let mut record = self.record(raw, records_before + index + 1, analyzer, &mut troubles)?;
            if let Some(line) = texts.get(index) {
                parser_input::restore_or_check(&mut record, line)?;
            }
            if let Some(line) = links.get(index) {
                record.links = Some(match own_links(&record, line) {
                    Err(error) if self.options.keep_going => {
                        troubles.push(Trouble::Unreadable(error));
                        Default::default()
                    }
                    links => links?,
                });
            }
            record.subwords = subwords.get(index).map(|line| line.text.as_str());
            match work(&record, &mut result) {
                Err(Error::Tree(error)) if self.options.keep_going => {
                    troubles.push(Trouble::Failed(*error));
                    record.analysis = Analysis::Failed(record.sentence().clone(), Fault::Unparsed);
                    work(&record, &mut result)
                }
                outcome => outcome,
            }
        });
        Done { result, records: batch.records().len(), troubles, stored_bytes_read: batch.stored_bytes_read(), end }
    }

    fn record<'a>(
        &self,
        raw: RawRecord<'a>,
        number: usize,
        analyzer: &Analyzer,
        troubles: &mut Vec<Trouble>,
    ) -> Result<Record<'a>, Error> {
        let (file, line) = (raw.file(), raw.line_number());
        let read = || -> Result<_, Error> {
            let text = self.framing.content(raw.line()?);
            Ok((text, analyzer.analyze(text).map_err(|error| Error::at(file, raw.line_number_at(error.line), error))?))
        };
        let (text, analysis) = match read() {
            Ok((text, Analysis::Failed(sentence, fault))) => {
                let error = Error::at(file, line, format_args!("sentence {number} has no usable tree: {fault}"));
                if self.options.strict {
                    return Err(error);
                }
                troubles.push(Trouble::Failed(error));
                (text, Analysis::Failed(sentence, fault))
            }
            Err(error) if self.options.keep_going => {
                troubles.push(Trouble::Unreadable(error));
                ("", Analysis::Failed(Sentence::default(), Fault::WordsDropped))
            }
            read => read?,
        };
        Ok(Record {
            file,
            line,
            number,
            text,
            format: analyzer.profile().format,
            analysis,
            links: None,
            subwords: None,
        })
    }
}

fn own_links(record: &Record<'_>, line: &LinkLine) -> Result<narabe_order::Links, Error> {
    if !record.is_intact() && record.sentence().is_empty() {
        return Ok(Default::default());
    }
    Ok(line.matched(record.sentence().forms())?.our_links(&line.links()?))
}
