//! Marks the wholes and the clauses in a finished order, for a decoder to translate as blocks.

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

/// `order` with a wall at each of the rising `clause_starts` that no word crosses, unless it has walls already.
pub fn with_walls(order: &Reordering, clause_starts: &[usize]) -> Reordering {
    let has_walls = order.slots().any(|slot| slot == Slot::Wall);
    let (mut slots, mut placed, mut reach) = (Vec::new(), 0, 0);
    for slot in order.slots() {
        if let Slot::Word(word) = slot {
            if !has_walls && placed == reach && clause_starts.binary_search(&placed).is_ok() {
                slots.push(Slot::Wall);
            }
            (placed, reach) = (placed + 1, reach.max(word + 1));
        }
        slots.push(slot);
    }
    Reordering::new(order.source_len(), slots).expect("walls add no words")
}

#[cfg(test)]
mod tests {
    use narabe_order::Permutation;

    use super::*;

    #[test]
    fn a_wall_stands_only_where_no_word_crosses() {
        let order = with_walls(&Permutation::new(vec![1, 0, 3, 2]).unwrap().into(), &[2, 3]);
        assert!(order.slots().eq([Slot::Word(1), Slot::Word(0), Slot::Wall, Slot::Word(3), Slot::Word(2)]));
    }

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
