//! Finds every pair of spans that the links allow: no link leaves the pair, and at least one lies in it.

use std::ops::Range;

use narabe_lm::Ngrams;
use rayon::prelude::*;

use crate::Bitext;
use crate::table::{LONGEST_LINKED, Orientation, PhraseLinks};

/// One occurrence of a pair.
#[derive(Clone, Copy)]
pub(crate) struct Instance {
    /// The n-grams' numbers.
    pub source: u32,
    pub target: u32,
    source_start: u32,
    target_start: u32,
    source_len: u8,
    target_len: u8,
    pub before: Orientation,
    pub after: Orientation,
}

impl Instance {
    pub fn source_span(&self) -> Range<usize> {
        self.source_start as usize..self.source_start as usize + usize::from(self.source_len)
    }

    pub fn target_span(&self) -> Range<usize> {
        self.target_start as usize..self.target_start as usize + usize::from(self.target_len)
    }
}

/// The first and last position that something is linked to.
#[derive(Clone, Copy)]
struct Reach {
    first: u32,
    last: u32,
}

impl Reach {
    const NONE: Self = Self { first: u32::MAX, last: 0 };

    fn join(self, other: Self) -> Self {
        Self { first: self.first.min(other.first), last: self.last.max(other.last) }
    }

    fn is_none(self) -> bool {
        self.first > self.last
    }
}

pub(crate) struct Extractor<'a> {
    bitext: &'a Bitext,
    longest: usize,
    pub source_ngrams: Ngrams,
    pub target_ngrams: Ngrams,
    source_reach: Vec<Reach>,
    target_reach: Vec<Reach>,
    /// For each target word, its linked source words as bits, from the first of them.
    sources: Vec<u8>,
}

impl<'a> Extractor<'a> {
    pub fn new(bitext: &'a Bitext, longest: usize) -> Self {
        let mut source_reach = vec![Reach::NONE; bitext.source.words().len()];
        let mut target_reach = vec![Reach::NONE; bitext.target.words().len()];
        let mut sources = vec![0; target_reach.len()];
        for &(source, target) in &bitext.links {
            let (of_source, of_target) = (&mut source_reach[source as usize], &mut target_reach[target as usize]);
            *of_source = of_source.join(Reach { first: target, last: target });
            *of_target = of_target.join(Reach { first: source, last: source });
            sources[target as usize] |= 1u8.checked_shl(source - of_target.first).unwrap_or(0);
        }
        let (source_ngrams, target_ngrams) =
            rayon::join(|| Ngrams::new(&bitext.source, longest), || Ngrams::new(&bitext.target, longest));
        Self { bitext, longest, source_ngrams, target_ngrams, source_reach, target_reach, sources }
    }

    /// All instances, sorted by source and then by target.
    pub fn instances(&self) -> Vec<Instance> {
        let mut instances = Vec::new();
        let mut links = &self.bitext.links[..];
        for (source, target) in self.bitext.source.sentences().zip(self.bitext.target.sentences()) {
            let own;
            (own, links) = links.split_at(links.iter().take_while(|link| (link.0 as usize) < source.end).count());
            self.extract(&SentencePair { source, target, links: own }, &mut instances);
        }
        instances.par_sort_unstable_by_key(|instance| u64::from(instance.source) << 32 | u64::from(instance.target));
        instances
    }

    fn extract(&self, pair: &SentencePair, instances: &mut Vec<Instance>) {
        for start in pair.target.clone() {
            let mut reach = Reach::NONE;
            for end in start + 1..=pair.target.end.min(start + self.longest) {
                reach = reach.join(self.target_reach[end - 1]);
                if reach.is_none() {
                    continue;
                }
                let core = reach.first as usize..reach.last as usize + 1;
                if core.len() > self.longest {
                    break;
                }
                let back = self.source_reach[core.clone()].iter().copied().fold(Reach::NONE, Reach::join);
                if (back.first as usize) < start {
                    break;
                }
                if (back.last as usize) < end {
                    let sources = self.widened(core, pair);
                    instances.extend(sources.map(|source| self.instance(source, start..end, pair)));
                }
            }
        }
    }

