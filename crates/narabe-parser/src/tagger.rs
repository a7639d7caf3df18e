//! A greedy left-to-right tagger.

use narabe_linear::{Feature, Scorer, Shortcuts, Tally, Trainer, Weights, features};
use narabe_store::Format;
use narabe_tree::{Sentence, Span};
use serde::{Deserialize, Serialize};

use crate::advice::{self, Advice, with_advice};
use crate::lexicon::{Lexicon, PADDING, Word};
use crate::syllabus::Syllabus;
use crate::tagset::Tagset;
use crate::train::Example;

const MARGIN: f32 = 20.0;
const SHORTCUT_ODDS: u32 = 400;

/// A word, with two on each side.
type Window = [Word; 5];

/// Gives each word a universal tag and its treebank's own.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Tagger {
    pub(crate) tagset: Tagset,
    pub(crate) lexicon: Lexicon,
    pub(crate) classifier: Classifier,
}

/// Chooses tags for words that a lexicon has looked up.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Classifier {
    shortcuts: Shortcuts,
    weights: Weights,
}

/// A sentence with its tags, and what the tagger found out about its words, for the parser to use.
#[derive(Clone, Debug)]
pub struct Tagged {
    pub(crate) sentence: Sentence,
    pub(crate) words: Vec<Word>,
    pub(crate) advice: Vec<Advice>,
}

impl Tagged {
    /// The tagged words.
    pub fn sentence(&self) -> &Sentence {
        &self.sentence
    }

    /// The tagged words, when no tree is wanted.
    pub fn into_sentence(self) -> Sentence {
        self.sentence
    }

    /// Makes the parser finish each clause before it links it to another. See [`Sentence::set_clause_starts`].
    pub fn set_clause_starts(&mut self, starts: Vec<usize>) {
        self.sentence.set_clause_starts(starts);
    }
}

impl Tagger {
    /// How a tagger is stored.
    pub const FORMAT: Format = Format::new("tagger", 1);

    /// Whether its treebank has this word.
    pub fn knows(&self, word: &str) -> bool {
        self.lexicon.words(&Sentence::from_words([word]), false)[PADDING].entry.seen_tags != 0
    }

    /// Tags `sentence`, replacing any tags that it has.
    pub fn tag(&self, sentence: Sentence) -> Tagged {
        self.tag_with_advice(sentence, Vec::new())
    }

    pub(crate) fn tag_with_advice(&self, mut sentence: Sentence, advice: Vec<Advice>) -> Tagged {
        let mut words = self.lexicon.words(&sentence, false);
        self.classifier.predict(&mut words, &advice);
        let mut stored = [None::<Span>; 256];
        for index in 0..sentence.len() {
            let tag = usize::from(words[index + PADDING].tag.wrapping_sub(1));
            let (upos, name) = self.tagset.names(tag);
            let name = *stored[tag].get_or_insert_with(|| sentence.store(name));
            let token = &mut sentence.tokens_mut()[index];
            (token.upos, token.tag) = (Some(upos), name);
        }
        Tagged { sentence, words, advice }
    }
}

impl Classifier {
    /// Learns from `examples`, in the context of its own mistakes.
    pub fn train(examples: &[&Example], tags: usize, epochs: usize, max_bytes: usize, rng: &mut fastrand::Rng) -> Self {
        let mut tally = Tally::default();
        for example in examples {
            tag_with(&mut example.view(rng).to_vec(), |window, _, index| {
                tally.add(&clues(window), example.tags[index]);
                example.tags[index].into()
            });
        }
        let shortcuts = tally.shortcuts(SHORTCUT_ODDS);
        let mut trainer = Trainer::new(tags);
        let mut syllabus = Syllabus::new(examples.iter().copied(), |example| example.is_silver, epochs);
        for epoch in 0..epochs {
            for example in syllabus.epoch(epoch, rng) {
                tag_with(&mut example.view(rng).to_vec(), |window, casing, index| {
                    let learn =
                        |features: &[Feature]| trainer.learn_with_dropout(features, example.tags[index].into(), MARGIN);
                    decide(&shortcuts, window, casing, &example.advice, index, learn)
                });
            }
        }
        Self { shortcuts, weights: trainer.finish(max_bytes) }
    }

