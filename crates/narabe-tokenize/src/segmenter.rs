//! Pointwise word segmentation (Neubig et al. 2011): each gap between characters is cut or not, on its own evidence.

use std::ops::Range;

use narabe_linear::{Feature, Scorer, Shortcuts, Tally, Trainer, Weights, argmax, features};
use narabe_tree::Sentence;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::dictionary::{Dictionary, Entry, Gap};
use crate::folding::is_modifier;
use crate::{DictionaryWord, Folding, Script};

/// The characters on each side of a gap that features may see.
const WINDOW: usize = 3;
const BATCH: usize = u64::BITS as usize;
const FOLDS: usize = 6;
const EPOCHS: usize = 10;
const MARGIN: f32 = 24.0;
const SHORTCUT_ODDS: u32 = 2_000;
const MAX_BYTES: usize = 1 << 19;

/// Finds words in text without spaces.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Segmenter {
    folding: Folding,
    dictionary: Dictionary,
    shortcuts: Shortcuts,
    weights: Weights,
}

/// What a [`Segmenter`] learns from. Only `treebank` is needed.
#[derive(Clone, Debug, Default)]
pub struct SegmenterData<'a> {
    /// Sentences that are split correctly.
    pub treebank: Vec<&'a Sentence>,
    /// Sentences that another tool split to much the same standard. Each is seen once.
    pub silver: &'a [Sentence],
    /// A word list, to any standard.
    pub words: &'a [DictionaryWord],
    /// The characters to treat alike.
    pub folding: Folding,
    /// Seeds the order of the examples.
    pub seed: u64,
}

impl Segmenter {
    /// Learns a segmenter.
    pub fn train(data: SegmenterData<'_>) -> Self {
        let SegmenterData { treebank, silver, words, folding, seed } = data;
        let fold_of = |index: usize| index * FOLDS / treebank.len();
        // A sentence is seen with a dictionary that lacks its own words, as new text will be.
        let dictionary_without = |fold: usize| {
            let mut counts = FxHashMap::default();
            for (_, sentence) in treebank.iter().enumerate().filter(|&(index, _)| fold_of(index) != fold) {
                sentence.forms().for_each(|form| *counts.entry(form).or_default() += 1);
            }
            Dictionary::new(&folding, words, &counts)
        };
        let (dictionary, held_out) = (dictionary_without(FOLDS), Vec::from_iter((0..FOLDS).map(dictionary_without)));

        let gold = treebank.iter().enumerate().map(|(index, &sentence)| (sentence, &held_out[fold_of(index)]));
        let silver = silver.iter().map(|sentence| (sentence, &dictionary));

        let mut tally = Tally::default();
        for (sentence, dictionary) in gold.clone().chain(silver.clone()) {
            for_each_gap(sentence, &folding, dictionary, |line, gap, is_cut| {
                tally.add(&line.clues(gap), is_cut.into())
            });
        }
        let shortcuts = tally.shortcuts(SHORTCUT_ODDS);

        let (mut trainer, mut rng) = (Trainer::new(2), fastrand::Rng::with_seed(seed));
        for epoch in 0..EPOCHS {
            let mut examples: Vec<_> = gold.clone().chain(silver.clone().skip(epoch).step_by(EPOCHS)).collect();
            rng.shuffle(&mut examples);
            for (sentence, dictionary) in examples {
                for_each_gap(sentence, &folding, dictionary, |line, gap, is_cut| {
                    trainer.learn_with_dropout(&line.features(gap), is_cut.into(), MARGIN);
                });
            }
        }
        Self { folding, dictionary, shortcuts, weights: trainer.finish(MAX_BYTES) }
    }

    /// Hands the bytes of each word to `push`.
    pub(crate) fn split(&self, text: &str, mut push: impl FnMut(Range<usize>)) {
        let line = Line::new(text, &self.folding, &self.dictionary);
        let mut start = WINDOW;
        for first in line.gaps().step_by(BATCH) {
            for offset in places(self.cuts(&line, first..line.gaps().end.min(first + BATCH))) {
                if line.scripts[start] != Script::Space {
                    push(line.offsets[start]..line.offsets[first + offset]);
                }
                start = first + offset;
            }
        }
    }

    /// A bit for each of a batch of gaps, set if it is cut. All their shortcuts are fetched before any is needed.
    fn cuts(&self, line: &Line, gaps: Range<usize>) -> u64 {
        let (mut cuts, mut open, mut clues) = (0, 0, [[Feature::default(); 2]; BATCH]);
        for (place, gap) in gaps.clone().enumerate() {
            match line.forced_cut(gap) {
                Some(is_cut) => cuts |= u64::from(is_cut) << place,
                None => {
                    (open, clues[place]) = (open | 1 << place, line.clues(gap));
                    self.shortcuts.prefetch(&clues[place]);
                }
            }
        }
        places(open).fold(cuts, |cuts, place| {
            let class = self
                .shortcuts
                .class(&clues[place])
                .unwrap_or_else(|| argmax(&self.weights.scores::<2>(&line.features(gaps.start + place))));
            cuts | u64::from(class == 1) << place
        })
    }
}

