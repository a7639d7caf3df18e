//! The decoder against scores worked out from the model's definition, and against exhaustive search.

use std::f32::consts::LN_10;

use narabe_decode::{Decoder, Feature, Features, Input, Model, PLACEHOLDER, Search, WIDEST_JUMP, tune};
use narabe_lm::{LanguageModel, Text};
use narabe_phrase::PhraseTableReader;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// A source, a target, a probability, and the six reordering probabilities.
type Row<'a> = (&'a str, &'a str, f32, [f32; 6]);

const EVEN: [f32; 6] = [0.33; 6];
const ROWS: [Row; 7] = [
    ("a", "A", 0.6, [0.5, 0.3, 0.2, 0.1, 0.7, 0.2]),
    ("a", "the A", 0.4, [0.2, 0.2, 0.6, 0.6, 0.3, 0.1]),
    ("b", "B", 0.9, [0.1, 0.8, 0.1, 0.3, 0.3, 0.4]),
    ("b", "", 0.1, EVEN),
    ("c", "C", 1.0, [0.4, 0.1, 0.5, 0.2, 0.1, 0.7]),
    ("a b", "B of A", 0.5, [0.7, 0.2, 0.1, 0.8, 0.1, 0.1]),
    ("b c", "C B", 0.3, [0.3, 0.6, 0.1, 0.1, 0.6, 0.3]),
];
const TARGET_TEXT: [&str; 4] = ["C B A", "the A C", "C B of A", "B the A C C"];

fn model(rows: &[Row], target_text: &[&str]) -> Model {
    let mut reader = PhraseTableReader::default();
    for (source, target, probability, _) in rows {
        reader.line(&format!("{source} ||| {target} ||| {probability}")).unwrap();
    }
    let mut reader = reader.finish();
    for (source, target, _, orientations) in rows {
        let orientations = orientations.map(|probability| probability.to_string()).join(" ");
        reader.line(&format!("{source} ||| {target} ||| {orientations}")).unwrap();
    }
    let text = Text::new(target_text.iter().map(|line| line.split_whitespace()));
    Model::new(reader.finish(), LanguageModel::estimate(&text, 3))
}

fn decoder(model: &Model, distortion_limit: usize) -> Decoder<'_> {
    let search = Search { distortion_limit, stack_size: 1000, ..Search::default() };
    Decoder::new(model, Features::default_weights(1), search)
}

fn translate(decoder: &Decoder, line: &str) -> String {
    decoder.translate(&Input::from_markup(line).unwrap()).words.join(" ")
}

/// Adds the score and words of every derivation that continues `done`, under the default weights.
fn enumerate<'a>(
    model: &Model,
    words: &[&str],
    limit: usize,
    done: &mut Vec<(usize, usize, Row<'a>)>,
    all: &mut Vec<(f32, Vec<&'a str>)>,
) {
    let free = |done: &[(usize, usize, Row)], word| !done.iter().any(|phrase| (phrase.0..phrase.1).contains(&word));
    let Some(gap) = (0..words.len()).find(|&word| free(done, word)) else {
        let target: Vec<&str> = done.iter().flat_map(|phrase| phrase.2.1.split_whitespace()).collect();
        let mut score = 0.5 * LN_10 * model.language().sentence_score(target.iter().copied()) + target.len() as f32;
        let mut last = (0, 0, [1.0; 6]);
        for &(start, end, (_, _, probability, orientations)) in &*done {
            let orientation = [start == last.1, end == last.0, true].iter().position(|&holds| holds).unwrap();
            score += 0.3 * (orientations[orientation] * last.2[3 + orientation]).ln();
            score += 0.2 * probability.ln() + 0.2 - 0.3 * start.abs_diff(last.1) as f32;
            last = (start, end, orientations);
        }
        return all.push((score, target));
    };
    for (start, row) in (0..words.len()).flat_map(|start| ROWS.map(|row| (start, row))) {
        let source: Vec<&str> = row.0.split(' ').collect();
        let (end, last_end) = (start + source.len(), done.last().map_or(0, |phrase| phrase.1));
        let within_limit = start.abs_diff(last_end) <= limit && (start == gap || end.abs_diff(gap) <= limit);
        if within_limit && words[start..].starts_with(&source) && (start..end).all(|word| free(done, word)) {
            done.push((start, end, row));
            enumerate(model, words, limit, done, all);
            done.pop();
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 60, ..ProptestConfig::default() })]

    #[test]
    fn the_nbest_list_is_that_of_exhaustive_search(
        words in prop::collection::vec(prop::sample::select(&["a", "b", "c"][..]), 0..6),
        limit in prop::sample::select(&[0, 2, 3, WIDEST_JUMP][..]),
    ) {
        let model = model(&ROWS, &TARGET_TEXT);
        let mut all = Vec::new();
        enumerate(&model, &words, limit, &mut Vec::new(), &mut all);
        all.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut seen = std::collections::HashSet::new();
        all.retain(|(_, words)| seen.insert(words.clone()));
        let found = decoder(&model, limit).nbest(&Input::new(words), 3);
        prop_assert_eq!(found.len(), all.len().min(3));
        for (found, (score, _)) in found.iter().zip(&all) {
            prop_assert!((found.score - score).abs() < 1e-3, "{found:?} against {score}");
        }
    }

    #[test]
    fn any_constraints_leave_each_word_translated_once(
        words in prop::collection::vec("[a-d]", 0..14),
        walls in prop::collection::vec(0usize..15, 0..3),
        zones in prop::collection::vec((0usize..15, 0usize..15), 0..4),
        limit in 0usize..8,
    ) {
        let model = model(&ROWS, &TARGET_TEXT);
        let input = Input { walls, zones: zones.iter().map(|zone| zone.0..zone.1).collect(), ..Input::new(words) };
        let search = Search { distortion_limit: limit, stack_size: 2, ..Search::default() };
        let translation = Decoder::new(&model, Features::default_weights(1), search).translate(&input);
        let mut used: Vec<usize> = translation.phrases.into_iter().flatten().collect();
        used.sort_unstable();
        prop_assert!(used.into_iter().eq(0..input.words.len()));
    }
}

