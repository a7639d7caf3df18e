//! Finds the most specific fragment that fits a clause (To et al., §2.2).

use std::cmp::Reverse;

use narabe_tree::Node;
use rustc_hash::FxHashMap;

use crate::Fragment;
use crate::anatomy::{form, function_words, is_clause_label, is_sbar, is_wh_phrase};

/// What stands in for the function word of a list, which has no SBAR.
const LIST_MARK: &str = ";";

/// Whether `text` is `pattern` in any letter case, where a last `*` stands for any ending.
#[inline]
pub fn wildcard_matches(pattern: &str, text: &str) -> bool {
    let (start, text) = match pattern.as_bytes() {
        [start @ .., b'*'] => (start, text.as_bytes().get(..start.len()).unwrap_or_default()),
        whole => (whole, text.as_bytes()),
    };
    start.len() == text.len() && start.iter().zip(text).all(|(a, b)| a.eq_ignore_ascii_case(b))
}

/// The alternatives of a label or word, which `|` separates.
#[derive(Clone, Debug)]
struct Choice(Vec<String>);

impl Choice {
    fn new(text: &str) -> Self {
        let mut alternatives: Vec<_> = text.split('|').map(str::to_owned).collect();
        // Some Charniak models tag auxiliaries apart.
        if alternatives.iter().any(|alternative| alternative == "VB*") {
            alternatives.push("AUX*".to_owned());
        }
        Self(alternatives)
    }

    #[inline]
    fn allows(&self, text: &str) -> bool {
        self.0.iter().any(|alternative| wildcard_matches(alternative, text))
    }
}

/// A fragment, ready to be matched.
#[derive(Debug)]
struct Shape {
    label: Choice,
    word: Option<Choice>,
    /// For an SBAR whose inside is given, its function words. They are not among the `children`.
    function_words: Option<Vec<Choice>>,
    has_wh_phrase: bool,
    children: Vec<Shape>,
}

impl Shape {
    fn new(fragment: &Fragment) -> Self {
        let is_sbar = fragment.label == "SBAR" && !fragment.children.is_empty();
        let (mut introducers, mut children) = (Vec::new(), Vec::new());
        for child in &fragment.children {
            let before = introducers.len();
            if is_sbar && child.label != "SBAR" && !child.label.split('|').any(is_clause_label) {
                collect_words(child, &mut introducers);
            }
            if introducers.len() == before {
                children.push(Self::new(child));
            }
        }
        Self {
            label: Choice::new(&fragment.label),
            word: (!fragment.word.is_empty()).then(|| Choice::new(&fragment.word)),
            function_words: is_sbar.then_some(introducers),
            has_wh_phrase: fragment.children.iter().any(|child| child.label.starts_with("WH")),
            children,
        }
    }

    fn size(&self) -> usize {
        1 + self.children.iter().map(Self::size).sum::<usize>()
    }

    /// Adds the path to each node at which a match can start: each innermost SBAR, or else the list.
    fn anchors(&self, path: &mut Vec<usize>, found: &mut Vec<Vec<usize>>) {
        let before = found.len();
        for (index, child) in self.children.iter().enumerate() {
            path.push(index);
            child.anchors(path, found);
            path.pop();
        }
        let is_list = self.children.iter().any(|child| child.word.as_ref().is_some_and(|word| word.allows(LIST_MARK)));
        if found.len() == before && (self.function_words.is_some() || is_list) {
            found.push(path.clone());
        }
    }

    fn at(&self, path: &[usize]) -> &Self {
        path.iter().fold(self, |shape, &index| &shape.children[index])
    }

    fn fits(&self, node: Node<'_>) -> bool {
        self.fits_itself(node) && all_fit(&self.children, node.children())
    }

    #[inline]
    fn fits_itself(&self, node: Node<'_>) -> bool {
        self.label.allows(node.label())
            && self.word.as_ref().is_none_or(|word| word.allows(form(node)))
            && (self.function_words.is_none() || self.is_introduced_by(&function_words(node)))
    }

    fn is_introduced_by(&self, leaves: &[Node<'_>]) -> bool {
        let words = self.function_words.as_deref().unwrap_or_default();
        words.len() == leaves.len() && words.iter().zip(leaves).all(|(word, &leaf)| word.allows(form(leaf)))
    }

    /// Whether everything outside the node at `path` fits, given that it is `anchor`.
    fn fits_around(&self, path: &[usize], anchor: Node<'_>) -> bool {
        let Some((&place, above)) = path.split_last() else { return true };
        let Some(parent) = anchor.parent() else { return false };
        let shape = self.at(above);
        shape.fits_itself(parent)
            && all_fit(&shape.children[..place], parent.children().take_while(|node| node.index() < anchor.index()))
            && all_fit(&shape.children[place + 1..], parent.children().filter(|node| node.index() > anchor.index()))
            && self.fits_around(above, parent)
    }
}

/// Whether the shapes fit some of the nodes, in order. The other nodes are modifiers.
fn all_fit<'a>(shapes: &[Shape], mut nodes: impl Iterator<Item = Node<'a>>) -> bool {
    shapes.iter().all(|shape| nodes.any(|node| shape.fits(node)))
}

fn collect_words(fragment: &Fragment, words: &mut Vec<Choice>) {
    words.extend((!fragment.word.is_empty()).then(|| Choice::new(&fragment.word)));
    fragment.children.iter().for_each(|child| collect_words(child, words));
}

/// A way into a fragment.
#[derive(Debug)]
struct Entry {
    fragment: usize,
    path: Vec<usize>,
    size: usize,
    /// The label above the anchor, which rules out most fragments at a glance.
    parent: Option<Choice>,
}

