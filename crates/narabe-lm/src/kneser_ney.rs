//! Interpolated modified Kneser-Ney estimation (Chen & Goodman 1998), with the choices of KenLM's `lmplz`.

use crate::model::{END, Entry, START, UNKNOWN, markers};
use crate::{LanguageModel, Ngrams, Text};

impl LanguageModel {
    /// Estimates a model of n-grams of up to `order` words, and at least one. Nothing is pruned.
    pub fn estimate(text: &Text, order: usize) -> Self {
        let order = order.max(1);
        let text = with_markers(text);
        let ngrams = Ngrams::new(&text, order);
        let (counts, suffixes) = adjusted_counts(&text, &ngrams, order);

        // Plain probabilities until the end, since each order is mixed with the one below.
        let entry = |&(prefix, word)| Entry { prefix, word, score: 0.0, backoff: 1.0 };
        let mut entries: Vec<Entry> = ngrams.parts().iter().map(entry).collect();
        entries[0].score = 1.0 / (text.vocabulary.iter().len() - 1) as f32;
        for length in 1..=order {
            let level = ngrams.of_length(length);
            let discounts = Discounts::new(counts[level.clone()].iter().copied());
            let mut first = level.start;
            for sisters in ngrams.parts()[level].chunk_by(|a, b| a.0 == b.0) {
                let numbers = first..first + sisters.len();
                first = numbers.end;
                let total: f64 = counts[numbers.clone()].iter().map(|&count| f64::from(count)).sum();
                let spare: f64 = counts[numbers.clone()].iter().map(|&count| discounts.of(count)).sum();
                let backoff = if total > 0.0 { spare / total } else { 1.0 };
                entries[sisters[0].0 as usize].backoff = backoff as f32;
                for ngram in numbers {
                    let own = (f64::from(counts[ngram]) - discounts.of(counts[ngram])) / total.max(1.0);
                    entries[ngram].score = (own + backoff * f64::from(entries[suffixes[ngram] as usize].score)) as f32;
                }
            }
        }
        entries[START as usize + 1].score = 1.0;
        for entry in &mut entries {
            (entry.score, entry.backoff) = (entry.score.log10(), entry.backoff.log10());
        }
        entries[0] = Entry::default();
        Self::from_entries(text.vocabulary, &entries, ngrams.of_length(order).start)
    }
}

/// The text with each sentence between `<s>` and `</s>`. A word that is spelt like a marker becomes `<unk>`.
fn with_markers(text: &Text) -> Text {
    let mut marked = Text { vocabulary: markers(), ..Text::default() };
    let renumber = |word| Some(marked.vocabulary.add(word)).filter(|&number| number > END).unwrap_or(UNKNOWN);
    let numbers: Vec<u32> = text.vocabulary.iter().map(renumber).collect();
    for sentence in text.sentences() {
        marked.words.push(START);
        marked.words.extend(text.words[sentence].iter().map(|&word| numbers[word as usize]));
        marked.words.push(END);
        marked.ends.push(marked.words.len());
    }
    marked
}

/// For each n-gram, how many different words precede it, or how often it occurs where no longer n-gram can tell;
/// and the n-gram without its first word.
fn adjusted_counts(text: &Text, ngrams: &Ngrams, order: usize) -> (Vec<u32>, Vec<u32>) {
    let (mut counts, mut suffixes) = (vec![0; ngrams.parts().len()], vec![0; ngrams.parts().len()]);
    for length in 1..=order {
        for sentence in text.sentences() {
            for start in sentence.start..(sentence.end + 1).saturating_sub(length) {
                let ngram = ngrams.at(start..start + length) as usize;
                if length == order || start == sentence.start {
                    counts[ngram] += 1;
                }
                if length > 1 && suffixes[ngram] == 0 {
                    suffixes[ngram] = ngrams.at(start + 1..start + length);
                    counts[suffixes[ngram] as usize] += 1;
                }
            }
        }
    }
    // `<s>` is given, never predicted.
    counts[START as usize + 1] = 0;
    (counts, suffixes)
}

/// What modified Kneser-Ney takes from a count of 1, of 2, and of more.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Discounts([f64; 3]);

impl Discounts {
    /// Estimates them from how many of `counts` are 1, 2, 3 and 4.
    pub fn new(counts: impl IntoIterator<Item = u32>) -> Self {
        let mut having = [0.0; 6];
        counts.into_iter().for_each(|count| having[count.min(5) as usize] += 1.0);
        let ratio = having[1] / (having[1] + 2.0 * having[2]);
        let estimates = [1, 2, 3].map(|count| {
            let discount = count as f64 - (count + 1) as f64 * ratio * having[count + 1] / having[count];
            (discount > 0.0 && discount <= count as f64).then_some(discount)
        });
        match estimates {
            [Some(one), Some(two), Some(more)] => Self([one, two, more]),
            // Too little text to estimate them: those of `lmplz --discount_fallback`.
            _ => Self([0.5, 1.0, 1.5]),
        }
    }

    /// What is taken from `count`.
    #[inline]
    pub fn of(&self, count: u32) -> f64 {
        if count == 0 { 0.0 } else { self.0[count.min(3) as usize - 1] }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn a_bigram_model_is_as_worked_out_from_the_formula() {
        let model = LanguageModel::estimate(&Text::new([["a", "b"], ["b", "b"]]), 2);
        // Unigrams a, b and </s> follow 1, 3 and 1 words, and spare 2.5 of those 5 for the 4 words with <unk>.
        let (a, b, end) = (0.5 / 5.0 + 0.125, 1.5 / 5.0 + 0.125, 0.5 / 5.0 + 0.125);
        let expected: f32 = (0.25 + 0.5 * a) * (0.5 + 0.5 * b) * (1.0 / 3.0 + 0.5 * end);
        assert!((model.sentence_score(["a", "b"]) - expected.log10()).abs() < 1e-6);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 64, ..ProptestConfig::default() })]

        #[test]
        fn probabilities_sum_to_one_after_any_history(
            sentences in prop::collection::vec(prop::collection::vec("[a-e]|<s>", 0..8), 0..40),
            history in prop::collection::vec("[a-f]", 0..6),
            order in 1usize..6,
        ) {
            let text = Text::new(sentences.iter().map(|words| words.iter().map(String::as_str)));
            let model = LanguageModel::estimate(&text, order);
            let state = history.iter().fold(model.start(), |state, word| model.step(state, model.number(word)).1);
            let words = (0..model.vocabulary.iter().len() as u32).filter(|&word| word != START);
            let total: f32 = words.map(|word| 10f32.powf(model.step(state, word).0)).sum();
            prop_assert!((total - 1.0).abs() < 1e-4, "{total}");
        }
    }
}
