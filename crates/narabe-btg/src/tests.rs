use narabe_order::{Links, Permutation, Score, Trace};
use narabe_tree::{Attachment, NormalTree, Role, Sentence, Upos};

use crate::*;

fn source(text: &str) -> Source {
    Source::from_words(&Sentence::from_words(text.split_whitespace()))
}

fn links(order: impl IntoIterator<Item = usize>) -> Links {
    order.into_iter().zip(0..).collect()
}

fn reordered(model: &Model, text: &str) -> String {
    let words: Vec<&str> = text.split_whitespace().collect();
    model.reorder(&source(text), &mut Trace::off()).iter().map(|word| words[word]).collect::<Vec<_>>().join(" ")
}

/// A model that would reverse everything.
fn reverser() -> Model {
    let example = |len: usize| Example::new(source(&"w ".repeat(len)), &links((0..len).rev()));
    train(&(2..30).map(example).collect::<Vec<_>>(), &|_| ())
}

/// A subject, a verb and an object, each of one to three words, linked to the order subject, object, verb.
fn toy_example(random: &mut fastrand::Rng) -> Example {
    let (mut words, mut starts) = (Vec::new(), Vec::new());
    for choices in [["cats", "old", "dogs"], ["may", "eat", "see"], ["fish", "old", "dogs"]] {
        starts.push(words.len());
        words.extend((0..random.usize(1..4)).map(|_| choices[random.usize(..3)]));
    }
    let order = (0..starts[1]).chain(starts[2]..words.len()).chain((starts[1]..starts[2]).rev());
    Example::new(source(&words.join(" ")), &links(order))
}

fn toy_model() -> Model {
    let mut random = fastrand::Rng::with_seed(1);
    train(&(0..300).map(|_| toy_example(&mut random)).collect::<Vec<_>>(), &|_| ())
}

#[test]
fn an_order_is_learned_from_words_alone() {
    let (model, mut random) = (toy_model(), fastrand::Rng::with_seed(2));
    for example in (0..100).map(|_| toy_example(&mut random)) {
        assert_eq!(Score::of(model.reorder(example.source(), &mut Trace::off()).iter(), example.targets()).tau, 1.0);
    }
}

#[test]
fn training_is_repeatable_and_survives_storage() {
    let format = narabe_store::Format::new("test", 1);
    let file = format.encode(&toy_model()).unwrap();
    assert_eq!(file, format.encode(&toy_model()).unwrap());
    assert_eq!(format.decode(&file), Ok(toy_model()));
}

/// Identical words, which only their tree or their proposal can tell apart.
fn parsed(arcs: &[(Option<u32>, Role)], proposals: &[Permutation]) -> Source {
    let sentence = Sentence::from_words(arcs.iter().map(|_| "w"));
    let words = arcs.iter().map(|&(head, role)| Attachment { head, role, upos: Upos::Noun }).collect();
    Source::from_tree(&NormalTree::new(&sentence, words).unwrap(), proposals)
}

#[test]
fn a_phrase_moves_as_its_role_says() {
    // A head, and then a dependent with `modifiers` words of its own.
    let clause = |role, modifiers: usize| {
        let arcs = [(None, Role::Root), (Some(0), role)].into_iter().chain(vec![(Some(1), Role::Flat); modifiers]);
        parsed(&arcs.collect::<Vec<_>>(), &[])
    };
    let examples = (0..40).map(|number| number % 4).flat_map(|modifiers| {
        [
            Example::new(clause(Role::Object, modifiers), &links((1..modifiers + 2).chain([0]))),
            Example::new(clause(Role::Conjunct, modifiers), &links(0..modifiers + 2)),
        ]
    });
    let model = train(&examples.collect::<Vec<_>>(), &|_| ());
    assert_eq!(model.reorder(&clause(Role::Object, 4), &mut Trace::off()).as_slice(), [1, 2, 3, 4, 5, 0]);
    assert_eq!(model.reorder(&clause(Role::Conjunct, 4), &mut Trace::off()), Permutation::identity(6));
}

#[test]
fn a_proposal_that_was_always_right_is_followed() {
    let arcs = [(None, Role::Root); 3];
    let orders = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let proposed = |order: [usize; 3]| parsed(&arcs, &[Permutation::new(order.into()).unwrap()]);
    let model = train(
        &orders.repeat(9).into_iter().map(|order| Example::new(proposed(order), &links(order))).collect::<Vec<_>>(),
        &|_| (),
    );
    for order in orders {
        assert_eq!(model.reorder(&proposed(order), &mut Trace::off()).as_slice(), order);
    }
}

