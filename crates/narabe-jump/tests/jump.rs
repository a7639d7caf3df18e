//! The paper's examples, and the laws of the method.

use narabe_chunk::{Grammar, Phrase, phrases, tagged};
use narabe_jump::{Analyzer, Jump, Window};
use narabe_order::{Permutation, Trace};
use narabe_tree::Sentence;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

const SECOND: &str = "From/IN here/RB we/PRP can/MD see/VB the/DT roof/NN of/IN our/PRP$ school/NN ./.";

fn analyse(text: &str) -> (Sentence, Vec<Phrase>) {
    let sentence = tagged(text.split_whitespace().map(|word| word.rsplit_once('/').unwrap()));
    let phrases = phrases(&sentence, &Grammar::built_in().chunk(&sentence));
    (sentence, phrases)
}

fn method(structure: &str, window: Window) -> Jump {
    Jump { structure: structure.parse().unwrap(), window }
}

fn run(structure: &str, text: &str) -> String {
    let (sentence, phrases) = analyse(text);
    let order = method(structure, Window::Two).reorder(&sentence, &phrases, &mut Trace::off());
    order.iter().map(|word| sentence.form(word)).collect::<Vec<_>>().join(" ")
}

fn untagged(text: &str) -> String {
    analyse(text).0.to_string()
}

#[test]
fn the_papers_sentences() {
    let first = "We/PRP are/VBP at/IN the/DT top/NN of/IN a/DT hill/NN ./.";
    assert_eq!(run("svo", first), "We are at the top of a hill .");
    assert_eq!(run("svo", SECOND), "we can see the roof of our school From here .");
    assert_eq!(run("sov", SECOND), "we From here of our school the roof can see .");
}

#[test]
fn an_adverb_of_degree_stays_with_its_preposition() {
    for text in [
        "It/PRP sank/VBD just/RB off/IN the/DT coast/NN ./.",
        "They/PRP sell/VBP apples/NNS as/RB well/RB as/IN pears/NNS ./.",
    ] {
        assert_eq!(run("svo", text), untagged(text));
    }
}

#[test]
fn each_pass_is_explained() {
    let (sentence, phrases) = analyse(SECOND);
    let passes = |window| {
        let mut trace = Trace::on();
        method("svo", window).reorder(&sentence, &phrases, &mut trace);
        trace.steps().iter().map(|step| step.rule.to_string()).collect::<Vec<_>>()
    };
    // 0.1 for the swap, 0.9 for each phrase that stays, and 1 for the last, which has no choice.
    assert_eq!(passes(Window::Two)[0], "pass 1: jumps +1 -1 0 0 0 0, p = 7.29e-2");
    assert_eq!(passes(Window::Two).len(), 4);
    assert_eq!(
        passes(Window::Three),
        ["pass 1: jumps +2 -1 -1 0 0 0, p = 2.03e-2", "pass 2: jumps 0 0 +2 -1 -1 0, p = 2.03e-2"]
    );
}

#[test]
fn compound_sentences_go_clause_by_clause() {
    let text = "Yesterday/NN we/PRP saw/VBD it/PRP ,/, and/CC from/IN there/RB they/PRP took/VBD a/DT bus/NN ./.";
    assert_eq!(run("svo", text), "we saw it Yesterday , and they took a bus from there .");
}

#[test]
fn sentences_that_conform_are_untouched() {
    for text in [
        "We/PRP went/VBD to/IN town/NN to/TO buy/VB tea/NN ./.",
        "It/PRP never/RB occurred/VBD to/IN me/PRP ./.",
        "He/PRP called/VBD her/PRP up/RP ./.",
        "There/EX is/VBZ a/DT hill/NN near/IN the/DT school/NN ./.",
        "This/DT is/VBZ the/DT book/NN which/WDT he/PRP read/VBD ./.",
    ] {
        assert_eq!(run("svo", text), untagged(text));
    }
}

#[test]
fn a_preposition_of_two_words_moves_with_its_noun() {
    assert_eq!(run("svo", "Because/IN of/IN rain/NN ,/, we/PRP left/VBD ./."), "we left , Because of rain .");
}

#[test]
fn an_aside_stays_with_its_phrase() {
    let text = "We/PRP saw/VBD Nara/NNP (/-LRB- a/DT city/NN )/-RRB- ./.";
    assert_eq!(run("sov", text), "We Nara ( a city ) saw .");
}

const WORDS: &str = "he/PRP him/PRP the/DT cat/NN cats/NNS today/NN big/JJ saw/VBD is/VBZ see/VB seen/VBN can/MD to/TO \
    in/IN of/IN that/IN who/WP when/WRB and/CC ,/, ;/: ?/. often/RB never/RB there/EX";

