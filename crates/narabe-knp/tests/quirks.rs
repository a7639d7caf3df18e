//! KNP's format as the parser and the corpora spell it.

use narabe_knp::{parse, records};
use narabe_tree::{Argument, Case, Fault, Link, Parsed};

const DOG: &str = "犬 いぬ 犬 名詞 6 普通名詞 1 * 0 * 0 NIL\nも も も 助詞 9 副助詞 2 * 0 * 0 \"a b\" <付属>";
const RUNS: &str = "走る はしる 走る 動詞 2 * 0 子音動詞ラ行 10 基本形 2";

#[test]
fn gold_and_predicted_arguments_read_alike() {
    for features in [
        "<rel type=\"ガ\" target=\"犬\" sid=\"a-2\" id=\"0\"/><rel type=\"ヲ\" target=\"道\" sid=\"a-1\" id=\"0\"/><rel type=\"ニ\" target=\"著者\"/>",
        "<用言:動><格解析結果:走る/はしる:動1:ガ/N/犬/0/0/a-2;ヲ/O/道/0/1/a-1;ニ/U/-/-/-/->",
        "<用言:動><格解析結果:ガ/犬;ヲ/->",
    ] {
        let tree = parse(&format!("# S-ID:a-2 KNP:5\n* 1D\n+ 1D\n{DOG}\n* -1D\n+ -1D {features}\n{RUNS}\nEOS\n"))
            .unwrap()
            .tree()
            .unwrap();
        assert_eq!(tree.arguments_of(1).unwrap(), [Argument { predicate: 1, case: Case::Ga, chunk: 0 }], "{features}");
    }
}

#[test]
fn older_corpora_put_an_id_before_the_head() {
    let tree = parse(&format!("* 0 1P\r\n{DOG}\r\n* 1 -1D\r\n{RUNS} \r\nEOS\r\n")).unwrap().tree().unwrap();
    assert_eq!(
        (tree.heads().head(0), tree.chunks()[0].link, tree.arguments_of(1)),
        (Some(1), Link::Coordination, None)
    );
}

#[test]
fn words_may_look_like_markers_or_hold_spaces() {
    let words = [
        "+ ぷらす +",
        "* * *",
        "# # #",
        "@ @ @",
        "@ 他 た 他",
        "EOS EOS EOS",
        r"\  \  \ ",
        r"\␣ \␣ \␣",
        "(^ ^) (^ ^) (^ ^)",
    ];
    let lines: String = words.iter().map(|word| format!("{word} 特殊 1 記号 5 * 0 * 0\n")).collect();
    let file = format!("* -1D\n+ -1D\n{lines}EOS\n");
    let tree = parse(records(&file).next().unwrap()).unwrap().tree().unwrap();
    assert_eq!(tree.sentence().forms().collect::<Vec<_>>(), ["+", "*", "#", "@", "EOS", " ", " ", "(^ ^)"]);
}

#[test]
fn failures_are_records() {
    let file = format!(";; too long\n# S-ID:1 ERROR:Cannot make mrph\nEOS\n*\n+\n{RUNS}\nEOS\n");
    let faults: Vec<_> = records(&file).map(|record| parse(record).map(Parsed::tree).unwrap().unwrap_err()).collect();
    assert_eq!(faults, [Fault::WordsDropped, Fault::Unparsed]);
    assert!(parse("犬が──┐\n　走る\nEOS\n").unwrap_err().message.contains("-tab"));
}
