//! Precedence rules (Xu et al. 2009): each head and its dependents are sorted by the weights of their labels.
//!
//! The rules are data, in the tags and labels of Universal Dependencies, so they serve any language and any order.
//! This crate sees the normal form and the text of a rule file. It opens no file.
//!
//! ```
//! use narabe_order::Trace;
//! use narabe_precedence::Rules;
//! use narabe_schemes::{Language, Scheme, normalize};
//!
//! let rules: Rules = "version = 1\n[[rule]]\nheads = ['VERB']\nweights = { self = 1 }".parse()?;
//! let tree = narabe_conll::parse("Cats\tNNS\t2\tnsubj\npurr\tVBP\t0\troot\n")?.tree()?;
//! let order = rules.reorder(&normalize(&tree, Scheme::Ud, Language::English)?, true, &mut Trace::off());
//! assert_eq!(order.order().collect::<Vec<_>>(), [1, 0]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod file;
mod learn;
mod rule;

use narabe_layout::{Family, Layout, wholes};
use narabe_order::{Reordering, Trace};
use narabe_tree::NormalTree;

pub use file::RuleError;
pub use learn::Survey;
use rule::Rule;

/// The text of the paper's table, for English into subject-object-verb order.
pub const PUBLISHED: &str = include_str!("../rules/published.toml");

/// The text of that table with its gaps closed.
pub const CORRECTED: &str = include_str!("../rules/corrected.toml");

/// A rule file that has been checked. [`str::parse`] reads one.
#[derive(Clone, Debug)]
pub struct Rules {
    language: Option<String>,
    rules: Vec<Rule>,
}

impl Rules {
    /// The rules of [`PUBLISHED`].
    pub fn published() -> Self {
        PUBLISHED.parse().expect("the published rules are tested")
    }

    /// The rules of [`CORRECTED`].
    pub fn corrected() -> Self {
        CORRECTED.parse().expect("the corrected rules are tested")
    }

    /// The code of the language that the rules are written for, if the file names one.
    pub fn language(&self) -> Option<&str> {
        self.language.as_deref()
    }

    /// The order that the rules give `tree`. With `keep_wholes`, brackets, quotations, URLs and numbers stay whole.
    ///
    /// If no rule moves anything this is the source order, even for a tree with crossing links.
    pub fn reorder(&self, tree: &NormalTree<'_>, keep_wholes: bool, trace: &mut Trace) -> Reordering {
        let wholes = if keep_wholes { wholes(tree.sentence()) } else { Vec::new() };
        let layout = Layout::new(tree, &wholes, tree.sentence().clause_starts());
        if trace.is_on() {
            for (number, rule) in self.rules.iter().enumerate() {
                trace.record(format!("rule {} ({})", number + 1, rule.name), || self.apply(tree, &layout, number + 1));
            }
        }
        self.apply(tree, &layout, self.rules.len())
    }

    /// The order that the first `count` rules give.
    fn apply(&self, tree: &NormalTree<'_>, layout: &Layout<'_>, count: usize) -> Reordering {
        let mut has_moved = false;
        let arrange = |family: &mut Family<'_>| {
            if let Some(rule) = self.rules[..count].iter().find(|rule| rule.fits(tree, family.head())) {
                rule.arrange(tree, family);
                has_moved = has_moved || !family.units().is_sorted_by_key(|unit| unit.position());
            }
        };
        let order = layout.order(arrange, |_| None);
        if has_moved { order } else { Reordering::identity(tree.len()) }
    }
}
