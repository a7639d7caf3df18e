//! The English-Japanese corpora, and how any parallel corpus is split.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Result, ensure};
use narabe_io::{read_to_string, write_file};

use super::repository::{Repositories, concatenate, files};

/// The pairs in dev and in test, or a tenth of a corpus too small for that.
const HELD_OUT: usize = 1000;
const GRADED: &str = "marmooo/graded-enja-corpus";

/// A sentence and its translation.
pub type Pair = [String; 2];

pub fn kyoto(repositories: &Repositories, folder: &Path) -> Result<()> {
    let clone = repositories.check_out("venali/BilingualCorpus", &[])?;
    let article = |file: &_| Ok(kyoto_pairs(&read_to_string(file)?));
    let articles = files(&clone, ".xml")?.iter().map(|file| article(file.as_path())).collect::<Result<_>>()?;
    write_splits(articles, ["en", "ja"], folder)
}

/// Each sentence with its last checked translation. Some articles are not well-formed XML, so this goes by the tags.
fn kyoto_pairs(article: &str) -> Vec<Pair> {
    let pair = |sentence: &str| {
        let sentence = sentence.split_once("</sen>")?.0;
        let japanese = sentence.split_once("<j>")?.1.split_once("</j>")?.0;
        let english = sentence.rsplit_once("<e type=\"check\"")?.1.split_once('>')?.1.split_once("</e>")?.0;
        Some([english, japanese].map(without_entities))
    };
    article.split("<sen ").filter_map(pair).collect()
}

pub fn without_entities(xml: &str) -> String {
    let entities = [("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&apos;", "'"), ("&amp;", "&")];
    entities.iter().fold(xml.to_owned(), |text, (entity, character)| text.replace(entity, character))
}

pub fn tanaka(repositories: &Repositories, folder: &Path) -> Result<()> {
    let clone = repositories.check_out(GRADED, &["dist"])?;
    // The graded lists hold the basic sentences too, which are a corpus of their own.
    let basic: HashSet<String> = basic_sentences(&clone)?.into_iter().map(|[japanese, ..]| japanese).collect();
    let mut pairs = Vec::new();
    for file in files(&clone.join("dist"), ".tsv")? {
        let text = read_to_string(&file)?;
        let own = text.lines().filter_map(|line| line.split_once('\t')).filter(|pair| !basic.contains(pair.1));
        pairs.extend(own.map(|(english, japanese)| vec![[english, japanese].map(String::from)]));
    }
    write_splits(pairs, ["en", "ja"], folder)
}

pub fn jec(repositories: &Repositories, folder: &Path) -> Result<()> {
    let sentences = basic_sentences(&repositories.check_out(GRADED, &[])?)?;
    for (column, language) in ["ja", "en", "zh"].into_iter().enumerate() {
        write_lines(sentences.iter().map(|row| &row[column]), &folder.join(format!("all.{language}")))?;
    }
    Ok(())
}

/// Japanese, English and Chinese.
fn basic_sentences(clone: &Path) -> Result<Vec<[String; 3]>> {
    let row = |line: &str| line.split('\t').skip(1).map(String::from).collect::<Vec<_>>().try_into().ok();
    Ok(read_to_string(&clone.join("jec.tsv"))?.lines().filter_map(row).collect())
}

pub fn tanaka_small(repositories: &Repositories, folder: &Path) -> Result<()> {
    let clone = repositories.check_out("odashi/small_parallel_enja", &[])?;
    for language in ["en", "ja"] {
        let shards = (0..5).map(|shard| clone.join(format!("train.{language}.{shard:03}")));
        concatenate(shards, "\n", &folder.join(format!("train.{language}.gz")))?;
        for name in ["dev", "test"].map(|split| format!("{split}.{language}")) {
            concatenate([clone.join(&name)], "\n", &folder.join(name))?;
        }
    }
    Ok(())
}

/// Shuffles the documents, so that any first part of train is a fair sample, and puts each in one split only. Train
/// has no sentence of dev or test.
pub fn write_splits(mut documents: Vec<Vec<Pair>>, languages: [&str; 2], folder: &Path) -> Result<()> {
    fastrand::Rng::with_seed(1).shuffle(&mut documents);
    let held_out = HELD_OUT.min(documents.iter().map(Vec::len).sum::<usize>() / 10);
    let (mut documents, mut taken) = (documents.into_iter(), HashSet::new());
    for (name, ending, size) in [("test", "", held_out), ("dev", "", held_out), ("train", ".gz", usize::MAX)] {
        let pairs = documents.by_ref().flatten().map(|pair| pair.map(|text| one_line(&text)));
        let is_usable = |pair: &Pair| pair.iter().all(|text| !text.is_empty() && !taken.contains(text));
        let pairs: Vec<Pair> = pairs.filter(is_usable).take(size).collect();
        ensure!(!pairs.is_empty(), "no pairs are left for {name}; has the repository changed its layout?");
        for (side, language) in languages.into_iter().enumerate() {
            write_lines(pairs.iter().map(|pair| &pair[side]), &folder.join(format!("{name}.{language}{ending}")))?;
        }
        taken.extend(pairs.into_iter().flatten());
    }
    Ok(())
}

fn one_line(text: &str) -> String {
    text.trim().split_ascii_whitespace().collect::<Vec<_>>().join(" ")
}

fn write_lines<'a>(lines: impl Iterator<Item = &'a String>, path: &Path) -> Result<()> {
    Ok(write_file(path, lines.flat_map(|line| [line, "\n"]).collect::<String>())?)
}
