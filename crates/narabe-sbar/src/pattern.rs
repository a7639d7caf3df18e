//! The pattern of one SBAR (To et al., §2.1).

use narabe_tree::Node;

use crate::anatomy::{form, is_clause_label, is_punctuation, is_wh_phrase};

/// The most sisters on each side of an SBAR. Without a bound, a run of SBARs would take quadratic space.
const MAX_SISTERS: usize = 32;

/// The labels of an SBAR's parent and sisters, its function words in full, and the labels of its clause's children.
///
/// An SBAR that is the whole sentence has the parent `ROOT`.
pub fn pattern(sbar: Node<'_>) -> String {
    let mut out = String::with_capacity(96);
    match sbar.parent() {
        Some(parent) => {
            let place = parent.children().take_while(|sister| sister.index() < sbar.index()).count();
            let nearest = parent.children().take(place + 1 + MAX_SISTERS).skip(place.saturating_sub(MAX_SISTERS));
            write_part(parent, nearest, &mut out, |sister, out| match sister.index() == sbar.index() {
                true => write_phrase(sbar, out, write_daughter),
                false => write_label(sister, out),
            })
        }
        None => {
            out.push_str("(ROOT ");
            write_phrase(sbar, &mut out, write_daughter);
            out.push(')');
        }
    }
    out
}

fn write_daughter(node: Node<'_>, out: &mut String) {
    let label = node.label();
    if node.is_leaf() && !is_punctuation(label) {
        out.push('(');
        write_atom(label, out);
        out.push(' ');
        write_atom(form(node), out);
        out.push(')');
    } else if is_wh_phrase(node) {
        write_phrase(node, out, write_daughter);
    } else if is_clause_label(label) {
        write_phrase(node, out, write_label);
    } else {
        write_label(node, out);
    }
}

fn write_label(node: Node<'_>, out: &mut String) {
    out.push('(');
    write_atom(node.label(), out);
    out.push(')');
}

fn write_phrase(node: Node<'_>, out: &mut String, write_child: impl Fn(Node<'_>, &mut String)) {
    write_part(node, node.children(), out, write_child);
}

fn write_part<'a>(
    node: Node<'_>,
    children: impl Iterator<Item = Node<'a>>,
    out: &mut String,
    write_child: impl Fn(Node<'_>, &mut String),
) {
    out.push('(');
    write_atom(node.label(), out);
    for child in children {
        out.push(' ');
        write_child(child, out);
    }
    out.push(')');
}

fn write_atom(text: &str, out: &mut String) {
    for c in text.chars() {
        match c {
            '(' => out.push_str("-LRB-"),
            ')' => out.push_str("-RRB-"),
            _ if c.is_whitespace() => out.push('_'),
            _ => out.push(c),
        }
    }
}

#[cfg(test)]
mod tests {
    fn patterns(tree: &str) -> Vec<String> {
        crate::sbars(&narabe_ptb::parse(tree).unwrap().tree().unwrap()).map(super::pattern).collect()
    }

    #[test]
    fn figure_2() {
        let tree = "(S (ADVP (RB Also)) (, ,) \
            (NP (NP (NNS people)) (SBAR (WHNP (WP who)) (S (VP (VBD engraved) (NP (DT those) (NNS tattoos)))))) \
            (VP (VP (VBD were) (ADJP (RB very) (JJ popular))) (CC and) \
                (VP (MD could) (VP (VB become) (ADJP (JJ famous))))) (. .))";
        assert_eq!(patterns(tree), ["(NP (NP) (SBAR (WHNP (WP who)) (S (VP))))"]);
    }

    #[test]
    fn traces_and_function_tags_leave_no_mark() {
        let tree = "(NP-SBJ (NP (NNS things)) (, ,) \
            (SBAR (WHNP-1 (-NONE- 0)) (S (NP-SBJ (-NONE- *PRO*)) (VP (TO to) (VP (VB do) (NP (-NONE- *T*-1)))))))";
        assert_eq!(patterns(tree), ["(NP (NP) (,) (SBAR (S (VP))))"]);
    }

    #[test]
    fn only_the_nearest_sisters_count() {
        let patterns = patterns(&format!("(VP {})", "(SBAR (IN if) (S (VB go))) ".repeat(100)));
        let sisters = " (SBAR)".repeat(32);
        assert_eq!(patterns[50], format!("(VP{sisters} (SBAR (IN if) (S (VB))){sisters})"));
    }

    #[test]
    fn a_clause_may_be_the_whole_sentence() {
        let tree = "(SBAR (IN Because) (S (NP (PRP I)) (VP (MD can))) (. .))";
        assert_eq!(patterns(tree), ["(ROOT (SBAR (IN Because) (S (NP) (VP)) (.)))"]);
    }
}