    /// Sets the tag of each of the padded `words`.
    pub fn predict(&self, words: &mut [Word], advice: &[Advice]) {
        tag_with(words, |window, casing, index| {
            decide(&self.shortcuts, window, casing, advice, index, |features| self.weights.best(features))
        });
    }
}

/// Tags from left to right. `choose` is given a word between its neighbours, the sentence's casing, and the word's number.
#[inline]
fn tag_with(words: &mut [Word], mut choose: impl FnMut(&Window, u64, usize) -> usize) {
    let capitalised = words.iter().filter(|word| word.is_capitalised()).count();
    // A capital says little in a heading, and so does its absence in lower-cased text.
    let casing = if capitalised == 0 { 0 } else { 1 + u64::from(2 * capitalised > words.len() - 2 * PADDING) };
    for index in PADDING..words.len() - PADDING {
        let window = words[index - 2..].first_chunk().expect("the words are padded");
        words[index].tag = (choose(window, casing, index - PADDING) as u8).wrapping_add(1);
    }
}

/// The tag that a shortcut gives, or else the one that `choose` picks from the features.
#[inline]
fn decide(
    shortcuts: &Shortcuts,
    window: &Window,
    casing: u64,
    advice: &[Advice],
    index: usize,
    choose: impl FnOnce(&[Feature]) -> usize,
) -> usize {
    let advised = || advice::for_tag(advice, index, &window[2]);
    shortcuts.class(&clues(window)).unwrap_or_else(|| with_advice(&features(window, casing), advice, advised, choose))
}

/// The features that may settle a tag alone.
#[inline]
fn clues([_, left, word, right, _]: &Window) -> [Feature; 4] {
    let entry = u64::from(word.entry.seen_tags) << 32 | u64::from(word.entry.readings) << 16 | word.shape;
    features![[word.form], [entry], [word.form, left.tag.into()], [entry, u64::from(right.entry.seen_tags & 0xff)]]
}

#[inline]
fn features([far_left, left, word, right, far_right]: &Window, casing: u64) -> [Feature; 33] {
    let (previous, before_previous) = (u64::from(left.tag), u64::from(far_left.tag));
    let seen = |word: &Word| u64::from(word.entry.seen_tags);
    let usual = |word: &Word| seen(word) & 0xff;
    let cluster = |word: &Word| u64::from(word.entry.cluster);
    let readings = |word: &Word| u64::from(word.entry.readings);
    let first = |chars: u64, count: u32| chars & ((1 << (16 * count)) - 1);
    let length = u64::from(word.prefix.leading_zeros() / 16);
    features! {
        [word.form], [left.form], [right.form], [far_left.form], [far_right.form], [left.form, word.form],
        [word.form, right.form], [previous, word.form], [word.form, usual(right)], [first(word.suffix, 1)],
        [first(word.suffix, 2)], [first(word.suffix, 3)], [word.suffix], [first(word.prefix, 1)],
        [first(word.prefix, 3)], [word.shape, casing, u64::from(previous == 0)],
        [word.shape, length, u64::from(seen(word) == 0)],
        [left.shape & 0xff, word.shape & 0xff, right.shape & 0xff, casing], [previous], [previous, before_previous],
        [previous, usual(right)], [seen(word)], [seen(right)], [usual(right), usual(far_right)],
        [seen(word), previous], [seen(word), usual(right)], [readings(word)], [readings(right)],
        [readings(word), usual(right)], [cluster(word)], [cluster(word) & 0x3f, word.shape & 0xf], [cluster(right)],
        [cluster(left)],
    }
}
