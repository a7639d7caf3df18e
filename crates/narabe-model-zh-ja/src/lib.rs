//! The weights that put Chinese into Japanese order, and nothing else. The README has their credits and licence.
//!
//! ```
//! assert!(narabe_model_zh_ja::PREORDERER.starts_with(b"narabe preorder"));
//! ```

/// A file as `narabe train preorder` writes it.
pub static PREORDERER: &[u8] = include_bytes!("../weights/preorderer.bin");
