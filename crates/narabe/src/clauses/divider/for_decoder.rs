//! A divider for the built-in engine, which takes more than words: walls, zones, placeholders and verb-object pairs.

use narabe_divide::{Division, Item};
use narabe_order::{Permutation, Reordering, Trace};
use narabe_reconstruct::Plan;

use super::{DivideOptions, Divider, part_record};
use crate::smt::Preparation;
use crate::{Error, Profile, Record};

/// A part as a sentence of its own, in its new order.
pub(crate) struct OrderedPart<'a> {
    pub record: Record<'a>,
    pub order: Reordering,
    /// Which of its words are placeholders.
    pub placeholders: Vec<usize>,
}

impl Divider {
    /// One whose texts are the decoder's markup.
    pub(crate) fn for_decoder(
        decoder: &Preparation,
        options: &DivideOptions,
        profile: &Profile,
        divide: bool,
    ) -> Result<Self, Error> {
        let profile = decoder.admit(profile)?;
        let divider = match divide {
            true => Self::new(options, &profile),
            false => Self::needing(options, &profile, decoder.need(&profile)),
        };
        Ok(Self { decoder: Some(decoder.clone()), ..divider? })
    }

    /// The new order of a record, whole.
    pub(crate) fn order(&self, record: &Record<'_>) -> Result<Reordering, Error> {
        self.reorderer.reorder(record, &mut Trace::off())
    }

    /// A record's division and its parts, unless it stays whole.
    ///
    /// No jump is long enough to take a verb or a noun to the end of its clause, where the joint needs it. A model that
    /// `learns_parts` is given them there, unless a method orders the part.
    pub(crate) fn parts<'a>(
        &self,
        record: &Record<'a>,
        learns_parts: bool,
    ) -> Result<Option<(Division, Vec<OrderedPart<'a>>)>, Error> {
        if self.patterns.is_none() || record.passes_through() {
            return Ok(None);
        }
        let tree = self.as_ref().phrases(record)?;
        let Some(division) = self.divide(&tree) else { return Ok(None) };
        let parts = division.parts().iter().map(|part| {
            let record = part_record(record, &tree, part);
            let placeholders = (0..part.items.len()).filter(|&item| matches!(part.items[item], Item::Placeholder(..)));
            let order = match learns_parts && !self.is_reordered {
                true => Permutation::new(part.joint_last()).expect("each item is listed once").into(),
                false => self.order(&record)?,
            };
            Ok(OrderedPart { order, record, placeholders: placeholders.collect() })
        });
        let parts = parts.collect::<Result<_, Error>>()?;
        Ok(Some((division, parts)))
    }

    pub(super) fn plan_for(&self, decoder: &Preparation, record: &Record<'_>) -> Result<Plan, Error> {
        let line = |record: &Record<'_>, order: &Reordering, placeholders: &[usize]| {
            Ok(self.cased(decoder.line(record, self.as_ref(), order, placeholders)?))
        };
        let source = line(record, &self.order(record)?, &[])?;
        let Some((division, parts)) = self.parts(record, decoder.parts)? else { return Ok(Plan::undivided(source)) };
        let mut lines = parts.iter().map(|part| line(&part.record, &part.order, &part.placeholders));
        division.into_plan(source, |_| lines.next().expect("each part has a line"))
    }
}
