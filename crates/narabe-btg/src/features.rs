//! The feature templates. Stored models depend on them: changing one needs a new format version.

use narabe_linear::Feature;
use narabe_tree::Role;

use crate::Source;
use crate::syntax::{Phrase, Syntax, role_code};
use crate::vocabulary::{Token, Vocabulary};

/// Appends a feature for each bracketed list of values. Templates are numbered on from `first`.
macro_rules! templates {
    ($features:expr, $first:expr; $([$($value:expr),*])*) => {{
        let mut number = $first;
        $features.extend_from_slice(&[$({ number += 1; Feature::new(number)$(.with($value as u64))* }),*]);
    }};
}

/// A split of `start..end` at `pivot`.
#[derive(Clone, Copy)]
pub(crate) struct Split {
    pub start: usize,
    pub pivot: usize,
    pub end: usize,
}

/// A sentence, ready to give features.
pub(crate) struct Context<'a> {
    pub source: &'a Source,
    pub syntax: Option<Syntax>,
    tokens: Vec<Token>,
}

impl<'a> Context<'a> {
    pub fn new(source: &'a Source, vocabulary: &Vocabulary) -> Self {
        let tokens: Vec<Token> = source.words.iter().map(|word| vocabulary.token(word)).collect();
        Self { source, syntax: source.is_parsed().then(|| Syntax::new(source, &tokens)), tokens }
    }

    pub fn len(&self) -> usize {
        self.tokens.len()
    }

    fn at(&self, word: usize, offset: isize) -> Token {
        self.tokens.get(word.wrapping_add_signed(offset)).copied().unwrap_or(Token::EDGE)
    }

    /// One word, for its leaning towards the front or the back and its chance of being translated at all.
    pub fn word(&self, word: usize, features: &mut Vec<Feature>) {
        let [before, it, after, next] = [-1, 0, 1, 2].map(|offset| self.at(word, offset));
        let from_end = bucket(self.len() - word);
        templates! { features, 100;
            [it.word] [it.class] [it.tag] [before.word] [after.word] [next.word]
            [before.class, it.class] [it.class, after.class] [it.tag, after.word] [before.word, it.tag]
            [before.tag, it.tag, after.tag] [it.tag, after.tag, next.tag]
            [it.tag, bucket(word)] [it.class, from_end] [it.word, after.word]
        }
        if let Some(syntax) = &self.syntax {
            let (phrase, parent) = (syntax.phrase(word), syntax.parent(word));
            templates! { features, 150;
                [it.word, phrase.role] [it.tag, phrase.marker] [it.tag, parent.role, parent.marker]
                [it.tag, bucket(syntax.depth(word))] [it.tag, phrase.frame, phrase.auxiliaries]
            }
        }
    }

    /// The gap before `word`, for how strongly it divides the sentence and whether its sides swap.
    pub fn gap(&self, word: usize, features: &mut Vec<Feature>) {
        let [l3, l2, l1, r1, r2] = [-3, -2, -1, 0, 1].map(|offset| self.at(word, offset));
        let (from_start, from_end) = (bucket(word), bucket(self.len() - word));
        templates! { features, 200;
            [l2.word] [l1.word] [r1.word] [r2.word] [l2.class] [l1.class] [r1.class] [r2.class]
            [l2.word, l1.word] [l1.word, r1.word] [r1.word, r2.word] [l3.word, l2.word, l1.word]
            [l2.class, l1.class] [l1.class, r1.class] [r1.class, r2.class] [l2.class, l1.word] [r1.word, r2.class]
            [l1.word, r1.tag] [l1.tag, r1.word] [l1.tag, r1.tag]
            [l3.tag, l2.tag, l1.tag] [l2.tag, l1.tag, r1.tag] [l1.tag, r1.tag, r2.tag]
            [l1.class, from_start] [l1.class, from_end] [r1.class, from_end]
        }
        if let Some(syntax) = &self.syntax {
            let (head, [left, right]) = syntax.meet(word - 1, word);
            let (depth, whole) = (bucket(syntax.depth(head)), syntax.phrase(head));
            let votes = self.source.words[left.head].votes(&self.source.words[right.head]);
            templates! { features, 250;
                [depth] [left.role, right.role, votes] [left.role, right.role, whole.role]
                [left.role, left.marker, depth] [right.role, right.marker, depth]
                [bucket(left.size), bucket(right.size), votes]
            }
        }
    }

