//! From tagged words to a labelled tree.

use narabe_linear::{Shortcuts, Weights};
use narabe_store::Format;
use narabe_tree::limits::MAX_DEPTH;
use narabe_tree::{DepTree, Heads, Span};
use serde::{Deserialize, Serialize};

use crate::Tagged;
use crate::beam::{self, Beam};
use crate::labeller::Labeller;
use crate::transition::{Unit, View};

/// Finds the dependencies among the words that the tagger trained with it has tagged.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Parser {
    /// The universal tag of each of the tagger's tags. Both count from one.
    pub(crate) universal: Vec<u8>,
    pub(crate) shortcuts: Shortcuts,
    pub(crate) weights: Weights,
    pub(crate) beam: Beam,
    pub(crate) labeller: Labeller,
    pub(crate) sees_context: bool,
}

impl Parser {
    /// How a parser is stored.
    pub const FORMAT: Format = Format::new("dependencies", 1);

    /// The best projective tree. It has one root, unless there are no words.
    pub fn parse(&self, tagged: Tagged) -> DepTree {
        let Tagged { mut sentence, words, advice } = tagged;
        let units = Unit::all(&words, &self.universal, sentence.clause_starts());
        let view = View { units: &units, advice: &advice, sees_context: self.sees_context };
        let heads = within_depth_limit(beam::parse(view, &self.shortcuts, &self.weights, self.beam));
        let mut stored = [None::<Span>; 256];
        let labels =
            self.labeller.labels(&units, &advice, &heads).into_iter().map(|label| match label.map(usize::from) {
                None => sentence.store("root"),
                Some(label) => {
                    let name = self.labeller.names.get(label).map_or("dep", String::as_str);
                    *stored[label].get_or_insert_with(|| sentence.store(name))
                }
            });
        let labels = labels.collect();
        DepTree::new(sentence, heads, labels)
    }
}

/// The tree of `heads`. If a run of thousands of words made it too deep, each word is lifted until it is not.
fn within_depth_limit(mut heads: Vec<Option<usize>>) -> Heads {
    loop {
        // A quarter of the limit leaves room for the trees that are derived from this one.
        let depth = |word: usize| std::iter::successors(heads[word], |&head| heads[head]).take(MAX_DEPTH / 4).count();
        if heads.len() < MAX_DEPTH / 4 || (0..heads.len()).all(|word| depth(word) < MAX_DEPTH / 4) {
            return Heads::new(heads).expect("transitions build a tree");
        }
        heads = heads.iter().map(|&head| head.and_then(|head| heads[head]).or(head)).collect();
    }
}
