//! Weighted rules, and the search for the heaviest way to cover a sentence with them.

use std::sync::LazyLock;

use narabe_tree::{Sentence, Tag};

use crate::chunk::coarse_tags;
use crate::{Chunk, Kind};

/// [`Tag::Unknown`] is the last tag.
const TAGS: usize = Tag::Unknown as usize + 1;

/// Beyond its edges a sentence is taken to have full stops.
const EDGE: Tag = Tag::Stop;

/// The side of a chunk at which a context is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Side {
    Start,
    End,
}

/// A chunk of `kind` that starts or ends between two tags.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Context {
    pub side: Side,
    pub kind: Kind,
    pub before: Tag,
    pub after: Tag,
}

impl Context {
    const COUNT: usize = TAGS * TAGS * 2 * Kind::ALL.len();

    /// The context on this side of the gap before word `at`.
    #[inline]
    pub fn at(tags: &[Tag], at: usize, side: Side, kind: Kind) -> Self {
        let before = at.checked_sub(1).map_or(EDGE, |at| tags[at]);
        Self { side, kind, before, after: tags.get(at).copied().unwrap_or(EDGE) }
    }

    /// Where its weight is kept.
    #[inline]
    pub fn index(self) -> usize {
        ((self.before as usize * TAGS + self.after as usize) * 2 + self.side as usize) * Kind::ALL.len()
            + self.kind as usize
    }
}

/// A node of the trie of right-hand sides.
#[derive(Clone, Debug, Default)]
struct Prefix {
    longer: Vec<(Tag, u32)>,
    /// The rules that end here, each with the index of its weight.
    rules: Vec<(Kind, u32)>,
}

/// Rules such as `PNP -> IN DT NN`, each with a weight. [`str::parse`] reads a rule file.
#[derive(Clone, Debug)]
pub struct Grammar {
    prefixes: Vec<Prefix>,
    /// Those of all contexts, then those of the rules.
    pub(crate) weights: Vec<i32>,
}

impl Grammar {
    /// The text of the built-in rule file, from the GUM treebank (Amir Zeldes and Georgetown students, CC BY 4.0).
    pub const BUILT_IN: &str = include_str!("../rules/english.rules");

    /// The rules of [`Self::BUILT_IN`].
    pub fn built_in() -> &'static Self {
        static GRAMMAR: LazyLock<Grammar> =
            LazyLock::new(|| Grammar::BUILT_IN.parse().expect("the built-in rules are tested"));
        &GRAMMAR
    }

    /// The number of rules.
    pub fn rule_count(&self) -> usize {
        self.weights.len() - Context::COUNT
    }

    pub(crate) fn empty() -> Self {
        Self { prefixes: vec![Prefix::default()], weights: vec![0; Context::COUNT] }
    }

    /// The index of the rule's weight. A new rule is added, with weight 0.
    pub(crate) fn add(&mut self, kind: Kind, tags: &[Tag]) -> usize {
        if let Some(index) = self.find(kind, tags) {
            return index;
        }
        let mut prefix = 0;
        for tag in pattern(tags) {
            prefix = self.extend(prefix, tag).unwrap_or_else(|| {
                let new = self.prefixes.len();
                self.prefixes[prefix].longer.push((tag, new as u32));
                self.prefixes.push(Prefix::default());
                new
            });
        }
        self.prefixes[prefix].rules.push((kind, self.weights.len() as u32));
        self.weights.push(0);
        self.weights.len() - 1
    }

    /// The index of the rule's weight, if there is such a rule.
    pub(crate) fn find(&self, kind: Kind, tags: &[Tag]) -> Option<usize> {
        let prefix = pattern(tags).try_fold(0, |prefix, tag| self.extend(prefix, tag))?;
        self.prefixes[prefix].rules.iter().find(|rule| rule.0 == kind).map(|rule| rule.1 as usize)
    }

    #[inline]
    fn extend(&self, prefix: usize, tag: Tag) -> Option<usize> {
        self.prefixes[prefix].longer.iter().find(|next| next.0 == tag).map(|next| next.1 as usize)
    }

    /// The chunks of a tagged sentence. A word that no rule covers is a chunk of its own, named after its tag.
    pub fn chunk(&self, sentence: &Sentence) -> Vec<Chunk> {
        self.chunk_tags(&coarse_tags(sentence))
    }

    pub(crate) fn chunk_tags(&self, tags: &[Tag]) -> Vec<Chunk> {
        // For each gap, the best weight up to it, and the start and kind of the chunk that ends there.
        let mut best = vec![(i64::MIN, 0, Kind::Outside); tags.len() + 1];
        best[0].0 = 0;
        for start in 0..tags.len() {
            let so_far = best[start].0;
            let mut offer = |end: usize, kind: Kind, weight: i32| {
                let context = |at, side| i64::from(self.weights[Context::at(tags, at, side, kind).index()]);
                let total = so_far + i64::from(weight) + context(start, Side::Start) + context(end, Side::End);
                if total > best[end].0 {
                    best[end] = (total, start, kind);
                }
            };
            if self.extend(0, tags[start]).is_none_or(|prefix| self.prefixes[prefix].rules.is_empty()) {
                offer(start + 1, Kind::of(&tags[start..=start]), 0);
            }
            let mut prefix = 0;
            for end in start + 1..=tags.len().min(start + MAX_CHUNK_WORDS) {
                if !ends_in_long_run(&tags[start..end]) {
                    let Some(longer) = self.extend(prefix, tags[end - 1]) else { break };
                    prefix = longer;
                }
                self.prefixes[prefix]
                    .rules
                    .iter()
                    .for_each(|&(kind, index)| offer(end, kind, self.weights[index as usize]));
            }
        }
        let ending_at = |end: usize| (end > 0).then(|| Chunk { words: best[end].1..end, kind: best[end].2 });
        let mut chunks = Vec::with_capacity(tags.len());
        chunks.extend(std::iter::successors(ending_at(tags.len()), |chunk| ending_at(chunk.words.start)));
        chunks.reverse();
        chunks
    }
}

/// The most words in a chunk.
pub(crate) const MAX_CHUNK_WORDS: usize = 32;

/// The right-hand side of the rule for these tags: a tag written twice stands for any longer run too.
pub(crate) fn pattern(tags: &[Tag]) -> impl Iterator<Item = Tag> {
    (0..tags.len()).filter(|&at| !ends_in_long_run(&tags[..=at])).map(|at| tags[at])
}

#[inline]
fn ends_in_long_run(tags: &[Tag]) -> bool {
    matches!(tags, [.., a, b, c] if a == b && b == c)
}
