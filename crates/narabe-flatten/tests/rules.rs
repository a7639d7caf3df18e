//! A fixture for each rule. The expected order follows from the rule; the snapshot keeps the steps on the way.

use narabe_order::Trace;

#[track_caller]
fn check(name: &str, expected: &str) {
    let record = std::fs::read_to_string(format!("tests/fixtures/{name}.cabocha")).unwrap();
    let tree = narabe_cabocha::parse(&record).unwrap().tree().unwrap();
    let text = |order: Vec<usize>| order.iter().map(|&word| tree.sentence().form(word)).collect::<Vec<_>>().join(" ");
    let mut trace = Trace::on();
    assert_eq!(text(narabe_flatten::reorder(&tree, &mut trace).iter().collect()), expected);
    let steps: String =
        trace.steps().iter().map(|step| format!("{}: {}\n", step.rule, text(step.order.order().collect()))).collect();
    insta::assert_snapshot!(name, steps);
}

#[test]
fn the_slides_example() {
    check("slides", "は 3 プリアンプ する 出力 て し 増幅 を 信号 再生 た れ さ 入力 へ 4 アンプ AGC 。");
}

#[test]
fn other_heads_precede_their_dependents() {
    check("head-first", "針 の 時計 の 姉 古い 短い");
}

#[test]
fn the_subject_is_the_last_wa_or_ga() {
    check("last-subject", "は 象 から 昔 が 鼻 長い 。");
}

#[test]
fn an_object_in_front_of_the_subject_still_follows_the_verb() {
    check("fronted-object", "が 姉 た 買っ を 本 で 駅 。");
}

#[test]
fn commas_and_the_stop_stay_and_brackets_face_inwards() {
    check("punctuation", "は 姉 、 た 直し で 駅 を （ 形見 ） 時計 。");
}
