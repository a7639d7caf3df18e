//! Reads the output of KNP, and corpora in its format such as KWDLC, with coordination and predicate-argument links.
//!
//! Basic phrases serve only to place those links: the tree is over chunks. This crate knows no method and opens no
//! file.
//!
//! ```
//! let file = "# S-ID:1\n* 1D\n+ 1D\n犬 いぬ 犬 名詞 6 普通名詞 1 * 0 * 0\nが が が 助詞 9 格助詞 1 * 0 * 0\n\
//!             * -1D\n+ -1D\n走る はしる 走る 動詞 2 * 0 子音動詞ラ行 10 基本形 2\nEOS\n";
//! for record in narabe_knp::records(file) {
//!     let tree = narabe_knp::parse(record)?.tree()?;
//!     assert_eq!((tree.final_particle(0), tree.heads().head(0)), (Some("が"), Some(1)));
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod arguments;
mod line;

use narabe_tree::{Chunk, ChunkTree, Fault, Parsed, ReadError, Sentence, Span, Token};
pub use narabe_tree::{next_record_to_eos as next_record, push_lines_to_eos as write_verbatim};

use crate::arguments::BasicPhrase;
use crate::line::{Line, Morpheme};

/// The records of a file that is all in memory.
pub fn records(text: &str) -> impl Iterator<Item = &str> {
    narabe_tree::records(text, next_record)
}

/// Whether a line is a word as Juman and KNP write it.
pub fn is_word_line(line: &str) -> bool {
    matches!(Line::of(line), Some(Line::Morpheme(_)))
}

/// Reads a record.
pub fn parse(record: &str) -> Result<Parsed<ChunkTree>, ReadError> {
    let mut sentence = Sentence::new(record, Vec::with_capacity((record.len() / 64).min(1024)));
    let (mut chunks, mut heads, mut phrases) = (Vec::<Chunk>::new(), Vec::new(), Vec::new());
    let (mut id, mut has_failed, mut is_unparsed) = ("", false, false);
    for (number, line) in narabe_tree::lines(record).enumerate() {
        let unreadable =
            || ReadError::new(number, "this line is no chunk, basic phrase or word of KNP's; run knp with -tab");
        match Line::of(line).ok_or_else(unreadable)? {
            Line::Morpheme(morpheme) => {
                let token = token(record, &morpheme, &mut sentence);
                sentence.push(token);
                ReadError::check_length(sentence.len())?;
                chunks.last_mut().into_iter().for_each(|chunk| chunk.words.end += 1);
            }
            Line::Chunk(attachment) => {
                let (head, link) = attachment.unwrap_or_default();
                is_unparsed |= attachment.is_none();
                chunks.push(Chunk { words: sentence.len()..sentence.len(), link });
                heads.push(head);
            }
            Line::BasicPhrase(features) => {
                phrases.push(BasicPhrase { chunk: chunks.len().saturating_sub(1), features })
            }
            Line::Comment(comment) => {
                if !sentence.is_empty() && comment.starts_with("# S-ID:") {
                    return Err(ReadError::new(number, "a sentence starts inside another; is an EOS line missing?"));
                }
                id = comment.strip_prefix("# S-ID:").and_then(|rest| rest.split(' ').next()).unwrap_or(id);
                has_failed |= comment.starts_with(";;") || comment.contains(" ERROR:");
            }
            Line::Nothing => {}
        }
    }
    if has_failed && sentence.is_empty() {
        return Ok(Parsed::Failed(sentence, Fault::WordsDropped));
    } else if is_unparsed {
        return Ok(Parsed::Failed(sentence, Fault::Unparsed));
    }
    match ChunkTree::new(sentence, chunks, heads) {
        Ok(tree) => Ok(Parsed::Tree(arguments::annotate(tree.with_coordination_marked(), &phrases, id))),
        Err((sentence, fault)) => Parsed::from_fault(sentence, fault),
    }
}

/// The tag is stored as MeCab would write it for the same dictionary.
fn token(record: &str, morpheme: &Morpheme<'_>, sentence: &mut Sentence) -> Token {
    let form = match morpheme.form {
        form if form.contains('\\') => sentence.store(&form.replace("\\ ", " ").replace("\\␣", " ")),
        form => Span::within(record, form),
    };
    let [category, subcategory, conjugation, inflection] = morpheme.tags;
    let pieces =
        [category, ",", subcategory, ",", conjugation, ",", inflection].map(|piece| sentence.store(piece).bytes());
    let (tag, lemma) = (Span::new(pieces[0].start..pieces[6].end), Span::within(record, morpheme.lemma));
    Token { tag, lemma, joins_next: true, ..Token::new(form) }
}
