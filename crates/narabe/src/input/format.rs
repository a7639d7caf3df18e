//! The input formats, and the reader of each.

use std::ops::Range;

use narabe_ptb::Layout;
use narabe_tree::{ReadError, Sentence, Span, Token};

use crate::Analysis;
use crate::names::named_enum;

named_enum! {
    /// An input format.
    pub enum Format {
        /// Raw text, a sentence a line
        Text = "text",
        /// Words already split at spaces, a sentence a line
        Tokens = "tokens",
        /// Penn Treebank brackets
        Ptb = "ptb",
        /// CoNLL-U, CoNLL-X or CoNLL-2009
        Conll = "conll",
        /// CaboCha's -f1 or XML, or GiNZA's, J.DepP's or SynCha's dialect
        Cabocha = "cabocha",
        /// MeCab's words and features
        Mecab = "mecab",
        /// KNP's -tab output, or a corpus such as KWDLC
        Knp = "knp",
    }
}

impl Format {
    /// Whether its records are parsed.
    pub(crate) fn has_trees(self) -> bool {
        !matches!(self, Self::Text | Self::Tokens | Self::Mecab)
    }

    /// Reads one record. Raw text comes back split at white space only.
    pub(crate) fn read(self, record: &str) -> Result<Analysis, ReadError> {
        Ok(match self {
            Self::Text => Analysis::Words(sentence_of(record, record.split_whitespace())?),
            Self::Tokens => Analysis::Words(sentence_of(record, split_at_spaces(record))?),
            Self::Ptb => Analysis::of(narabe_ptb::parse(record)?, Analysis::Phrases),
            Self::Conll => Analysis::of(narabe_conll::parse(record)?, Analysis::Dependencies),
            Self::Cabocha => Analysis::of(narabe_cabocha::parse(record)?, Analysis::Chunks),
            Self::Mecab => Analysis::Words(narabe_cabocha::parse_words(record)?),
            Self::Knp => Analysis::of(narabe_knp::parse(record)?, Analysis::Chunks),
        })
    }
}

#[inline]
fn split_at_spaces(line: &str) -> impl Iterator<Item = &str> {
    let mut start = 0;
    let ends = narabe_tree::places(line.as_bytes(), |byte| byte.is_ascii_whitespace()).chain([line.len()]);
    ends.map(move |end| &line[std::mem::replace(&mut start, end + 1)..end]).filter(|word| !word.is_empty())
}

/// The sentence of `words`, which are slices of `line`.
pub(crate) fn sentence_of<'a>(line: &'a str, words: impl Iterator<Item = &'a str>) -> Result<Sentence, ReadError> {
    let mut tokens = Vec::with_capacity((line.len() / 4).min(1024));
    for word in words {
        tokens.push(Token::new(Span::within(line, word)));
        ReadError::check_length(tokens.len())?;
    }
    Ok(Sentence::new(line, tokens))
}

/// Where the records of one input begin and end.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Framing {
    format: Format,
    layout: Layout,
    pub(crate) splits_sentences: bool,
}

impl Framing {
    pub(crate) fn new(format: Format, sample: &str) -> Self {
        Self {
            format,
            layout: if format == Format::Ptb { Layout::of(sample) } else { Layout::Lines },
            splits_sentences: false,
        }
    }

    pub(crate) fn next_record(self, bytes: &[u8], at_end: bool) -> Option<Range<usize>> {
        match self.format {
            Format::Text | Format::Tokens if self.splits_sentences => super::sentences::next_sentence(bytes, at_end),
            Format::Text | Format::Tokens => narabe_io::next_line(bytes, at_end),
            Format::Ptb => self.layout.next_record(bytes, at_end),
            Format::Conll => narabe_conll::next_record(bytes, at_end),
            Format::Cabocha | Format::Mecab => narabe_cabocha::next_record(bytes, at_end),
            Format::Knp => narabe_knp::next_record(bytes, at_end),
        }
    }

    /// The part of a record that its reader should see.
    pub(crate) fn content(self, record: &str) -> &str {
        self.layout.tree_text(record)
    }

    /// The records of a sample that can be read.
    pub(crate) fn analyses(self, sample: &str) -> impl Iterator<Item = Analysis> {
        let records = narabe_tree::records(sample, move |bytes, at_end| self.next_record(bytes, at_end));
        records.filter_map(move |record| self.format.read(self.content(record)).ok())
    }
}
