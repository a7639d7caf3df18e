//! A record's order after each rule that fired.

use narabe_order::Reordering;
use unicode_width::UnicodeWidthStr;

use crate::Analysis;
use crate::output::{Entry, push_joined};

/// Appends a line for the source, each rule and the output.
pub(super) fn push(entry: &Entry<'_>, out: &mut String) {
    let sentence = entry.record.sentence();
    let source = Reordering::identity(sentence.len());
    let steps = entry.trace.steps().iter().map(|step| (&*step.rule, &step.order));
    let rows: Vec<_> = [("source", &source)].into_iter().chain(steps).chain([("output", entry.order)]).collect();
    let cells = |(name, order): (&str, &Reordering)| {
        let mut line = String::new();
        push_joined(order.words(|word| sentence.form(word)), entry.options.lowercase, &mut line);
        [format!("{name} ")].into_iter().chain(line.split(' ').map(String::from)).collect()
    };
    let rows: Vec<Vec<String>> = rows.into_iter().map(cells).collect();
    let mut widths = vec![0; if entry.options.columns { rows.iter().map(Vec::len).max().unwrap_or(1) } else { 1 }];
    for row in &rows {
        widths.iter_mut().zip(row).for_each(|(width, cell)| *width = cell.width().max(*width));
    }
    for row in &rows {
        for (cell, width) in row.iter().zip(widths.iter().chain(std::iter::repeat(&0))) {
            out.push_str(cell);
            out.extend(std::iter::repeat_n(' ', width.saturating_sub(cell.width()) + 1));
        }
        out.truncate(out.trim_end_matches(' ').len());
        out.push('\n');
    }
    if let Analysis::Failed(_, fault) = &entry.record.analysis {
        out.push_str(&format!("(no rule applies: {fault})\n"));
    }
}
