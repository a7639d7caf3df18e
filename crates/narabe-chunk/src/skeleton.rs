//! Skeletal trees: chunks, and unnamed nodes above them (Tun and Thein §4.1).

use std::ops::Range;

use narabe_tree::{Node, PhraseTree, Sentence, Tag};

use crate::chunk::coarse_tags;
use crate::{Chunk, Kind, treebank};

/// A chunked sentence to learn from, or to be scored against.
#[derive(Clone, Debug)]
pub struct Skeleton {
    /// The words, with their tags.
    pub sentence: Sentence,
    /// Its chunks.
    pub chunks: Vec<Chunk>,
    /// The nodes above them, as runs of two or more chunks, children before their parents.
    nodes: Vec<Range<usize>>,
}

impl Skeleton {
    /// A sentence whose chunks are these runs of words, each named after its head.
    pub(crate) fn new(sentence: Sentence, runs: impl IntoIterator<Item = Range<usize>>) -> Self {
        let tags = coarse_tags(&sentence);
        let chunks = runs.into_iter().map(|words| Chunk { kind: Kind::of(&tags[words.clone()]), words }).collect();
        Self { sentence, chunks, nodes: Vec::new() }
    }

    /// The skeleton of a tree.
    ///
    /// In a tree whose nodes are numbered, as the paper's are, or all named `X`, the lowest nodes are the chunks.
    /// In a treebank tree, a chunk is a head word with the function words and modifiers that directly precede it.
    pub fn of(tree: &PhraseTree) -> Self {
        let phrases = || tree.nodes().filter(|node| !node.is_leaf());
        let is_unnamed = |node: Node<'_>| node.label() == "X" || !node.label().contains(char::is_alphabetic);
        let runs = if phrases().all(is_unnamed) { lowest_nodes(tree) } else { treebank::chunks(tree) };
        let mut skeleton = Self::new(tree.sentence().clone(), runs);
        let chunk_from = |word: usize| skeleton.chunks.partition_point(|chunk| chunk.words.end <= word);
        let covered = |node: Node<'_>| chunk_from(node.words().start)..chunk_from(node.words().end);
        let mut nodes: Vec<_> = phrases().map(covered).filter(|chunks| chunks.len() > 1).collect();
        nodes.sort_by_key(|chunks| (chunks.end, chunks.len()));
        nodes.dedup();
        skeleton.nodes = nodes;
        skeleton
    }

    /// The rule of each chunk, as in `PNP -> IN DT NN`.
    pub fn chunk_rules(&self) -> Vec<String> {
        let tags = coarse_tags(&self.sentence);
        let phrases = self.chunks.iter().filter(|chunk| chunk.kind != Kind::Outside);
        phrases.map(|chunk| rule(chunk.kind.name(), tags[chunk.words.clone()].iter().copied().map(Tag::name))).collect()
    }

    /// The rule of each node above the chunks, as in `S -> NP VP`, from the bottom up.
    pub fn upper_rules(&self) -> Vec<String> {
        let mut nodes = self.nodes.iter().peekable();
        let (mut open, mut rules) = (Vec::new(), Vec::new());
        for (index, chunk) in self.chunks.iter().enumerate() {
            open.push((index, chunk.kind.name()));
            while let Some(node) = nodes.next_if(|node| node.end == index + 1) {
                let first = open.partition_point(|&(start, _)| start < node.start);
                let children: Vec<_> = open.drain(first..).map(|(_, name)| name).collect();
                let name = name_after_head(&children);
                rules.push(rule(name, children));
                open.push((node.start, name));
            }
        }
        rules
    }
}

pub(crate) fn rule<'a>(name: &str, children: impl IntoIterator<Item = &'a str>) -> String {
    format!("{name} -> {}", children.into_iter().collect::<Vec<_>>().join(" "))
}

/// A verb phrase after a noun phrase makes a sentence. Any other node is headed by its first phrase.
fn name_after_head(children: &[&'static str]) -> &'static str {
    match children.iter().position(|&name| name == "VP") {
        Some(verb) if children[..verb].contains(&"NP") => "S",
        Some(_) => "VP",
        None => children.iter().copied().find(|&name| name != "O").unwrap_or("O"),
    }
}

fn lowest_nodes(tree: &PhraseTree) -> Vec<Range<usize>> {
    let is_lowest = |node: Node<'_>| !node.is_leaf() && node.children().all(Node::is_leaf);
    let is_chunk = |&node: &Node<'_>| is_lowest(node) || (node.is_leaf() && !node.parent().is_some_and(is_lowest));
    tree.nodes().filter(is_chunk).map(Node::words).collect()
}
