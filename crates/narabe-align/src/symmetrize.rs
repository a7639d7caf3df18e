//! Joins the links of the two directions.

use narabe_order::Links;
use rustc_hash::FxHashSet;

/// A way to join the links of the two directions. The names are those that Moses uses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Symmetrization {
    /// At most one link for each target word.
    Forward,
    /// At most one link for each source word.
    Reverse,
    /// The links that both directions have.
    Intersect,
    /// The links that either direction has.
    Union,
    /// The intersection, grown by neighbouring links of the union that reach an unlinked word.
    GrowDiag,
    /// `GrowDiag`, then any link of the union with an unlinked word.
    GrowDiagFinal,
    /// `GrowDiag`, then any link of the union between two unlinked words.
    #[default]
    GrowDiagFinalAnd,
}

impl Symmetrization {
    /// Joins two sets of links, both written source first.
    pub fn apply(self, forward: &Links, reverse: &Links) -> Links {
        let either = || forward.iter().chain(reverse.iter());
        let in_reverse: FxHashSet<Link> = reverse.iter().collect();
        let both = forward.iter().filter(|link| in_reverse.contains(link));
        let unlinked_ends_needed = match self {
            Self::Forward => return forward.clone(),
            Self::Reverse => return reverse.clone(),
            Self::Intersect => return both.collect(),
            Self::Union => return either().collect(),
            Self::GrowDiag => None,
            Self::GrowDiagFinal => Some(1),
            Self::GrowDiagFinalAnd => Some(2),
        };
        let mut grown = Growing::default();
        both.for_each(|link| grown.add(link));
        grown.grow(either().collect::<Links>().iter().collect());
        for link in either() {
            if unlinked_ends_needed.is_some_and(|needed| grown.unlinked_ends(link) >= needed) {
                grown.add(link);
            }
        }
        grown.links.into_iter().collect()
    }
}

type Link = (usize, usize);

#[derive(Default)]
struct Growing {
    links: Vec<Link>,
    sources: FxHashSet<usize>,
    targets: FxHashSet<usize>,
}

impl Growing {
    fn add(&mut self, (source, target): Link) {
        self.links.push((source, target));
        self.sources.insert(source);
        self.targets.insert(target);
    }

    fn unlinked_ends(&self, (source, target): Link) -> usize {
        usize::from(!self.sources.contains(&source)) + usize::from(!self.targets.contains(&target))
    }

    fn grow(&mut self, mut candidates: Vec<Link>) {
        loop {
            let before = self.links.len();
            candidates.retain(|&link| {
                let touches = |other: &Link| other.0.abs_diff(link.0) <= 1 && other.1.abs_diff(link.1) <= 1;
                if self.unlinked_ends(link) > 0 && self.links.iter().any(touches) {
                    self.add(link);
                }
                self.unlinked_ends(link) > 0
            });
            if self.links.len() == before {
                return;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Symmetrization::*;

    #[test]
    fn each_symmetrization_adds_what_its_name_says() {
        // 1-1 and then 1-2 touch the intersection; 4-0 has one unlinked end, and 6-6 has two.
        let (forward, reverse) = ("0-0 1-1 1-2 6-6".parse().unwrap(), "0-0 4-0 6-2".parse().unwrap());
        assert_eq!(
            [Forward, Reverse, Intersect, Union, GrowDiag, GrowDiagFinal, GrowDiagFinalAnd]
                .map(|way| way.apply(&forward, &reverse).to_string()),
            [
                "0-0 1-1 1-2 6-6",
                "0-0 4-0 6-2",
                "0-0",
                "0-0 1-1 1-2 4-0 6-2 6-6",
                "0-0 1-1 1-2",
                "0-0 1-1 1-2 4-0 6-6",
                "0-0 1-1 1-2 6-6",
            ]
        );
    }
}
