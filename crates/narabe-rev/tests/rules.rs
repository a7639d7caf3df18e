//! The slides' examples, and the cases that they leave open.

use narabe_order::Trace;
use narabe_tree::Sentence;

fn traced(words: &str, trace: &mut Trace) -> String {
    let sentence = Sentence::from_words(words.split(' '));
    narabe_rev::reorder(&sentence, trace).iter().map(|word| sentence.form(word)).collect::<Vec<_>>().join(" ")
}

fn rev(words: &str) -> String {
    traced(words, &mut Trace::off())
}

#[test]
fn the_slides_examples() {
    assert_eq!(
        rev("プリアンプ 3 は 入力 さ れ た 再生 信号 を 増幅 し て AGC アンプ 4 へ 出力 する 。"),
        "は 3 プリアンプ する 出力 へ 4 アンプ AGC て し 増幅 を 信号 再生 た れ さ 入力 。"
    );
    assert_eq!(rev("嬉しい 私 は ケーキ を 食べ まし た"), "は 私 嬉しい た まし 食べ を ケーキ");
    assert_eq!(rev("嬉しい 私 が ケーキ を 食べ まし た"), "た まし 食べ を ケーキ が 私 嬉しい");
}

#[test]
fn each_stretch_has_its_own_topic() {
    let mut trace = Trace::on();
    let output = traced("姉 は 読み 、 弟 は 今日 は 「 本 を 」 書く 。", &mut trace);
    assert_eq!(output, "は 姉 読み 、 は 弟 は 今日 「 を 本 」 書く 。");
    let steps: String = trace
        .steps()
        .iter()
        .map(|step| format!("{}: {:?}\n", step.rule, step.order.order().collect::<Vec<_>>()))
        .collect();
    insta::assert_snapshot!(steps);
}

#[test]
fn the_negative_copula_has_no_topic() {
    assert_eq!(rev("学生 で は ない 。"), "ない は で 学生 。");
    assert_eq!(rev("東京 で は 降る 。"), "は で 東京 降る 。");
}
