//! What the models see of a word: its folded spelling, and what word lists and the treebank say of it.

use std::num::NonZeroU16;

use narabe_linear::{Feature, Table};
use narabe_tokenize::{Folding, Script, unescape};
use narabe_tree::Sentence;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

/// The blank words on each side of a sentence, so that features need no bounds checks of their own.
pub const PADDING: usize = 3;

/// A word that the tagger should know of, whether or not the treebank has it.
#[derive(Clone, Debug)]
pub struct ListedWord {
    /// The word, in its usual letter case.
    pub form: String,
    /// Its place in a binary hierarchy of word classes, with the first split in the lowest bit. Zero is none.
    pub cluster: u16,
    /// Any code for the parts of speech that a dictionary allows it. Zero is none.
    pub readings: u16,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Entry {
    pub cluster: u16,
    pub readings: u16,
    /// Up to three tags that the treebank gives it, each plus one in a byte, with the commonest in the lowest.
    pub seen_tags: u32,
}

/// A word, ready for features.
#[derive(Clone, Copy, Debug, Default)]
pub struct Word {
    /// A hash of its folded, lower-case form.
    pub form: u64,
    /// Its first and its last four characters, 16 bits each, with the outermost lowest.
    pub prefix: u64,
    pub suffix: u64,
    /// The runs of capitals, letters, digits and so on that it is made of.
    pub shape: u64,
    pub entry: Entry,
    /// The predicted tag plus one, so that padding has a tag of its own.
    pub tag: u8,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Lexicon {
    folding: Folding,
    /// From a spelling to its place in `entries`.
    table: Table,
    entries: Vec<Entry>,
}

impl Lexicon {
    /// The lexicon of `listed`, most useful first, and of a treebank's words with their tags.
    pub fn new<'a>(folding: &Folding, listed: &[ListedWord], tagged: impl Iterator<Item = (&'a str, u8)>) -> Self {
        let mut counts: FxHashMap<u64, Vec<(u32, u8)>> = FxHashMap::default();
        let mut seen_forms = Vec::new();
        for (form, tag) in tagged {
            let form = spell(folding, form).0.form;
            let tags = counts.entry(form).or_insert_with(|| {
                seen_forms.push(form);
                Vec::new()
            });
            match tags.iter_mut().find(|(_, known)| *known == tag) {
                Some((count, _)) => *count += 1,
                None => tags.push((1, tag)),
            }
        }
        let entry = |form: u64, cluster: u16, readings: u16| {
            let mut tags = counts.get(&form).cloned().unwrap_or_default();
            tags.sort_unstable_by(|a, b| b.cmp(a));
            let total: u32 = tags.iter().map(|(count, _)| count).sum();
            let usual = tags.iter().take(3).filter(|(count, _)| count * 20 >= total);
            let seen_tags = usual.rev().fold(0, |all, &(_, tag)| all << 8 | (u32::from(tag) + 1));
            Entry { cluster, readings, seen_tags }
        };

        let listed = listed.iter().map(|listed| {
            let (word, exact) = spell(folding, &listed.form);
            (exact, entry(word.form, listed.cluster, listed.readings))
        });
        let mut entries = vec![Entry::default()];
        let mut places: FxHashMap<Entry, Option<NonZeroU16>> = FxHashMap::default();
        let mut rows = Vec::new();
        for (spelling, entry) in listed.chain(seen_forms.into_iter().map(|form| (form, entry(form, 0, 0)))) {
            let place = places.entry(entry).or_insert_with(|| {
                let place = NonZeroU16::new(entries.len().try_into().ok()?);
                entries.push(entry);
                place
            });
            rows.extend(place.map(|place| (key(spelling), place)));
        }
        Self { folding: folding.clone(), table: Table::new(&rows), entries }
    }

    /// The words of `sentence`, padded. With `lowercase`, they look as if it had been lower-cased.
    pub fn words(&self, sentence: &Sentence, lowercase: bool) -> Vec<Word> {
        let spelled = sentence.forms().map(|form| {
            let (word, exact) =
                if lowercase { spell(&self.folding, &form.to_lowercase()) } else { spell(&self.folding, form) };
            self.table.prefetch(key(exact));
            (word, exact)
        });
        let spelled: Vec<_> = spelled.collect();
        let mut words = Vec::with_capacity(sentence.len() + 2 * PADDING);
        words.extend([Word::default(); PADDING]);
        words.extend(spelled.iter().map(|&(word, exact)| self.with_entry(word, exact)));
        words.extend([Word::default(); PADDING]);
        words
    }

    #[inline]
    fn with_entry(&self, word: Word, exact: u64) -> Word {
        let mut place = self.table.get(key(exact));
        if place == 0 && exact != word.form {
            place = self.table.get(key(word.form));
        }
        Word { entry: self.entries.get(usize::from(place)).copied().unwrap_or_default(), ..word }
    }
}

#[inline]
fn key(spelling: u64) -> Feature {
    Feature::new(0).with(spelling)
}

const CAPITAL: u64 = 9;

impl Word {
    /// Whether it starts with a capital.
    #[inline]
    pub fn is_capitalised(&self) -> bool {
        self.shape & 0xf == CAPITAL
    }
}

/// The word as its characters alone show it, and a hash of it that keeps letter case.
#[inline]
fn spell(folding: &Folding, form: &str) -> (Word, u64) {
    let (mut word, mut lower_hash, mut exact_hash) = (Word::default(), Feature::new(0), Feature::new(0));
    let (mut runs, mut last_kind) = (0, 0);
    for (index, c) in unescape(form).chars().map(|c| folding.fold(c)).enumerate() {
        let script = Script::of(c);
        let (c, lower) = match script {
            Script::Digit => ('0', '0'),
            Script::Letter if c.is_ascii() => (c, c.to_ascii_lowercase()),
            Script::Letter => (c, c.to_lowercase().next().unwrap_or(c)),
            _ => (c, c),
        };
        (exact_hash, lower_hash) = (exact_hash.with(c.into()), lower_hash.with(lower.into()));
        let code = u64::from(lower as u16);
        word.suffix = word.suffix << 16 | code;
        if index < 4 {
            word.prefix |= code << (16 * index);
        }
        let kind = match c {
            '-' => 10,
            '.' => 11,
            _ if c != lower => CAPITAL,
            _ => script as u64 + 1,
        };
        if kind != last_kind && runs < 4 {
            word.shape |= kind << (4 * runs);
            (runs, last_kind) = (runs + 1, kind);
        }
    }
    (Word { form: lower_hash.bits(), ..word }, exact_hash.bits())
}
