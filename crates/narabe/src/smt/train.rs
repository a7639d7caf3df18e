//! `train smt`: pre-order, align, extract, estimate, tune.

use std::fmt;

use narabe_decode::{Features, Model, PLACEHOLDER, Search, tune};
use narabe_lm::{LanguageModel, Text};
use narabe_order::{Links, Reordering};
use narabe_phrase::{Bitext, LONGEST_LINKED, MAX_WORDS, PhraseTable};
use serde::{Deserialize, Serialize};

use crate::clauses::{DivideOptions, Divider};
use crate::names::named_enum;
use crate::parallel::{Side, TargetSide, Words, link};
use crate::progress::{Stage, Unit};
use crate::smt::clauses::{ClausePair, Divided};
use crate::smt::preparation::Tokenization;
use crate::smt::spelling::{Spaces, Spelling, Truecaser};
use crate::smt::system::{Settings, fingerprint};
use crate::smt::{DecodeOptions, Preparation, System, dev_set};
use crate::{Error, Format, Language, MethodOptions, ParallelCorpus, Profile, Record, Tally};

/// A longer pair aligns badly, so it only feeds the language model. Goh & Sumita draw the same line.
const LONGEST_PAIR: usize = 100;
const MAX_ORDER: usize = 8;
const MAX_ROUNDS: usize = 100;

named_enum! {
    /// How phrase probabilities come from counts.
    pub enum Smoothing {
        /// Modified Kneser-Ney, which trusts rare pairs less
        KneserNey = "kneser-ney",
        /// Relative frequency, as in Moses by default
        None = "none",
    }
}

/// How to train. A field's name is its flag's.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TrainOptions {
    /// How the source is pre-ordered. Without a method, it is not.
    pub method: MethodOptions,
    /// Whether complex sentences are learnt from, and tuned on, in parts.
    pub divide: bool,
    /// Whether translations are in lower case. The source is always matched without regard to case.
    pub lowercase: bool,
    /// The most words in a phrase.
    pub phrase_length: usize,
    /// The most words in the language model's n-grams.
    pub order: usize,
    /// For the phrase probabilities.
    pub smoothing: Smoothing,
    /// The rounds of tuning, if there is a dev set.
    pub rounds: usize,
    /// How the system searches, in tuning and after.
    pub decoding: DecodeOptions,
}

impl Default for TrainOptions {
    fn default() -> Self {
        let (method, decoding, smoothing) = (MethodOptions::default(), DecodeOptions::default(), Smoothing::KneserNey);
        Self { method, divide: false, lowercase: false, phrase_length: 7, order: 5, smoothing, rounds: 8, decoding }
    }
}

impl TrainOptions {
    fn check(&self) -> Result<(), Error> {
        let limits = [
            ("--phrase-length", self.phrase_length, LONGEST_LINKED),
            ("--order", self.order, MAX_ORDER),
            ("--rounds", self.rounds, MAX_ROUNDS),
        ];
        match limits.into_iter().find(|&(_, value, most)| !(1..=most).contains(&value)) {
            Some((flag, _, most)) => Err(Error::Usage(format!("{flag} must be from 1 to {most}"))),
            None if self.method.method.as_deref() == Some("oracle") => {
                Err(Error::Usage("method oracle needs the translation, so no engine can use it".into()))
            }
            None => Ok(()),
        }
    }
}

/// What [`train`] did.
#[derive(Clone, Debug)]
pub struct TrainReport {
    /// The source records.
    pub tally: Tally,
    /// The pairs that were empty on one side or too long to align.
    pub skipped: usize,
    /// The pairs that were learnt from clause by clause.
    pub divided: usize,
    /// The size of the phrase table.
    pub phrase_pairs: usize,
    /// BLEU on the dev set's tokens, before and after tuning.
    pub dev_bleu: Option<(f64, f64)>,
    /// The method, with its model.
    pub method: String,
}

