//! `reconstruct`: a sentence for each plan, from an outside engine's output.

use std::fmt;

use narabe_io::{Reader, Writer};
use narabe_reconstruct::{Damage, Plan};

use crate::Error;

/// How much output is gathered before it is written.
const BATCH_BYTES: usize = 64 << 10;

/// What [`reconstruct`] did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ReconstructReport {
    /// The sentences written.
    pub sentences: usize,
    /// The translated parts read.
    pub parts: usize,
    /// The sentences in which the engine's damage had to be patched.
    pub patched: usize,
}

impl fmt::Display for ReconstructReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} sentences from {} parts; {} patched", self.sentences, self.parts, self.patched)
    }
}

/// Joins `translations`, a line for each part, as `plans` say. Damage is patched and named, or if `strict`, an error.
pub fn reconstruct(
    plans: Reader,
    translations: Reader,
    strict: bool,
    mut output: Writer,
) -> Result<ReconstructReport, Error> {
    let (plan_file, file) = (plans.name().to_owned(), translations.name().to_owned());
    let miscount = |line, problem| {
        Error::at(&file, line, format_args!("{problem}; the engine must write one line for each line of --parts"))
    };
    let (mut translations, mut report, mut text) = (translations.lines(), ReconstructReport::default(), String::new());
    for (line, json) in (1..).zip(plans.lines()) {
        let json = json?;
        if json.trim().is_empty() {
            continue;
        }
        let not_a_plan = |error| Error::at(&plan_file, line, format_args!("this is not a plan from `divide`: {error}"));
        let plan: Plan = serde_json::from_str(&json).map_err(not_a_plan)?;
        let parts = translations.by_ref().take(plan.parts.len()).collect::<Result<Vec<_>, _>>()?;
        if parts.len() < plan.parts.len() {
            let problem = format!("the file ends here, but {plan_file}:{line} has more parts");
            return Err(miscount(report.parts + parts.len() + 1, problem));
        }

        let sentence = plan.reconstruct(&parts.iter().map(|part| part.trim()).collect::<Vec<_>>());
        let sentence = sentence.map_err(|error| Error::at(&plan_file, line, error))?;
        report.sentences += 1;
        for Damage { part, harm } in &sentence.damage {
            let damage = Error::at(&file, report.parts + part + 1, harm);
            if strict {
                return Err(damage);
            }
            tracing::warn!("{damage}; {} in output line {}", harm.patch(), report.sentences);
        }
        report.parts += parts.len();
        report.patched += usize::from(!sentence.damage.is_empty());
        text.extend([&sentence.text, "\n"]);
        if text.len() >= BATCH_BYTES {
            output.write_all(std::mem::take(&mut text))?;
        }
    }
    for (line, extra) in (report.parts + 1..).zip(translations) {
        if !extra?.trim().is_empty() {
            return Err(miscount(line, format!("{plan_file} has only {} parts", report.parts)));
        }
    }
    output.write_all(text)?;
    output.finish()?;
    Ok(report)
}
