//! The experiments, a paper to a file.

mod goh_sumita;
mod katz_brown;
mod ohwada;
mod to;
mod tun_thein;

use anyhow::Result;
use narabe::{Analyzer, Corpus, Error, Profile, Record};

use super::lab::Lab;
use super::report::Section;

pub struct Paper {
    pub name: &'static str,
    pub title: &'static str,
    pub run: fn(&mut Lab) -> Result<Section>,
}

/// Katz-Brown & Collins come before Ohwada et al., who then find two of their systems' translations in the cache.
pub const PAPERS: &[Paper] = &[
    Paper { name: "to", title: "To et al.: dividing complex sentences", run: to::run },
    Paper { name: "goh-sumita", title: "Goh & Sumita: head-final Chinese", run: goh_sumita::run },
    Paper { name: "katz-brown", title: "Katz-Brown & Collins: reversing Japanese", run: katz_brown::run },
    Paper { name: "ohwada", title: "Ohwada et al.: predicates and their arguments", run: ohwada::run },
    Paper { name: "tun-thein", title: "Tun & Thein: phrase jumps", run: tun_thein::run },
];

/// What `measure` makes of each record.
fn each_record<P: AsRef<Analyzer> + Sync, T: Send>(
    corpus: Corpus,
    prepare: impl FnMut(&Profile) -> Result<P, Error>,
    measure: impl Fn(&P, &Record<'_>) -> Result<T, Error> + Sync,
) -> Result<Vec<T>> {
    let mut all = Vec::new();
    corpus.run(
        prepare,
        |job, record, batch: &mut Vec<T>| measure(job, record).map(|value| batch.push(value)),
        |batch| {
            all.extend(batch);
            Ok(())
        },
    )?;
    Ok(all)
}

fn count(flags: impl IntoIterator<Item = bool>) -> usize {
    flags.into_iter().filter(|&flag| flag).count()
}
