//! A sentence: one text buffer, and tokens that point into it.

use std::fmt;
use std::ops::Range;

use crate::Upos;

/// A stretch of a [`Sentence`]'s buffer, in bytes. The default is empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    start: u32,
    end: u32,
}

impl Span {
    /// The span of these bytes.
    #[inline]
    pub fn new(bytes: Range<usize>) -> Self {
        Self { start: bytes.start as u32, end: bytes.end as u32 }
    }

    /// Where `part`, which must be a slice of `whole`, lies in it.
    #[inline]
    pub fn within(whole: &str, part: &str) -> Self {
        if part.is_empty() {
            return Self::default();
        }
        let start = part.as_ptr().addr() - whole.as_ptr().addr();
        debug_assert!(start + part.len() <= whole.len());
        Self::new(start..start + part.len())
    }

    /// The bytes that it covers.
    #[inline]
    pub fn bytes(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// A word as it is stored. An empty span means that the input does not say. Rules read [`Word`]s instead.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Token {
    /// The word itself, verbatim.
    pub form: Span,
    /// Its dictionary form.
    pub lemma: Span,
    /// Its language-specific tag: `VBD`, `名詞-普通名詞`, or all of MeCab's feature string.
    pub tag: Span,
    /// Its morphology, as in `Number=Sing|Person=3`.
    pub features: Span,
    /// Its universal tag.
    pub upos: Option<Upos>,
    /// Whether the text is known to have no space after it.
    pub joins_next: bool,
}

impl Token {
    /// A token of which only the form is known.
    #[inline]
    pub fn new(form: Span) -> Self {
        Self { form, ..Self::default() }
    }
}

/// Words with their tags, and the clause boundaries that nothing may cross.
///
/// A reader copies its record into the buffer once and points tokens at it, so a sentence costs two allocations.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sentence {
    buffer: String,
    tokens: Vec<Token>,
    clause_starts: Vec<usize>,
}

impl Sentence {
    /// A sentence whose tokens point into `buffer`.
    #[inline]
    pub fn new(buffer: impl Into<String>, tokens: Vec<Token>) -> Self {
        Self { buffer: buffer.into(), tokens, clause_starts: Vec::new() }
    }

    /// A sentence of these words, untagged.
    pub fn from_words<'a>(words: impl IntoIterator<Item = &'a str>) -> Self {
        let mut sentence = Self::default();
        for word in words {
            let form = sentence.store(word);
            sentence.push(Token::new(form));
        }
        sentence
    }

    /// Adds text that the buffer lacks, such as a predicted tag, for a token or a tree to point at.
    #[inline]
    pub fn store(&mut self, text: &str) -> Span {
        let start = self.buffer.len();
        self.buffer.push_str(text);
        Span::new(start..self.buffer.len())
    }

    /// Adds a word at the end.
    #[inline]
    pub fn push(&mut self, token: Token) {
        self.tokens.push(token);
    }

    /// The text of a span.
    #[inline]
    pub fn text(&self, span: Span) -> &str {
        &self.buffer[span.bytes()]
    }

    /// The number of words.
    #[inline]
    pub fn len(&self) -> usize {
        self.tokens.len()
    }

    /// Whether there are no words.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.tokens.is_empty()
    }

    /// The word at `index`.
    #[inline]
    pub fn word(&self, index: usize) -> Word<'_> {
        Word { buffer: &self.buffer, token: &self.tokens[index] }
    }

    /// The words, in order.
    #[inline]
    pub fn words(&self) -> impl DoubleEndedIterator<Item = Word<'_>> + ExactSizeIterator + Clone {
        self.tokens.iter().map(|token| Word { buffer: &self.buffer, token })
    }

    /// The form of the word at `index`.
    #[inline]
    pub fn form(&self, index: usize) -> &str {
        self.word(index).form()
    }

    /// The forms, in order.
    #[inline]
    pub fn forms(&self) -> impl DoubleEndedIterator<Item = &str> + ExactSizeIterator + Clone {
        self.words().map(Word::form)
    }

    /// The tokens as stored.
    #[inline]
    pub fn tokens(&self) -> &[Token] {
        &self.tokens
    }

    /// The tokens, for a tagger to fill in.
    #[inline]
    pub fn tokens_mut(&mut self) -> &mut [Token] {
        &mut self.tokens
    }

    /// The first word of each clause but the first. It is empty unless the sentence was split before parsing.
    pub fn clause_starts(&self) -> &[usize] {
        &self.clause_starts
    }

    /// Records where the sentence was split.
    ///
    /// # Panics
    /// Unless `starts` rise strictly and lie between words.
    pub fn set_clause_starts(&mut self, starts: Vec<usize>) {
        assert!(starts.is_sorted_by(|a, b| a < b) && starts.iter().all(|start| (1..self.len()).contains(start)));
        self.clause_starts = starts;
    }
}

/// The forms, joined by spaces.
impl fmt::Display for Sentence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.forms().collect::<Vec<_>>().join(" "))
    }
}

/// One word of a [`Sentence`]. What the input does not say is the empty string.
#[derive(Clone, Copy, Debug)]
pub struct Word<'a> {
    buffer: &'a str,
    token: &'a Token,
}

impl<'a> Word<'a> {
    /// The word itself, verbatim.
    #[inline]
    pub fn form(self) -> &'a str {
        &self.buffer[self.token.form.bytes()]
    }

    /// Its dictionary form.
    #[inline]
    pub fn lemma(self) -> &'a str {
        &self.buffer[self.token.lemma.bytes()]
    }

    /// Its language-specific tag.
    #[inline]
    pub fn tag(self) -> &'a str {
        &self.buffer[self.token.tag.bytes()]
    }

    /// Its morphology, as in `Number=Sing|Person=3`.
    #[inline]
    pub fn features(self) -> &'a str {
        &self.buffer[self.token.features.bytes()]
    }

    /// Its universal tag.
    #[inline]
    pub fn upos(self) -> Option<Upos> {
        self.token.upos
    }

    /// Whether the text is known to have no space after it.
    #[inline]
    pub fn joins_next(self) -> bool {
        self.token.joins_next
    }
}
