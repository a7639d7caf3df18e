//! Ohwada et al.: the six systems, and the shares of sentences that the extensions concern.

use anyhow::Result;
use narabe::tree::ChunkTree;
use narabe::{Analyzer, Extension, MethodOptions, Need};

use super::{count, each_record};
use crate::reproduce::corpora::Task;
use crate::reproduce::lab::{Lab, Recipe, score};
use crate::reproduce::report::{Cell, Section, Table};

pub fn run(lab: &mut Lab) -> Result<Section> {
    let task = lab.corpora.task("kyoto", "ja", "en")?;
    Ok(Section { tables: vec![translation(lab, &task)?, shares(lab, &task)?], ..Section::default() })
}

fn translation(lab: &mut Lab, task: &Task) -> Result<Table> {
    let without = |extension| Recipe::with(MethodOptions { without: vec![extension], ..MethodOptions::named("pas") });
    let (default_label, default) = Recipe::default_for(task)?;
    let rows = [
        ("Unchanged", Recipe::of("none"), Some((15.74, 0.620162))),
        ("`hoshino`", Recipe::of("hoshino"), Some((15.45, 0.645954))),
        ("`pas` without extension 1, parentheses", without(Extension::Parentheses), Some((15.73, 0.652461))),
        ("`pas` without extension 2, passive", without(Extension::Passive), Some((15.93, 0.654454))),
        ("`pas` without extension 3, subject phrase", without(Extension::SubjectPhrase), Some((15.88, 0.650964))),
        ("`pas`", Recipe::of("pas"), Some((16.02, 0.654600))),
        (&default_label, default, None),
    ];
    let outputs: Vec<_> =
        rows.iter().map(|row| lab.translate(task, &row.1, &Default::default())).collect::<Result<_>>()?;

    let mut table =
        Table::new("Translation", format!("{} Distortion limit 6.", task.describe()), &["Source", "BLEU", "RIBES"]);
    for ((label, _, paper), output) in rows.iter().zip(&outputs) {
        let (scored, (bleu, ribes)) = (score(task, output, &outputs[0], |_| true)?, paper.unzip());
        table.row(label, [Cell::bleu(&scored).beside(bleu), Cell::ribes(&scored).beside(ribes)]);
    }
    Ok(table)
}

fn shares(lab: &Lab, task: &Task) -> Result<Table> {
    let side = &task.train[0];
    let subjectless = lab.cache.get("subjectless", side, || {
        Ok(count(each_record(
            side.corpus(),
            |profile| Analyzer::new(profile, Need::Chunks),
            |analyzer, record| Ok(!record.passes_through() && !has_subject(&*analyzer.chunks(record)?)),
        )?))
    })?;
    let bracketed = count(side.text.lines().map(|line| line.contains(['（', '('])));

    let caption = "In the Japanese training text. A subject is that of the main predicate, marked by が or は, as `pas` takes it.";
    let mut table = Table::new("Sentences that the extensions concern", caption, &["", "Per cent"]);
    table.row("With parentheses", [Cell::percent(bracketed, side.lines()).beside(16.8)]);
    table.row("With no subject", [Cell::percent(subjectless, side.lines()).beside(57.0)]);
    Ok(table)
}

fn has_subject(tree: &ChunkTree) -> bool {
    let mut arguments = tree.heads().roots().flat_map(|root| tree.heads().children(root));
    arguments.any(|chunk| matches!(tree.final_particle(chunk), Some("が" | "は")))
}
