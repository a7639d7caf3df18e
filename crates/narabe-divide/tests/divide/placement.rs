//! What happens at the edges of a cut.

use narabe_divide::{Joints, Patterns};

use crate::paper::SEA_GROUP;
use crate::{parts, parts_with, tree};

const IF_IT_RAINS: &str = "(SBAR (IN if) (S (NP (PRP it)) (VP (VBZ rains))))";
const WE_STAY: &str = "(NP (PRP we)) (VP (VBP stay))";

#[test]
fn a_sentence_is_untouched_unless_both_sides_keep_words() {
    assert_eq!(parts(&format!("(S {WE_STAY} (. .))")), "");
    assert_eq!(parts(&format!("(FRAG {IF_IT_RAINS} (. .))")), "");
    assert_eq!(parts("(NP (NP (NNS cats)) (SBAR (WHNP (WDT that)) (S (VP (VBP purr)))) (. .))"), "");
}

#[test]
fn a_linking_word_stays_in_front() {
    let text = format!("(S (CC But) {IF_IT_RAINS} (, ,) {WE_STAY} (. .))");
    assert_eq!(parts(&text), "S1_1: But if it rains | S1_2: we stay.");
}

#[test]
fn a_clause_does_not_leave_its_conjunct_its_quotation_or_its_copula() {
    let conjunct = format!("(S (S {WE_STAY}) (CC and) (S (NP (PRP they)) (VP (VBP go) {IF_IT_RAINS})))");
    assert_eq!(parts(&conjunct), "X0: it rains | S0: we stay and they go if X0");
    let quoted = format!("(S (`` ``) (S {IF_IT_RAINS} (, ,) {WE_STAY}) (, ,) ('' '') (NP (PRP he)) (VP (VBD said)))");
    assert_eq!(parts(&quoted), "X0: it rains | S0: \"if X0, we stay,\" he said");
    let reason = format!("(S (NP (DT This)) (VP (VBZ is) (SBAR (IN because) (S {WE_STAY}))))");
    assert_eq!(parts(&reason), "X0: we stay | S0: This is because X0");
}

#[test]
fn a_source_with_an_x0_gets_other_placeholders() {
    let text = "(S (NP (NN X0)) (VP (VBZ means) (SBAR (S (NP (PRP it)) (VP (VBZ rains))))))";
    assert_eq!(parts(text), "Y0: it rains | S0: X0 means Y0");
}

#[test]
fn other_languages_get_placeholders_and_every_word() {
    let expected = "X0: the Sea Group wins | X1: there will be a good haul during the year | S0: If X0 it means X1.";
    assert_eq!(parts_with(Patterns::built_in(), Joints::Neutral, SEA_GROUP), expected);
}

#[test]
fn a_part_is_a_tree_with_placeholders_as_leaves() {
    let source = tree(SEA_GROUP);
    let division = Patterns::paper().divide(&source, Joints::Japanese).unwrap();
    let main = division.parts()[2].tree(&source);
    let labels: Vec<_> = main.nodes().map(|node| node.word().map_or(node.label(), |word| word.form())).collect();
    assert_eq!(labels, ["S", "NP", "it", "VP", "means", "NP", "X0", "."]);
}

#[test]
fn what_meets_the_joint_can_be_put_last() {
    let first_part = |text: &str, joints| {
        let tree = tree(text);
        let part = Patterns::built_in().divide(&tree, joints).unwrap().parts()[0].clone();
        part.joint_last().iter().map(|&item| part.items[item].form(tree.sentence())).collect::<Vec<_>>().join(" ")
    };
    let sells = "(SBAR (WHNP (WP who)) (S (VP (MD can) (VP (VB sell) (NP (NN tea))))))";
    let met = |phrase: &str| format!("(S (NP (PRP I)) (VP (VBD met) (NP (NP (DT a) (NN man)) {phrase})))");
    assert_eq!(first_part(&met(&format!("(, ,) {sells}")), Joints::Japanese), "tea can sell , who a man");
    assert_eq!(first_part(&met(sells), Joints::Neutral), "a man who can sell tea");
    let bracketed = met(&format!("(-LRB- -LRB-) {sells} (-RRB- -RRB-)"));
    assert_eq!(first_part(&bracketed, Joints::Japanese), "a man ( who can sell tea )");
    assert_eq!(first_part(&format!("(S (CC But) {IF_IT_RAINS} {WE_STAY})"), Joints::Japanese), "But it rains if");
}

#[test]
fn a_late_which_is_a_comment_and_no_question() {
    let which = "(SBAR (WHNP (WDT which)) (S (VP (VBD broke))))";
    let sentence = |verb| parts(&format!("(S (NP (PRP we)) (VP (VBD {verb}) (NP (PRP him)) {which}))"));
    assert_eq!(sentence("gave"), "S1_1: we gave him | S1_2: which broke");
    assert_eq!(sentence("asked"), "X0: which broke | S0: we asked him X0");
}
