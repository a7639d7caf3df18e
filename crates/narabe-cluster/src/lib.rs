//! Groups mined SBAR patterns into a few typical clusters (To et al., §2.2).
//!
//! Patterns belong together if they share their function words, their parent's label and their core structure.
//! This crate sees patterns and counts, never a corpus, a file or a target language.
//!
//! ```
//! let mined = [
//!     ("(VP (VBD) (SBAR (IN that) (S (NP) (VP))))", 7),
//!     ("(VP (VBZ) (ADVP) (SBAR (IN that) (S (PP) (,) (NP) (VP))))", 2),
//!     ("(PP (IN) (SBAR (IN whether) (S (NP) (VP))))", 1),
//! ];
//! let clustering = narabe_cluster::cluster(mined, 1);
//! assert_eq!(clustering.clusters[0].pattern.to_string(), "(VP (VB*) (SBAR (IN that) (S (NP) (VP))))");
//! assert_eq!(clustering.coverage, 0.9);
//! ```

mod core_structure;

use std::cmp::Reverse;

use narabe_sbar::{Fragment, Matcher, sbars};
use narabe_tree::{Node, PhraseTree};
use rustc_hash::FxHashMap;
use serde::{Serialize, Serializer};

use core_structure::Core;

/// The typical patterns of a corpus.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Clustering {
    /// The share of SBARs that fall in a cluster, from 0 to 1.
    pub coverage: f64,
    /// The clusters, the largest first.
    pub clusters: Vec<Cluster>,
}

/// Patterns that differ only in their modifiers.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Cluster {
    /// What they share.
    #[serde(serialize_with = "as_text")]
    pub pattern: Fragment,
    /// How many SBARs they account for.
    pub count: u64,
    /// The patterns, in the order given.
    pub members: Vec<String>,
}

fn as_text<S: Serializer>(fragment: &Fragment, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(fragment)
}

/// The `top` most frequent cores of these patterns, as clusters. Give the most frequent patterns first.
///
/// Each pattern joins the most specific cluster that fits it, and no other. Text that is no pattern joins none.
pub fn cluster<'a>(mined: impl IntoIterator<Item = (&'a str, u64)>, top: usize) -> Clustering {
    let read =
        |(text, count): (&'a str, _)| (text, count, text.parse().map(|f: Fragment| f.tree()).unwrap_or_default());
    let patterns: Vec<(&str, u64, PhraseTree)> = mined.into_iter().map(read).collect();
    let clauses = || patterns.iter().filter_map(|(text, count, tree)| Some((*text, *count, sbar_of(tree)?)));

    let (mut matcher, mut clusters) = (Matcher::default(), Vec::new());
    for core in ranked_cores(clauses().map(|(_, count, sbar)| (sbar, count))).into_iter().take(top) {
        let pattern = core.fragment();
        assert!(matcher.add(&pattern), "a core has an SBAR with children");
        clusters.push(Cluster { pattern, count: 0, members: Vec::new() });
    }
    for (text, count, sbar) in clauses() {
        if let Some(best) = matcher.best(sbar) {
            clusters[best].count = clusters[best].count.saturating_add(count);
            clusters[best].members.push(text.to_owned());
        }
    }
    clusters.retain(|cluster| !cluster.members.is_empty());
    clusters.sort_by_key(|cluster| Reverse(cluster.count));

    let covered: f64 = clusters.iter().map(|cluster| cluster.count as f64).sum();
    let all: f64 = patterns.iter().map(|(_, count, _)| *count as f64).sum();
    Clustering { coverage: if covered > 0.0 { covered / all } else { 0.0 }, clusters }
}

/// The SBAR that a pattern is about: the one below the top whose inside is given.
fn sbar_of(pattern: &PhraseTree) -> Option<Node<'_>> {
    sbars(pattern).find(|sbar| sbar.parent().is_some())
}

/// The distinct cores, the most frequent first; among equals, the first seen.
fn ranked_cores<'a>(clauses: impl Iterator<Item = (Node<'a>, u64)>) -> Vec<Core<'a>> {
    let (mut cores, mut places) = (Vec::<(Core, u64)>::new(), FxHashMap::default());
    for (core, count) in clauses.filter_map(|(sbar, count)| Some((Core::of(sbar)?, count))) {
        let place = *places.entry(core.key()).or_insert_with(|| {
            cores.push((core, 0));
            cores.len() - 1
        });
        cores[place].1 = cores[place].1.saturating_add(count);
    }
    cores.sort_by_key(|&(_, count)| Reverse(count));
    cores.into_iter().map(|(core, _)| core).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn summary(mined: &[(&str, u64)], top: usize) -> Vec<(String, u64)> {
        let clusters = cluster(mined.iter().copied(), top).clusters;
        clusters.iter().map(|cluster| (cluster.pattern.to_string(), cluster.count)).collect()
    }

    #[test]
    fn table_3() {
        let mined = [
            ("(NP (NP) (SBAR (WHNP (WP who)) (S (VP))))", 6880),
            ("(NP (NP) (,) (SBAR (WHNP (WP who)) (S (VP))))", 646),
            ("(NP (NP) (,) (SBAR (WHNP (WP who)) (S (ADVP) (VP))))", 51),
            ("(NP (NP) (ADJP) (SBAR (WHNP (WP who)) (S (VP))))", 13),
        ];
        assert_eq!(summary(&mined, 100), [(mined[0].0.to_owned(), 6880 + 646 + 51 + 13)]);
    }

    #[test]
    fn a_pattern_joins_only_its_most_specific_cluster() {
        let (general, specific) =
            ("(S (SBAR (IN if) (S (VP))) (NP) (VP))", "(S (SBAR (IN if) (S (NP) (VP))) (NP) (VP))");
        let mined = [(general, 5), ("(S (SBAR (IN If) (S (ADVP) (NP) (VP))) (,) (NP) (VP) (.))", 2)];
        assert_eq!(summary(&mined, 2), [(general.to_owned(), 5), (specific.to_owned(), 2)]);
        assert_eq!(summary(&mined, 1), [(general.to_owned(), 7)]);
    }

    #[test]
    fn function_words_and_parents_keep_patterns_apart() {
        let mined = [
            ("(VP (VB) (SBAR (IN if) (S (NP) (VP))))", 3),
            ("(VP (VB) (SBAR (IN as) (IN if) (S (NP) (VP))))", 2),
            ("(NP (NP) (SBAR (IN if) (S (NP) (VP))))", 1),
            ("not a pattern", 4),
        ];
        let clustering = cluster(mined, 100);
        assert_eq!((clustering.clusters.len(), clustering.coverage), (3, 0.6));
    }
}