    /// `core` with any of the unlinked words at its edges.
    fn widened(&self, core: Range<usize>, pair: &SentencePair) -> impl Iterator<Item = Range<usize>> {
        let (unlinked, room) = (|word: &usize| self.source_reach[*word].is_none(), self.longest - core.len());
        let left = (pair.source.start..core.start).rev().take(room).take_while(unlinked).count();
        let right = (core.end..pair.source.end).take(room).take_while(unlinked).count();
        let Range { start, end } = core;
        (0..=left).flat_map(move |left| (0..=right.min(room - left)).map(move |right| start - left..end + right))
    }

    fn instance(&self, source: Range<usize>, target: Range<usize>, pair: &SentencePair) -> Instance {
        let [left, right] = [source.start as isize - 1, source.end as isize];
        let [above, below] = [target.start as isize - 1, target.end as isize];
        Instance {
            source_start: source.start as u32,
            target_start: target.start as u32,
            source_len: source.len() as u8,
            target_len: target.len() as u8,
            before: orientation(pair.is_linked(left, above), pair.is_linked(right, above)),
            after: orientation(pair.is_linked(right, below), pair.is_linked(left, below)),
            source: self.source_ngrams.at(source),
            target: self.target_ngrams.at(target),
        }
    }

    pub fn links(&self, instance: &Instance) -> PhraseLinks {
        let linked = instance.target_span().enumerate().filter(|&(_, word)| !self.target_reach[word].is_none());
        linked.fold(PhraseLinks::default(), |links, (index, word)| {
            let offset = self.target_reach[word].first - instance.source_start;
            debug_assert!((offset as usize) < LONGEST_LINKED);
            links.with(self.sources[word] << offset, index)
        })
    }
}

struct SentencePair<'a> {
    source: Range<usize>,
    target: Range<usize>,
    links: &'a [(u32, u32)],
}

impl SentencePair<'_> {
    /// The two sentences' starts count as linked, and so do their ends.
    fn is_linked(&self, source: isize, target: isize) -> bool {
        let side =
            |position: isize, span: &Range<usize>| (position < span.start as isize, position >= span.end as isize);
        match (side(source, &self.source), side(target, &self.target)) {
            ((false, false), (false, false)) => self.links.binary_search(&(source as u32, target as u32)).is_ok(),
            (of_source, of_target) => of_source == of_target,
        }
    }
}

/// Moses' word-based rule, from the links at the two corners on one side of a pair.
fn orientation(in_line: bool, crossed: bool) -> Orientation {
    match (in_line, crossed) {
        (true, false) => Orientation::Monotone,
        (false, true) => Orientation::Swap,
        _ => Orientation::Discontinuous,
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use narabe_order::Links;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 100, ..ProptestConfig::default() })]

        #[test]
        fn instances_are_exactly_the_consistent_pairs(
            links in prop::collection::vec((0usize..10, 0usize..9), 0..9),
            longest in 1..=LONGEST_LINKED,
        ) {
            let links: Links = links.into_iter().collect();
            let mut bitext = Bitext::default();
            bitext.push(&["a"; 10], &["b"; 9], &links).unwrap();
            let spans = |len: usize| (0..len).flat_map(move |at| (at + 1..=len.min(at + longest)).map(move |end| at..end));
            let mut expected = BTreeSet::new();
            for (source, target) in spans(10).flat_map(|source| spans(9).map(move |target| (source.clone(), target))) {
                let inside = links.iter().filter(|link| source.contains(&link.0));
                let inside: BTreeSet<_> = inside.map(|link| (link.0 - source.start, link.1.wrapping_sub(target.start))).collect();
                if !inside.is_empty() && links.iter().all(|link| source.contains(&link.0) == target.contains(&link.1)) {
                    expected.insert((source.start, source.end, target.start, target.end, inside));
                }
            }
            let extractor = Extractor::new(&bitext, longest);
            let found = extractor.instances().into_iter().map(|instance| {
                let (source, target) = (instance.source_span(), instance.target_span());
                (source.start, source.end, target.start, target.end, extractor.links(&instance).iter().collect())
            });
            prop_assert_eq!(found.len(), expected.len());
            prop_assert_eq!(found.collect::<BTreeSet<_>>(), expected);
        }
    }
}
