//! Word links, carried over to the new order.

use narabe_order::Links;

use crate::Error;
use crate::output::Entry;

/// Appends the links from the output words. An inserted word has none, and a deleted word's are dropped.
pub(super) fn push(entry: &Entry<'_>, out: &mut String) -> Result<(), Error> {
    let missing = || Error::Usage("writing links needs --links and --link-tokens".into());
    let (links, positions) = (entry.record.links.as_ref().ok_or_else(missing)?, entry.order.positions());
    let carried: Links = links.iter().filter_map(|(source, target)| Some((positions[source]?, target))).collect();
    out.push_str(&carried.to_string());
    Ok(())
}
