//! The weights of the built-in analysis for English, and nothing else. The README has their credits and licence.
//!
//! ```
//! assert!(narabe_model_en::TAGGER.starts_with(b"narabe tagger"));
//! ```

/// A stored `narabe_tokenize::Tokenizer`.
pub static TOKENIZER: &[u8] = include_bytes!("../weights/tokenizer.bin");

/// A stored `narabe_parser::Tagger`.
pub static TAGGER: &[u8] = include_bytes!("../weights/tagger.bin");

/// A stored `narabe_parser::Parser`.
pub static PARSER: &[u8] = include_bytes!("../weights/parser.bin");
