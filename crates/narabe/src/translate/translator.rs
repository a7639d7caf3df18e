//! Translates plans: their parts first, and then, undivided, the sentences whose placeholders were damaged.

use narabe_engine::{Engine, EngineError, Journal};
use narabe_reconstruct::Plan;
use serde::Serialize;

use crate::Error;
use crate::progress::{Stage, Unit};

/// A translated sentence, with what became of its parts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Translation {
    /// The sentence as the engine would get it whole.
    pub source: String,
    /// The result.
    pub translation: String,
    /// How it came about.
    pub outcome: Outcome,
    /// The numbers of the clusters that divided it.
    pub patterns: Vec<u32>,
    /// What was sent first.
    pub parts: Vec<TranslatedPart>,
}

/// How a sentence was translated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// In one piece.
    Whole,
    /// In parts.
    Divided,
    /// In one piece, after its parts came back damaged.
    Fallback,
}

/// A part, and the engine's answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct TranslatedPart {
    /// Its name in the plan.
    pub id: String,
    /// What was sent.
    pub text: String,
    /// What came back.
    pub translation: String,
    /// What was wrong with that.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub damage: Vec<String>,
}

/// An engine, and the journal that spares it what it has done before.
pub struct Translator<'e> {
    /// The engine.
    pub engine: &'e dyn Engine,
    /// The journal, if one is kept.
    pub journal: Option<Journal>,
}

impl Translator<'_> {
    /// Adds a translation to `done` for each plan, in at most two calls of the engine.
    ///
    /// If the engine fails, the sentences before the first that lacks an answer are still added.
    pub fn translate(&mut self, plans: Vec<Plan>, done: &mut Vec<Translation>) -> Result<(), Error> {
        let texts: Vec<_> = plans.iter().flat_map(|plan| &plan.parts).map(|part| part.text.as_str()).collect();
        let (answers, first_call) = self.ask(&texts);
        let (mut answers, mut sentences) = (answers.into_iter(), Vec::with_capacity(plans.len()));
        for plan in plans {
            let Some(answers) = answers.by_ref().take(plan.parts.len()).collect() else { break };
            sentences.push(join(plan, answers)?);
        }

        let damaged = sentences.iter().filter(|sentence| sentence.outcome == Outcome::Fallback);
        let sources: Vec<_> = damaged.map(|sentence| sentence.source.as_str()).collect();
        let (answers, result) = if first_call.is_ok() { self.ask(&sources) } else { (Vec::new(), first_call) };
        let mut answers = answers.into_iter();
        done.extend(sentences.into_iter().map_while(|mut sentence| {
            if sentence.outcome == Outcome::Fallback {
                sentence.translation = answers.next()??;
            }
            Some(sentence)
        }));
        Ok(result?)
    }

    /// The answers that can be trusted, and whether that is all of them.
    fn ask(&mut self, texts: &[&str]) -> (Vec<Option<String>>, Result<(), EngineError>) {
        if texts.is_empty() {
            return (Vec::new(), Ok(()));
        }
        let stage = Stage::start("translating", Some(texts.len() as u64), Unit::Items);
        let mut answers = vec![None; texts.len()];
        let mut keep = |index: usize, translation| {
            answers[index] = Some(translation);
            stage.advance(1);
            Ok(())
        };
        let mut result = match &mut self.journal {
            Some(journal) => journal.translate(self.engine, texts, &mut keep),
            None => self.engine.translate(texts, &mut keep),
        };
        let received = answers.iter().flatten().count();
        if result.is_ok() && received < texts.len() {
            result = Err(EngineError::Miscount { sent: texts.len(), received });
        }
        if let Err(EngineError::Miscount { .. }) = result {
            answers.fill(None);
        }
        (answers, result)
    }
}

fn join(plan: Plan, answers: Vec<String>) -> Result<Translation, Error> {
    let joined = plan.reconstruct(&answers.iter().map(String::as_str).collect::<Vec<_>>());
    let joined = joined.map_err(|error| Error::Failed(error.to_string()))?;
    let outcome = match (plan.is_divided(), joined.damage.is_empty()) {
        (false, _) => Outcome::Whole,
        (true, true) => Outcome::Divided,
        (true, false) => Outcome::Fallback,
    };
    let parts = plan.parts.into_iter().zip(answers);
    let mut parts: Vec<_> = parts
        .map(|(part, translation)| TranslatedPart { id: part.id, text: part.text, translation, damage: Vec::new() })
        .collect();
    joined.damage.iter().for_each(|damage| parts[damage.part].damage.push(damage.harm.to_string()));
    Ok(Translation { source: plan.source, translation: joined.text, outcome, patterns: plan.patterns, parts })
}
