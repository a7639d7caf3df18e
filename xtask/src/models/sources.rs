//! Where the training data is, and treebanks in a form that is easy to edit.

use std::path::PathBuf;

use anyhow::{Context, Result};
use narabe_tree::{DepTree, Heads, Sentence, Token, Upos};

pub struct Sources {
    /// The corpora and treebanks.
    pub data: PathBuf,
    /// The Python packages whose word lists are used.
    pub lexicons: PathBuf,
    /// A Python that has spaCy and its small English model.
    pub python: PathBuf,
}

impl Sources {
    pub fn text(&self, path: &str) -> Result<String> {
        Ok(narabe_io::read_to_string(&self.data.join(path))?)
    }

    pub fn lexicon(&self, path: &str) -> Result<String> {
        Ok(narabe_io::read_to_string(&self.lexicons.join(path))?)
    }

    /// The trees of a file such as `en-ewt/train`.
    pub fn treebank(&self, name: &str) -> Result<Vec<DepTree>> {
        let text = self.text(&format!("treebanks/{name}.conllu.gz"))?;
        let trees = narabe_conll::records(&text).map(|record| Ok(narabe_conll::parse(record)?.tree()?));
        trees.collect::<Result<_>>().with_context(|| format!("reading {name}"))
    }
}

/// A word of a tree that is being edited.
#[derive(Clone, Debug)]
pub struct Row {
    pub form: String,
    pub upos: Upos,
    pub tag: String,
    pub head: Option<usize>,
    pub label: String,
    pub joins_next: bool,
}

pub fn to_rows(tree: &DepTree) -> Vec<Row> {
    let row = |(index, word): (usize, narabe_tree::Word<'_>)| Row {
        form: word.form().into(),
        upos: word.upos().unwrap_or(Upos::X),
        tag: word.tag().into(),
        head: tree.head(index),
        label: tree.label(index).into(),
        joins_next: word.joins_next(),
    };
    tree.sentence().words().enumerate().map(row).collect()
}

pub fn to_tree(rows: &[Row]) -> Result<DepTree> {
    let mut sentence = Sentence::default();
    for row in rows {
        let (form, tag) = (sentence.store(&row.form), sentence.store(&row.tag));
        sentence.push(Token { tag, upos: Some(row.upos), joins_next: row.joins_next, ..Token::new(form) });
    }
    let labels = rows.iter().map(|row| sentence.store(&row.label)).collect();
    Ok(DepTree::new(sentence, Heads::new(rows.iter().map(|row| row.head))?, labels))
}

/// Numbers things from 1 in the order in which they are first asked for.
#[derive(Default)]
pub struct Numbering<T>(rustc_hash::FxHashMap<T, usize>);

impl<T: Eq + std::hash::Hash> Numbering<T> {
    pub fn of(&mut self, item: T) -> usize {
        let next = self.0.len() + 1;
        *self.0.entry(item).or_insert(next)
    }
}