impl fmt::Display for TrainReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.tally)?;
        if self.skipped > 0 {
            write!(f, "; {} not aligned, being empty or over {LONGEST_PAIR} words", self.skipped)?;
        }
        if self.divided > 0 {
            write!(f, "; {} cut into clauses", self.divided)?;
        }
        write!(f, "; {} phrase pairs; ", self.phrase_pairs)?;
        match self.dev_bleu {
            Some((before, after)) => write!(f, "dev BLEU {before:.2} before tuning, {after:.2} after")?,
            None => write!(f, "not tuned, for want of --dev")?,
        }
        write!(f, "; {}", self.method)
    }
}

/// A source sentence as the model sees it.
struct Source {
    words: Words,
    /// Its order and its parts, if it is divided.
    divided: Option<Box<(Reordering, Divided)>>,
}

/// Trains a system on `corpus`, and tunes it on `dev`. The result is the same for any number of threads.
pub fn train(
    corpus: ParallelCorpus,
    dev: Option<ParallelCorpus>,
    options: &TrainOptions,
) -> Result<(System, TrainReport), Error> {
    options.check()?;
    dev.iter().try_for_each(ParallelCorpus::check_inputs)?;
    let mut method = options.method.clone();
    method.method.get_or_insert_with(|| "none".into());
    let (source, mut target) = read(corpus, method.clone(), options.divide)?;

    let truecaser = Truecaser::learn(if options.lowercase { &[] } else { &target.records });
    let recase =
        |words: &mut Words| if options.lowercase { *words = lowered(words.iter()) } else { truecaser.apply(words) };
    target.records.iter_mut().for_each(recase);
    let spelling = Spelling { spaces: Spaces::Tokens, capital: truecaser.capitalises, lowercase: options.lowercase };
    let mut settings = settings(method, source.job.as_ref().profile(), target.job.profile(), spelling);
    settings.source.parts = options.divide;
    settings.apply(&options.decoding)?;
    // Read before the long work, so that a fault in it is found at once.
    let dev = dev.map(|dev| dev_set::read(dev, &settings, target.job.profile(), recase)).transpose()?;

    let mut report = TrainReport {
        tally: source.tally,
        skipped: 0,
        divided: 0,
        phrase_pairs: 0,
        dev_bleu: None,
        method: source.job.to_string(),
    };
    let model = build(&source.records, &target.records, options, &mut report)?;
    let lines = source.records.iter().map(|source| &source.words).chain(&target.records).map(Words::line);
    let fingerprint = fingerprint((lines.collect::<Vec<_>>(), format!("{options:?}")));
    if let Some(dev) = dev {
        let stage = Stage::start("tuning", Some(options.rounds as u64 + 1), Unit::Items);
        let tuned = tune(&model, settings.weights, settings.search, &dev, options.rounds, |bleu| {
            tracing::debug!("dev BLEU {bleu:.2}");
            stage.advance(1);
        });
        (settings.weights, report.dev_bleu) = (tuned.weights, Some((tuned.bleu_before, tuned.bleu)));
    }
    Ok((System::new(model, settings, fingerprint), report))
}

fn read(
    corpus: ParallelCorpus,
    method: MethodOptions,
    divide: bool,
) -> Result<(Side<Divider, Source>, TargetSide), Error> {
    let target_lang = corpus.target.1.language.as_ref().map(Language::to_string);
    let options = DivideOptions { method, target_lang, tokens: true, ..DivideOptions::default() };
    let prepare = if divide { Divider::new } else { Divider::undivided };
    corpus.read(
        |profile| prepare(&options, profile),
        |divider, record| {
            let order = divider.order(record)?;
            let words = model_words(record, &order, &[]);
            let divided = divider.parts(record, true)?.map(|(division, parts)| {
                let each = parts
                    .into_iter()
                    .map(|part| (model_words(&part.record, &part.order, &part.placeholders), part.order));
                let (sources, orders) = each.unzip();
                Box::new((order, Divided { division, orders, sources }))
            });
            Ok(Source { words, divided })
        },
    )
}

fn model_words(record: &Record<'_>, order: &Reordering, placeholders: &[usize]) -> Words {
    lowered(order.words(|word| if placeholders.contains(&word) { PLACEHOLDER } else { record.sentence().form(word) }))
}

