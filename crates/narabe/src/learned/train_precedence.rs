//! `train precedence`: from a treebank of the target language to a rule file.

use std::sync::Mutex;

use narabe_io::Writer;
use narabe_precedence::Survey;

use crate::{Analyzer, Corpus, Error, Need, Tally};

/// Learns the word order of a treebank, and writes it as rules for `precedence`.
pub fn train_precedence(treebank: Corpus, mut output: Writer) -> Result<Tally, Error> {
    // The survey only adds whole numbers, so the order in which threads reach it makes no difference.
    let survey = Mutex::new(Survey::default());
    let (tally, _) = treebank.run(
        |profile| Analyzer::new(profile, Need::NormalForm),
        |analyzer, record, (): &mut ()| {
            if record.passes_through() {
                return Ok(());
            }
            analyzer.with_normal_form(record, |tree| survey.lock().expect("counting does not panic").add(tree))
        },
        |()| Ok(()),
    )?;
    let too_few = || Error::Failed(format!("{tally}: too few to learn an order from; give a few hundred trees"));
    output.write_all(survey.into_inner().expect("counting does not panic").rule_file().ok_or_else(too_few)?)?;
    output.finish()?;
    Ok(tally)
}
