//! A parallel corpus, held as word numbers.

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

/// A pair with more words than this on a side gets no links: the work grows with the product of the lengths.
pub const MAX_WORDS: usize = 1_000;

/// Sentence pairs to align. Letter case and character width make no difference.
#[derive(Clone, Debug, Default)]
pub struct Corpus {
    pub(crate) source: Side,
    pub(crate) target: Side,
    too_long: usize,
}

impl Corpus {
    /// Adds a pair. If a side is empty or longer than [`MAX_WORDS`], the pair keeps its place and gets no links.
    pub fn push<'a>(&mut self, source: impl IntoIterator<Item = &'a str>, target: impl IntoIterator<Item = &'a str>) {
        let lengths = [self.source.append(source), self.target.append(target)];
        let too_long = lengths.iter().any(|&len| len > MAX_WORDS);
        self.too_long += usize::from(too_long);
        for (side, len) in [&mut self.source, &mut self.target].into_iter().zip(lengths) {
            if too_long || lengths.contains(&0) {
                side.words.truncate(side.words.len() - len);
            }
            side.ends.push(side.words.len());
        }
    }

    /// The number of pairs.
    pub fn len(&self) -> usize {
        self.source.ends.len()
    }

    /// Whether there are no pairs.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The number of pairs with a side longer than [`MAX_WORDS`].
    pub fn too_long(&self) -> usize {
        self.too_long
    }

    pub(crate) fn pair(&self, index: usize) -> (&[u32], &[u32]) {
        (self.source.sentence(index), self.target.sentence(index))
    }
}

/// The sentences of one language.
#[derive(Clone, Debug, Default)]
pub(crate) struct Side {
    /// Each word's folded spelling.
    pub spellings: Vec<Box<str>>,
    /// From spellings, both as met and folded, to words.
    numbers: FxHashMap<Box<str>, u32>,
    words: Vec<u32>,
    ends: Vec<usize>,
}

impl Side {
    pub fn sentence(&self, index: usize) -> &[u32] {
        &self.words[index.checked_sub(1).map_or(0, |previous| self.ends[previous])..self.ends[index]]
    }

    /// How often each word occurs.
    pub fn frequencies(&self) -> Vec<u32> {
        let mut frequencies = vec![0u32; self.spellings.len()];
        for &word in &self.words {
            frequencies[word as usize] = frequencies[word as usize].saturating_add(1);
        }
        frequencies
    }

    fn append<'a>(&mut self, forms: impl IntoIterator<Item = &'a str>) -> usize {
        let before = self.words.len();
        for form in forms {
            let word = self.numbers.get(form).copied().unwrap_or_else(|| self.learn(form));
            self.words.push(word);
        }
        self.words.len() - before
    }

    fn learn(&mut self, form: &str) -> u32 {
        let folded: Box<str> = form.nfkc().flat_map(char::to_lowercase).collect();
        let word = *self.numbers.entry(folded).or_insert_with_key(|folded| {
            self.spellings.push(folded.clone());
            self.spellings.len() as u32 - 1
        });
        self.numbers.insert(form.into(), word);
        word
    }
}
