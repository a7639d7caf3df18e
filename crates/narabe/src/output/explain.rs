//! A record's order after each rule that fired.

use narabe_order::Reordering;

use crate::Analysis;
use crate::output::{Entry, push_joined};

/// Appends a line for the source, each rule and the output.
pub(super) fn push(entry: &Entry<'_>, out: &mut String) {
    let sentence = entry.record.sentence();
    let source = Reordering::identity(sentence.len());
    let steps = entry.trace.steps().iter().map(|step| (&*step.rule, &step.order));
    let rows: Vec<_> = [("source", &source)].into_iter().chain(steps).chain([("output", entry.order)]).collect();
    let width = rows.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0);
    for (name, order) in rows {
        out.push_str(&format!("{name:width$}  "));
        push_joined(order.words(|word| sentence.form(word)), entry.options.lowercase, out);
        out.truncate(out.trim_end_matches(' ').len());
        out.push('\n');
    }
    if let Analysis::Failed(_, fault) = &entry.record.analysis {
        out.push_str(&format!("(no rule applies: {fault})\n"));
    }
}
