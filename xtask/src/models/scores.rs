//! The accuracy of the built-in models, from raw text with the sentence boundaries given.

use std::collections::BTreeSet;
use std::ops::Range;

use anyhow::Result;
use narabe::{Analyzer, Format, InputOptions, Language, Model, Need, Profile};
use narabe_tree::{ChunkTree, Link, PhraseTree, Sentence};

use super::kyoto_style::{chunk_trees, offsets};
use super::sources::Sources;

pub fn print(sources: &Sources, part: &str) -> Result<()> {
    let treebanks = [("en", "en-ewt"), ("en", "en-gum"), ("ja", "ja-gsd"), ("zh", "zh-gsd")];
    for (language, treebank) in treebanks {
        let model = Model::built_in(&language.parse()?, Need::Dependencies)?;
        println!("{treebank}: {}", model.accuracy(&sources.treebank(&format!("{treebank}/{part}"))?));
    }
    chunks(sources, part)?;
    clauses(sources, part)
}

fn analyzer(language: Language, need: Need) -> Result<Analyzer> {
    let options = InputOptions { format: Some(Format::Text), language: Some(language), ..InputOptions::default() };
    Ok(Analyzer::new(&Profile { is_blank: false, ..Profile::recognize("", &options)? }, need)?)
}

/// Counts of items that are gold, found, and both.
#[derive(Default)]
struct Overlap([usize; 3]);

impl Overlap {
    fn add<T: Ord>(&mut self, gold: impl Iterator<Item = T>, found: impl Iterator<Item = T>) {
        let (gold, found) = (BTreeSet::from_iter(gold), BTreeSet::from_iter(found));
        let counts = [gold.len(), found.len(), gold.intersection(&found).count()];
        self.0.iter_mut().zip(counts).for_each(|(total, count)| *total += count);
    }

    fn recall(&self) -> f64 {
        100.0 * self.0[2] as f64 / self.0[0] as f64
    }

    fn f1(&self) -> f64 {
        200.0 * self.0[2] as f64 / (self.0[0] + self.0[1]) as f64
    }
}

/// Gives the characters that some words of `sentence` cover.
fn spans(sentence: &Sentence) -> impl Fn(Range<usize>) -> (usize, Option<usize>) + use<> {
    let offsets = offsets(sentence);
    move |words| (offsets[words.start], offsets.get(words.end).copied())
}

/// Each chunk that has a head, its head, and whether they are conjuncts.
fn arcs(tree: &ChunkTree) -> impl Iterator<Item = (impl Ord + use<>, bool)> {
    let span = spans(tree.sentence());
    tree.chunks().iter().enumerate().filter_map(move |(index, chunk)| {
        let head = &tree.chunks()[tree.heads().head(index)?];
        Some(([span(chunk.words.clone()), span(head.words.clone())], chunk.link == Link::Coordination))
    })
}

fn chunks(sources: &Sources, part: &str) -> Result<()> {
    let analyzer = analyzer(Language::Japanese, Need::Chunks)?;
    let [mut attachment, mut strict, mut conjuncts] = <[Overlap; 3]>::default();
    for gold in chunk_trees(sources, part)? {
        let text: String = gold.sentence().forms().collect();
        let record = analyzer.record(&text)?;
        let gold_offsets = offsets(gold.sentence());
        let is_start = |offset| gold.chunks().iter().any(|chunk| gold_offsets[chunk.words.start] == offset);
        let starts: Vec<_> = offsets(record.sentence()).into_iter().map(is_start).collect();
        let in_gold_chunks = narabe_bunsetsu::chunk(&*analyzer.dependencies(&record)?, &starts);
        attachment.add(arcs(&gold).map(|arc| arc.0), arcs(&in_gold_chunks).map(|arc| arc.0));
        conjuncts.add(arcs(&gold).filter(|arc| arc.1), arcs(&in_gold_chunks).filter(|arc| arc.1));
        strict.add(arcs(&gold).map(|arc| arc.0), arcs(&*analyzer.chunks(&record)?).map(|arc| arc.0));
    }
    let (attachment, conjuncts, strict) = (attachment.recall(), conjuncts.f1(), strict.f1());
    println!(
        "ja-wikipedia-knp, tree read over the gold chunks: attachment {attachment:.2}, conjuncts F1 {conjuncts:.2}"
    );
    println!("ja-wikipedia-knp, both chunks must also be right: attachment F1 {strict:.2}");
    Ok(())
}

/// The characters of each SBAR, less any punctuation at its edges, as evalb counts them.
fn sbars(tree: &PhraseTree) -> impl Iterator<Item = impl Ord + use<>> {
    let span = spans(tree.sentence());
    let is_word = |&word: &usize| narabe_tree::punctuation::mark(tree.sentence().form(word)).is_none();
    let sbars = tree.nodes().filter(|node| node.label() == "SBAR");
    sbars.filter_map(move |node| Some(span(node.words().find(is_word)?..node.words().rfind(is_word)? + 1)))
}

fn clauses(sources: &Sources, part: &str) -> Result<()> {
    let analyzer = analyzer(Language::English, Need::Phrases)?;
    let trees = sources.text(&format!("treebanks/en-gum/{part}.ptb.gz"))?;
    let mut overlap = Overlap::default();
    for (record, words) in narabe_ptb::records(&trees).zip(sources.treebank(&format!("en-gum/{part}"))?) {
        let gold = narabe_ptb::parse(record)?.tree()?;
        let text = narabe_tokenize::text_of(words.sentence());
        overlap.add(sbars(&gold), sbars(&*analyzer.phrases(&analyzer.record(&text)?)?));
    }
    println!("en-gum: SBAR spans F1 {:.2}", overlap.f1());
    Ok(())
}
