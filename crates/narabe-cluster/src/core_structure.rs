//! What is left of a pattern without its modifiers.

use narabe_sbar::{Fragment, clause, function_words, wildcard_matches};
use narabe_tree::Node;

/// The function words of an SBAR, and the nodes around them that are not modifiers.
pub(crate) struct Core<'a> {
    parent: Node<'a>,
    sbar: Node<'a>,
    /// The parent's children that matter, the SBAR among them.
    sisters: Vec<Node<'a>>,
    function_words: Vec<Node<'a>>,
    /// The clause, or the conjuncts of a coordination.
    body: Vec<Node<'a>>,
}

impl<'a> Core<'a> {
    pub fn of(sbar: Node<'a>) -> Option<Self> {
        let parent = sbar.parent()?;
        let mut sisters = essential(parent, |child| child.index() != sbar.index());
        sisters.insert(sisters.partition_point(|sister| sister.index() < sbar.index()), sbar);
        let body = clause(sbar).map_or_else(|| essential(sbar, |_| true), |clause| vec![clause]);
        let function_words = function_words(sbar);
        (body.len() + function_words.len() > 0).then_some(Self { parent, sbar, sisters, function_words, body })
    }

    /// What patterns of one cluster share. Parsers disagree on the tags of function words, so those are left out.
    pub fn key(&self) -> Fragment {
        let words = self.function_words.iter().map(|&leaf| Fragment { word: word(leaf), ..Fragment::default() });
        self.around(words.collect())
    }

    pub fn fragment(&self) -> Fragment {
        self.around(self.sbar.children().filter_map(|child| self.function_phrase(child)).collect())
    }

    fn around(&self, mut inside: Vec<Fragment>) -> Fragment {
        let outline = |&node: &Node| Fragment::new(label(node), essential(node, |_| true).iter().map(bare).collect());
        inside.extend(self.body.iter().map(outline));
        let sister = |node: &Node| match node.index() == self.sbar.index() {
            true => Fragment::new("SBAR", std::mem::take(&mut inside)),
            false => bare(node),
        };
        Fragment::new(self.parent.label(), self.sisters.iter().map(sister).collect())
    }

    /// The part of a subtree that leads to function words.
    fn function_phrase(&self, node: Node<'_>) -> Option<Fragment> {
        if self.function_words.iter().any(|leaf| leaf.index() == node.index()) {
            return Some(Fragment { word: word(node), ..Fragment::new(node.label(), Vec::new()) });
        }
        let children: Vec<_> = node.children().filter_map(|child| self.function_phrase(child)).collect();
        (!children.is_empty()).then(|| Fragment::new(node.label(), children))
    }
}

/// The children without which a phrase would be another kind of phrase, chosen from those that are `eligible`.
fn essential<'a>(phrase: Node<'a>, eligible: impl Fn(Node<'a>) -> bool) -> Vec<Node<'a>> {
    // The first structure that the phrase has, is its core.
    let structures: &[&[&str]] = match phrase.label() {
        "S" | "SQ" | "SINV" => &[&["NP", "VP"], &["VP", "NP"], &["VP"], &["S", "CC", "S"], &["S"], &["NP"]],
        "VP" => &[&["VB*"], &["AUX*"], &["MD"], &["TO"], &["VP"]],
        "NP" => &[&["NP"], &["NN*"]],
        "ADJP" => &[&["ADJP"], &["JJ*"]],
        "ADVP" => &[&["ADVP"], &["RB*"]],
        "PP" => &[&["IN"], &["TO"]],
        "SBAR" => &[&["SBAR", "CC", "SBAR"], &["SBAR", "CC"], &["CC", "SBAR"], &["CC"], &["SBAR"]],
        _ => &[],
    };
    let find = |labels: &&[&str]| {
        let mut children = phrase.children().filter(|&child| eligible(child));
        labels.iter().map(|label| children.find(|child| wildcard_matches(label, child.label()))).collect()
    };
    structures.iter().find_map(find).unwrap_or_default()
}

fn bare(node: &Node<'_>) -> Fragment {
    Fragment::new(label(*node), Vec::new())
}

fn label(node: Node<'_>) -> &str {
    match node.label() {
        label if label.starts_with("AUX") => "VB*",
        label => ["VB*", "NN*", "JJ*", "RB*"].into_iter().find(|class| wildcard_matches(class, label)).unwrap_or(label),
    }
}

fn word(leaf: Node<'_>) -> String {
    leaf.word().map(|word| word.form().to_ascii_lowercase()).unwrap_or_default()
}
