//! Trains systems and translates with them, unless the cache has the translations.

use std::time::Instant;

use anyhow::Result;
use cpu_time::ProcessTime;
use narabe::clauses::DivideOptions;
use narabe::smt::{self, DecodeOptions, Destination, System, TrainOptions, UNLIMITED};
use narabe::translate::{Engine, EngineOptions, TranslateOptions, TranslationForm, translate};
use narabe::{
    Language, MethodInfo, MethodOptions, Model, Need, Profile, ScoreOptions, ScoredWords, Source, TranslationScores,
    score_translation,
};
use narabe_io::Writer;
use serde::{Deserialize, Serialize};

use super::cache::{Cache, hash};
use super::corpora::{Corpora, Task, parallel};

pub struct Lab {
    pub corpora: Corpora,
    pub cache: Cache,
    rounds: usize,
    outside: Option<EngineOptions>,
    /// The last system, by the hash of what made it. They are too large to keep more, so trials come system by system.
    trained: Option<(u64, System)>,
}

/// How a system is trained and tuned.
#[derive(Clone, Debug)]
pub struct Recipe {
    pub method: MethodOptions,
    pub divide: bool,
    pub decoding: DecodeOptions,
}

impl Recipe {
    pub fn of(method: &str) -> Self {
        Self::with(MethodOptions::named(method))
    }

    pub fn with(method: MethodOptions) -> Self {
        Self { method, divide: false, decoding: DecodeOptions::default() }
    }

    /// The method that plain `narabe reorder` runs on the task's source, and a row's label for it.
    pub fn default_for(task: &Task) -> Result<(String, Self)> {
        let profile = Profile::recognize(&task.test[0].text, &task.test[0].options())?;
        let name = MethodInfo::best_for(&profile)?.name;
        Ok((format!("Ours: the default method, `{name}`"), Self::of(name)))
    }
}

/// A translation of the test set.
#[derive(Serialize, Deserialize)]
pub struct Output {
    text: String,
    /// CPU seconds, analysis included; for an outside engine, wall seconds.
    pub seconds: f64,
    /// How many sentences were translated in parts.
    pub divided: usize,
}

impl Lab {
    pub fn new(corpora: Corpora, cache: Cache, rounds: usize, outside: Option<EngineOptions>) -> Self {
        Self { corpora, cache, rounds, outside, trained: None }
    }

    /// Whether the built-in decoder translates, which alone has the verb-before-object feature.
    pub fn is_built_in(&self) -> bool {
        self.outside.is_none()
    }

    fn trains(&self) -> bool {
        self.outside.as_ref().is_none_or(|outside| outside.engine.contains("{model}"))
    }

    /// What translates. An outside engine's line is left out, since it may hold a key.
    pub fn describe(&self) -> String {
        let tuning = format!("Each system is tuned once, by {} rounds of batch MIRA.", self.rounds);
        match (self.is_built_in(), self.trains()) {
            (true, _) => format!("The built-in engine translates, from raw text and the built-in analysis. {tuning}"),
            (false, true) => format!("An outside decoder translates, with the built-in engine's tables. {tuning}"),
            (false, false) => {
                "An outside engine translates. It is not trained here, and has no distortion limit or walls.".into()
            }
        }
    }

    /// The test set, translated by the system of `recipe`, with `changes` to how it was tuned to search.
    pub fn translate(&mut self, task: &Task, recipe: &Recipe, changes: &DecodeOptions) -> Result<Output> {
        // Settings that are left out do not count, so a setting that is added later spoils no key.
        let system = hash((task, given(&recipe.method)?, recipe.divide, given(&recipe.decoding)?, self.rounds));
        let key = (system, given(changes)?, serde_json::to_string(&self.outside)?);
        self.cache.clone().get("translation", key, || {
            let mut job = TranslateOptions { divide: recipe.divide, ..TranslateOptions::default() };
            let engine = self.engine(task, recipe, system, changes, &mut job)?;
            let path = self.cache.folder().join(format!("output-{}.txt", std::process::id()));
            let (cpu, wall) = (ProcessTime::now(), Instant::now());
            let report =
                translate(task.test[0].corpus(), &*engine, &job, TranslationForm::Text, Writer::create(&path)?)?;
            let seconds = if self.is_built_in() { cpu.elapsed() } else { wall.elapsed() }.as_secs_f64();
            let text = narabe_io::read_to_string(&path)?;
            std::fs::remove_file(path)?;
            Ok(Output { text, seconds, divided: report.divided })
        })
    }

