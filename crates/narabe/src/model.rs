//! The analysis of plain text: by a built-in model, or by one from `train parser`.

use std::fmt;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use narabe_parser::{Accuracy, Parser, Projection, Tagged, Tagger};
use narabe_store::Format;
use narabe_tokenize::Tokenizer;
use narabe_tree::{DepTree, ReadError, Sentence};
use serde::de::DeserializeOwned;

use crate::{Analysis, Error, Language, Need, Profile};

/// The file of `train parser`: a tokenizer, a tagger and a parser.
pub(crate) const PARSER_FILE: Format = Format::new("parser", 1);

const PIECE_BYTES: usize = 256 << 10;

/// A tokenizer, with as much more as a job needs. Clones share the weights.
#[derive(Clone)]
pub struct Model {
    name: String,
    tokenizer: Arc<Tokenizer>,
    tagger: Option<Arc<Tagger>>,
    parser: Option<Arc<Parser>>,
    /// Whether sentences are parsed clause by clause, after Goh and Sumita.
    splits_clauses: bool,
}

impl Model {
    /// The model for such input: the user's own, or the language's built-in one.
    pub fn for_input(profile: &Profile, need: Need) -> Result<Self, Error> {
        match &profile.parser {
            Some(path) => Self::open(path, need),
            None => Self::built_in(profile.known_language()?, need),
        }
    }

    /// The built-in model, of which only the parts that `need` calls for are loaded, once in a process.
    /// For words alone, any language will do: one without a model is split at Unicode's word boundaries.
    pub fn built_in(language: &Language, need: Need) -> Result<Self, Error> {
        let code = language.code();
        let Some(BuiltIn { tokenizer, tagger, parser, .. }) = BUILT_IN.iter().find(|model| model.code == code) else {
            return match language {
                Language::Other(_) if need == Need::Words => {
                    let (name, tokenizer) = ("Unicode word boundaries".into(), Arc::new(Tokenizer::Plain));
                    Ok(Self { name, tokenizer, tagger: None, parser: None, splits_clauses: false })
                }
                Language::Other(_) => Err(Error::Failed(format!(
                    "language {code} has no built-in parser; give parsed input, or --parser with a model from \
                     `narabe train parser`"
                ))),
                _ => Err(Error::Failed(format!("this build lacks the cargo feature `{code}`, which holds the model"))),
            };
        };
        let _span = tracing::debug_span!("load model", code);
        Ok(Self {
            name: format!("built-in {code} model"),
            tokenizer: tokenizer.load(Tokenizer::FORMAT),
            tagger: (need >= Need::Tags).then(|| tagger.load(Tagger::FORMAT)),
            parser: (need > Need::Tags).then(|| parser.load(Parser::FORMAT)),
            splits_clauses: *language == Language::Chinese,
        })
    }

    /// The model in a file that `train parser` wrote.
    pub fn open(path: &Path, need: Need) -> Result<Self, Error> {
        let failed = |error: &dyn fmt::Display| Error::Failed(format!("{}: {error}", path.display()));
        let file = std::fs::read(path).map_err(|error| failed(&error))?;
        let parts = PARSER_FILE.decode(&file).map_err(|error| failed(&error))?;
        Ok(Self::from_parts(format!("parser {}", path.display()), parts, need))
    }

    pub(crate) fn from_parts(
        name: String,
        (tokenizer, tagger, parser): (Tokenizer, Tagger, Parser),
        need: Need,
    ) -> Self {
        Self {
            name,
            tokenizer: Arc::new(tokenizer),
            tagger: (need >= Need::Tags).then(|| Arc::new(tagger)),
            parser: (need > Need::Tags).then(|| Arc::new(parser)),
            splits_clauses: false,
        }
    }

    /// The words of a line of raw text.
    pub fn tokenize(&self, line: &str) -> Sentence {
        self.tokenizer.tokenize(line)
    }

