//! Rewrites sentences into the word order of the language that they are about to be translated into.
//!
//! This is the pipeline that joins narabe's readers, analysers and methods. It knows nothing of the terminal:
//! notices go to [`tracing`], and progress to [`progress`].
//!
//! Data flows one way. A [`Corpus`] cuts its inputs into records and recognises each input's [`Profile`]; an
//! [`Analyzer`] makes a [`Record`] of each; a [`Reorderer`] orders its words; a [`Form`] writes the result.
//!
//! ```
//! use narabe::{MethodOptions, Profile, Reorderer};
//!
//! let line = "私 は ケーキ を 食べ まし た";
//! let reorderer = Reorderer::new(&MethodOptions::named("rev"), &Profile::recognize(line, &Default::default())?)?;
//! assert_eq!(reorderer.reorder_text(line)?.to_string(), "は 私 た まし 食べ を ケーキ");
//! # Ok::<(), narabe::Error>(())
//! ```

mod align;
mod analyzer;
mod chunker;
pub mod clauses;
mod error;
pub mod in_memory;
mod input;
mod learned;
mod methods;
mod model;
mod names;
mod normal;
mod output;
mod parallel;
mod parse;
pub mod progress;
mod record;
mod reorder;
mod score_order;
mod score_translation;
mod show;
pub mod smt;
mod train_parser;
pub mod translate;

pub use align::{AlignOptions, Aligned, Symmetrization, align};
pub use analyzer::{Analyzer, Need};
pub use chunker::{ChunkerReport, ChunkerTraining, train_chunker};
pub use error::Error;
pub use input::{Corpus, Format, InputOptions, Language, LinkFiles, Profile, Source, Tally};
pub use learned::{
    Comparison, MethodScore, PreorderOptions, PreorderReport, compare, train_precedence, train_preorder,
};
pub use methods::{Extension, METHODS, MethodInfo, MethodOptions};
pub use model::Model;
pub use names::Named;
pub use narabe_io as io;
pub use narabe_order as order;
pub use narabe_schemes::Scheme;
pub use narabe_tree as tree;
pub use output::{Form, FormOptions};
pub use parallel::ParallelCorpus;
pub use parse::{ParseForm, ParseOptions, parse};
pub use record::{Analysis, Record};
pub use reorder::{ReorderReport, Reordered, Reorderer, reorder};
pub use score_order::{OrderReport, score_order};
pub use score_translation::{Metrics, PairedTest, ScoreOptions, ScoredWords, TranslationScores, score_translation};
pub use show::{ShowOptions, show};
pub use train_parser::{ParserReport, train_parser};