    /// A split, for whether its sides swap. These follow the templates of Nakagawa (2015).
    pub fn split(&self, Split { start, pivot, end }: Split, features: &mut Vec<Feature>) {
        let [before, first] = [-1, 0].map(|offset| self.at(start, offset));
        let [l2, l1, r1] = [-2, -1, 0].map(|offset| self.at(pivot, offset));
        let [penult, last, after] = [-2, -1, 0].map(|offset| self.at(end, offset));
        let (left, right) = (bucket(pivot - start), bucket(end - pivot));
        templates! { features, 300;
            [left, right] [l1.class, left] [l1.class, right] [r1.class, left] [r1.class, right]
            [before.word] [first.word] [last.word] [after.word] [penult.word, last.word]
            [before.class, l1.class] [first.class, l1.class] [first.class, r1.class] [first.class, last.class]
            [l1.class, last.class] [r1.class, last.class] [l1.class, after.class] [r1.class, after.class]
            [l1.word, last.word] [first.word, r1.word] [l2.word, l1.word, last.tag]
            [first.tag, l1.tag, r1.tag] [l1.tag, r1.tag, last.tag] [first.tag, l1.tag, r1.tag, last.tag]
        }
    }

    /// Members `left` and `right` of the family of `whole`, for whether they swap.
    pub fn sisters(&self, whole: &Phrase, family: &[Phrase], [left, right]: [usize; 2], features: &mut Vec<Feature>) {
        let (a, b, between) = (&family[left], &family[right], bucket(right - left));
        let sides = (a.head.cmp(&whole.head) as i8 + 1) * 3 + b.head.cmp(&whole.head) as i8 + 1;
        let key = |values: &[u64]| {
            values.iter().fold(Feature::new(0).with(sides as u64), |key, &value| key.with(value)).bits()
        };
        let (roles, role_a, role_b) = (key(&[a.role, b.role]), key(&[a.role]), key(&[b.role]));
        let marked = key(&[a.role, b.role, a.marker, b.marker]);
        let votes = self.source.words[a.head].votes(&self.source.words[b.head]);
        let [head, word_a, word_b] = [whole.head, a.head, b.head].map(|word| self.at(word, 0));
        let (after_a, after_b) = (self.at(a.last, 1), self.at(b.last, 1));
        templates! { features, 400;
            [roles] [roles, votes] [roles, a.upos, b.upos] [roles, whole.upos, whole.role] [roles, between]
            [roles, bucket(a.size), bucket(b.size)] [roles, word_a.class, word_b.class] [marked]
            [marked, whole.role, whole.frame] [roles, word_a.word] [roles, word_b.word]
        }
        if [a.role, b.role].contains(&role_code(Role::Punctuation)) {
            return;
        }
        templates! { features, 450;
            [roles, head.word] [roles, head.class] [roles, whole.marker] [roles, word_a.word, word_b.word]
            [marked, whole.auxiliaries] [marked, head.word] [marked, after_a.tag, after_b.tag] [marked, word_a.class]
            [marked, word_b.class]
            [role_a, a.marker] [role_a, a.marker, word_a.word] [role_a, a.marker, head.word] [role_a, a.marker, whole.role]
            [role_a, a.marker, after_a.tag, left == 0, whole.frame] [role_a, a.marker, bucket(a.size)]
            [role_a, a.marker, a.frame, a.auxiliaries] [role_a, self.at(a.first, 0).word]
            [role_a, self.at(a.last, -1).word, self.at(a.last, 0).word, after_a.tag]
            [role_b, b.marker] [role_b, b.marker, word_b.word] [role_b, b.marker, head.word] [role_b, b.marker, whole.role]
            [role_b, b.marker, self.at(b.first, -1).tag, right + 1 == family.len()] [role_b, b.marker, bucket(b.size)]
            [role_b, b.marker, b.frame, b.auxiliaries] [role_b, self.at(b.first, 0).word]
        }
    }
}

/// The number of values that [`bucket`] has.
pub(crate) const BUCKETS: usize = 9;

/// A length or a distance, roughly.
#[inline]
pub(crate) fn bucket(length: usize) -> usize {
    const BY_LENGTH: [u8; 24] = [0, 1, 2, 3, 4, 4, 5, 5, 5, 6, 6, 6, 6, 6, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7];
    BY_LENGTH.get(length).map_or(BUCKETS - 1, |&bucket| bucket.into())
}

/// Two words, for whether they swap, by nothing but the proposals' votes and their distance.
pub(crate) fn votes(votes: usize, distance_bucket: usize, features: &mut Vec<Feature>) {
    templates! { features, 500; [votes] [votes, distance_bucket] }
}
