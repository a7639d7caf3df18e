//! Marks the wholes in a finished order, for a decoder to translate as blocks.

use narabe_order::{Reordering, Slot};
use narabe_tree::Sentence;

use crate::wholes;

/// `order` with a zone round each whole of `sentence` whose words it left together.
pub fn with_zones(sentence: &Sentence, order: &Reordering) -> Reordering {
    let kept: Vec<usize> = order.order().collect();
    let mut places = vec![None; sentence.len()];
    for (place, &word) in kept.iter().enumerate() {
        places[word] = Some(place);
    }
    let (mut starts, mut ends) = (vec![0; sentence.len()], vec![0; sentence.len()]);
    for whole in wholes(sentence) {
        let places = places[whole.words].iter().flatten();
        if let Some((&first, &last)) = places.clone().min().zip(places.clone().max())
            && last - first + 1 == places.count()
        {
            starts[kept[first]] += 1;
            ends[kept[last]] += 1;
        }
    }
    let marked = |slot| {
        let (before, after) = if let Slot::Word(word) = slot { (starts[word], ends[word]) } else { (0, 0) };
        std::iter::repeat_n(Slot::ZoneStart, before).chain([slot]).chain(std::iter::repeat_n(Slot::ZoneEnd, after))
    };
    let unmarked = order.slots().filter(|slot| !matches!(slot, Slot::ZoneStart | Slot::ZoneEnd));
    Reordering::new(sentence.len(), unmarked.flat_map(marked)).expect("zones add no words")
}

#[cfg(test)]
mod tests {
    use narabe_order::Permutation;

    use super::*;

    fn zoned(order: [usize; 4]) -> Vec<Slot<'static>> {
        let sentence = Sentence::from_words(["see", "(", "it", ")"]);
        let order = with_zones(&sentence, &Permutation::new(order.to_vec()).unwrap().into());
        let owned = |slot| match slot {
            Slot::Word(word) => Slot::Word(word),
            Slot::ZoneStart => Slot::ZoneStart,
            _ => Slot::ZoneEnd,
        };
        order.slots().map(owned).collect()
    }

    #[test]
    fn only_a_span_that_stayed_together_is_a_zone() {
        use Slot::*;
        assert_eq!(zoned([1, 2, 3, 0]), [ZoneStart, Word(1), Word(2), Word(3), ZoneEnd, Word(0)]);
        assert_eq!(zoned([1, 2, 0, 3]), [1, 2, 0, 3].map(Word));
    }
}
