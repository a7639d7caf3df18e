//! Ways of grouping words, so that a rare word can borrow evidence from its like.

use rustc_hash::FxHashMap;

use crate::corpus::Side;

/// How coarsely words are grouped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Grain {
    /// Words of about the same frequency: rare words translate rare words.
    Frequency,
    /// Words that begin alike.
    Stem,
    /// Each word alone.
    Word,
}

/// The words of one language, grouped at one grain.
pub(crate) struct Groups<'a> {
    of_word: Vec<u32>,
    /// How often each group occurs.
    pub frequencies: Vec<f32>,
    by_spelling: FxHashMap<&'a str, u32>,
}

impl<'a> Groups<'a> {
    pub fn new(side: &'a Side, grain: Grain) -> Self {
        let mut groups = Self { of_word: Vec::new(), frequencies: Vec::new(), by_spelling: FxHashMap::default() };
        for (spelling, frequency) in side.spellings.iter().zip(side.frequencies()) {
            let group = match grain {
                Grain::Frequency => frequency.max(1).ilog2(),
                Grain::Stem => groups.number(stem(spelling)),
                Grain::Word => groups.number(spelling),
            };
            groups.of_word.push(group);
            groups.frequencies.resize(groups.frequencies.len().max(group as usize + 1), 0.0);
            groups.frequencies[group as usize] += frequency as f32;
        }
        groups
    }

    pub fn of(&self, word: u32) -> u32 {
        self.of_word[word as usize]
    }

    pub fn len(&self) -> usize {
        self.frequencies.len()
    }

    /// The groups here and in `other` that are spelled alike: numbers, names in Latin letters, shared Han characters.
    pub fn twins(&self, other: &Groups) -> Vec<(u32, u32)> {
        let twin = |(spelling, &group): (&&str, &u32)| Some((group, *other.by_spelling.get(spelling)?));
        self.by_spelling.iter().filter_map(twin).collect()
    }

    fn number(&mut self, spelling: &'a str) -> u32 {
        let next = self.by_spelling.len() as u32;
        *self.by_spelling.entry(spelling).or_insert(next)
    }
}

/// The first four letters, two syllables or one Han character. A number is its own stem.
fn stem(word: &str) -> &str {
    let mut letters = 0;
    for (offset, character) in word.char_indices() {
        if letters >= 4 {
            return &word[..offset];
        }
        letters += match character {
            '0'..='9' => 0,
            '\u{3400}'..='\u{9fff}' | '\u{20000}'..='\u{3ffff}' => 4,
            '\u{3040}'..='\u{30ff}' | '\u{ac00}'..='\u{d7af}' => 2,
            _ => 1,
        };
    }
    word
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stem_holds_about_as_much_in_any_script() {
        let stems = ["temples", "of", "寺院", "たべる", "お寺参り", "186812"].map(stem);
        assert_eq!(stems, ["temp", "of", "寺", "たべ", "お寺", "186812"]);
    }
}
