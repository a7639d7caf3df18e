//! A tree as one line of brackets.

use narabe_tree::{Node, PhraseTree, Sentence, Word};

use crate::escapes::push_escaped;

/// Appends the tree under `ROOT`, with its function tags, and no line end.
pub fn write(tree: &PhraseTree, out: &mut String) {
    out.push_str("(ROOT");
    tree.roots().for_each(|root| write_node(root, out));
    out.push(')');
}

/// Appends words that have no tree side by side under `ROOT`, or `(())` if there are none.
pub fn write_words(sentence: &Sentence, out: &mut String) {
    if sentence.is_empty() {
        return out.push_str("(())");
    }
    out.push_str("(ROOT");
    sentence.words().for_each(|word| write_leaf(word, out));
    out.push(')');
}

fn write_node(node: Node<'_>, out: &mut String) {
    if let Some(word) = node.word() {
        return write_leaf(word, out);
    }
    out.extend([" (", node.label(), node.function_tags()]);
    node.children().for_each(|child| write_node(child, out));
    out.push(')');
}

fn write_leaf(word: Word<'_>, out: &mut String) {
    out.push_str(" (");
    push_escaped(if word.tag().is_empty() { "X" } else { word.tag() }, out);
    out.push(' ');
    push_escaped(word.form(), out);
    out.push(')');
}
