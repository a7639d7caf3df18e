//! The CABOCHA method of Katz-Brown and Collins (2008): flatten a Japanese chunk tree into English order.
//!
//! It sees a tree and gives an order, and knows no format.
//!
//! ```
//! let record = "* 0 2D\n犬\t名詞\nが\t助詞\n* 1 2D\n骨\t名詞\nを\t助詞\n* 2 -1D\n噛む\t動詞\nEOS\n";
//! let tree = narabe_cabocha::parse(record)?.tree()?;
//! let order = narabe_flatten::reorder(&tree, &mut narabe_order::Trace::off());
//! let words: Vec<_> = order.iter().map(|word| tree.sentence().form(word)).collect();
//! assert_eq!(words.join(" "), "が 犬 噛む を 骨");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::ops::Range;

use narabe_layout::keep_literals_whole;
use narabe_order::{Permutation, Trace};
use narabe_tree::ChunkTree;
use narabe_tree::japanese::Class;
use narabe_tree::punctuation::{Pair, final_stop, pairs};

/// The rules, in the order in which a trace shows them.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Rule {
    HeadFirst,
    VerbAfterSubject,
    ReverseChunks,
}

/// A verb goes after its subject and before its object, any other head before its dependents, and the words of
/// each chunk are reversed.
pub fn reorder(tree: &ChunkTree, trace: &mut Trace) -> Permutation {
    let pairs = pairs(tree.sentence());
    let up_to = |last_rule| {
        Flattener { tree, pairs: &pairs, last_rule, order: Vec::with_capacity(tree.sentence().len()) }.run()
    };
    trace.record("head-first", || up_to(Rule::HeadFirst));
    trace.record("verb-after-subject", || up_to(Rule::VerbAfterSubject));
    let order = up_to(Rule::ReverseChunks);
    trace.record("reverse-chunks", || order.clone());
    order
}

struct Flattener<'a> {
    tree: &'a ChunkTree,
    pairs: &'a [Pair],
    last_rule: Rule,
    order: Vec<usize>,
}

impl Flattener<'_> {
    fn run(mut self) -> Permutation {
        let last = self.tree.chunks().len().checked_sub(1);
        for root in self.tree.heads().roots() {
            self.phrase(root);
            if Some(root) != last {
                self.order.extend(self.stop(root));
            }
        }
        self.order.extend(last.map_or(0..0, |last| self.stop(last)));
        keep_literals_whole(self.tree.sentence(), &mut self.order);
        face_brackets_inwards(&mut self.order, self.pairs);
        Permutation::new(self.order).expect("each chunk is placed once")
    }

    fn phrase(&mut self, head: usize) {
        let tree = self.tree;
        let dependents = tree.heads().children(head);
        let is_verb = self.last_rule >= Rule::VerbAfterSubject && dependents.len() > 0 && tree.is_predicate(head);
        let is_subject = |&chunk: &usize| matches!(tree.final_particle(chunk), Some("は" | "が"));
        let subject = if is_verb { dependents.clone().rfind(is_subject) } else { None };
        let precedes_head = |&chunk: &usize| Some(chunk) <= subject && tree.final_particle(chunk) != Some("を");

        dependents.clone().filter(precedes_head).for_each(|chunk| self.phrase(chunk));
        self.chunk(head);
        dependents.filter(|chunk| !precedes_head(chunk)).for_each(|chunk| self.phrase(chunk));
    }

    /// Punctuation at the edges of a chunk stays there, unless it is a bracket whose partner is in the chunk.
    fn chunk(&mut self, chunk: usize) {
        let words = self.tree.chunks()[chunk].words.start..self.stop(chunk).start;
        let closed_before = |word: usize| self.pairs.partition_point(|pair| *pair.words.end() < word);
        let is_bracketed = |word| {
            self.pairs[closed_before(words.start)..closed_before(words.end)]
                .iter()
                .any(|pair| *pair.words.start() >= words.start && pair.words.contains(&word))
        };
        let turns = |&word: &usize| self.tree.class(word) != Class::Punctuation || is_bracketed(word);
        let core = words.clone().find(turns).zip(words.clone().rfind(turns));
        let offset = self.order.len();
        self.order.extend(words.clone());
        if let Some((first, last)) = core.filter(|_| self.last_rule >= Rule::ReverseChunks) {
            self.order[offset..][first - words.start..=last - words.start].reverse();
        }
    }

    /// The stop that a chunk gives up to the end of its sentence.
    fn stop(&self, chunk: usize) -> Range<usize> {
        let words = self.tree.chunks()[chunk].words.clone();
        let ends_sentence = self.tree.heads().head(chunk).is_none() || chunk + 1 == self.tree.chunks().len();
        if ends_sentence { final_stop(self.tree.sentence(), words) } else { words.end..words.end }
    }
}

/// Where a closing bracket has come to precede its partner, the two change places.
fn face_brackets_inwards(order: &mut [usize], pairs: &[Pair]) {
    if pairs.is_empty() {
        return;
    }
    let mut positions = vec![0; order.len()];
    order.iter().enumerate().for_each(|(position, &word)| positions[word] = position);
    for pair in pairs {
        let (open, close) = (positions[*pair.words.start()], positions[*pair.words.end()]);
        if close < open {
            order.swap(open, close);
        }
    }
}
