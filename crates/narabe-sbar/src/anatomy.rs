//! The two halves of an SBAR: its function words and its clause.

use narabe_tree::{Node, PhraseTree};

/// Words that parsers tag as adverbs, but that are part of a conjunction: `so that`, `now that`, `as long as`.
const CONJUNCTION_ADVERBS: [&str; 10] =
    ["as", "before", "far", "long", "now", "once", "rather", "so", "soon", "though"];

/// Whether this node is a subordinate clause.
#[inline]
pub fn is_sbar(node: Node<'_>) -> bool {
    node.label() == "SBAR" && !node.is_leaf()
}

/// The subordinate clauses of a tree, outer ones first.
pub fn sbars(tree: &PhraseTree) -> impl Iterator<Item = Node<'_>> {
    tree.nodes().filter(|&node| is_sbar(node))
}

pub(crate) fn is_clause_label(label: &str) -> bool {
    matches!(label, "S" | "SINV" | "SQ" | "SBARQ" | "FRAG" | "VP")
}

pub(crate) fn is_punctuation(tag: &str) -> bool {
    !tag.starts_with(|c: char| c.is_ascii_alphabetic()) || matches!(tag, "HYPH" | "NFP")
}

/// What an SBAR's function words introduce. A coordination of SBARs has none.
pub fn clause(sbar: Node<'_>) -> Option<Node<'_>> {
    sbar.children().find(|child| is_clause_label(child.label()))
}

/// The leaves that introduce an SBAR: `even if`, `in which`, `whose`. Modifiers, as in `only if`, are not among them.
pub fn function_words(sbar: Node<'_>) -> Vec<Node<'_>> {
    let mut words = Vec::new();
    for child in sbar.children().take_while(|child| !is_clause_label(child.label())) {
        if child.is_leaf() {
            words.extend(is_conjunction(child).then_some(child));
        } else if is_wh_phrase(child) {
            // "some of which" and "how many of them" are introduced by "of which" and "how".
            let leaves = || child.descendants().filter(|node| !form(*node).is_empty());
            let Some(wh) = leaves().find(|leaf| leaf.label().starts_with('W')).or_else(|| leaves().next()) else {
                continue;
            };
            let preposition = leaves().rfind(|leaf| leaf.index() < wh.index());
            words.extend(preposition.filter(|leaf| matches!(leaf.label(), "IN" | "TO")));
            words.push(wh);
        }
    }
    words
}

/// Whether a child of an SBAR is a phrase with a relative or interrogative word. Some parsers label that NP or PP.
pub(crate) fn is_wh_phrase(node: Node<'_>) -> bool {
    let is_wh_word = |leaf: Node| leaf.is_leaf() && leaf.label().starts_with('W');
    node.label().starts_with("WH") || matches!(node.label(), "NP" | "PP" | "ADVP") && node.descendants().any(is_wh_word)
}

fn is_conjunction(leaf: Node<'_>) -> bool {
    let is = |node, word: &str| form(node).eq_ignore_ascii_case(word);
    match leaf.label() {
        "RB" if is(leaf, "even") => {
            let next = leaf.parent().and_then(|sbar| sbar.children().find(|sister| sister.index() > leaf.index()));
            next.is_some_and(|next| is(next, "if") || is(next, "though"))
        }
        "RB" => CONJUNCTION_ADVERBS.iter().any(|adverb| is(leaf, adverb)),
        "CC" | "UH" => false,
        tag => !is_punctuation(tag) && !form(leaf).is_empty(),
    }
}

/// The word of a leaf. It is empty for a phrase, and for a node of which a pattern gives only the label.
pub(crate) fn form(node: Node<'_>) -> &str {
    node.word().map_or("", |word| word.form())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn introducers(children: &str) -> String {
        let tree = narabe_ptb::parse(&format!("(SBAR {children} (S (VP (VB go))))")).unwrap().tree().unwrap();
        function_words(tree.node(0)).into_iter().map(form).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn modifiers_are_not_function_words() {
        assert_eq!(introducers("(RB only) (IN if) (, ,)"), "if");
        assert_eq!(introducers("(RB even) (IN after)"), "after");
        assert_eq!(introducers("(IN whether) (CC or) (RB not)"), "whether");
        assert_eq!(introducers("(WHNP (WP$ whose) (NN dog))"), "whose");
        assert_eq!(introducers("(WHNP (NP (DT some)) (WHPP (IN of) (WHNP (WDT which))))"), "of which");
    }

    #[test]
    fn a_conjunction_may_be_several_words() {
        assert_eq!(introducers("(RB Even) (IN if)"), "Even if");
        assert_eq!(introducers("(RB so) (IN that)"), "so that");
        assert_eq!(introducers("(IN in) (NN order)"), "in order");
    }

    #[test]
    fn a_relative_pronoun_counts_under_any_label() {
        assert_eq!(["(WHNP (WP who))", "(NP (WP who))", "(WP who)"].map(introducers), ["who"; 3]);
    }
}