    fn engine(
        &mut self,
        task: &Task,
        recipe: &Recipe,
        system: u64,
        changes: &DecodeOptions,
        job: &mut TranslateOptions,
    ) -> Result<Box<dyn Engine>> {
        let model = self.cache.folder().join("model");
        if let Some(outside) = self.outside.as_ref().filter(|_| !self.trains()) {
            let target_lang = Some(task.test[1].language.into());
            job.preparation = DivideOptions { method: recipe.method.clone(), target_lang, ..DivideOptions::default() };
            job.journal = Some(self.cache.folder().join("engine.journal"));
            return Ok(EngineOptions { source_lang: Some(task.test[0].language.into()), ..outside.clone() }.open(job)?);
        }
        let trained = match self.trained.take().filter(|(key, _)| *key == system) {
            Some((_, trained)) => trained,
            None => {
                let trained = self.train(task, recipe)?;
                if !self.is_built_in() {
                    Destination::new(&model, true)?.save(&trained)?;
                }
                trained
            }
        };
        let changed = self.trained.insert((system, trained)).1.with(changes)?;
        let Some(outside) = &self.outside else { return Ok(changed.engine(job)?) };
        let limit = if changed.distortion_limit() < UNLIMITED { changed.distortion_limit() as i64 } else { -1 };
        let quoted = format!("'{}'", model.display().to_string().replace('\'', r"'\''"));
        let engine = outside.engine.replace("{limit}", &limit.to_string()).replace("{model}", &quoted);
        Ok(changed.engine_with(EngineOptions { engine, ..outside.clone() }.open(job)?, job)?)
    }

    fn train(&self, task: &Task, recipe: &Recipe) -> Result<System> {
        let Recipe { method, divide, decoding } = recipe.clone();
        let options =
            TrainOptions { method, divide, decoding, lowercase: true, rounds: self.rounds, ..TrainOptions::default() };
        let start = ProcessTime::now();
        let (system, report) = smt::train(parallel(&task.train), Some(parallel(&task.dev)), &options)?;
        eprintln!("  {}: {report}; {:.0} CPU s", task.name, start.elapsed().as_secs_f64());
        Ok(system)
    }
}

/// The settings that differ from their defaults, as text.
fn given<T: Serialize + Default>(settings: &T) -> Result<String> {
    let (mut given, default) = (serde_json::to_value(settings)?, serde_json::to_value(T::default())?);
    given.as_object_mut().into_iter().for_each(|fields| fields.retain(|name, value| *value != default[name]));
    Ok(given.to_string())
}

/// The scores of `output` without regard to case, tested against `baseline`, on the lines that are `wanted`.
pub fn score(
    task: &Task,
    output: &Output,
    baseline: &Output,
    wanted: impl Fn(usize) -> bool,
) -> Result<TranslationScores> {
    // RIBES splits at spaces only, and the papers score tokens. Japanese is segmented by the scorer.
    let english =
        (task.test[1].language == "en").then(|| Model::built_in(&Language::English, Need::Words)).transpose()?;
    let tokenised =
        |line: &str| english.as_ref().map_or(line.into(), |model| model.tokenize(&line.to_lowercase()).to_string());
    let lines = |text: &str| {
        let kept = text.lines().enumerate().filter(|&(line, _)| wanted(line));
        Source::Text(kept.map(|(_, line)| tokenised(line) + "\n").collect())
    };
    let options = ScoreOptions {
        lowercase: true,
        tokenize: english.is_some().then_some(ScoredWords::None),
        ..ScoreOptions::default()
    };
    Ok(score_translation(lines(&output.text), vec![lines(&task.test[1].text)], Some(lines(&baseline.text)), &options)?)
}
