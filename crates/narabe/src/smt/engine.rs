//! A system as an engine for `translate`, and its n-best lists.

use std::fmt::Write;

use narabe_decode::{Decoder, Input, PLACEHOLDER};
use narabe_engine::{Answers, Engine, EngineError};
use narabe_io::Writer;
use rayon::prelude::*;

use crate::smt::System;
use crate::smt::spelling::{escape, unescape};
use crate::translate::{EngineOptions, TranslateOptions};
use crate::{Corpus, Error, MethodOptions, Tally};

/// How many texts each thread gets between two reports of progress.
const TEXTS_PER_THREAD: usize = 64;
const MAX_NBEST: usize = 10_000;

impl System {
    /// Makes `job` prepare its input as the training text was prepared, or says why it cannot.
    fn prepare(&self, job: &mut TranslateOptions) -> Result<(), Error> {
        let (settings, preparation) = (&self.settings, &mut job.preparation);
        if let Some(trained) = &settings.method {
            let name = trained.method.as_deref().unwrap_or_default();
            let is_named = |given: &String| *given == name && preparation.method == MethodOptions::named(given);
            let agrees = [trained, &MethodOptions::default()].contains(&&preparation.method)
                || preparation.method.method.as_ref().is_some_and(is_named);
            if !agrees {
                return Err(Error::Usage(format!(
                    "the model was trained with method {name} and applies it itself; leave out --method and its settings"
                )));
            }
            preparation.method = trained.clone();
        }
        if let Some(language) = &settings.target_language {
            if preparation.target_lang.is_some() && !preparation.targets(language) {
                return Err(Error::Usage(format!("the model translates into {language}; leave out --target-lang")));
            }
            preparation.target_lang = Some(language.code().into());
        }
        preparation.tokens = true;
        job.decoder = Some(settings.source.clone());
        Ok(())
    }

    /// The engine, for a `job` that this sets up to suit it.
    pub fn engine(&self, job: &mut TranslateOptions) -> Result<Box<dyn Engine>, Error> {
        self.prepare(job)?;
        Ok(Box::new(BuiltIn(self.clone())))
    }

    /// The same, but `decoder` does the decoding: Moses, say, on the files that were exported for it.
    pub fn engine_with(&self, decoder: Box<dyn Engine>, job: &mut TranslateOptions) -> Result<Box<dyn Engine>, Error> {
        self.prepare(job)?;
        Ok(Box::new(Outside { system: self.clone(), decoder }))
    }

    fn decoder(&self) -> Decoder<'_> {
        Decoder::new(&self.model, self.settings.weights, self.settings.search)
    }

    fn input(&self, text: &str) -> Input {
        self.settings.source.input(text)
    }
}

struct BuiltIn(System);

impl Engine for BuiltIn {
    fn identity(&self) -> String {
        format!("smt {} {:?}", self.0.fingerprint, self.0.settings)
    }

    fn translate(&self, texts: &[&str], answers: &mut Answers<'_>) -> Result<(), EngineError> {
        let (system, decoder) = (&self.0, self.0.decoder());
        let translate = |text: &&str| system.settings.target.line(&decoder.translate(&system.input(text)).words);
        let batches = texts.chunks(TEXTS_PER_THREAD * rayon::current_num_threads());
        let lines = batches.flat_map(|batch| batch.par_iter().map(translate).collect::<Vec<_>>());
        lines.enumerate().try_for_each(|(index, line)| answers(index, line))
    }

    fn window(&self) -> usize {
        // Frequent phrases are ranked once for each call.
        10_000
    }
}

struct Outside {
    system: System,
    decoder: Box<dyn Engine>,
}

impl Engine for Outside {
    fn identity(&self) -> String {
        format!("{} through {}", BuiltIn(self.system.clone()).identity(), self.decoder.identity())
    }

    fn translate(&self, texts: &[&str], answers: &mut Answers<'_>) -> Result<(), EngineError> {
        // The tables have one word for all placeholders. Only the first can use it; others pass as unknown words.
        let for_moses = |text: &&str| {
            let Input { mut words, walls, zones, placeholders, .. } = self.system.input(text);
            let first = placeholders.first().and_then(|&word| words.get_mut(word));
            let name = first.map(|word| std::mem::replace(word, PLACEHOLDER.into()));
            (Input { walls, zones, ..Input::new(words) }.to_markup(|word| escape(&word.to_lowercase())), name)
        };
        let (lines, names): (Vec<String>, Vec<Option<String>>) = texts.iter().map(for_moses).unzip();
        self.decoder.translate(&lines.iter().map(String::as_str).collect::<Vec<_>>(), &mut |index, line| {
            let word = |word| if word == PLACEHOLDER { names[index].clone() } else { Some(unescape(word)) };
            answers(
                index,
                self.system.settings.target.line(&line.split_whitespace().filter_map(word).collect::<Vec<_>>()),
            )
        })
    }

    fn window(&self) -> usize {
        self.decoder.window()
    }
}

/// Writes up to `count` different translations of each record, as Moses does: `0 ||| words ||| features ||| score`.
pub fn nbest(
    corpus: Corpus,
    engine: &EngineOptions,
    mut job: TranslateOptions,
    count: usize,
    mut output: Writer,
) -> Result<Tally, Error> {
    if job.divide || !(1..=MAX_NBEST).contains(&count) {
        return Err(Error::Usage(format!("--nbest takes 1 to {MAX_NBEST}, and cannot go with --divide")));
    }
    let (info, model) = engine.info()?;
    if info.name() != "smt" {
        return Err(Error::Usage("only --engine smt:MODEL gives --nbest lists".into()));
    }
    let system = System::load(model.as_ref())?.with(&engine.decoding)?;
    system.prepare(&mut job)?;
    let (decoder, scores) = (system.decoder(), system.model.table().score_count());
    let (tally, _) = corpus.run(
        |profile| job.divider(profile),
        |divider, record, text: &mut String| {
            for found in decoder.nbest(&system.input(&divider.plan(record)?.source), count) {
                // A bar is all that could be taken for a separator.
                let (words, features) = (found.words.join(" ").replace('|', "&#124;"), found.feature_list(scores));
                let _ = writeln!(text, "{} ||| {words} ||| {features} ||| {}", record.number - 1, found.score);
            }
            Ok(())
        },
        |text| Ok(output.write_all(text)?),
    )?;
    output.finish()?;
    Ok(tally)
}