/// The places of the set bits, from the lowest.
fn places(bits: u64) -> impl Iterator<Item = usize> {
    let rests = std::iter::successors(Some(bits), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
}

/// Visits each gap in the text of a split sentence that is open to doubt, and tells whether it is cut.
fn for_each_gap(
    sentence: &Sentence,
    folding: &Folding,
    dictionary: &Dictionary,
    mut visit: impl FnMut(&Line, usize, bool),
) {
    let text = crate::text_of(sentence);
    let lengths = sentence.words().map(|word| word.form().len() + usize::from(!word.joins_next()));
    let starts: Vec<usize> = lengths.scan(0, |end, length| Some(std::mem::replace(end, *end + length))).collect();
    let line = Line::new(&text, folding, dictionary);
    for gap in line.gaps().filter(|&gap| line.forced_cut(gap).is_none()) {
        visit(&line, gap, starts.binary_search(&line.offsets[gap]).is_ok());
    }
}

/// A line's folded characters, padded with spaces. Gap `i` is the one before character `i`.
struct Line {
    chars: Vec<char>,
    offsets: Vec<usize>,
    scripts: Vec<Script>,
    words: Vec<Gap>,
}

impl Line {
    fn new(text: &str, folding: &Folding, dictionary: &Dictionary) -> Self {
        let padding = |offset| [(offset, ' '); WINDOW];
        let capacity = text.chars().count() + 2 * WINDOW;
        let mut columns = (Vec::with_capacity(capacity), Vec::with_capacity(capacity));
        let folded = text.char_indices().map(|(offset, c)| (offset, folding.fold(c)));
        columns.extend(padding(0).into_iter().chain(folded).chain(padding(text.len())));
        let (offsets, chars): (Vec<usize>, Vec<char>) = columns;
        Self { scripts: chars.iter().map(|&c| Script::of(c)).collect(), words: dictionary.gaps(&chars), chars, offsets }
    }

    /// The gap after each character of the text.
    fn gaps(&self) -> Range<usize> {
        WINDOW + 1..self.chars.len() + 1 - WINDOW
    }

    #[inline]
    fn forced_cut(&self, gap: usize) -> Option<bool> {
        match (self.scripts[gap - 1], self.scripts[gap]) {
            (Script::Space, _) | (_, Script::Space) => Some(true),
            (Script::Letter, Script::Letter) | (Script::Digit, Script::Digit) => Some(false),
            _ if is_modifier(self.chars[gap]) || self.chars[gap - 1] == '\u{200d}' => Some(false),
            _ if matches!(self.chars[gap - 1], '、' | '。') && self.scripts[gap] != Script::Other => Some(true),
            _ => None,
        }
    }

    /// The features that may settle a gap alone.
    #[inline]
    fn clues(&self, gap: usize) -> [Feature; 2] {
        let (left, Gap { cover: right, offset, .. }) = (self.words[gap - 1].cover, self.words[gap]);
        let scripts = (self.scripts[gap - 1] as u64) << 3 | self.scripts[gap] as u64;
        let known = |entry: Entry| entry.class() << 2 | entry.familiarity();
        features![
            [known(left.entry) << 32
                | known(right.entry) << 16
                | scripts << 8
                | u64::from(offset.min(2)) << 4
                | u64::from(right.length.min(4))],
            [u64::from(self.chars[gap - 1]) << 32 | u64::from(self.chars[gap]), offset.min(1).into()],
        ]
    }

    #[inline]
    fn features(&self, gap: usize) -> [Feature; 25] {
        let window = gap - WINDOW..gap + WINDOW;
        let chars = &self.chars[window.clone()];
        let [a, b, c, d, e, f] = std::array::from_fn(|index| u64::from(chars[index]));
        let scripts = self.scripts[window].iter().fold(0, |all, &script| all << 3 | script as u64);
        let (script_before, script_after, middle_scripts) = (scripts >> 9 & 7, scripts >> 6 & 7, scripts >> 6 & 0o77);

        let Gap { ending, starting, crossing, cover: right, offset, .. } = self.words[gap];
        let left = self.words[gap - 1].cover;
        let size = |(length, entry): (u8, Entry)| u64::from(length.min(5)) << 2 | entry.familiarity();
        let (left_size, right_size) = (size((left.length, left.entry)), size((right.length, right.entry)));
        let crossing = u64::from(crossing.0) << 8 | u64::from(crossing.1.min(5));
        // Inside a word of the cover, `left` and `right` are both that word.
        let (offset, remainder) = (u64::from(offset.min(4)), u64::from((right.length - offset).min(4)));
        let place = offset << 3 | remainder;
        features! {
            [b], [c], [d], [e], [b, c], [c, d], [d, e], [a, b, c], [b, c, d], [c, d, e], [d, e, f], [scripts],
            [c, script_after, place], [d, script_before, place], [size(ending), size(starting), crossing],
            [ending.1.class(), size(ending), offset], [starting.1.class(), size(starting), offset],
            [left_size, right_size, place, middle_scripts], [left.entry.class(), right.entry.class(), place],
            [left.entry.cost() / 2, right.entry.cost() / 2, offset.min(1), middle_scripts],
            [size(ending), size(starting), right_size, place], [left.key.into(), offset], [right.key.into(), offset],
            [c, size(starting), crossing >> 8], [d, size(ending), crossing >> 8],
        }
    }
}
