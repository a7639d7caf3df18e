//! What the page knows of a sentence. Words are counted from 0.

use std::ops::Range;

use serde::Serialize;

/// One sentence.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Sheet {
    /// Its number in the input.
    pub number: usize,
    /// Its words.
    pub words: Vec<String>,
    /// Its tree, if it has one.
    pub tree: Option<Tree>,
    /// Why its parse failed, if it did.
    pub failure: Option<String>,
    /// Its translation.
    pub target: Option<Target>,
    /// What each method made of it.
    pub outcomes: Vec<Outcome>,
    /// The clauses that patterns cut out of it.
    pub clauses: Vec<Clause>,
    /// The parts that it was divided into.
    pub parts: Vec<Part>,
}

/// A tree, drawn over the words.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Tree {
    /// A tag for each word.
    pub tags: Vec<String>,
    /// Its dependencies.
    pub arcs: Vec<Arc>,
    /// Its phrases or chunks, outer before inner.
    pub brackets: Vec<Bracket>,
}

/// A dependency.
#[derive(Clone, Debug, Serialize)]
pub struct Arc {
    /// The head word.
    pub head: usize,
    /// The dependent word.
    pub dependent: usize,
    /// The relation.
    pub label: String,
}

/// A phrase or a chunk.
#[derive(Clone, Debug, Serialize)]
pub struct Bracket {
    /// Its words.
    pub words: Range<usize>,
    /// Its category.
    pub label: String,
}

/// A translation.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Target {
    /// Its words.
    pub words: Vec<String>,
    /// Pairs of a source word and a word of the translation.
    pub links: Vec<(usize, usize)>,
    /// Kendall's tau of the source order, if there are links.
    pub tau: Option<f64>,
}

/// What one method made of a sentence.
#[derive(Clone, Debug, Serialize)]
pub struct Outcome {
    /// The method's name.
    pub method: String,
    /// The output.
    pub words: Vec<OutputWord>,
    /// The rules that fired.
    pub steps: Vec<Step>,
    /// Kendall's tau of the output, if there are links.
    pub tau: Option<f64>,
}

/// A word of the output.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum OutputWord {
    /// The source word with this index.
    Source(usize),
    /// A word that the method inserted.
    Inserted(String),
}

/// The sentence after one rule.
#[derive(Clone, Debug, Serialize)]
pub struct Step {
    /// The rule's name.
    pub rule: String,
    /// The words.
    pub words: Vec<OutputWord>,
}

/// A clause that a pattern cut out.
#[derive(Clone, Debug, Serialize)]
pub struct Clause {
    /// The name of its part or placeholder.
    pub id: String,
    /// Its words.
    pub words: Range<usize>,
    /// The number of the pattern's cluster.
    pub cluster: u32,
    /// The pattern.
    pub pattern: String,
    /// The rule by which its translation is joined.
    pub rule: String,
}

/// A text that is translated apart.
#[derive(Clone, Debug, Serialize)]
pub struct Part {
    /// Its name.
    pub id: String,
    /// Its words and placeholders.
    pub text: String,
}