#[test]
fn a_trusted_proposal_decides_where_the_model_has_no_opinion() {
    let source = parsed(&[(None, Role::Root); 3], &[Permutation::new(vec![2, 0, 1]).unwrap()]);
    let order = train(&[], &|_| ()).reorder(&source.trusting_first_proposal(0.5), &mut Trace::off());
    assert_eq!(order.as_slice(), [2, 0, 1]);
}

#[test]
fn brackets_numbers_and_the_final_stop_hold() {
    let model = reverser();
    assert_eq!(reordered(&model, "a ( b 「 c d 」 ) ( ) ( e ) f ."), "f ( e ) ( ) ( 「 d c 」 b ) a .");
    assert_eq!(reordered(&model, "a $ 200 b 5 % ? !"), "5 % b $ 200 a ? !");
    assert_eq!(reordered(&model, ". ."), ". .");
    assert_eq!(reordered(&model, ""), "");
}

#[test]
fn a_comma_stays_between_what_it_parts() {
    // Commas have no links here, so the model has no opinion on them.
    let example = Example::new(source("a , b c , d"), &"0-3 2-2 3-1 5-0".parse().unwrap());
    assert_eq!(reordered(&train(&vec![example; 20], &|_| ()), "a , b c , d"), "d , c b , a");
}

#[test]
fn an_untranslated_article_stays_with_its_noun() {
    // "the skills of training", in which only the nouns are linked.
    let arcs = [(Some(1), Role::Determiner), (None, Role::Root), (Some(3), Role::Case), (Some(1), Role::NounModifier)];
    let model = train(&vec![Example::new(parsed(&arcs, &[]), &"1-2 2-1 3-0".parse().unwrap()); 20], &|_| ());
    let order = model.reorder(&parsed(&arcs, &[]), &mut Trace::off());
    assert!(matches!(order.as_slice(), [3, 2, 0, 1] | [3, 2, 1, 0]), "{order:?}");
}

#[test]
fn the_particle_of_a_subject_stays_behind_it() {
    let arcs = [
        (Some(4), Role::Subject),
        (Some(0), Role::Case),
        (Some(4), Role::Object),
        (Some(2), Role::Case),
        (None, Role::Root),
    ];
    let model = train(&vec![Example::new(parsed(&arcs, &[]), &links((0..5).rev())); 20], &|_| ());
    assert_eq!(model.reorder(&parsed(&arcs, &[]), &mut Trace::off()).as_slice(), [4, 3, 2, 0, 1]);
}

#[test]
fn a_long_sentence_is_ordered_piece_by_piece() {
    let order = reverser().reorder(&source(&"w ".repeat(10_000)), &mut Trace::off());
    assert!(order.iter().enumerate().all(|(position, word)| position.abs_diff(word) < MAX_PIECE));
    assert!(order.as_slice().windows(2).filter(|pair| pair[0] == pair[1] + 1).count() > 9_000);
}

#[test]
fn crossing_arcs_wide_families_and_deep_trees_are_ordinary() {
    let (model, mut random) = (reverser(), fastrand::Rng::with_seed(1));
    let heads: [&mut dyn FnMut(u32) -> u32; 3] = [&mut |_| 0, &mut |word| word - 1, &mut |word| random.u32(..word)];
    for head in heads {
        let arcs: Vec<_> = (0..300).map(|word| ((word > 0).then(|| head(word)), Role::Object)).collect();
        assert_eq!(model.reorder(&parsed(&arcs, &[]), &mut Trace::off()).as_slice().len(), 300);
    }
}

#[test]
fn with_nothing_to_learn_from_nothing_moves() {
    assert_eq!(reordered(&train(&[], &|_| ()), "a b c"), "a b c");
}

#[test]
fn the_trace_ends_in_the_result() {
    let mut trace = Trace::on();
    let order = toy_model().reorder(&source("cats may eat fish"), &mut trace);
    assert_eq!(order.as_slice(), [0, 3, 2, 1]);
    assert_eq!(trace.steps().last().unwrap().order, order.into());
}
