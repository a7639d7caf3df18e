//! Goh & Sumita: tables 2 and 3, with and without walls and particles.

use anyhow::Result;
use narabe::order::{Slot, Trace};
use narabe::smt::DecodeOptions;
use narabe::{MethodOptions, Reorderer};

use super::each_record;
use crate::reproduce::corpora::Task;
use crate::reproduce::lab::{Lab, Recipe, score};
use crate::reproduce::report::{Cell, Section, Table};

const DISTORTION_LIMIT: usize = 10;

pub fn run(lab: &mut Lab) -> Result<Section> {
    let task = lab.corpora.task("zhja", "zh", "ja")?;
    Ok(Section { tables: vec![clauses(lab, &task)?, translation(lab, &task)?], ..Section::default() })
}

fn clauses(lab: &Lab, task: &Task) -> Result<Table> {
    let caption = format!("The Chinese text of {}.", task.name);
    let mut table = Table::new("Table 2: sentences and clauses", caption, &["", "Before splitting", "After"]);
    for (label, [side, _], before, after) in [
        ("Train", &task.train, 240_217.0, 404_666.0),
        ("Dev", &task.dev, 1000.0, 2972.0),
        ("Test", &task.test, 2000.0, 5841.0),
    ] {
        let walls = lab.cache.get("walls", side, || {
            let walls = each_record(
                side.corpus(),
                |profile| Reorderer::new(&MethodOptions::named("head-final"), profile),
                |reorderer, record| {
                    Ok(reorderer.reorder(record, &mut Trace::off())?.slots().filter(|slot| *slot == Slot::Wall).count())
                },
            );
            Ok(walls?.into_iter().sum::<usize>())
        })?;
        table.row(label, [Cell::count(side.lines()).beside(before), Cell::count(side.lines() + walls).beside(after)]);
    }
    Ok(table)
}

fn translation(lab: &mut Lab, task: &Task) -> Result<Table> {
    let tuned = |recipe: Recipe, walls| {
        let decoding =
            DecodeOptions { distortion_limit: Some(DISTORTION_LIMIT), walls: Some(walls), ..DecodeOptions::default() };
        Recipe { decoding, ..recipe }
    };
    let head_final =
        |no_particles| tuned(Recipe::with(MethodOptions { no_particles, ..MethodOptions::named("head-final") }), true);
    let (as_tuned, no_walls) =
        (DecodeOptions::default(), DecodeOptions { walls: Some(false), ..DecodeOptions::default() });
    let (default_label, default) = Recipe::default_for(task)?;
    let rows = [
        ("Unchanged", tuned(Recipe::of("none"), false), &as_tuned, Some((41.08, 0.817046))),
        ("`head-final`, with particles and walls", head_final(false), &as_tuned, Some((41.54, 0.828761))),
        ("without walls", head_final(false), &no_walls, None),
        ("without particles", head_final(true), &as_tuned, None),
        ("without either", head_final(true), &no_walls, None),
        (&default_label, tuned(default, false), &as_tuned, None),
    ];
    let outputs: Vec<_> = rows.iter().map(|row| lab.translate(task, &row.1, row.2)).collect::<Result<_>>()?;

    let caption = format!(
        "{} Distortion limit {DISTORTION_LIMIT}. The `head-final` systems are tuned with walls.",
        task.describe()
    );
    let mut table = Table::new("Table 3: translation", caption, &["Source", "BLEU", "RIBES"]);
    for ((label, .., paper), output) in rows.iter().zip(&outputs) {
        let (scored, (bleu, ribes)) = (score(task, output, &outputs[0], |_| true)?, paper.unzip());
        table.row(label, [Cell::bleu(&scored).beside(bleu), Cell::ribes(&scored).beside(ribes)]);
    }
    Ok(table)
}
