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
    // A chunk is open while it has only opening brackets, and after a word that leans on the next.
    let mut is_open = false;
    let starts_chunk = |word| {
        let mark = mark(tree.sentence().form(word));
        let leaning = leaning(tree, word, mark);
        let starts = (word == 0) | (!is_open & (leaning != Leaning::Left));
        is_open = (leaning == Leaning::Right) | (mark.is_some() & (starts | is_open));
        starts
    };
    (0..tree.sentence().len()).map(starts_chunk).collect()
}

#[derive(PartialEq)]
enum Leaning {
    Left,
    Right,
    Upright,
}

/// Function words, closing punctuation and the later parts of a name lean on the word before. The earlier parts of a
/// compound or a numeral lean on the word after.
#[inline]
fn leaning(tree: &DepTree, word: usize, mark: Option<Mark>) -> Leaning {
    let follows_head = tree.head(word).is_some_and(|head| head < word);
    let is = |label| tree.label(word).starts_with(label);
    match mark {
        Some(Mark::Open(_)) => Leaning::Upright,
        Some(Mark::Quote) if !follows_head => Leaning::Upright,
        Some(_) => Leaning::Left,
        None if follows_head => {
            let is_bound = is("case") | is("aux") | is("fixed") | is("mark") | is("cop") | is("compound");
            if is_bound || is("flat") || is("goeswith") || is("punct") || is("clf") || is("dep") {
                Leaning::Left
            } else {
                Leaning::Upright
            }
        }
        None if is("compound") | is("nummod") => Leaning::Right,
        None => Leaning::Upright,
    }
}

/// The tree over the chunks that `starts` gives. A chunk attaches where its top word does.
///
/// # Panics
/// Unless `starts` has an entry for each word.
pub fn chunk(tree: &DepTree, starts: &[bool]) -> ChunkTree {
    assert_eq!(starts.len(), tree.sentence().len());
    let (mut firsts, mut chunk_of, mut count) = (vec![0; starts.len() + 1], vec![0; starts.len()], 0);
    for (word, &starts_chunk) in starts.iter().enumerate() {
        firsts[count] = word;
        count += usize::from(starts_chunk | (word == 0));
        chunk_of[word] = count - 1;
    }
    firsts[count] = starts.len();
    let chunk = |bounds: &[usize]| Chunk { words: bounds[0]..bounds[1], link: Link::Dependency };
    let mut chunks: Vec<Chunk> = firsts[..=count].windows(2).map(chunk).collect();
    let (heads, tops) = tree.heads().merged(0..starts.len(), chunks.len(), |word| chunk_of[word]);
    for (chunk, top) in chunks.iter_mut().zip(tops) {
        // A conjunct that hangs on an earlier one needs no mark: it follows its head in any head-initial order.
        let is = |label| tree.label(top).starts_with(label) && tree.head(top) > Some(top);
        if is("conj") || is("nmod:conj") || is("advcl:conj") {
            chunk.link = Link::Coordination;
        } else if is("appos") {
            chunk.link = Link::Apposition;
        }
    }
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
