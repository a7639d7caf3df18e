//! `btg`, with a bundled model or the user's.

use std::sync::Arc;

use narabe_order::{Reordering, Trace};

use crate::learned::{Preorderer, Reading};
use crate::methods::Method;
use crate::{Analyzer, Error, MethodOptions, Need, Profile, Record};

struct Btg {
    name: String,
    model: Arc<Preorderer>,
    reading: Reading,
}

pub(super) fn build(options: &MethodOptions, profile: &Profile) -> Result<Box<dyn Method>, Error> {
    let (name, model) = match &options.model {
        Some(path) => (format!("model {}", path.display()), Arc::new(Preorderer::open(path)?)),
        None => {
            let language = profile.known_language()?;
            let remedy = "make one with `narabe train preorder`, and name it with --model";
            let missing = || Error::Failed(format!("no model is bundled for language {language}; {remedy}"));
            ("bundled model".into(), Preorderer::bundled(language).ok_or_else(missing)?)
        }
    };
    if let (Some(trained), Some(found)) = (&model.source_language, &profile.language)
        && trained != found
    {
        let remedy = "give another --model, or correct the language with --lang";
        return Err(Error::Failed(format!("the {name} is for {trained}, but this is {found}; {remedy}")));
    }
    Ok(Box::new(Btg { reading: Reading::new(model.evidence, profile)?, name, model }))
}

impl Method for Btg {
    fn need(&self) -> Need {
        self.reading.need()
    }

    fn reorder(&self, record: &Record<'_>, analyzer: &Analyzer, trace: &mut Trace) -> Result<Reordering, Error> {
        Ok(self.model.weights.reorder(&self.reading.source(record, analyzer)?, trace).into())
    }

    fn remarks(&self) -> Vec<String> {
        vec![format!("{} ({})", self.name, self.model.direction())]
    }
}
