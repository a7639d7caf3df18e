//! CaboCha's format as its many writers spell it.

use narabe_cabocha::{parse, parse_words, records, write};
use narabe_tree::{Argument, Case, ChunkTree, Fault, Parsed};

fn tree(record: &str) -> ChunkTree {
    parse(record).unwrap().tree().unwrap()
}

#[test]
fn dialects_give_the_same_tree() {
    for file in [
        "* 0 1D 0/1 1.25\n犬\t名詞,一般,*,*,*,*,犬\nが\t助詞,格助詞,一般\n* 1 -1D 0/0 0.0\n走る\t動詞,自立\nEOS\n",
        "# S-ID: 1; J.DepP\r\n* 0 1D@0.98\r\n犬\t名詞,普通名詞\r\nが\t助詞,格助詞 \r\n* 1 -1D -1D\r\n走る\t動詞,*\r\nEOS \r\n\r\n",
        "#! DOC\t0\n* 0 1DX 0/0 0\n犬\t名詞,普通名詞\t犬\t名詞,*\tB\nが\t助詞,格助詞\t\t*,*\t\n* 1 -1Z 0/0 0\n走る\t動詞,一般\nEOS\n#! END\n",
        "* 0 1D 0/1 0\n犬\tイヌ\t犬\t名詞-一般\t\t\tO\nが\tガ\tが\t助詞-格助詞-一般\t\t\tO\n* 1 -1O 0/0 0\n走る\tハシル\t走る\t動詞-自立\t五段\t基本形\tO",
        "<?xml version=\"1.0\"?>\n<sentences>\n<sentence>\n <chunk id=\"0\" link=\"1\" rel=\"D\" head=\"0\" func=\"1\">\n  \
         <tok id=\"0\" feature=\"名詞,一般\">犬</tok>\n  <tok id=\"1\" feature='助詞,格助詞' ne=\"O\">が</tok>\n </chunk>\n \
         <chunk id=\"1\" link=\"-1\" rel=\"D\">\n  <tok id=\"2\" feature=\"動詞,自立\">走る</tok>\n </chunk>\n</sentence>\n</sentences>\n",
    ] {
        let [record] = records(file).collect::<Vec<_>>()[..] else { panic!("not one record: {file}") };
        let tree = tree(record);
        assert_eq!(tree.sentence().to_string(), "犬 が 走る");
        assert_eq!(
            (tree.heads().head(0), tree.final_particle(0), tree.is_predicate(1)),
            (Some(1), Some("が"), true),
            "{file}"
        );
    }
}

#[test]
fn ginzas_function_word_past_the_chunk_is_ignored() {
    let file = "* 0 -1D 0/1 0.000000\n雨\t名詞,普通名詞,一般,*,*,*,雨,アメ,*\tO\nEOS\n\n";
    let trees: Vec<_> = records(file).map(tree).collect();
    assert_eq!((trees.len(), trees[0].sentence().len(), trees[0].function_words(0).count()), (1, 1, 0));
}

#[test]
fn words_may_look_like_markers() {
    let file = "<\t記号,*\nEOS\t名詞,一般,*,*,*,*,*\n*\t名詞,サ変接続\n#\t記号,*\n\u{3000}\t記号,空白\nEOS\nEOS\n";
    let sentences: Vec<_> = records(file).map(|record| parse_words(record).unwrap().to_string()).collect();
    assert_eq!(sentences, ["< EOS * # \u{3000}", ""]);
    let xml = "<sentence><chunk id=\"0\" link=\"-1\"><tok feature=\"記号\">&amp;lt;&lt;</tok></chunk></sentence>";
    assert_eq!(tree(xml).sentence().to_string(), "&lt;<");
}

#[test]
fn both_styles_of_syncha_give_arguments_that_survive_writing() {
    for (argument, predicate) in [("ID=\"4\"", "type=\"pred\" ga=\"4\" o=\"1\""), ("id=4", "EVENT:GA=4,WO=1")] {
        let read = tree(&format!(
            "* 0 1D\n犬\t名詞,一般\tO\t{argument}\nも\t助詞,係助詞\tO\n* 1 -1D\n走る\t動詞,自立\tO\t{predicate}\nEOS\n"
        ));
        let mut written = String::new();
        write(&read, &mut written);
        for tree in [read, tree(&written)] {
            assert_eq!(tree.arguments_of(1).unwrap(), [Argument { predicate: 1, case: Case::Ga, chunk: 0 }]);
        }
    }
}

#[test]
fn a_broken_tree_keeps_its_words() {
    for (second, fault) in
        [("* 1 0D\n", Fault::Cycle), ("* 1 9D\n", Fault::HeadOutOfRange), ("* 1 2D\n* 2 -1D\n", Fault::BadChunks)]
    {
        let parsed = parse(&format!("* 0 1D\n雨\t名詞,*\n{second}雪\t名詞,*\nEOS\n")).unwrap();
        assert!(matches!(parsed, Parsed::Failed(words, found) if found == fault && words.to_string() == "雨 雪"));
    }
}

#[test]
fn errors_name_the_line_and_the_remedy() {
    let missing = parse("* 0 -1D\n雨\t名詞,*\n* 0 -1D\n雪\t名詞,*\nEOS\n").unwrap_err();
    assert!(missing.line == 2 && missing.message.contains("EOS"));
    assert!(parse("犬が-D\n走る。\nEOS\n").unwrap_err().message.contains("-f1"));
}
