//! Turns an English dependency tree into a constituency tree in the style of the Penn Treebank.
//!
//! Clauses get the treebank's shapes: `S`, nested `VP`s, and `SBAR` with its complementiser or wh-phrase. Noun phrases
//! are flat before their head. Every word is kept, in order. This crate knows no label scheme, format or method.
//!
//! ```
//! use narabe_tree::{Attachment, NormalTree, Role, Sentence, Upos};
//!
//! let sentence = Sentence::from_words(["Cats", "purr"]);
//! let cats = Attachment { head: Some(1), role: Role::Subject, upos: Upos::Noun };
//! let purr = Attachment { head: None, role: Role::Root, upos: Upos::Verb };
//! let tree = narabe_brackets::phrases(&NormalTree::new(&sentence, vec![cats, purr])?)?;
//! assert_eq!(tree.nodes().map(|node| node.label()).collect::<Vec<_>>(), ["S", "NP", "NN", "VP", "VB"]);
//! # Ok::<(), narabe_tree::Fault>(())
//! ```

mod clause;
mod phrase;
mod skeleton;
mod words;
mod write;

use narabe_tree::{Fault, NormalTree, PhraseTree};

use skeleton::Skeleton;

/// A constituent. Punctuation is left out until the tree is written.
enum Piece {
    Word(usize),
    Phrase(&'static str, Vec<Piece>),
}

/// The constituency tree of `tree`, unless it would be too deep.
pub fn phrases(tree: &NormalTree<'_>) -> Result<PhraseTree, Fault> {
    let skeleton = Skeleton::new(tree);
    let mut pieces = skeleton.pieces(&skeleton.tops);
    let top = match pieces[..] {
        [Piece::Phrase(..)] => pieces.remove(0),
        _ => Piece::Phrase(if pieces.len() > 1 { "S" } else { "FRAG" }, pieces),
    };
    write::write(&top, &skeleton)
}

#[cfg(test)]
mod tests;
