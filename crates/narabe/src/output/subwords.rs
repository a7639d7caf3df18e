//! Positions for the user's subword tokens.

use narabe_order::{Reordering, subword_positions};

use crate::{Error, Record};

/// The output position of each of the record's subwords if it has them, and else of each of its words.
pub(super) fn positions(record: &Record<'_>, order: &Reordering) -> Result<Vec<Option<usize>>, Error> {
    let Some(subwords) = record.subwords else { return Ok(order.positions()) };
    let pieces: Vec<&str> = subwords.split_ascii_whitespace().collect();
    // A record whose words were lost passes through, so its pieces do too.
    if record.passes_through() && !record.is_intact() {
        return Ok((0..pieces.len()).map(Some).collect());
    }
    subword_positions(&Vec::from_iter(record.sentence().forms()), order, &pieces).ok_or_else(|| {
        record.error(format_args!(
            "line {} of the --subwords file does not spell this sentence; it needs the same text, as pieces (not ids), \
             with no <unk> or <s>",
            record.number
        ))
    })
}