fn lowered<'a>(words: impl Iterator<Item = &'a str> + Clone) -> Words {
    Words::of(Words::of(words).line().to_lowercase().split_terminator(' '))
}

fn settings(method: MethodOptions, source: &Profile, target: &Profile, spelling: Spelling) -> Settings {
    let spaces = match target.language {
        _ if target.format != Format::Text || source.format == Format::Tokens => Spaces::Tokens,
        Some(Language::Japanese | Language::Chinese) => Spaces::None,
        _ => Spaces::Words,
    };
    let tokenization = if source.format == Format::Text { Tokenization::BuiltIn } else { Tokenization::Given };
    Settings {
        method: Some(method),
        source: Preparation {
            parser: source.parser.clone(),
            ..Preparation::new(source.language.clone(), tokenization)
        },
        target_language: target.language.clone(),
        target: Spelling { spaces, ..spelling },
        search: Search::default(),
        weights: Features::default_weights(4),
    }
}

fn build(
    sources: &[Source],
    targets: &[Words],
    options: &TrainOptions,
    report: &mut TrainReport,
) -> Result<Model, Error> {
    let fits = |words: &Words| (1..=LONGEST_PAIR).contains(&words.iter().count());
    let is_aligned = |(source, target): &(&Source, &Words)| fits(&source.words) && fits(target);
    let pairs: Vec<_> = sources.iter().zip(targets).filter(is_aligned).collect();
    report.skipped = sources.len() - pairs.len();
    if pairs.is_empty() {
        return Err(Error::Failed(format!(
            "there is nothing to train on: no pair has 1 to {LONGEST_PAIR} words on both sides"
        )));
    }
    let failed = |error: narabe_phrase::BitextError| Error::Failed(error.to_string());
    let lengths = pairs.iter().map(|(source, target)| (source.words.iter().count(), target.iter().count()));
    let words = lengths.fold((0, 0), |total, pair| (total.0 + pair.0, total.1 + pair.1));
    if words.0.max(words.1) > MAX_WORDS {
        return Err(failed(narabe_phrase::BitextError::TooLarge));
    }

    let links = link(pairs.iter().map(|(source, target)| (source.words.iter(), target.iter())), Default::default());
    let _stage = Stage::start("building the tables", None, Unit::Items);
    let (mut bitext, mut text) = (Bitext::default(), Text::default());
    let unaligned = sources.iter().zip(targets).filter(|pair| !is_aligned(pair) && !pair.1.line().is_empty());
    unaligned.for_each(|(_, target)| text.push(target.iter()));
    for ((source, target), links) in pairs.iter().zip(links) {
        let target: Vec<&str> = target.iter().collect();
        let divided = source.divided.as_deref();
        let clauses = divided.and_then(|(order, divided)| divided.cut(&target, &in_source_order(&links, order)));
        report.divided += usize::from(clauses.is_some());
        // The parts take their sentence's place, so nothing is counted twice.
        for pair in clauses.unwrap_or_else(|| vec![ClausePair { source: &source.words, target, links }]) {
            bitext.push(&pair.source.iter().collect::<Vec<_>>(), &pair.target, &pair.links).map_err(failed)?;
            text.push(pair.target);
        }
    }
    let smoothing = match options.smoothing {
        Smoothing::KneserNey => narabe_phrase::Smoothing::KneserNey,
        Smoothing::None => narabe_phrase::Smoothing::None,
    };
    let (table, language) = rayon::join(
        || PhraseTable::extract(&bitext, narabe_phrase::Settings { longest: options.phrase_length, smoothing }),
        || LanguageModel::estimate(&text, options.order),
    );
    report.phrase_pairs = table.pair_count();
    Ok(Model::new(table, language))
}

/// Links that count the reordered words, counted in source order. Those of inserted words are dropped.
fn in_source_order(links: &Links, order: &Reordering) -> Links {
    let sources: Vec<_> = order.sources().collect();
    links.iter().filter_map(|(position, target)| Some((sources[position]?, target))).collect()
}
