//! Brackets as real parsers write them.

use narabe_ptb::{parse, records, write};
use narabe_tree::limits::{MAX_DEPTH, MAX_WORDS};
use narabe_tree::{Fault, Parsed};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn words(record: &str) -> Vec<String> {
    parse(record).unwrap().tree().unwrap().sentence().forms().map(String::from).collect()
}

fn cleaned(record: &str) -> String {
    let mut out = String::new();
    write(&parse(record).unwrap().tree().unwrap(), &mut out);
    out
}

fn sentences(file: &str) -> Vec<String> {
    records(file)
        .map(|record| parse(record).unwrap().tree().map_or("FAILED".into(), |it| it.sentence().to_string()))
        .collect()
}

#[test]
fn wrappers_scores_traces_and_binarisation_go() {
    for record in [
        "(ROOT (S (NP (NN rain)) (VP (VBD fell))))",
        "( (S (NP (NN rain)) (VP (VBD fell))) )",
        "( ( (S (NP (NN rain)) (VP (VBD fell)))))",
        "(S1 (S (NP (NN rain)) (@S (VP (VBD fell)))))",
        "-12.5\t-Infinity\t(TOP (S (NP (NN rain)) (VP (VBD fell) (NP (NP (-NONE- *T*-1))))))\r\n",
        "(S(NP(NN rain ))\n\t(VP ( VBD fell) (NP )))",
    ] {
        assert_eq!(cleaned(record), "(ROOT (S (NP (NN rain)) (VP (VBD fell))))", "{record}");
    }
}

#[test]
fn function_tags_are_set_apart_but_bracket_tags_are_not_cut() {
    let tree = parse("(NP-SBJ=2 (ADVP|PRT (-LRB- -LRB-)))").unwrap().tree().unwrap();
    let labels: Vec<_> = tree.nodes().map(|node| (node.label(), node.function_tags())).collect();
    assert_eq!(labels, [("NP", "-SBJ=2"), ("ADVP", "|PRT"), ("-LRB-", "")]);
}

#[test]
fn a_backslash_may_escape_a_bracket_or_be_a_word() {
    assert_eq!(words(r"(S (NN ok) (SYM \)))"), ["ok", ")"]);
    assert_eq!(words(r"(S (SYM \))"), ["\\"]);
    assert_eq!(words(r"(S (SYM \() (CD 1\/2))"), ["(", "1/2"]);
}

#[test]
fn brackets_in_words_stay_in_them() {
    assert_eq!(words("(NP (NN file(s)) (NN list))"), ["file(s)", "list"]);
    assert_eq!(words("(S (-LRB- () (NN a) (-RRB- )))"), ["(", "a", ")"]);
    assert_eq!(words("(S (NP (NN a) (: :)) (SYM :-)) (NN f-LRB-x-rrb-))"), ["a", ":", ":-)", "f(x)"]);
}

#[test]
fn words_may_hold_spaces_or_lack_tags() {
    assert_eq!(words("(NP (NNP New York) (PU \u{3000}))"), ["New York", "\u{3000}"]);
    assert_eq!(words("(VP saw (NP the dog))"), ["saw", "the", "dog"]);
}

#[test]
fn failed_parses_keep_their_place() {
    for failure in ["(())", "", "( ())", "(ROOT ())", "()"] {
        assert_eq!(
            sentences(&format!("( (NP (NN tea)) )\n{failure}\n( (NP (NN milk)) )\n")),
            ["tea", "FAILED", "milk"]
        );
    }
    assert_eq!(sentences("1 s1\n-1\n(S1 (NN a))\n\n0 s2\n\n1 s3\n-3\n(S1 (NN c))\n\n"), ["a", "FAILED", "c"]);
    assert!(matches!(parse("(())"), Ok(Parsed::Failed(_, Fault::WordsDropped))));
}

#[test]
fn every_layout_gives_the_same_records() {
    for file in [
        "(S (NN a) (NN b))\n(S (NN c))",
        "(S (NN a) (NN b))\n\n(S (NN c))\n\n",
        "*x* banner\n( (S\n    (NN a)\n    (NN b)\n))\n\n\n( (S\n    (NN c)))\n",
        "<S ID=1>\r\n(S\r\n(NN a)\r\n(NN b))\r\n</S>\r\n(S (NN c))\r\n",
        "2\t1\n-3.5\n(S (NN a) (NN b))\n-4 -7\n(S (NN a) (VB b))\n\n1\t2\n-1\n(S (NN c))\n\n",
        "(S (NN a) (NN b))\n(S (NN a) (VB b))\n\n(S (NN c))\n\n",
    ] {
        assert_eq!(sentences(file), ["a b", "c"], "{file}");
    }
}

#[test]
fn a_broken_tree_costs_only_its_own_record() {
    for file in ["(S (NN a)\n(S (NN b))\n", "(S\n  (NN a)\n(S\n  (NN b))\n"] {
        assert_eq!(records(file).map(|record| parse(record).is_ok()).collect::<Vec<_>>(), [false, true]);
    }
    assert!(parse("(S (NN a)) b").is_err() && parse("a (S (NN b))").is_err() && parse("(S (NN a)))").is_err());
}

#[test]
fn limits_are_errors() {
    let nested = |depth| format!("{}(NN a){}", "(S ".repeat(depth), ")".repeat(depth));
    assert_eq!(words(&nested(MAX_DEPTH)), ["a"]);
    assert!(parse(&nested(100_000)).unwrap_err().message.contains("deep"));
    assert!(parse(&format!("(S {})", "(NN a)".repeat(MAX_WORDS + 1))).unwrap_err().message.contains("words"));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_word_survives_writing_and_reading(forms in prop::collection::vec("[a猫():;.-]{1,5}", 1..6)) {
        let mut line = String::new();
        narabe_ptb::write_words(&narabe_tree::Sentence::from_words(forms.iter().map(String::as_str)), &mut line);
        prop_assert_eq!(words(&line), forms);
    }

    #[test]
    fn what_reads_is_stable_once_cleaned(file in r"[()()  \nS猫:\\-]{0,40}") {
        for record in records(&file).filter(|record| matches!(parse(record), Ok(Parsed::Tree(_)))) {
            prop_assert_eq!(words(&cleaned(record)), words(record));
        }
    }
}
