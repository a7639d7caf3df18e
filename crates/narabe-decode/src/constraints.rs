//! Walls and zones (Koehn & Haddow 2009), with Moses' meaning.

use std::ops::Range;

use crate::Input;
use crate::coverage::Coverage;

#[derive(Clone)]
struct Wall {
    /// The word after it.
    word: usize,
    /// The innermost zone that holds it, or the sentence.
    scope: Range<usize>,
}

#[derive(Default)]
pub(crate) struct Constraints {
    walls: Vec<Wall>,
    zones: Vec<Range<usize>>,
}

impl Constraints {
    pub fn of(input: &Input) -> Self {
        let len = input.words.len();
        let zones: Vec<_> = input.zones.iter().filter(|zone| !zone.is_empty() && zone.end <= len).cloned().collect();
        let wall = |&word: &usize| {
            let holders = zones.iter().filter(|zone| zone.start < word && word < zone.end);
            Wall { word, scope: holders.min_by_key(|zone| zone.len()).cloned().unwrap_or(0..len) }
        };
        Self { walls: input.walls.iter().map(wall).collect(), zones }
    }

    /// Those that can matter to a phrase within `window`, which starts at the first gap.
    pub fn near(&self, window: Range<usize>) -> Self {
        let walls = self.walls.iter().filter(|wall| window.contains(&wall.word));
        let zones = self.zones.iter().filter(|zone| zone.start < window.end && window.start < zone.end);
        Self { walls: walls.cloned().collect(), zones: zones.cloned().collect() }
    }

    /// Whether translating `span` next, which turns `before` into `after`, keeps them all.
    #[inline]
    pub fn allow(&self, before: &Coverage, span: &Range<usize>, after: &Coverage, limit: usize) -> bool {
        let passes = |Wall { word, scope }: &Wall| {
            span.end > *word && span.start < scope.end && before.first_free(scope.start) < span.start.min(*word)
        };
        let keeps = |zone: &Range<usize>| {
            let inside = zone.start <= span.start && span.end <= zone.end;
            let touches = span.start < zone.end && zone.start < span.end;
            match (before.is_partial(zone), after.is_partial(zone)) {
                (true, true) => inside,
                // A zone entered ahead of the gap must end where the jump back is still allowed.
                (false, true) => after.gap >= zone.start || zone.end - after.gap <= limit,
                (true, false) => touches,
                (false, false) => true,
            }
        };
        // A phrase that opens two neighbouring zones could finish neither without leaving the other.
        let opens_two = || {
            let open = || self.zones.iter().filter(|zone| after.is_partial(zone));
            open()
                .map(|zone| zone.start)
                .max()
                .zip(open().map(|zone| zone.end).min())
                .is_some_and(|(start, end)| start >= end)
        };
        !self.walls.iter().any(passes) && self.zones.iter().all(keeps) && !opens_two()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether the phrases may be translated in this order.
    fn allowed(line: &str, phrases: &[Range<usize>]) -> bool {
        let constraints = Constraints::of(&Input::from_markup(line).unwrap());
        let step =
            |before: Coverage, span| Some(before.with(span)).filter(|after| constraints.allow(&before, span, after, 4));
        phrases.iter().try_fold(Coverage::default(), step).is_some()
    }

    #[test]
    fn a_wall_is_passed_only_when_no_gap_is_left() {
        let line = "a b <wall/> c d";
        assert!(allowed(line, &[1..2, 0..1, 3..4, 2..3]));
        assert!(!allowed(line, &[0..1, 2..3]));
        assert!(allowed(line, &[0..1, 1..3]), "a phrase that starts at the gap may straddle it");
        assert!(!allowed(line, &[1..3, 0..1]));
    }

    #[test]
    fn a_zone_moves_as_a_whole() {
        let line = "a <zone> b c </zone> d";
        assert!(allowed(line, &[2..3, 1..2, 3..4, 0..1]));
        assert!(!allowed(line, &[1..2, 0..1]));
        assert!(allowed(line, &[0..2, 2..4]), "a phrase may overlap its edge");
        assert!(!allowed("a <zone> b c d </zone> e", &[2..3, 3..5]));
        assert!(!allowed("a <zone> b c d e </zone>", &[1..2, 2..3]), "its end is too far from the gap");
    }

    #[test]
    fn a_wall_in_a_zone_holds_for_that_zone_alone() {
        let line = "a <zone> b <wall/> c </zone>";
        assert!(allowed(line, &[1..2, 2..3, 0..1]));
        assert!(!allowed(line, &[2..3, 1..2]));
        assert!(allowed("<zone> a <wall/> b </zone> c", &[2..3, 0..1, 1..2]));
    }
}