const STRAY_MARKS: &[&str] = &["(/-LRB-", ")/-RRB-", "\"/``", "-/HYPH"];

/// These tie the same words together in any order of phrases, as stray marks do not.
const WHOLES: &[&str] = &["cat/NN (/-LRB- 5/CD )/-RRB-", "well/RB -/HYPH known/JJ"];

fn any_words(others: &[&'static str]) -> impl Strategy<Value = String> + use<> {
    let words: Vec<_> = WORDS.split(' ').chain(others.iter().copied()).collect();
    prop::collection::vec(select(words), 0..25).prop_map(|words| words.join(" "))
}

/// An adverb phrase, a subject with its modifier, a verb, and an object with its modifier.
fn any_clause() -> impl Strategy<Value = [&'static str; 6]> {
    [
        select(vec!["", "from/IN here/RB", "last/JJ week/NN", "in/IN Rome/NNP", "often/RB"]),
        select(vec!["the/DT cat/NN", "our/PRP$ old/JJ friends/NNS"]),
        select(vec!["", "of/IN the/DT town/NN"]),
        select(vec!["saw/VBD", "can/MD see/VB"]),
        select(vec!["a/DT hill/NN", "the/DT red/JJ roofs/NNS"]),
        select(vec!["", "with/IN a/DT tower/NN"]),
    ]
}

/// The phrases in the order of `words`, if each is whole.
fn phrase_order(phrases: &[Phrase], words: &Permutation) -> Option<Vec<usize>> {
    let starts_phrase = |word| phrases.iter().position(|phrase| phrase.words.start == word);
    let order: Vec<usize> = words.iter().filter_map(starts_phrase).collect();
    order.iter().flat_map(|&phrase| phrases[phrase].words.clone()).eq(words.iter()).then_some(order)
}

/// The same chunks with the same labels, as a sentence that was written in the new order.
fn rewritten(sentence: &Sentence, phrases: &[Phrase], words: &Permutation) -> (Sentence, Vec<Phrase>) {
    let (order, places) = (phrase_order(phrases, words).unwrap(), words.inverse());
    let moved = |&phrase: &usize| {
        let Phrase { words, governor, .. } = &phrases[phrase];
        let start = places.as_slice()[words.start];
        let governor = governor.and_then(|governor| order.iter().position(|&other| other == governor));
        Phrase { words: start..start + words.len(), governor, ..phrases[phrase].clone() }
    };
    (
        tagged(words.iter().map(|word| (sentence.form(word), sentence.word(word).tag()))),
        order.iter().map(moved).collect(),
    )
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_words_come_to_a_permutation_of_phrases_that_conforms(text in any_words(STRAY_MARKS), structure in select(vec!["svo", "sov", "vso"])) {
        let (sentence, phrases) = analyse(&text);
        let [adjacent, wide] = [Window::Two, Window::Three].map(|window| method(structure, window).reorder(&sentence, &phrases, &mut Trace::off()));
        prop_assert_eq!(&adjacent, &wide);
        prop_assert_eq!(adjacent.as_slice().len(), sentence.len());
        let order = phrase_order(&phrases, &adjacent).expect("no phrase is broken");
        prop_assert!(Analyzer::new(&structure.parse().unwrap(), &sentence, &phrases).accepts(&order));
    }

    #[test]
    fn clauses_meet_the_three_constraints(clauses in prop::collection::vec(any_clause(), 1..4)) {
        let in_order = |slots: [usize; 6]| {
            let clause = |parts: &[&str; 6]| slots.map(|slot| parts[slot]).join(" ");
            clauses.iter().map(clause).collect::<Vec<_>>().join(" ,/, but/CC ") + " ./."
        };
        let text = in_order([0, 1, 2, 3, 4, 5]);
        prop_assert_eq!(run("svo", &text), untagged(&in_order([1, 2, 3, 4, 5, 0])));
        prop_assert_eq!(run("sov", &text), untagged(&in_order([2, 1, 0, 5, 4, 3])));
    }

    #[test]
    fn a_second_analysis_of_the_same_chunks_changes_nothing(text in any_words(WHOLES), structure in select(vec!["svo", "sov"])) {
        let (method, (sentence, phrases)) = (method(structure, Window::Two), analyse(&text));
        let (sentence, phrases) = rewritten(&sentence, &phrases, &method.reorder(&sentence, &phrases, &mut Trace::off()));
        prop_assert_eq!(method.reorder(&sentence, &phrases, &mut Trace::off()), Permutation::identity(sentence.len()));
    }
}
