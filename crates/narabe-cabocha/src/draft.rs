//! A sentence that is being read, from either syntax.

use narabe_tree::{Chunk, ChunkTree, Link, Parsed, ReadError, Sentence, Token};

use crate::syncha::Annotation;

pub(crate) struct Draft {
    pub(crate) sentence: Sentence,
    pub(crate) annotation: Annotation,
    chunks: Vec<Chunk>,
    heads: Vec<Option<usize>>,
}

impl Draft {
    pub(crate) fn new(record: &str) -> Self {
        let words = (record.len() / 40).min(1024);
        Self {
            sentence: Sentence::new(record, Vec::with_capacity(words)),
            annotation: Annotation::default(),
            chunks: Vec::with_capacity(words / 2),
            heads: Vec::with_capacity(words / 2),
        }
    }

    /// A negative head makes a root.
    #[inline]
    pub(crate) fn open_chunk(&mut self, id: usize, head: isize, link: &str) -> Result<(), String> {
        if id != self.chunks.len() {
            let hint = if id == 0 { "; is an EOS line missing?" } else { "" };
            return Err(format!("chunk {id} comes where chunk {} should{hint}", self.chunks.len()));
        }
        self.chunks.push(Chunk { words: self.sentence.len()..self.sentence.len(), link: Link::from_letters(link) });
        self.heads.push(usize::try_from(head).ok());
        Ok(())
    }

    #[inline]
    pub(crate) fn push_word(&mut self, token: Token) {
        self.sentence.push(Token { joins_next: true, ..token });
        if let Some(chunk) = self.chunks.last_mut() {
            chunk.words.end += 1;
        }
    }

    pub(crate) fn current_chunk(&self) -> Option<usize> {
        self.chunks.len().checked_sub(1)
    }

    pub(crate) fn into_tree(self) -> Result<Parsed<ChunkTree>, ReadError> {
        match (ChunkTree::new(self.sentence, self.chunks, self.heads), self.annotation.into_arguments()) {
            (Ok(tree), Some(arguments)) => Ok(Parsed::Tree(tree.with_arguments(arguments))),
            (Ok(tree), None) => Ok(Parsed::Tree(tree)),
            (Err((sentence, fault)), _) => Parsed::from_fault(sentence, fault),
        }
    }
}
