//! A part-of-speech tagger and a labelled dependency parser that learn from any UD treebank.
//!
//! The [`Tagger`] is greedy. The [`Parser`] builds an unlabelled tree with a narrow beam, and then labels it. Both take
//! time in proportion to the number of words. This crate knows no particular language, no file and no method.
//!
//! ```
//! use narabe_tree::Sentence;
//!
//! let record = "1\tCats\t_\tNOUN\tNNS\t_\t2\tnsubj\t_\t_\n2\tpurr\t_\tVERB\tVBP\t_\t0\troot\t_\t_\n";
//! let treebank = vec![narabe_conll::parse(record)?.tree()?; 8];
//! let (tagger, parser) = narabe_parser::Training::default().train(&treebank, || ())?;
//! let tree = parser.parse(tagger.tag(Sentence::from_words(["Cats", "purr"])));
//! assert_eq!((tree.sentence().word(0).tag(), tree.head(0), tree.label(0)), ("NNS", Some(1), "nsubj"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod accuracy;
mod advice;
mod beam;
mod context;
mod labeller;
mod lexicon;
mod oracle;
mod parser;
mod project;
mod syllabus;
mod tagger;
mod tagset;
mod train;
mod transition;

pub use accuracy::Accuracy;
pub use advice::Corrector;
pub use beam::{Beam, Margin};
pub use lexicon::ListedWord;
pub use parser::Parser;
pub use project::Projection;
pub use tagger::{Tagged, Tagger};
pub use train::{TrainError, Training};

#[cfg(test)]
mod tests;
