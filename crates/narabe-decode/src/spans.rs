//! One sentence's translatable spans, and what its untranslated words are likely to cost.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use narabe_phrase::{Pair, Source};

use crate::choices::{Choice, Choices};
use crate::coverage::Coverage;
use crate::{Decoder, Input, PLACEHOLDER};

pub(crate) struct Span {
    pub words: Range<usize>,
    source: Source,
    pub choices: Arc<Choices>,
    outlook: f32,
}

pub(crate) struct Spans<'a> {
    pub decoder: &'a Decoder<'a>,
    pub input: &'a Input,
    /// By start and then by end. Each word has one of its own.
    pub list: Vec<Span>,
    /// Where each word's spans start in `list`, and then its length.
    firsts: Vec<usize>,
    pub is_placeholder: Vec<bool>,
    /// For each word, the verb-object pairs that it is in.
    pub verb_objects: Vec<Vec<(usize, usize)>>,
    /// The outlook from each word to the end, and over each run that the distortion limit can leave behind.
    to_end: Vec<f32>,
    runs: Vec<f32>,
}

impl<'a> Spans<'a> {
    pub fn new(decoder: &'a Decoder<'a>, input: &'a Input) -> Self {
        let len = input.words.len();
        let mut is_placeholder = vec![false; len];
        input.placeholders.iter().filter(|&&word| word < len).for_each(|&word| is_placeholder[word] = true);
        let mut verb_objects = vec![Vec::new(); len];
        for &(verb, object) in input.verb_objects.iter().filter(|pair| pair.0.max(pair.1) < len && pair.0 != pair.1) {
            verb_objects[verb].push((verb, object));
            verb_objects[object].push((verb, object));
        }
        let (list, firsts, to_end, runs) = Default::default();
        let mut spans = Self { decoder, input, list, firsts, is_placeholder, verb_objects, to_end, runs };
        spans.look_up();
        spans.estimate();
        spans
    }

    /// The word as the models know it.
    pub fn model_word(&self, word: usize) -> &'a str {
        if self.is_placeholder[word] { PLACEHOLDER } else { &self.input.words[word] }
    }

    fn look_up(&mut self) {
        let (decoder, table) = (self.decoder, self.decoder.model.table());
        let number = |word: usize| {
            let spelling = self.model_word(word);
            let spelling = if self.input.ignore_case { Cow::Owned(spelling.to_lowercase()) } else { spelling.into() };
            let is_impostor = spelling == PLACEHOLDER && !self.is_placeholder[word];
            table.source_words().number(&spelling).filter(|_| !is_impostor)
        };
        let numbers: Vec<Option<u32>> = (0..self.input.words.len()).map(number).collect();
        let span = |words, source, choices: Arc<Choices>| Span { words, source, outlook: choices.outlook(), choices };
        for start in 0..numbers.len() {
            let first = self.list.len();
            self.firsts.push(first);
            let (mut source, mut placeholders) = (Source::EMPTY, 0);
            for (word, number) in numbers.iter().enumerate().skip(start) {
                placeholders += usize::from(self.is_placeholder[word]);
                // With two placeholders in one phrase, nothing would tell which is which in its translation.
                let Some(longer) = number.and_then(|number| table.extend(source, number)).filter(|_| placeholders < 2)
                else {
                    break;
                };
                source = longer;
                let choices = decoder.choices(source, placeholders == 1);
                if !choices.list.is_empty() {
                    self.list.push(span(start..word + 1, source, choices));
                }
            }
            if self.list.get(first).is_none_or(|shortest| shortest.words.len() > 1) {
                let choices = Arc::new(decoder.passed_through(self.model_word(start)));
                self.list.insert(first, span(start..start + 1, Source::EMPTY, choices));
            }
        }
        self.firsts.push(self.list.len());
    }

    fn estimate(&mut self) {
        let (len, stride) = (self.input.words.len(), self.stride());
        let (mut to_end, mut runs) = (vec![0.0; len + 1], vec![0.0; (len + 1) * stride]);
        for start in (0..len).rev() {
            let spans = &self.list[self.starting_at(start)];
            let each = spans.iter().map(|span| span.outlook + to_end[span.words.end]);
            to_end[start] = each.fold(f32::NEG_INFINITY, f32::max);
            for run in 1..stride {
                let within = spans.iter().take_while(|span| span.words.len() <= run);
                let each = within.map(|span| span.outlook + runs[span.words.end * stride + run - span.words.len()]);
                runs[start * stride + run] = each.fold(f32::NEG_INFINITY, f32::max);
            }
        }
        (self.to_end, self.runs) = (to_end, runs);
    }

    #[inline]
    fn stride(&self) -> usize {
        self.decoder.search.distortion_limit.min(self.input.words.len()) + 1
    }

    #[inline]
    pub fn starting_at(&self, word: usize) -> Range<usize> {
        self.firsts[word]..self.firsts[word + 1]
    }

    /// The likely score of the uncovered words, and the fewest words jumped to reach them all from `end` (Moore &
    /// Quirk 2007). Without the second, a hypothesis that has left gaps looks better than it is.
    #[inline]
    pub fn future(&self, coverage: &Coverage, end: usize) -> (f32, usize) {
        let len = self.input.words.len();
        let (mut score, mut jumps, mut at) = (0.0, 0, end);
        for hole in coverage.holes(len).filter(|hole| !hole.is_empty()) {
            score += if hole.end == len {
                self.to_end[hole.start]
            } else {
                self.runs[hole.start * self.stride() + hole.len()]
            };
            jumps += at.abs_diff(hole.start);
            at = hole.end;
        }
        (score, jumps)
    }

    pub fn pair(&self, span: &Span, choice: &Choice) -> Option<Pair<'a>> {
        choice.pair.map(|number| self.decoder.model.table().pair(span.source, number as usize))
    }

    /// How many verb-object pairs are settled by translating `span` next, and in how many the verb comes first.
    pub fn verbs_first(&self, is_covered: impl Fn(usize) -> bool, span: &Span, choice: &Choice) -> (usize, usize) {
        let place = |word: usize| {
            let links = self.pair(span, choice)?.links;
            links.iter().find(|link| link.0 == word - span.words.start).map(|link| link.1)
        };
        let (mut settled, mut verbs_first) = (0, 0);
        for word in span.words.clone() {
            for &(verb, object) in &self.verb_objects[word] {
                let other = verb + object - word;
                let verb_is_first = match span.words.contains(&other) {
                    true if word == verb => place(verb).zip(place(object)).map_or(verb < object, |(a, b)| a < b),
                    false if !is_covered(other) => word == verb,
                    _ => continue,
                };
                settled += 1;
                verbs_first += usize::from(verb_is_first);
            }
        }
        (settled, verbs_first)
    }
}
