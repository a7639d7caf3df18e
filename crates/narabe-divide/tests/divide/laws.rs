//! What holds for every tree.

use narabe_divide::{Joints, Patterns};
use narabe_tree::PhraseTree;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::{plan, tree};

const INTRODUCERS: [&str; 12] = [
    "",
    "(IN if)",
    "(IN that)",
    "(IN since)",
    "(RB ever) (IN since)",
    "(IN so) (IN that)",
    "(IN than)",
    "(IN as) (, ,)",
    "(WHNP (WP who))",
    "(WHADVP (WRB when))",
    "(WHADVP (WRB wherein))",
    "(IN whether)",
];
const LEAVES: [&str; 12] = [
    "(NP (NN cat))",
    "(VP (VBD ran))",
    "(VBZ is)",
    "(VBG comprising)",
    "(CC and)",
    "(JJ so)",
    "(, ,)",
    "(: ;)",
    "(-LRB- -LRB-)",
    "(-RRB- -RRB-)",
    "('' \")",
    "(NP (NN x) (CD 0))",
];

/// Trees of clauses, both well formed and as odd as a parser can make them.
fn trees() -> impl Strategy<Value = String> {
    select(&LEAVES).prop_map(str::to_owned).prop_recursive(6, 80, 4, |child| {
        let children = prop::collection::vec(child, 1..5).prop_map(|children| children.join(" "));
        prop_oneof![
            (select(&["S", "VP", "NP", "ADJP", "SBAR"]), children.clone())
                .prop_map(|(label, all)| format!("({label} {all})")),
            (select(&INTRODUCERS), children.clone()).prop_map(|(word, all)| format!("(SBAR {word} (S {all}))")),
            children.prop_map(|all| format!("(S (NP (PRP we)) (VP (VBD said) {all}))")),
        ]
    })
}

fn check(tree: &PhraseTree, joints: Joints) -> usize {
    let Some(division) = Patterns::built_in().divide(tree, joints) else { return 0 };
    let sentence = tree.sentence();
    let mut words: Vec<_> = division.parts().iter().flat_map(|part| part.words()).collect();
    words.extend(division.consumed());
    words.sort_unstable();
    assert_eq!(words, (0..sentence.len()).collect::<Vec<_>>(), "each word is in one part, or consumed");
    let may_be_consumed = |form| matches!(form, "," | ";") || INTRODUCERS.concat().contains(form);
    assert!(division.consumed().iter().all(|&word| joints == Joints::Japanese && may_be_consumed(sentence.form(word))));
    for part in division.parts() {
        assert!(part.words().count() > 0);
        assert!(part.tree(tree).sentence().forms().eq(part.items.iter().map(|item| item.form(sentence))));
    }

    let plan = plan(tree, division);
    let joined = plan.reconstruct(&plan.parts.iter().map(|part| part.text.as_str()).collect::<Vec<_>>()).unwrap();
    assert_eq!(joined.damage, []);
    for word in ["cat", "ran", "said", "comprising"] {
        assert_eq!(joined.text.matches(word).count(), plan.source.matches(word).count());
    }
    plan.parts.len()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 5_000, ..ProptestConfig::default() })]

    #[test]
    fn no_word_is_lost_or_doubled(children in prop::collection::vec(trees(), 1..4)) {
        let tree = tree(&format!("(S {})", children.join(" ")));
        check(&tree, Joints::Japanese);
        check(&tree, Joints::Neutral);
    }
}

#[test]
fn the_deepest_and_the_widest_trees_divide() {
    let deep = "(S (NP (PRP we)) (VP (VBD said) (SBAR (IN that) ".repeat(330) + "(S (NP (NN cat)) (VP (VBD ran)))";
    assert_eq!(check(&tree(&(deep + &")))".repeat(330))), Joints::Japanese), 331);
    let clauses = "(SBAR (IN if) (S (NP (NN cat)) (VP (VBD ran))))".repeat(1_000);
    assert_eq!(check(&tree(&format!("(S (NP (PRP we)) (VP (VBD said) {clauses}))")), Joints::Japanese), 1_001);
}
