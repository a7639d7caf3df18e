//! Streams a corpus through an engine, a window of sentences at a time.

use std::fmt;
use std::path::{Path, PathBuf};

use narabe_engine::{Engine, Journal};
use narabe_io::Writer;
use narabe_reconstruct::Plan;

use crate::clauses::{DivideOptions, Divider};
use crate::names::named_enum;
use crate::translate::{Outcome, Translation, Translator};
use crate::{Corpus, Error, Language, Profile, Tally};

named_enum! {
    /// What [`translate`] writes.
    pub enum TranslationForm {
        /// The translation
        Text = "text",
        /// The translation, its parts, and what became of them
        Jsonl = "jsonl",
    }
}

/// How to translate.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TranslateOptions {
    /// Whether complex sentences are divided.
    pub divide: bool,
    /// How sentences are prepared for the engine.
    pub preparation: DivideOptions,
    /// How many sentences go to the engine at once, if not as many as it asks for.
    pub window: Option<usize>,
    /// The file in which answers are kept until the job is done.
    pub journal: Option<PathBuf>,
    /// What the built-in engine needs of its input. That engine sets it.
    #[serde(skip)]
    pub decoder: Option<crate::smt::Preparation>,
}

impl TranslateOptions {
    /// What prepares such input for the engine.
    pub fn divider(&self, profile: &Profile) -> Result<Divider, Error> {
        let preparation = &self.preparation;
        // A service's target is Japanese by default, and it would charge for giving the text back.
        if profile.language == Some(Language::Japanese) && preparation.target_lang.as_deref() == Some("ja") {
            return Err(Error::Failed("the input is Japanese already; name another --target-lang".into()));
        }
        if preparation.patterns.is_some() && !self.divide {
            return Err(Error::Usage("--patterns needs --divide".into()));
        }
        if let Some(decoder) = &self.decoder {
            return Divider::for_decoder(decoder, preparation, profile, self.divide);
        }
        if self.divide { Divider::new(preparation, profile) } else { Divider::undivided(preparation, profile) }
    }
}

/// Where the journal of a job with this output belongs. Only a regular file has one.
pub fn journal_for(output: &Path) -> Option<PathBuf> {
    narabe_io::replaced_file(output).map(|_| output.with_added_extension("journal"))
}

/// What [`translate`] did.
#[derive(Clone, Debug, Default)]
pub struct TranslateReport {
    /// The records.
    pub tally: Tally,
    /// How many were translated in parts.
    pub divided: usize,
    /// How many were translated undivided because their parts came back damaged.
    pub fallbacks: usize,
    /// How many have words, but got an empty translation.
    pub empty: usize,
    /// How many texts were answered from the journal.
    pub reused: usize,
    /// The clusters and the method used for each kind of input.
    pub dividers: Vec<String>,
}

impl TranslateReport {
    fn count(&mut self, sentence: &Translation) {
        self.divided += usize::from(sentence.outcome == Outcome::Divided);
        self.fallbacks += usize::from(sentence.outcome == Outcome::Fallback);
        self.empty += usize::from(sentence.translation.is_empty() && !sentence.source.is_empty());
    }
}

impl fmt::Display for TranslateReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.tally)?;
        let counts = [
            (self.divided, "divided"),
            (self.fallbacks, "translated undivided after a placeholder or part was lost or doubled"),
            (self.empty, "left empty by the engine"),
            (self.reused, "texts taken from the journal"),
        ];
        counts.iter().filter(|(count, _)| *count > 0).try_for_each(|(count, what)| write!(f, "; {count} {what}"))?;
        write!(f, "; {}", self.dividers.join("; "))
    }
}

/// Translates a corpus, a line for each record. After a failure the journal stays, and the same call resumes from it.
pub fn translate(
    corpus: Corpus,
    engine: &dyn Engine,
    options: &TranslateOptions,
    form: TranslationForm,
    mut output: Writer,
) -> Result<TranslateReport, Error> {
    let mut translator = Translator { engine, journal: options.journal.as_deref().map(Journal::open).transpose()? };
    let mut report = TranslateReport::default();
    let ran = for_each_window(corpus, engine, options, |plans| {
        let (mut sentences, mut text) = (Vec::new(), String::new());
        let translated = translator.translate(plans, &mut sentences);
        for sentence in sentences {
            report.count(&sentence);
            match form {
                TranslationForm::Text => text += &sentence.translation,
                TranslationForm::Jsonl => text += &serde_json::to_string(&sentence).expect("it is plain data"),
            }
            text.push('\n');
        }
        translated.and(output.write_all(text).map_err(Error::from))
    });
    let ran = ran.and_then(|ran| Ok(output.finish().map(|()| ran)?));

    if let Some((journal, path)) = translator.journal.zip(options.journal.as_ref()) {
        report.reused = journal.reused();
        if ran.is_ok() || journal.is_empty() {
            journal.remove()?;
        } else {
            tracing::warn!("what was translated is kept in {}; run the same command to resume", path.display());
        }
    }
    ran.map(|(tally, dividers)| TranslateReport { tally, dividers, ..report })
}

/// What a job would send, if no placeholder were damaged and no request failed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Estimate {
    /// The records.
    pub sentences: usize,
    /// The texts to translate, without those in the journal.
    pub texts: usize,
    /// Their Unicode characters.
    pub characters: usize,
    /// The requests, or the runs of a command.
    pub requests: usize,
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { sentences, texts, characters, requests } = self;
        write!(f, "sentences   {sentences}\ntexts       {texts}\ncharacters  {characters}\nrequests    {requests}")
    }
}

/// Counts what [`translate`] would send, and sends nothing.
pub fn estimate(corpus: Corpus, engine: &dyn Engine, options: &TranslateOptions) -> Result<Estimate, Error> {
    let journal = options.journal.as_deref().filter(|path| path.exists()).map(Journal::open).transpose()?;
    let mut estimate = Estimate::default();
    for_each_window(corpus, engine, options, |plans| {
        let texts: Vec<_> = plans.iter().flat_map(|plan| &plan.parts).map(|part| part.text.as_str()).collect();
        let texts = journal.as_ref().map(|journal| journal.unanswered(engine, &texts)).unwrap_or(texts);
        estimate.sentences += plans.len();
        estimate.texts += texts.len();
        estimate.characters += texts.iter().map(|text| text.chars().count()).sum::<usize>();
        estimate.requests += engine.requests(&texts);
        Ok(())
    })?;
    Ok(estimate)
}

/// Gives `consume` the plans in windows, whose size does not depend on the threads, and those before a bad record too.
fn for_each_window(
    corpus: Corpus,
    engine: &dyn Engine,
    options: &TranslateOptions,
    mut consume: impl FnMut(Vec<Plan>) -> Result<(), Error> + Send,
) -> Result<(Tally, Vec<String>), Error> {
    let (size, mut window) = (options.window.unwrap_or(engine.window()), Vec::new());
    let ran = corpus.run(
        |profile| options.divider(profile),
        |divider, record, plans: &mut Vec<Plan>| divider.plan(record).map(|plan| plans.push(plan)),
        |plans| {
            plans.into_iter().try_for_each(|plan| {
                window.push(plan);
                if window.len() >= size { consume(std::mem::take(&mut window)) } else { Ok(()) }
            })
        },
    );
    let rest = consume(window);
    let (tally, dividers) = ran?;
    rest.map(|()| (tally, dividers.iter().map(Divider::to_string).collect()))
}
