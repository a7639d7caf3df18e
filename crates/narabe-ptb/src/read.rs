//! One record into a tree.

use narabe_tree::{Fault, Parsed, PhraseTree, PhraseTreeBuilder, ReadError, Sentence, Span, Token};
use nom::Parser;
use nom::bytes::complete::{take_till, take_while};

use crate::escapes::{may_have_escapes, unescape};
use crate::layout::is_score;

/// Reads a record. Several trees in it become the roots of one.
pub fn parse(record: &str) -> Result<Parsed<PhraseTree>, ReadError> {
    let start = record.find('(').unwrap_or(record.len());
    if let Some(stray) = preamble_stray(&record[..start]) {
        let message = format!("`{stray}` stands outside any tree; if this is plain text, use --from text");
        return Err(ReadError::new(0, message));
    }
    let read = |closer| Reader::new(record, closer).read(&record.as_bytes()[start..]);
    let tree = read(Closer::Closes)
        .or_else(|error| read(Closer::MayBeEscaped).or_else(|_| read(Closer::MayEndSmiley)).map_err(|_| error))?;
    Ok(if tree.sentence().is_empty() {
        Parsed::Failed(Sentence::default(), Fault::WordsDropped)
    } else {
        Parsed::Tree(tree)
    })
}

/// Parsers may put scores before a tree, but nothing else.
fn preamble_stray(preamble: &str) -> Option<String> {
    preamble.split_ascii_whitespace().find(|word| !is_score(word)).map(|word| word.chars().take(40).collect())
}

/// What a `)` at the end of a word means. The looser readings are tried only if the tree does not balance without.
#[derive(Clone, Copy, PartialEq)]
enum Closer {
    Closes,
    MayBeEscaped,
    MayEndSmiley,
}

struct Reader<'a> {
    record: &'a str,
    closer: Closer,
    tree: PhraseTreeBuilder,
    /// For each open bracket, whether it is a node of the tree.
    open: Vec<bool>,
    may_have_escapes: bool,
}

impl<'a> Reader<'a> {
    fn new(record: &'a str, closer: Closer) -> Self {
        let tree = PhraseTreeBuilder::new(record, (record.len() / 12).min(1024));
        Self { record, closer, tree, open: Vec::with_capacity(32), may_have_escapes: may_have_escapes(record) }
    }

    fn read(mut self, mut rest: &'a [u8]) -> Result<PhraseTree, ReadError> {
        loop {
            ReadError::check_length(self.tree.words())?;
            rest = skip_space(rest);
            rest = match rest {
                [] if self.open.is_empty() => return Ok(self.tree.finish()),
                [] => {
                    let message = format!("the tree lacks {} closing bracket(s); is it cut short?", self.open.len());
                    return Err(ReadError::new(0, message));
                }
                [b'(', inside @ ..] => self.node(skip_space(inside))?,
                [b')', after @ ..] => {
                    match self.open.pop() {
                        Some(true) => self.tree.close(),
                        Some(false) => {}
                        None => return Err(self.error(rest, "a `)` closes nothing; write one in a word as -RRB-")),
                    }
                    after
                }
                _ if self.open.is_empty() => return Err(self.error(rest, "text follows the tree's last bracket")),
                _ => {
                    let after = self.skip_word("", rest);
                    self.leaf("", self.between(rest, after));
                    after
                }
            };
        }
    }

