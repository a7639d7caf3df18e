//! What became of a run's records.

use std::fmt;

use crate::Error;

/// How many records of each kind of trouble are named. All are counted.
const NAMED: usize = 5;

/// Counts of records.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// All of them.
    pub records: usize,
    /// Those whose parse failed, and which passed through in source order.
    pub failed: usize,
    /// Those that could not be read, and were kept as empty records.
    pub unreadable: usize,
}

/// A record that the run goes on without.
pub(crate) enum Trouble {
    Failed(Error),
    Unreadable(Error),
}

impl Tally {
    pub(crate) fn add(&mut self, trouble: Trouble) {
        let (count, error, outcome) = match trouble {
            Trouble::Failed(error) => (&mut self.failed, error, "left as it is"),
            Trouble::Unreadable(error) => (&mut self.unreadable, error, "skipped, keeping its line"),
        };
        *count += 1;
        if *count <= NAMED {
            tracing::warn!("{error} ({outcome})");
        }
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} sentence{}", self.records, if self.records == 1 { "" } else { "s" })?;
        if self.failed > 0 {
            write!(f, ", {} with a failed parse left in source order", self.failed)?;
        }
        if self.unreadable > 0 {
            write!(f, ", {} unreadable", self.unreadable)?;
        }
        Ok(())
    }
}