/// Translates word for word, and likes the reverse order best, then the two with `C` before `B`.
fn reversing_model() -> Model {
    let text = [&["C B A"; 1000][..], &["A C B", "C A B"].repeat(10)].concat();
    model(&[("a", "A", 1.0, EVEN), ("b", "B", 1.0, EVEN), ("c", "C", 1.0, EVEN)], &text)
}

#[test]
fn limits_walls_and_zones_hold_the_order_back() {
    let model = reversing_model();
    assert_eq!(translate(&decoder(&model, 6), "a b c"), "C B A");
    assert_eq!(translate(&decoder(&model, 0), "a b c"), "A B C");
    assert_eq!(translate(&decoder(&model, 6), "a <wall/> b c"), "A C B");
    assert_eq!(translate(&decoder(&model, 6), "b a c"), "C B A");
    assert_eq!(translate(&decoder(&model, 6), "<zone> a <wall/> b </zone> c"), "C A B");
    assert_ne!(translate(&decoder(&model, 6), "<zone> a c </zone> b"), "C B A");
}

#[test]
fn an_unknown_word_is_passed_through_at_a_cost() {
    let model = reversing_model();
    let translation = decoder(&model, 0).translate(&Input::new(["a", "未知"]));
    assert_eq!(translation.words, ["A", "未知"]);
    assert!(translation.feature_list(1).ends_with("PhrasePenalty0= 2 TranslationModel0= 0 UnknownWordPenalty0= -100"));
}

#[test]
fn a_word_that_is_passed_through_keeps_its_case() {
    let input = Input { ignore_case: true, ..Input::new(["B", "Kyoto"]) };
    let translation = decoder(&model(&ROWS[2..3], &["B"]), 0).translate(&input);
    assert_eq!((translation.words.join(" "), translation.features[Feature::Unknown]), ("B Kyoto".into(), -100.0));
}

#[test]
fn each_placeholder_comes_out_once() {
    let [that, said, twice] = ["that {}", "{} と", "{} {}"].map(|text| text.replace("{}", PLACEHOLDER));
    let rows = [
        (&*that, &*said, 0.01, EVEN),
        (&that, "と", 1.0, EVEN),
        (&that, &twice, 1.0, EVEN),
        ("that", &said, 1.0, EVEN),
        (&twice, &twice, 1.0, EVEN),
    ];
    let model = model(&rows, &[&said]);
    let input = Input { placeholders: vec![1, 2], ..Input::new(["that", "X0", "X1", "X2"]) };
    assert_eq!(decoder(&model, 0).translate(&input).words, ["X0", "と", "X1", "X2"]);
}

#[test]
fn the_verb_before_object_weight_moves_the_verb() {
    let model = reversing_model();
    let input = Input { verb_objects: vec![(1, 2)], ..Input::new(["a", "b", "c"]) };
    for (weight, verbs_first) in [(0.0, 0.0), (20.0, 1.0)] {
        let mut weights = Features::default_weights(1);
        weights[Feature::VerbBeforeObject] = weight;
        let translation = Decoder::new(&model, weights, Search::default()).translate(&input);
        let place = |word| translation.words.iter().position(|other| other == word);
        assert_eq!(place("B") < place("C"), verbs_first == 1.0);
        assert_eq!(translation.features[Feature::VerbBeforeObject], verbs_first);
    }
}

#[test]
fn the_longest_sentence_is_translated_with_no_limit() {
    let model = reversing_model();
    let search = Search { distortion_limit: usize::MAX, stack_size: 1, ..Search::default() };
    let input = Input::new(["a", "b", "c", "d"].repeat(2500));
    assert_eq!(Decoder::new(&model, Features::default_weights(1), search).translate(&input).words.len(), 10_000);
}

#[test]
fn tuning_finds_better_weights_and_keeps_good_ones() {
    let model = model(&ROWS, &TARGET_TEXT);
    let example = |source: &str| {
        (Input::new(source.split(' ')), source.to_uppercase().split(' ').map(String::from).collect::<Vec<_>>())
    };
    let dev = ["a b c a c", "c c a b", "b a c b a", "a a b b c"].map(example);
    let mut start = Features::default();
    start[Feature::Language] = 0.1;
    let tuned = tune(&model, start, Search::default(), &dev, 10, |_| {});
    assert!(tuned.bleu > 2.0 * tuned.bleu_before, "{tuned:?}");

    let mut word_for_word = Features::default();
    (word_for_word[Feature::Distortion], word_for_word[Feature::Translation]) = (1.0, 1.0);
    let tuned = tune(&model, word_for_word, Search::default(), &dev, 2, |_| {});
    assert_eq!((tuned.weights, tuned.bleu), (word_for_word, 100.0));
}
