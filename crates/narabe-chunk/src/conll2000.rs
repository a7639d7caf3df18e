//! The chunk files of the CoNLL-2000 shared task: a word, its tag and its chunk label on each line.

use std::ops::Range;

use crate::{LineError, Skeleton, tagged};

/// Whether `text` starts as a chunk file does.
pub fn is_conll2000(text: &str) -> bool {
    let first = text.lines().find(|line| !line.trim().is_empty()).unwrap_or_default();
    matches!(first.split_ascii_whitespace().collect::<Vec<_>>()[..], [_, _, label] if is_label(label))
}

fn is_label(text: &str) -> bool {
    text == "O" || text.starts_with("B-") || text.starts_with("I-")
}

/// The sentences of a chunk file. A `PP` chunk and the `NP` after it become one `PNP`.
pub fn read_conll2000(text: &str) -> Result<Vec<Skeleton>, LineError> {
    let (mut skeletons, mut rows) = (Vec::new(), Vec::new());
    for (index, line) in text.lines().chain([""]).enumerate() {
        match line.split_ascii_whitespace().collect::<Vec<_>>()[..] {
            [] if rows.is_empty() => {}
            [] => skeletons.push(skeleton(&std::mem::take(&mut rows))),
            [form, tag, label] if is_label(label) => {
                rows.push((form, tag, label));
            }
            _ => {
                let message = format!("`{line:.40}` is not a word, a tag and a chunk label, as in `roof NN I-NP`");
                return Err(LineError { line: index + 1, message });
            }
        }
    }
    Ok(skeletons)
}

fn skeleton(rows: &[(&str, &str, &str)]) -> Skeleton {
    let mut runs: Vec<Range<usize>> = Vec::new();
    let mut previous = "";
    for (index, &(_, tag, label)) in rows.iter().enumerate() {
        let kind = label.get(2..).unwrap_or_default();
        let continues = (label.starts_with('I') && kind == previous)
            || matches!((previous, kind), ("PP", "NP") | ("VP", "PRT"))
            || (previous, tag) == ("NP", "POS");
        match runs.last_mut() {
            Some(run) if continues => run.end += 1,
            _ => runs.push(index..index + 1),
        }
        previous = kind;
    }
    Skeleton::new(tagged(rows.iter().map(|&(form, tag, _)| (form, tag))), runs)
}
