//! `divide`: a plan for each record, and its parts for an outside engine.

use std::fmt;

use narabe_io::Writer;

use crate::clauses::{DivideOptions, Divider};
use crate::{Corpus, Error, Tally};

/// What [`divide`] did.
#[derive(Clone, Debug)]
pub struct DivideReport {
    /// The records.
    pub tally: Tally,
    /// How many were divided.
    pub divided: usize,
    /// How many texts there are to translate.
    pub parts: usize,
    /// The clusters and the method used for each kind of input.
    pub dividers: Vec<String>,
}

impl fmt::Display for DivideReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}; {} divided; {} parts; {}", self.tally, self.divided, self.parts, self.dividers.join("; "))
    }
}

/// Room for the plans of a typical batch, which would otherwise be copied again and again as they grow.
const BATCH_BYTES: usize = 128 << 10;

#[derive(Default)]
struct Batch {
    plans: Vec<u8>,
    parts: String,
    divided: usize,
    part_count: usize,
}

/// Writes a JSON line for each record to `plans`, and a line for each part to `parts`.
pub fn divide(
    corpus: Corpus,
    options: &DivideOptions,
    mut plans: Writer,
    mut parts: Option<Writer>,
) -> Result<DivideReport, Error> {
    let (mut divided, mut part_count, wants_parts) = (0, 0, parts.is_some());
    let (tally, dividers) = corpus.run(
        |profile| Divider::new(options, profile),
        |divider, record, batch: &mut Batch| {
            let plan = divider.plan(record)?;
            if batch.plans.is_empty() {
                batch.plans.reserve(BATCH_BYTES);
            }
            serde_json::to_writer(&mut batch.plans, &plan).expect("a plan is plain data");
            batch.plans.push(b'\n');
            for part in plan.parts.iter().filter(|_| wants_parts) {
                batch.parts.extend([&narabe_engine::one_line(&part.text), "\n"]);
            }
            batch.divided += usize::from(plan.is_divided());
            batch.part_count += plan.parts.len();
            Ok(())
        },
        |batch| {
            (divided, part_count) = (divided + batch.divided, part_count + batch.part_count);
            parts.as_mut().map(|parts| parts.write_all(batch.parts)).transpose()?;
            Ok(plans.write_all(batch.plans)?)
        },
    )?;
    Writer::finish_all(parts.into_iter().chain([plans]))?;
    Ok(DivideReport { tally, divided, parts: part_count, dividers: dividers.iter().map(Divider::to_string).collect() })
}
