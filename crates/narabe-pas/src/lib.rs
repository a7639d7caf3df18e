//! Japanese into English order by predicate-argument structure: the four rules of Hoshino et al. (2013), and the
//! three extensions of Ohwada et al. (2014).
//!
//! It sees a tree and gives an order, and knows no format.
//!
//! ```
//! use narabe_pas::{Extensions, reorder};
//!
//! let record = "* 0 2D\n犬\t名詞\nが\t助詞\n* 1 2D\n骨\t名詞\nを\t助詞\n* 2 -1D\n噛む\t動詞\nEOS\n";
//! let tree = narabe_cabocha::parse(record)?.tree()?;
//! let order = reorder(&tree, Extensions::ALL, &mut narabe_order::Trace::off());
//! let words: Vec<_> = order.iter().map(|word| tree.sentence().form(word)).collect();
//! assert_eq!(words.join(" "), "が 犬 噛む を 骨");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod arrange;
mod coordination;
mod level;

use narabe_order::{Permutation, Trace};
use narabe_tree::ChunkTree;

use crate::arrange::arrange;

/// Which of Ohwada et al.'s extensions apply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extensions {
    /// Extension 1: what is in brackets stays in them, and a parenthesis stays after its host.
    pub parentheses: bool,
    /// Extension 2: a main predicate with no subject goes last, since its English is often passive.
    pub passive: bool,
    /// Extension 3: a predicate follows the subject's whole phrase, not just its head chunk.
    pub subject_phrase: bool,
}

impl Extensions {
    /// The method of Ohwada et al.
    pub const ALL: Self = Self { parentheses: true, passive: true, subject_phrase: true };
    /// The method of Hoshino et al.
    pub const NONE: Self = Self { parentheses: false, passive: false, subject_phrase: false };
}

/// The rules, in the order in which the paper's example applies them.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Rule {
    HeadInitial,
    Parentheses,
    Predicate,
    SubjectPhrase,
    Passive,
    Coordination,
    Punctuation,
    FunctionWords,
}

const RULE_NAMES: [(Rule, &str); 8] = [
    (Rule::HeadInitial, "head-initial"),
    (Rule::Parentheses, "parentheses"),
    (Rule::Predicate, "predicate"),
    (Rule::SubjectPhrase, "subject-phrase"),
    (Rule::Passive, "passive"),
    (Rule::Coordination, "coordination"),
    (Rule::Punctuation, "punctuation"),
    (Rule::FunctionWords, "function-words"),
];

/// The rules in force. The order is made in one pass, so a trace makes it again for each longer run of rules.
#[derive(Clone, Copy)]
struct Rules {
    last: Rule,
    extensions: Extensions,
}

impl Rules {
    fn has(self, rule: Rule) -> bool {
        let is_chosen = match rule {
            Rule::Parentheses => self.extensions.parentheses,
            Rule::Passive => self.extensions.passive,
            Rule::SubjectPhrase => self.extensions.subject_phrase,
            _ => true,
        };
        is_chosen && rule <= self.last
    }
}

/// The English order of a sentence.
///
/// Subjects and objects come from the tree's predicate-argument links if it has any, and from particles if not.
pub fn reorder(tree: &ChunkTree, extensions: Extensions, trace: &mut Trace) -> Permutation {
    if trace.is_on() {
        for (last, name) in RULE_NAMES {
            trace.record(name, || arrange(tree, Rules { last, extensions }));
        }
    }
    arrange(tree, Rules { last: Rule::FunctionWords, extensions })
}