    /// Whether its tagger has seen this word.
    pub(crate) fn knows(&self, word: &str) -> bool {
        self.tagger.as_ref().is_some_and(|tagger| tagger.knows(word))
    }

    /// The analysis of a line of raw text.
    pub fn analyze_text(&self, line: &str) -> Result<Analysis, ReadError> {
        self.check_length_by_pieces(line)?;
        let sentence = self.tokenize(line);
        ReadError::check_length(sentence.len())?;
        Ok(self.analyze(sentence))
    }

    /// Refuses a very long line early, since splitting all of it would take forty times its size in memory.
    fn check_length_by_pieces(&self, mut line: &str) -> Result<(), ReadError> {
        let mut words = 0;
        while line.len() > PIECE_BYTES {
            let piece;
            (piece, line) = line.split_at(line.floor_char_boundary(PIECE_BYTES));
            // The last word may go on in the next piece.
            words += self.tokenize(piece).len().saturating_sub(1);
            ReadError::check_length(words)?;
        }
        Ok(())
    }

    /// The analysis of words that are already split, however that was done. They stay as they are.
    pub fn analyze_words(&self, given: Sentence) -> Analysis {
        if self.tagger.is_none() {
            return Analysis::Words(given);
        }
        let (projection, own) = Projection::new(given, &self.tokenizer);
        match self.analyze(own) {
            Analysis::Dependencies(tree) => Analysis::Dependencies(projection.tree(&tree)),
            tagged => Analysis::Words(projection.tags(tagged.sentence())),
        }
    }

    /// How well it parses the raw text of `gold`. A model that was loaded without its parser scores nothing.
    pub fn accuracy(&self, gold: &[DepTree]) -> Accuracy {
        let mut accuracy = Accuracy::default();
        for gold in gold {
            if let Ok(Analysis::Dependencies(tree)) = self.analyze_text(&narabe_tokenize::text_of(gold.sentence())) {
                accuracy.add(gold, &tree);
            }
        }
        accuracy
    }

    fn analyze(&self, sentence: Sentence) -> Analysis {
        match (&self.tagger, &self.parser) {
            (Some(tagger), Some(parser)) => Analysis::Dependencies(parser.parse(self.split(tagger.tag(sentence)))),
            (Some(tagger), None) => Analysis::Words(tagger.tag(sentence).into_sentence()),
            (None, _) => Analysis::Words(sentence),
        }
    }

    fn split(&self, mut tagged: Tagged) -> Tagged {
        if self.splits_clauses {
            tagged.set_clause_starts(narabe_split::clause_starts(tagged.sentence()));
        }
        tagged
    }
}

impl fmt::Display for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

impl fmt::Debug for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Model").field(&self.name).finish()
    }
}

struct BuiltIn {
    code: &'static str,
    tokenizer: Embedded<Tokenizer>,
    tagger: Embedded<Tagger>,
    parser: Embedded<Parser>,
}

/// A part of a model, decoded when it is first used.
struct Embedded<T>(&'static [u8], OnceLock<Arc<T>>);

impl<T: DeserializeOwned> Embedded<T> {
    fn load(&self, format: Format) -> Arc<T> {
        self.1.get_or_init(|| Arc::new(format.decode(self.0).expect("the built-in models are sound"))).clone()
    }
}

macro_rules! built_in {
    ($($code:literal $weights:ident),*) => {
        static BUILT_IN: [BuiltIn; 0 $(+ cfg!(feature = $code) as usize)*] = [$(
            #[cfg(feature = $code)]
            BuiltIn {
                code: $code,
                tokenizer: Embedded($weights::TOKENIZER, OnceLock::new()),
                tagger: Embedded($weights::TAGGER, OnceLock::new()),
                parser: Embedded($weights::PARSER, OnceLock::new()),
            },
        )*];
    };
}

built_in!("en" narabe_model_en, "ja" narabe_model_ja, "zh" narabe_model_zh);
