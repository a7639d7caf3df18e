//! The paper's tables 4.1 to 4.3, and its examples.

use narabe_divide::{Joints, Patterns};

use crate::{parts, parts_with, plan, tree};

pub const SEA_GROUP: &str = "(S (SBAR (IN If) (S (NP (DT the) (NNP Sea) (NNP Group)) (VP (VBZ wins)))) (NP (PRP it)) \
    (VP (VBZ means) (SBAR (S (NP (EX there)) (VP (MD will) (VP (VB be) (NP (DT a) (JJ good) (NN haul)) \
    (PP (IN during) (NP (DT the) (NN year)))))))) (. .))";

#[test]
fn table_4_1_has_two_nested_matches() {
    let division = Patterns::paper().divide(&tree(SEA_GROUP), Joints::Japanese).unwrap();
    let matches: Vec<_> = division.matches().iter().map(|m| (m.cluster, m.scope.clone(), m.parent)).collect();
    assert_eq!(matches, [(92, 7..16, Some(1)), (8, 0..17, None)]);
}

#[test]
fn table_4_2_has_three_parts() {
    let expected = "X0: there will be a good haul during the year | S1_1: If the Sea Group wins | S1_2: it means X0.";
    assert_eq!(parts_with(Patterns::paper(), Joints::Japanese, SEA_GROUP), expected);
    assert_eq!(parts(SEA_GROUP), expected);
}

#[test]
fn table_4_3_reconstructs() {
    let tree = tree(SEA_GROUP);
    let plan = plan(&tree, Patterns::paper().divide(&tree, Joints::Japanese).unwrap());
    let join = |translations: [&str; 3]| plan.reconstruct(&translations).unwrap().text;
    assert_eq!(
        join(["年度中に豊漁があるだろう", "海グループが勝てば", "それはX0を意味します。"]),
        "海グループが勝てばそれは年度中に豊漁があるだろうを意味します。"
    );
    assert_eq!(
        join(["年度中に豊漁があります。", "海グループが勝ちます。", "それはX0を意味します。"]),
        "海グループが勝つならそれは年度中に豊漁があることを意味します。"
    );
}

#[test]
fn table_7_keeps_a_relative_clause_with_its_noun() {
    let text = "(S (SBAR (WHADVP (WRB When)) (S (NP (PRP I)) (VP (VBD went) (PP (TO to) (NP (DT the) (NN hospital)))))) \
        (, ,) (NP (NP (DT a) (NN woman)) (SBAR (WHNP (WP who)) (S (VP (VBD was) (ADJP (RB very) (JJ beautiful)))))) \
        (VP (VBD said) (NP (UH hello))) (. .))";
    assert_eq!(
        parts(text),
        "X0: a woman who was very beautiful | S1_1: When I went to the hospital | S1_2: X0 said hello."
    );
    let tree = tree(text);
    let plan = plan(&tree, Patterns::paper().divide(&tree, Joints::Japanese).unwrap());
    let sentence = plan.reconstruct(&["とても美しかった女性。", "私は病院に行ったとき", "X0は挨拶した。"]).unwrap();
    assert_eq!(sentence.text, "私は病院に行ったとき、とても美しかった女性は挨拶した。");
}
