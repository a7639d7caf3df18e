//! An order that may also insert words, delete words and constrain a decoder.

use crate::permutation::check_distinct;
use crate::{OrderError, Permutation};

/// One place in a [`Reordering`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot<'a> {
    /// The source word with this index.
    Word(usize),
    /// A word that the source lacks, such as a pseudo particle.
    Inserted(&'a str),
    /// A boundary that a decoder may not reorder across.
    Wall,
    /// The start of a stretch that a decoder must translate as a block.
    ZoneStart,
    /// The end of that stretch.
    ZoneEnd,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stored {
    Word(u32),
    Inserted { start: u32, end: u32 },
    Wall,
    ZoneStart,
    ZoneEnd,
}

/// What a method makes of a sentence. No source word occurs twice, and one that does not occur is deleted.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reordering {
    source_len: usize,
    slots: Vec<Stored>,
    inserted: String,
}

impl Reordering {
    /// The reordering of a sentence of `source_len` words into these slots.
    pub fn new<'a>(source_len: usize, slots: impl IntoIterator<Item = Slot<'a>>) -> Result<Self, OrderError> {
        let reordering = Self::unchecked(source_len, slots);
        check_distinct(source_len, reordering.order())?;
        Ok(reordering)
    }

    fn unchecked<'a>(source_len: usize, slots: impl IntoIterator<Item = Slot<'a>>) -> Self {
        let mut inserted = String::new();
        let store = |slot| match slot {
            Slot::Word(word) => Stored::Word(u32::try_from(word).unwrap_or(u32::MAX)),
            Slot::Inserted(text) => {
                inserted.push_str(text);
                Stored::Inserted { start: (inserted.len() - text.len()) as u32, end: inserted.len() as u32 }
            }
            Slot::Wall => Stored::Wall,
            Slot::ZoneStart => Stored::ZoneStart,
            Slot::ZoneEnd => Stored::ZoneEnd,
        };
        let slots = slots.into_iter().map(store).collect();
        Self { source_len, slots, inserted }
    }

    /// The source order.
    pub fn identity(len: usize) -> Self {
        Self::unchecked(len, (0..len).map(Slot::Word))
    }

    /// The number of source words, deleted ones included.
    #[inline]
    pub fn source_len(&self) -> usize {
        self.source_len
    }

    /// Everything in the output, markup included.
    #[inline]
    pub fn slots(&self) -> impl DoubleEndedIterator<Item = Slot<'_>> + ExactSizeIterator + Clone {
        self.slots.iter().map(|&slot| match slot {
            Stored::Word(word) => Slot::Word(word as usize),
            Stored::Inserted { start, end } => Slot::Inserted(&self.inserted[start as usize..end as usize]),
            Stored::Wall => Slot::Wall,
            Stored::ZoneStart => Slot::ZoneStart,
            Stored::ZoneEnd => Slot::ZoneEnd,
        })
    }

    /// The source words that are kept, in output order.
    #[inline]
    pub fn order(&self) -> impl DoubleEndedIterator<Item = usize> + Clone {
        self.sources().flatten()
    }

    /// For each output word, its source index, or `None` if it is inserted.
    #[inline]
    pub fn sources(&self) -> impl DoubleEndedIterator<Item = Option<usize>> + Clone {
        self.slots.iter().filter_map(|&slot| match slot {
            Stored::Word(word) => Some(Some(word as usize)),
            Stored::Inserted { .. } => Some(None),
            _ => None,
        })
    }

    /// The output words, given the form of each source word.
    #[inline]
    pub fn words<'a>(&'a self, form: impl Fn(usize) -> &'a str + Clone) -> impl Iterator<Item = &'a str> + Clone {
        self.slots().filter_map(move |slot| match slot {
            Slot::Word(word) => Some(form(word)),
            Slot::Inserted(text) => Some(text),
            _ => None,
        })
    }

    /// For each source word, its position among the output words (inserted ones count), or `None` if it is deleted.
    pub fn positions(&self) -> Vec<Option<usize>> {
        let mut positions = vec![None; self.source_len];
        for (position, source) in self.sources().enumerate() {
            if let Some(word) = source {
                positions[word] = Some(position);
            }
        }
        positions
    }

    /// The order of all source words: a deleted word stays in front of its right neighbour.
    pub fn permutation(&self) -> Permutation {
        let mut places = self.positions();
        let mut next = usize::MAX;
        for place in places.iter_mut().rev() {
            next = *place.get_or_insert(next);
        }
        Permutation::sorted_by_key(self.source_len, |word| places[word])
    }
}

impl From<Permutation> for Reordering {
    fn from(order: Permutation) -> Self {
        Self::unchecked(order.iter().len(), order.iter().map(Slot::Word))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// "ate the rice" as "rice va2 ate"
    fn example() -> Reordering {
        Reordering::new(3, [Slot::Word(2), Slot::Inserted("va2"), Slot::Wall, Slot::Word(0)]).unwrap()
    }

    #[test]
    fn views_agree_on_inserted_and_deleted_words() {
        let order = example();
        assert_eq!(order.words(|word| ["ate", "the", "rice"][word]).collect::<Vec<_>>(), ["rice", "va2", "ate"]);
        assert_eq!(order.sources().collect::<Vec<_>>(), [Some(2), None, Some(0)]);
        assert_eq!(order.positions(), [Some(2), None, Some(0)]);
    }

    #[test]
    fn a_deleted_word_stays_before_its_right_neighbour() {
        assert_eq!(example().permutation().as_slice(), [1, 2, 0]);
    }

    #[test]
    fn a_doubled_word_is_refused() {
        assert_eq!(Reordering::new(2, [Slot::Word(1), Slot::Word(1)]), Err(OrderError::Repeated(1)));
    }
}