/// A set of fragments to match clauses against.
///
/// A fragment fits if it has the same function words, whatever their tags and letter case, and its other nodes
/// occur in order, with any modifiers between them. `VB*` is any verb tag and `A|B` is either.
#[derive(Debug, Default)]
pub struct Matcher {
    shapes: Vec<Shape>,
    /// By last function word, in lower case; the most specific first.
    entries: FxHashMap<String, Vec<Entry>>,
}

impl Matcher {
    /// Adds a fragment, unless it has nothing to match: neither an SBAR with children nor a `(: ;)`.
    #[must_use]
    pub fn add(&mut self, fragment: &Fragment) -> bool {
        let (shape, mut paths) = (Shape::new(fragment), Vec::new());
        shape.anchors(&mut Vec::new(), &mut paths);
        for path in &paths {
            let keys = match shape.at(path).function_words.as_ref().map(|words| words.last()) {
                Some(Some(word)) => word.0.iter().map(|word| word.to_ascii_lowercase()).collect(),
                Some(None) => vec![String::new()],
                None => vec![LIST_MARK.to_owned()],
            };
            for key in keys {
                let entries = self.entries.entry(key).or_default();
                let parent = path.split_last().map(|(_, above)| shape.at(above).label.clone());
                entries.push(Entry { fragment: self.shapes.len(), path: path.clone(), size: shape.size(), parent });
                entries.sort_by_key(|entry| Reverse(entry.size));
            }
        }
        self.shapes.push(shape);
        !paths.is_empty()
    }

    /// The fragment, counted in the order of adding, that best fits an SBAR or a list with semicolons.
    ///
    /// That is the one with the most nodes; then one that agrees on whether there is a WH phrase; then the first.
    pub fn best(&self, anchor: Node<'_>) -> Option<usize> {
        let introducers = if is_sbar(anchor) { function_words(anchor) } else { Vec::new() };
        let key = if is_sbar(anchor) { introducers.last().map_or("", |&leaf| form(leaf)) } else { LIST_MARK };
        let has_wh_phrase = anchor.children().any(is_wh_phrase);
        let (mut best, parent): (Option<&Entry>, _) = (None, anchor.parent().map_or("", Node::label));
        for entry in self.entries.get(&key.to_ascii_lowercase())? {
            if best.is_some_and(|best| entry.size < best.size) {
                break;
            }
            if entry.parent.as_ref().is_some_and(|labels| !labels.allows(parent)) {
                continue;
            }
            let whole = &self.shapes[entry.fragment];
            let shape = whole.at(&entry.path);
            if shape.label.allows(anchor.label())
                && shape.is_introduced_by(&introducers)
                && whole.fits_around(&entry.path, anchor)
                && all_fit(&shape.children, anchor.children())
            {
                if shape.has_wh_phrase == has_wh_phrase {
                    return Some(entry.fragment);
                }
                best = best.or(Some(entry));
            }
        }
        best.map(|entry| entry.fragment)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The best of `fragments` for each SBAR of `tree`.
    fn best(fragments: &[&str], tree: &str) -> Vec<Option<usize>> {
        let mut matcher = Matcher::default();
        assert!(fragments.iter().all(|fragment| matcher.add(&fragment.parse().unwrap())));
        crate::sbars(&tree.parse::<Fragment>().unwrap().tree()).map(|sbar| matcher.best(sbar)).collect()
    }

    #[test]
    fn the_specific_goes_before_the_general_and_modifiers_intervene() {
        let fragments = ["(VP (VB*) (SBAR (IN if) (S (VP))))", "(VP (VB*) (SBAR (IN if) (S (NP) (VP))))"];
        assert_eq!(best(&fragments, "(VP (VBD) (PP) (SBAR (IN IF) (S (ADVP) (NP) (VP))))"), [Some(1)]);
        assert_eq!(best(&fragments, "(VP (AUX) (SBAR (RB only) (IN if) (S (ADVP) (VP))))"), [Some(0)]);
    }

    #[test]
    fn function_words_parent_and_order_must_agree() {
        let fragments = ["(VP (VB*) (SBAR (IN if) (S (VP))))"];
        for tree in [
            "(VP (VB) (SBAR (IN as) (IN if) (S (VP))))",
            "(VP (VB) (SBAR (S (VP))))",
            "(S (VB) (SBAR (IN if) (S (VP))))",
            "(VP (SBAR (IN if) (S (VP))) (VB))",
        ] {
            assert_eq!(best(&fragments, tree), [None], "{tree}");
        }
    }

    #[test]
    fn each_sbar_is_matched_for_itself() {
        let fragments = ["(S (NP) (VP (VB*) (SBAR (S (NP) (VP)))))", "(S (SBAR (IN if) (S (NP) (VP))) (NP) (VP))"];
        let sea_group = "(S (SBAR (IN If) (S (NP) (VP))) (NP) (VP (VBZ) (SBAR (S (NP) (VP))) (SBAR (S (VP)))))";
        assert_eq!(best(&fragments, sea_group), [Some(1), Some(0), None]);
    }

    #[test]
    fn a_fragment_may_span_several_sbars() {
        let fragments = ["(SBAR (SBAR (S (VP))) (CC) (SBAR (IN that) (S (VP))))"];
        assert_eq!(best(&fragments, "(SBAR (SBAR (S (VP))) (CC) (SBAR (IN that) (S (VP))))"), [None, Some(0), Some(0)]);
        assert_eq!(best(&fragments, "(SBAR (SBAR (S (VP))) (CC) (SBAR (IN if) (S (VP))))"), [None; 3]);
    }
}
