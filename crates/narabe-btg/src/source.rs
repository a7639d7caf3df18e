//! A sentence, reduced to what the model reads.

use std::ops::Range;

use narabe_linear::Feature;
use narabe_order::Permutation;
use narabe_tree::{NormalTree, Role, Sentence, Upos};

use crate::joints::{self, Joint};

/// How many proposed orders the model takes into account.
pub const MAX_PROPOSALS: usize = 2;

/// A sentence to reorder or to learn from. Give a model the kind of source that it was trained on.
#[derive(Clone, Debug, Default)]
pub struct Source {
    pub(crate) words: Vec<Word>,
    /// What the first proposal's vote adds to the log-odds of a pair, beyond what the model has learned.
    pub(crate) trust: f32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Word {
    /// A hash of the spelling.
    pub form: u32,
    /// A hash of the script and the ending, which stands in for a rare spelling.
    pub shape: u32,
    /// How the word is tied to the one before it.
    pub joint: Joint,
    pub syntax: Option<(Upos, Role)>,
    /// The head, or the sentence's length for a root.
    pub head: u32,
    /// The word's position in each proposed order.
    pub proposed: [u32; MAX_PROPOSALS],
}

impl Source {
    /// The words alone.
    pub fn from_words(sentence: &Sentence) -> Self {
        let head = sentence.len() as u32;
        let word = |(text, joint)| {
            let (form, shape) = spelling(text);
            Word { form, shape, joint, syntax: None, head, proposed: [0; MAX_PROPOSALS] }
        };
        Self { words: sentence.forms().zip(joints::of(sentence)).map(word).collect(), trust: 0.0 }
    }

    /// The words with their tree, and with the orders that rules propose for them.
    ///
    /// # Panics
    /// If there are more than [`MAX_PROPOSALS`] proposals, or one is not an order of these words.
    pub fn from_tree(tree: &NormalTree, proposals: &[Permutation]) -> Self {
        let mut source = Self::from_words(tree.sentence());
        for (index, word) in source.words.iter_mut().enumerate() {
            word.syntax = Some((tree.upos(index), tree.role(index)));
            word.head = tree.head(index).map_or(word.head, |head| head as u32);
            if word.joint.may_swap && marks_subject(tree, index) {
                word.joint = Joint::fixed(u16::MAX);
            }
        }
        for (proposal, order) in proposals.iter().enumerate() {
            assert_eq!(order.as_slice().len(), tree.len());
            for (position, word) in order.iter().enumerate() {
                source.words[word].proposed[proposal] = position as u32;
            }
        }
        source
    }

    /// The same, but the model needs these log-odds to overrule the first proposal. Training is not affected.
    pub fn trusting_first_proposal(self, log_odds: f32) -> Self {
        Self { trust: log_odds, ..self }
    }

    pub(crate) fn is_parsed(&self) -> bool {
        self.words.first().is_some_and(|word| word.syntax.is_some())
    }

    /// Whether `word` is a mark between two words, which stays between whatever it parts.
    pub(crate) fn is_separator(&self, word: usize) -> bool {
        self.words[word].joint.is_before_separator && word > 0 && word + 1 < self.words.len()
    }

    /// Some of the words as a sentence of their own. Those whose heads are left behind become roots.
    pub(crate) fn piece(&self, range: Range<usize>) -> Self {
        let head = |head: usize| if range.contains(&head) { head - range.start } else { range.len() };
        let word = |word: &Word| Word { head: head(word.head as usize) as u32, ..*word };
        Self { words: self.words[range.clone()].iter().map(word).collect(), ..*self }
    }
}

impl Word {
    /// A bit for each proposal that puts `later` before this word.
    #[inline]
    pub fn votes(&self, later: &Self) -> usize {
        (0..MAX_PROPOSALS)
            .map(|proposal| usize::from(later.proposed[proposal] < self.proposed[proposal]) << proposal)
            .sum()
    }
}

/// Whether `word` is the postposition of a subject or a topic, such as は. It is tied to the word before it: it is
/// seldom translated, so its few links are mistakes and would send it away from its phrase.
fn marks_subject(tree: &NormalTree, word: usize) -> bool {
    let is_subject = |head: usize| tree.role(head).is_subject() || tree.role(head) == Role::Dislocated;
    tree.role(word) == Role::Case && tree.head(word).is_some_and(|head| head < word && is_subject(head))
}

/// The form and the shape of a word. Letter case, the width of ASCII and the value of a digit make no difference.
fn spelling(text: &str) -> (u32, u32) {
    let (mut form, mut first, mut ending) = (Feature::new(0), None, ['\0'; 2]);
    for character in text.chars().map(fold) {
        form = form.with(character.into());
        first.get_or_insert(character);
        ending = [ending[1], character];
    }
    // One letter of a syllabary says as much as two of an alphabet.
    let ending = if ending[1] < '\u{3000}' { ending } else { ['\0', ending[1]] };
    let script = first.map_or(0, |first| match first {
        'a'..='z' => 1,
        'ぁ'..='ゟ' => 2,
        'ァ'..='ヿ' => 3,
        _ => 4 + u64::from(first.is_alphabetic()),
    });
    let shape = Feature::new(1).with(script).with(ending[0].into()).with(ending[1].into());
    ((form.bits() >> 32) as u32, (shape.bits() >> 32) as u32)
}

fn fold(character: char) -> char {
    let narrow = match character {
        '！'..='～' => char::from((u32::from(character) - 0xfee0) as u8),
        '\u{80}'..'\u{3000}' => return character.to_lowercase().next().unwrap_or(character),
        _ => character,
    };
    if narrow.is_ascii_digit() { '0' } else { narrow.to_ascii_lowercase() }
}
