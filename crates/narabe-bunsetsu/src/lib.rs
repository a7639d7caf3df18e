//! Turns Japanese UD trees into chunk (bunsetsu) trees, and back. It knows no format and no method.
//!
//! ```
//! let record = "1\t犬\t_\tNOUN\t_\t_\t3\tnsubj\t_\t_\n2\tが\t_\tADP\t_\t_\t1\tcase\t_\t_\n\
//!               3\t走る\t_\tVERB\t_\t_\t0\troot\t_\t_\n";
//! let words = narabe_conll::parse(record)?.tree()?;
//! let tree = narabe_bunsetsu::chunk(&words, &narabe_bunsetsu::starts(&words));
//! assert_eq!((tree.chunks().len(), tree.final_particle(0)), (2, Some("が")));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod words;

use narabe_tree::punctuation::{Mark, mark};
use narabe_tree::{Chunk, ChunkTree, DepTree, Link};

pub use crate::words::dependencies;

/// For each word, whether it starts a chunk, judged by the relations alone.
pub fn starts(tree: &DepTree) -> Vec<bool> {
    let mut has_content = false;
    let starts_chunk = |word| {
        let starts = word == 0 || has_content && !leans_left(tree, word) && !leans_right(tree, word - 1);
        has_content = has_content && !starts || mark(tree.sentence().form(word)).is_none();
        starts
    };
    (0..tree.sentence().len()).map(starts_chunk).collect()
}

/// Function words, closing punctuation and the later parts of a name or a compound end a chunk.
fn leans_left(tree: &DepTree, word: usize) -> bool {
    let follows_head = tree.head(word).is_some_and(|head| head < word);
    match mark(tree.sentence().form(word)) {
        Some(Mark::Open(_)) => false,
        Some(Mark::Quote) => follows_head,
        Some(_) => true,
        None => {
            follows_head
                && matches!(
                    tree.base_label(word),
                    "case"
                        | "mark"
                        | "aux"
                        | "cop"
                        | "fixed"
                        | "flat"
                        | "compound"
                        | "goeswith"
                        | "punct"
                        | "clf"
                        | "dep"
                )
        }
    }
}

/// The earlier parts of a compound or a numeral run on into its head.
fn leans_right(tree: &DepTree, word: usize) -> bool {
    let precedes_head = tree.head(word).is_some_and(|head| head > word);
    precedes_head
        && mark(tree.sentence().form(word)).is_none()
        && matches!(tree.base_label(word), "compound" | "nummod")
}

/// The tree over the chunks that `starts` gives. A chunk attaches where its top word does.
///
/// # Panics
/// Unless `starts` has an entry for each word.
pub fn chunk(tree: &DepTree, starts: &[bool]) -> ChunkTree {
    assert_eq!(starts.len(), tree.sentence().len());
    let (mut chunks, mut chunk_of) = (Vec::<Chunk>::with_capacity(starts.len() / 2), Vec::with_capacity(starts.len()));
    for (word, &starts_chunk) in starts.iter().enumerate() {
        match chunks.last_mut() {
            Some(chunk) if !starts_chunk => chunk.words.end += 1,
            _ => chunks.push(Chunk { words: word..word + 1, link: Link::Dependency }),
        }
        chunk_of.push(chunks.len() - 1);
    }
    let (heads, tops) = tree.heads().merged(0..starts.len(), chunks.len(), |word| chunk_of[word]);
    for (chunk, top) in chunks.iter_mut().zip(tops) {
        // A conjunct that hangs on an earlier one needs no mark: it follows its head in any head-initial order.
        chunk.link = match tree.base_label(top) {
            "conj" if tree.head(top) > Some(top) => Link::Coordination,
            "appos" if tree.head(top) > Some(top) => Link::Apposition,
            _ => Link::Dependency,
        };
    }
    let heads = (0..heads.len()).map(|chunk| heads.head(chunk));
    ChunkTree::new(tree.sentence().clone(), chunks, heads).expect("merging words keeps a tree a tree")
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Words are written `form/head/label`.
    fn chunked(words: &str) -> Vec<String> {
        let row = |(word, id): (&str, usize)| {
            let [form, head, label] = word.split('/').collect::<Vec<_>>()[..] else { panic!("{word}") };
            format!("{id}\t{form}\t_\t_\t_\t_\t{head}\t{label}\t_\t_\n")
        };
        let tree =
            narabe_conll::parse(&words.split(' ').zip(1..).map(row).collect::<String>()).unwrap().tree().unwrap();
        let tree = chunk(&tree, &starts(&tree));
        let describe = |(id, chunk): (usize, &Chunk)| {
            let text: String = chunk.words.clone().map(|word| tree.sentence().form(word)).collect();
            tree.heads().head(id).map_or(text.clone(), |head| format!("{text} {head}{}", chunk.link.letter()))
        };
        tree.chunks().iter().enumerate().map(describe).collect()
    }

    #[test]
    fn a_chunk_is_a_compound_with_its_function_words_and_punctuation() {
        let words = "私/10/nsubj は/1/case 、/1/punct 「/7/punct 3/6/nummod 号/7/compound 車/10/obj 」/7/punct を/7/case 見/0/root た/10/aux 。/10/punct";
        assert_eq!(chunked(words), ["私は、 2D", "「3号車」を 2D", "見た。"]);
    }

    #[test]
    fn conjuncts_are_marked() {
        assert_eq!(chunked("犬/3/conj と/1/case 猫/0/root"), ["犬と 1P", "猫"]);
    }
}