    /// Reads a whole leaf, or the label that starts a phrase.
    #[inline]
    fn node(&mut self, inside: &'a [u8]) -> Result<&'a [u8], ReadError> {
        let after_label = skip_atom(inside);
        let (label, content) = (self.between(inside, after_label), skip_space(after_label));
        if let Some((word, after)) = self.word_of_leaf(label, content, content.len() < after_label.len()) {
            self.leaf(label, word);
            return Ok(after);
        }
        let is_wrapper = matches!(label, "ROOT" | "S1" | "TOP") && !self.open.contains(&true);
        let is_node = !(label.is_empty() || is_wrapper || label.starts_with('@'));
        if is_node {
            let category_len = label.bytes().position(|byte| matches!(byte, b'-' | b'=' | b'|')).filter(|&len| len > 0);
            let (category, function_tags) = label.split_at(category_len.unwrap_or(label.len()));
            let opened = self.tree.open(Span::within(self.record, category), Span::within(self.record, function_tags));
            opened.map_err(|fault| ReadError::new(0, fault.to_string()))?;
        }
        self.open.push(is_node);
        Ok(content)
    }

    /// If `content` is a word and its closing bracket: the word, and what follows the bracket.
    #[inline]
    fn word_of_leaf(&self, tag: &str, content: &'a [u8], is_spaced: bool) -> Option<(&'a str, &'a [u8])> {
        match content {
            [b'(' | b')', b')', after @ ..] if is_spaced && !is_phrase(tag) => {
                return Some((self.between(content, &content[1..]), after));
            }
            [] | [b'(' | b')', ..] => return None,
            _ => {}
        }
        let mut after = self.skip_word(tag, content);
        loop {
            match skip_space(after) {
                [b')', rest @ ..] => return Some((self.between(content, after), rest)),
                [] | [b'(', ..] => return None,
                // `(NNP New York)` is one word, and `(NP the dog)` is two.
                next if after[0] == b' ' && next.len() + 1 == after.len() && !is_phrase(tag) => {
                    after = self.skip_word(tag, next)
                }
                _ => return None,
            }
        }
    }

    #[inline]
    fn skip_word(&self, tag: &str, word: &'a [u8]) -> &'a [u8] {
        let mut rest = skip_atom(word);
        loop {
            let so_far = &word[..word.len() - rest.len()];
            rest = match rest {
                [b'(', after @ ..] if so_far.ends_with(b"\\") => after,
                // Brackets that pair up inside a word, as in `file(s)`, are part of it.
                [b'(', after @ ..] => match skip_atom(after) {
                    [b')', after @ ..] => after,
                    _ => return rest,
                },
                [b')', after @ ..] if self.closer != Closer::Closes && self.is_in_word(tag, so_far, after) => after,
                _ => return rest,
            };
            rest = skip_atom(rest);
        }
    }

    fn is_in_word(&self, tag: &str, before: &[u8], after: &[u8]) -> bool {
        match self.closer {
            Closer::Closes => false,
            Closer::MayBeEscaped => before.ends_with(b"\\"),
            Closer::MayEndSmiley => {
                let has_eyes = matches!(before, [.., b':' | b';' | b'='] | [.., b':' | b';', b'-']);
                has_eyes && tag != ":" && after.starts_with(b")")
            }
        }
    }

    #[inline]
    fn leaf(&mut self, tag: &str, spelling: &str) {
        if tag != "-NONE-" {
            let unescaped = if self.may_have_escapes { unescape(spelling) } else { None };
            let form = unescaped.map_or(Span::within(self.record, spelling), |word| self.tree.store(&word));
            self.tree.leaf(Token { tag: Span::within(self.record, tag), ..Token::new(form) });
        }
    }

    /// The text from one tail of the record to a later one.
    #[inline]
    fn between(&self, from: &[u8], to: &[u8]) -> &'a str {
        &self.record[self.record.len() - from.len()..self.record.len() - to.len()]
    }

    fn error(&self, rest: &[u8], message: &str) -> ReadError {
        ReadError::new(self.between(self.record.as_bytes(), rest).matches('\n').count(), message)
    }
}

fn is_phrase(label: &str) -> bool {
    matches!(label, "" | "ROOT" | "S1" | "TOP" | "S" | "SBAR" | "NP" | "VP" | "PP" | "ADJP" | "ADVP")
}

#[inline]
fn skip_space(input: &[u8]) -> &[u8] {
    take_while::<_, _, ()>(|byte: u8| byte.is_ascii_whitespace()).parse(input).map_or(input, |(rest, _)| rest)
}

#[inline]
fn skip_atom(mut input: &[u8]) -> &[u8] {
    // Whatever ends an atom is below `*`. Finding the first such byte among eight spares a branch for each.
    if let Some(eight) = input.first_chunk() {
        let (eight, ones) = (u64::from_le_bytes(*eight), u64::MAX / 255);
        let is_low = eight.wrapping_sub(ones * u64::from(b'*')) & !eight & ones << 7;
        input = &input[is_low.trailing_zeros() as usize / 8..];
    }
    let ends_atom = |byte: u8| byte <= b')' && (byte >= b'(' || byte.is_ascii_whitespace());
    take_till::<_, _, ()>(ends_atom).parse(input).map_or(input, |(rest, _)| rest)
}
