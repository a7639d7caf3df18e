//! The streaming jobs, for callers that hold their sentences in memory and want a result for each.

use std::sync::{Arc, Mutex, PoisonError};

use narabe_order::Trace;

use crate::clauses::{DivideOptions, Divider, Plan};
use crate::output::Entry;
use crate::translate::{Engine, TranslateOptions, Translation, Translator};
use crate::{Analyzer, Corpus, Error, Form, FormOptions, MethodOptions, Need, Profile, Reorderer, Tally};

/// Reorders one batch after another, and sets the method up only once for each kind of input.
pub struct BatchReorderer {
    method: MethodOptions,
    forms: FormOptions,
    prepared: Mutex<Vec<(Profile, Need, Shared)>>,
}

#[derive(Clone)]
struct Shared(Arc<Reorderer>);

impl AsRef<Analyzer> for Shared {
    fn as_ref(&self) -> &Analyzer {
        (*self.0).as_ref()
    }
}

impl BatchReorderer {
    /// Checks what can be checked before any input is seen.
    pub fn new(method: MethodOptions, forms: FormOptions) -> Result<Self, Error> {
        method.shared_out(method.method.as_slice())?;
        Ok(Self { method, forms, prepared: Mutex::default() })
    }

    /// What [`reorder`](crate::reorder) writes for each record, without the last line end of a one-line form.
    pub fn reorder(&self, corpus: Corpus, form: Form) -> Result<(Vec<String>, Tally), Error> {
        corpus.collect(
            |profile| self.prepare(profile, form.need()),
            |shared, record| {
                let mut trace = if form == Form::Explain { Trace::on() } else { Trace::off() };
                let order = shared.0.reorder(record, &mut trace)?;
                let mut text = String::with_capacity(order.slots().len() * 8);
                Entry { record, analyzer: shared.as_ref(), order: &order, trace: &trace, options: &self.forms }
                    .write(form, &mut text)?;
                if form != Form::Conllu {
                    text.pop();
                }
                Ok(text)
            },
        )
    }

    fn prepare(&self, profile: &Profile, need: Need) -> Result<Shared, Error> {
        let mut prepared = self.prepared.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((.., shared)) = prepared.iter().find(|known| (&known.0, known.1) == (profile, need)) {
            return Ok(shared.clone());
        }
        let shared = Shared(Reorderer::needing(&self.method, profile, need)?.into());
        prepared.push((profile.clone(), need, shared.clone()));
        Ok(shared)
    }
}

/// The text of each record, as the input has it.
pub fn records(corpus: Corpus) -> Result<Vec<String>, Error> {
    let analyzer = |profile: &Profile| Analyzer::new(&Profile { is_blank: true, ..profile.clone() }, Need::Words);
    Ok(corpus.collect(analyzer, |_, record| Ok(record.text.to_owned()))?.0)
}

/// A plan for each record.
pub fn divide(corpus: Corpus, options: &DivideOptions) -> Result<(Vec<Plan>, Tally), Error> {
    corpus.collect(|profile| Divider::new(options, profile), Divider::plan)
}

/// What [`translate`] sends for each record.
pub fn prepare_translation(corpus: Corpus, options: &TranslateOptions) -> Result<(Vec<Plan>, Tally), Error> {
    corpus.collect(|profile| options.divider(profile), Divider::plan)
}

/// A translation for each plan. The engine is called on this thread, with a window of sentences at a time.
pub fn translate(plans: Vec<Plan>, engine: &dyn Engine, options: &TranslateOptions) -> Result<Vec<Translation>, Error> {
    let window = options.window.unwrap_or(engine.window()).max(1);
    let (mut translator, mut plans, mut done) = (Translator { engine, journal: None }, plans.into_iter(), Vec::new());
    while plans.len() > 0 {
        translator.translate(plans.by_ref().take(window).collect(), &mut done)?;
    }
    Ok(done)
}
