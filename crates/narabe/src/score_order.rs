//! `score order`: tau and FRS of a reordering against word links.

use std::fmt;

use narabe_io::{Batch, Encoding, RawRecord, map_ordered, next_line};
use narabe_order::{Reordering, Score, Slot};

use crate::input::{LinkLine, LinkReader};
use crate::{Error, LinkFiles, Source};

/// Mean scores over sentences, before and after reordering.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct OrderReport {
    /// Kendall's tau, from 0 to 1.
    pub tau: f64,
    /// The fuzzy reordering score, from 0 to 1.
    pub frs: f64,
    /// Kendall's tau of the source order.
    pub tau_before: f64,
    /// The fuzzy reordering score of the source order.
    pub frs_before: f64,
    /// How many sentences were scored.
    pub sentences: usize,
    /// How many of them had no words, or could not be matched, and count as unchanged.
    pub unmatched: usize,
    /// How the scores are defined, since papers differ.
    pub convention: &'static str,
}

const CONVENTION: &str = "a word's target position is the lower median of its links; unlinked words and tied pairs \
    are left out; tau = 1 - inversions / untied pairs; FRS = 1 - breaks / (words + 1); both from 0 to 1, as means over sentences";

impl fmt::Display for OrderReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "     before   after")?;
        writeln!(f, "tau  {:.4}  {:.4}", self.tau_before, self.tau)?;
        writeln!(f, "FRS  {:.4}  {:.4}", self.frs_before, self.frs)?;
        writeln!(f, "sentences: {} ({} unmatched)", self.sentences, self.unmatched)?;
        write!(f, "convention: {}", self.convention)
    }
}

/// Scores what `reorder --to jsonl` wrote. Under `keep_going`, a line that does not match counts as unchanged.
pub fn score_order(
    reordered: Source,
    links: &LinkFiles,
    encoding: Encoding,
    keep_going: bool,
) -> Result<OrderReport, Error> {
    let mut links = LinkReader::open(links, encoding)?;
    let join = |batch: Result<Batch, _>| -> Result<_, Error> {
        let batch = batch?;
        let lines = filled(&batch).map(|record| links.next_for(record)).collect::<Result<Vec<_>, _>>()?;
        Ok((batch, lines))
    };
    let (mut sums, mut sentences, mut unmatched) = ([0.0; 4], 0, 0);
    map_ordered(
        reordered.open(Encoding::default())?.batches(next_line).map(join),
        |(batch, lines)| {
            filled(&batch)
                .zip(&lines)
                .map(|(record, line)| score(record, line, keep_going))
                .collect::<Result<Vec<_>, _>>()
        },
        |scores| {
            for (before, after) in scores? {
                sentences += 1;
                unmatched += usize::from(after.is_none());
                let after = after.unwrap_or(before);
                sums.iter_mut()
                    .zip([after.tau, after.frs, before.tau, before.frs])
                    .for_each(|(sum, score)| *sum += score);
            }
            Ok(())
        },
    )?;
    links.finish()?;
    if sentences == 0 {
        return Err(Error::Failed("there are no sentences to score".into()));
    }
    let [tau, frs, tau_before, frs_before] = sums.map(|sum| sum / sentences as f64);
    Ok(OrderReport { tau, frs, tau_before, frs_before, sentences, unmatched, convention: CONVENTION })
}

/// Even an empty sentence has its object, so a blank line is no record.
fn filled(batch: &Batch) -> impl Iterator<Item = RawRecord<'_>> {
    batch.records().filter(|record| !record.is_blank())
}

#[derive(serde::Deserialize)]
struct Line {
    tokens: Vec<String>,
    order: Vec<Option<usize>>,
}

/// The scores before and, if the texts match, after. Both are over the links' own tokens.
fn score(record: RawRecord<'_>, links: &LinkLine, keep_going: bool) -> Result<(Score, Option<Score>), Error> {
    let targets = links.links()?.targets(links.tokens().count());
    let error = |message: &dyn fmt::Display| Error::at(record.file(), record.line_number(), message);
    let after = || -> Result<_, Error> {
        let not_jsonl = |cause| error(&format_args!("this is not what `reorder --to jsonl` writes: {cause}"));
        let line: Line = serde_json::from_str(record.line()?).map_err(not_jsonl)?;
        if line.tokens.is_empty() && !targets.is_empty() {
            return Ok(None);
        }
        let order = Reordering::new(line.tokens.len(), line.order.into_iter().flatten().map(Slot::Word));
        let order = order.map_err(|cause| error(&cause))?.permutation();
        let matched = links.matched(line.tokens.iter().map(String::as_str))?;
        Ok(Some(Score::of(matched.their_order(&order).iter(), &targets)))
    };
    Ok((Score::of(0..targets.len(), &targets), if keep_going { after().ok().flatten() } else { after()? }))
}
