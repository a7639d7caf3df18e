//! A fixture for each rule. The expected order follows from the rule; the snapshot keeps the steps on the way.

use narabe_order::Trace;
use narabe_pas::{Extensions, reorder};

const NO_PASSIVE: Extensions = Extensions { passive: false, ..Extensions::ALL };

/// The output, and a line for each rule that fired.
fn run(record: &str, extensions: Extensions) -> (String, String) {
    let tree = narabe_cabocha::parse(record).unwrap().tree().unwrap();
    let text = |order: &mut dyn Iterator<Item = usize>| {
        order.map(|word| tree.sentence().form(word)).collect::<Vec<_>>().join(" ")
    };
    let mut trace = Trace::on();
    let output = text(&mut reorder(&tree, extensions, &mut trace).iter());
    (output, trace.steps().iter().map(|step| format!("{}: {}\n", step.rule, text(&mut step.order.order()))).collect())
}

fn fixture(name: &str) -> String {
    std::fs::read_to_string(format!("tests/fixtures/{name}.cabocha")).unwrap()
}

#[track_caller]
fn check(name: &str, extensions: Extensions, expected: &str) {
    let (output, steps) = run(&fixture(name), extensions);
    assert_eq!(output, expected);
    insta::with_settings!({ omit_expression => true }, { insta::assert_snapshot!(name, steps) });
}

#[test]
fn the_posters_example() {
    check(
        "poster",
        Extensions::ALL,
        "を ＴｉＮ 膜 生成 技術 による ダイナミックミキシング 法 （ ＤＭ 法 ） た 開発 し 。",
    );
}

#[test]
fn rule_1_puts_heads_first_and_keeps_sisters_in_order() {
    check("head-initial", Extensions::NONE, "針 の 時計 の 姉 古い 短い");
}

#[test]
fn rule_2_puts_the_predicate_after_its_subject() {
    check("after-subject", Extensions::NONE, "昨日 が 姉 た 買っ で 駅 を 本 。");
}

#[test]
fn rule_2_else_puts_it_before_its_objects() {
    check("before-object", Extensions::NONE, "昨日 で 駅 た 渡し に 友達 を 本 。");
}

#[test]
fn rule_2_else_puts_it_before_its_last_dependent() {
    check("before-last-dependent", Extensions::NONE, "昨日 から 駅 た 走っ まで 学校 。");
}

#[test]
fn annotation_outranks_particles() {
    check("annotated", Extensions::NONE, "も 姉 た 買っ で 駅 は 本 。");
}

#[test]
fn rule_3_keeps_conjuncts_in_order() {
    check("coordination", Extensions::NONE, "が 姉 た 見 と 犬 大きな や 猫 を 鳥 。");
}

#[test]
fn rule_3_keeps_coordinated_clauses_in_order() {
    check("clauses", Extensions::ALL, "は 姉 読み 、 を 本 た 書い を 手紙 。");
}

#[test]
fn marked_links_outrank_the_guess_at_coordination() {
    let marked = fixture("coordination").replace("* 3 4D", "* 3 4P");
    assert_eq!(run(&marked, Extensions::NONE).0, "が 姉 た 見 や 猫 と 犬 大きな を 鳥 。");
}

#[test]
fn rule_3_leaves_commas_with_their_chunks_and_the_stop_last() {
    check("punctuation", Extensions::NONE, "が 雨 と 降る 、 は 姉 、 帰る 。");
}

#[test]
fn rule_4_swaps_two_blocks_and_keeps_the_order_within_each() {
    check("function-words", Extensions::ALL, "に は 姉 が 辞典 国語 なかっ た 売れ 。");
}

#[test]
fn extension_1_restores_a_parenthesis_across_chunks() {
    check("parentheses", Extensions::ALL, "が 姉 た 直し を 時計 （ 形見 の 父 ） 。");
    let without = Extensions { parentheses: false, ..Extensions::ALL };
    assert_eq!(run(&fixture("parentheses"), without).0, "が 姉 た 直し を 形見 ） 時計 （ の 父 。");
}

#[test]
fn extension_1_pairs_brackets_across_widths_and_leaves_a_stray_one_alone() {
    assert_eq!(
        run(&fixture("parentheses").replace("）\t", ")\t"), Extensions::ALL).0,
        "が 姉 た 直し を 時計 （ 形見 の 父 ) 。"
    );
    assert_eq!(
        run(&fixture("parentheses").replace("）\t", "、\t"), Extensions::ALL).0,
        "が 姉 た 直し を 形見 、 時計 （ の 父 。"
    );
}

#[test]
fn extension_1_reorders_a_quotation_inside_its_marks() {
    check("quotation", Extensions::ALL, "は 姉 た 言っ と 「 が 弟 だ 読ん を 本 。 」 。");
}

#[test]
fn extension_2_sends_a_subjectless_predicate_last() {
    check("passive", Extensions::ALL, "で 工場 を 部品 新しい た 作っ 。");
    assert_eq!(run(&fixture("passive"), NO_PASSIVE).0, "で 工場 た 作っ を 部品 新しい 。");
}

#[test]
fn extension_3_keeps_the_subject_with_its_modifiers() {
    check("subject-phrase", Extensions::ALL, "が 先生 の 隣 若い た 書い を 本 。");
    assert_eq!(run(&fixture("subject-phrase"), Extensions::NONE).0, "が 先生 た 書い の 隣 若い を 本 。");
}
