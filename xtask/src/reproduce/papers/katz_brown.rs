//! Katz-Brown & Collins: three sources at four distortion limits, and the verb-before-object feature.

use anyhow::Result;
use narabe::smt::{DecodeOptions, UNLIMITED};

use crate::reproduce::chart::line_chart;
use crate::reproduce::corpora::Task;
use crate::reproduce::lab::{Lab, Output, Recipe, score};
use crate::reproduce::report::{Cell, Chart, Section, Table};

/// The limit that the systems are tuned at is no change.
const LIMITS: [Option<usize>; 4] = [Some(0), None, Some(9), Some(UNLIMITED)];
const COLUMNS: [&str; 5] = ["Source", "Limit 0", "6", "9", "Unlimited"];
const PAPER_SECONDS: [f64; 4] = [2.2, 5.0, 7.8, 37.2];
const WEIGHTS: [f32; 5] = [0.0, -1.0, 1.0, 2.0, 4.0];
/// Wide enough for a verb to reach its object.
const LIMIT_FOR_WEIGHTS: usize = 9;

pub fn run(lab: &mut Lab) -> Result<Section> {
    let task = lab.corpora.task("kyoto", "ja", "en")?;
    let (default_label, default) = Recipe::default_for(&task)?;
    let rows = [
        ("Unchanged", Recipe::of("none"), Some([20.86, 23.76, 25.24, 26.07])),
        ("`rev`", Recipe::of("rev"), Some([20.32, 25.44, 25.49, 25.08])),
        ("`flatten`", Recipe::of("flatten"), Some([21.61, 24.79, 25.12, 24.58])),
        (&default_label, default, None),
    ];
    // First, while the unchanged system is in memory for the first row too.
    let weighted = lab.is_built_in().then(|| verb_before_object(lab, &task)).transpose()?;

    let mut bleu =
        Table::new("BLEU by distortion limit", format!("{} All are tuned at limit 6.", task.describe()), &COLUMNS);
    let mut ribes = Table::new("RIBES by distortion limit", "The same translations.", &COLUMNS);
    let caption = "Analysis and reordering included. The paper gives one time for each limit, on its own machine.";
    let mut time = Table::new("Milliseconds per sentence", caption, &COLUMNS);
    let mut baselines: Option<Vec<Output>> = None;
    for (label, recipe, paper) in rows {
        let at = |distortion_limit| {
            lab.translate(&task, &recipe, &DecodeOptions { distortion_limit, ..DecodeOptions::default() })
        };
        let outputs: Vec<Output> = LIMITS.into_iter().map(at).collect::<Result<_>>()?;
        let against = outputs.iter().zip(baselines.as_ref().unwrap_or(&outputs));
        let scores: Vec<_> =
            against.map(|(output, baseline)| score(&task, output, baseline, |_| true)).collect::<Result<_>>()?;
        bleu.row(
            label,
            scores.iter().enumerate().map(|(at, scored)| Cell::bleu(scored).beside(paper.map(|row| row[at]))),
        );
        ribes.row(label, scores.iter().map(Cell::ribes));
        let per_sentence = |(output, paper): (&Output, f64)| {
            let ours = Cell::number(1000.0 * output.seconds / task.test[0].lines() as f64, 1);
            ours.beside(baselines.is_none().then_some(1000.0 * paper))
        };
        time.row(label, outputs.iter().zip(PAPER_SECONDS).map(per_sentence));
        baselines.get_or_insert(outputs);
    }
    let (weights, chart) = weighted.unzip();
    Ok(Section {
        tables: [bleu, ribes, time].into_iter().chain(weights).collect(),
        charts: chart.into_iter().collect(),
    })
}

fn verb_before_object(lab: &mut Lab, task: &Task) -> Result<(Table, Chart)> {
    let at = |weight: f32| {
        let verb_before_object = (weight != 0.0).then_some(weight);
        let changes =
            DecodeOptions { distortion_limit: Some(LIMIT_FOR_WEIGHTS), verb_before_object, ..DecodeOptions::default() };
        lab.translate(task, &Recipe::of("none"), &changes)
    };
    let outputs: Vec<Output> = WEIGHTS.into_iter().map(at).collect::<Result<_>>()?;

    let caption = format!("The unchanged source at limit {LIMIT_FOR_WEIGHTS}, with the other weights as tuned.");
    let mut table = Table::new("The verb-before-object feature", caption, &["Weight", "BLEU", "RIBES"]);
    let mut points = Vec::new();
    for (weight, output) in WEIGHTS.into_iter().zip(&outputs) {
        let scored = score(task, output, &outputs[0], |_| true)?;
        table.row(weight, [Cell::bleu(&scored), Cell::ribes(&scored)]);
        points.push((f64::from(weight), scored.scores.bleu));
    }
    points.sort_by(|a, b| a.0.total_cmp(&b.0));
    let svg = line_chart("the verb-before-object weight", "BLEU", &points);
    Ok((table, Chart { title: "BLEU against the verb-before-object weight", file: "verb-before-object.svg", svg }))
}
