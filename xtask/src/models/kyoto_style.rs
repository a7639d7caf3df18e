//! The Wikipedia corpus of Kyoto University, whose trees are over chunks, as word trees in GSD's style.
//!
//! A model of GSD alone splits and tags the text and parses inside each chunk. The arcs between chunks are the corpus's.

use anyhow::Result;
use narabe_tree::{ChunkTree, DepTree, Link, Sentence, Upos};

use super::Trained;
use super::sources::{Sources, to_rows, to_tree};

/// The subtype that marks a conjunct. GSD has no `conj`, since UD would have it point the other way.
pub const CONJUNCT: &str = ":conj";

pub fn chunk_trees(sources: &Sources, part: &str) -> Result<Vec<ChunkTree>> {
    let text = sources.text(&format!("treebanks/ja-wikipedia-knp/{part}.knp.gz"))?;
    let parsed = narabe_knp::records(&text).map(narabe_knp::parse).collect::<Result<Vec<_>, _>>()?;
    Ok(parsed.into_iter().filter_map(|parsed| parsed.tree().ok()).collect())
}

/// For each word, the number of characters before it, white space aside.
pub fn offsets(sentence: &Sentence) -> Vec<usize> {
    let lengths = sentence.forms().map(|form| form.chars().filter(|c| !c.is_whitespace()).count());
    lengths.scan(0, |end, length| Some(std::mem::replace(end, *end + length))).collect()
}

/// The word tree, unless the model's words do not fit the chunks.
pub fn word_tree(gold: &ChunkTree, model: &Trained) -> Option<DepTree> {
    let sentence = model.tokenizer.tokenize(&gold.sentence().forms().collect::<String>());
    let (gold_offsets, offsets) = (offsets(gold.sentence()), offsets(&sentence));
    let starts = gold.chunks().iter().map(|chunk| offsets.binary_search(&gold_offsets[chunk.words.start]).ok());
    let starts =
        starts.collect::<Option<Vec<_>>>().filter(|starts| starts.len() > 1 && starts.is_sorted_by(|a, b| a < b))?;
    let mut tagged = model.tagger.tag(sentence);
    tagged.set_clause_starts(starts[1..].to_vec());
    let mut rows = to_rows(&model.parser.parse(tagged));

    let chunk_of = |word: usize| starts.partition_point(|&start| start <= word);
    let tops: Vec<_> = (0..rows.len()).filter(|&word| rows[word].head.map(chunk_of) != Some(chunk_of(word))).collect();
    // Chunks are read off the labels, so whatever precedes a chunk's top word must be part of a compound.
    for word in (0..rows.len()).filter(|&word| word < tops[chunk_of(word) - 1]) {
        if !matches!(rows[word].label.as_str(), "punct" | "nummod" | "case" | "mark" | "aux" | "cop" | "fixed") {
            rows[word].label = "compound".into();
        }
    }
    for (chunk, &top) in tops.iter().enumerate() {
        let head = gold.heads().head(chunk).map(|head| tops[head]);
        let is_predicate = |word: usize| matches!(rows[word].upos, Upos::Verb | Upos::Adj);
        let label = match rows[top].label.as_str() {
            _ if gold.chunks()[chunk].link == Link::Coordination => {
                format!("{}{CONJUNCT}", if gold.is_predicate(chunk) { "advcl" } else { "nmod" })
            }
            // A label that was chosen for another kind of head is not learned from.
            _ if head.map(is_predicate) != rows[top].head.map(is_predicate) => String::new(),
            "compound" | "nummod" => "nmod".into(),
            label => label.into(),
        };
        (rows[top].head, rows[top].label) = (head, label);
    }
    to_tree(&rows).ok()
}

/// A tree of GSD, with the conjuncts marked that a model of the corpus finds in it.
pub fn with_conjuncts(
    gold: &DepTree,
    tagger: &narabe_parser::Tagger,
    parser: &narabe_parser::Parser,
) -> Result<DepTree> {
    let found = parser.parse(tagger.tag(gold.sentence().clone()));
    let mut rows = to_rows(gold);
    for (word, row) in rows.iter_mut().enumerate() {
        if found.label(word).strip_suffix(CONJUNCT) == Some(&row.label) && found.head(word) == row.head {
            row.label += CONJUNCT;
        }
    }
    to_tree(&rows)
}
