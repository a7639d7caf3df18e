//! `oracle`: the order of the translation itself, which is the ceiling for any method.

use narabe_order::{Reordering, Trace, oracle};

use crate::methods::Method;
use crate::{Analyzer, Error, Need, Record};

pub(super) struct Oracle;

impl Method for Oracle {
    fn need(&self) -> Need {
        Need::Words
    }

    fn reorder(&self, record: &Record<'_>, _: &Analyzer, trace: &mut Trace) -> Result<Reordering, Error> {
        let missing = || Error::Usage("method oracle needs --links and --link-tokens".into());
        let order = oracle(&record.links.as_ref().ok_or_else(missing)?.targets(record.sentence().len()));
        trace.record("follow the links", || order.clone());
        Ok(order.into())
    }
}
