//! Head finalization: English (Isozaki et al. 2010) or Chinese (Goh and Sumita) into the order of Japanese.
//!
//! Each head goes to the end of its phrase, and pseudo particles mark subjects and objects. Prepositions,
//! auxiliaries, copulas and subordinators count as heads. This crate sees the normal form alone, and no file.
//!
//! ```
//! use narabe_head_final::{HeadFinal, Source};
//! use narabe_order::Trace;
//! use narabe_schemes::{Language, normalize_phrases};
//!
//! let tree = narabe_ptb::parse("(S (NP (NNP John)) (VP (VBD hit) (NP (DT a) (NN ball))))")?.tree()?;
//! let order = HeadFinal::new(Source::English).reorder(&normalize_phrases(&tree, Language::English)?, &mut Trace::off());
//! let words: Vec<_> = order.words(|word| tree.sentence().form(word)).collect();
//! assert_eq!(words.join(" "), "John va0 a ball va2 hit");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod chinese;
mod english;
mod particles;

use narabe_layout::{Family, Layout, wholes};
use narabe_order::{Reordering, Slot, Trace};
use narabe_tree::english::is_article;
use narabe_tree::{NormalTree, Role, Sentence};

pub use particles::{BadParticles, Particles};

/// The language to reorder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// After Isozaki et al.
    English,
    /// After Goh and Sumita.
    Chinese,
}

/// The method, with its options.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HeadFinal {
    /// The language to reorder.
    pub source: Source,
    /// The pseudo particles to insert, if any.
    pub particles: Option<Particles>,
    /// Whether to delete English "a", "an" and "the".
    pub delete_articles: bool,
    /// Whether coordinated Chinese verbs keep their order, which the paper leaves open. Other conjuncts always do.
    pub coordination: bool,
    /// Whether brackets, quotations, URLs and numbers stay whole. Neither paper has such a rule.
    pub keep_wholes: bool,
}

impl HeadFinal {
    /// The paper's rules and particles for this language, with wholes kept.
    pub fn new(source: Source) -> Self {
        Self {
            source,
            particles: Some(Particles::of(source)),
            delete_articles: false,
            coordination: false,
            keep_wholes: true,
        }
    }

    /// The head-final order of `tree`. For Chinese, walls stand between its clauses.
    pub fn reorder(&self, tree: &NormalTree<'_>, trace: &mut Trace) -> Reordering {
        let sentence = tree.sentence();
        let wholes = if self.keep_wholes { wholes(sentence) } else { Vec::new() };
        let splits = self.splits(sentence);
        let layout = Layout::new(tree, &wholes, &splits);
        let particle = |word| self.particles.as_ref()?.after(tree, word, self.source);
        let arrange = |family: &mut Family<'_>| match self.source {
            Source::English => english::arrange(tree, family),
            Source::Chinese => chinese::arrange(tree, family, self.coordination),
        };
        trace.record("split into clauses", || in_clauses(sentence.len(), &splits));
        trace.record("insert particles", || layout.order(|_| {}, particle));
        let mut order = layout.order(arrange, particle);
        if !self.keep_wholes && !splits.is_empty() {
            order = without_walls_in_brackets(sentence, &splits, &order);
        }
        trace.record("move heads last", || order.clone());
        if self.delete_articles && self.source == Source::English {
            let is_deleted = |word| tree.role(word) == Role::Determiner && is_article(sentence.form(word));
            order = retain(&order, |slot| !matches!(slot, Slot::Word(word) if is_deleted(word)));
            trace.record("delete articles", || order.clone());
        }
        order
    }

    /// A sentence that was split before parsing keeps those splits.
    fn splits(&self, sentence: &Sentence) -> Vec<usize> {
        let mut splits = sentence.clause_starts().to_vec();
        if self.source == Source::Chinese {
            splits.extend(narabe_split::all_clause_starts(sentence));
            splits.sort_unstable();
            splits.dedup();
        }
        splits
    }
}

/// The source order with a visible mark at each split.
fn in_clauses(len: usize, splits: &[usize]) -> Reordering {
    let slots = |word| splits.binary_search(&word).map(|_| Slot::Inserted("‖")).into_iter().chain([Slot::Word(word)]);
    Reordering::new(len, (0..len).flat_map(slots)).expect("the source order repeats no word")
}

/// With no wholes to hide them, `order` has a wall for each of `splits`.
fn without_walls_in_brackets(sentence: &Sentence, splits: &[usize], order: &Reordering) -> Reordering {
    let outside = narabe_split::clause_starts(sentence);
    let is_outside = |split| outside.binary_search(split).is_ok() || sentence.clause_starts().contains(split);
    let mut splits = splits.iter();
    retain(order, |slot| slot != Slot::Wall || splits.next().is_some_and(is_outside))
}

fn retain(order: &Reordering, mut keep: impl FnMut(Slot<'_>) -> bool) -> Reordering {
    Reordering::new(order.source_len(), order.slots().filter(|&slot| keep(slot))).expect("deleting repeats no word")
}
