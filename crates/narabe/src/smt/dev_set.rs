//! The sentences that a system is tuned on, prepared and joined just as `translate` will do it.

use narabe_decode::{Example, Input};
use narabe_reconstruct::Plan;

use crate::clauses::{DivideOptions, Divider};
use crate::parallel::Words;
use crate::smt::system::Settings;
use crate::{Error, ParallelCorpus, Profile};

pub(super) struct DevSentence {
    plan: Plan,
    inputs: Vec<Input>,
    reference: Vec<String>,
    lowercase: bool,
}

impl Example for DevSentence {
    fn inputs(&self) -> &[Input] {
        &self.inputs
    }

    fn join(&self, parts: &[&[String]]) -> Vec<String> {
        let lines: Vec<String> = parts.iter().map(|words| words.join(" ")).collect();
        let joined = self.plan.reconstruct(&lines.iter().map(String::as_str).collect::<Vec<_>>());
        let text = joined.expect("the plan is our own, and each part has a line").text;
        if self.lowercase { text.to_lowercase() } else { text }.split_whitespace().map(String::from).collect()
    }

    fn reference(&self) -> &[String] {
        &self.reference
    }
}

/// The pairs that have words on both sides. `target` and `recase` say how the training text was read.
pub(super) fn read(
    mut dev: ParallelCorpus,
    settings: &Settings,
    target: &Profile,
    recase: impl Fn(&mut Words),
) -> Result<Vec<DevSentence>, Error> {
    let preparation = &settings.source;
    let options = DivideOptions {
        method: settings.method.clone().unwrap_or_default(),
        target_lang: target.language.as_ref().map(ToString::to_string),
        tokens: true,
        ..DivideOptions::default()
    };
    (dev.target.1.format, dev.target.1.language) = (Some(target.format), target.language.clone());
    let (source, target) =
        dev.read(|profile| Divider::for_decoder(preparation, &options, profile, preparation.parts), Divider::plan)?;
    let sentence = |(plan, mut reference): (Plan, Words)| {
        recase(&mut reference);
        let inputs = plan.parts.iter().map(|part| preparation.input(&part.text)).collect();
        let reference = reference.iter().map(String::from).collect();
        DevSentence { plan, inputs, reference, lowercase: settings.target.lowercase }
    };
    let sentences = source.records.into_iter().zip(target.records).map(sentence);
    let sentences: Vec<_> = sentences.filter(|pair| !pair.inputs.is_empty() && !pair.reference.is_empty()).collect();
    if sentences.is_empty() {
        return Err(Error::Failed(format!("{}: the dev set is empty", source.name)));
    }
    Ok(sentences)
}
