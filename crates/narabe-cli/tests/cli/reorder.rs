//! `reorder`, `parse` and `score order` on good input.

use crate::shell::Shell;

#[test]
fn the_papers_examples_come_out_exactly() {
    let line = |method, number| {
        Shell::new().output(&format!("narabe reorder --method {method} fixtures/ja/papers.cabocha | sed -n {number}p"))
    };
    assert_eq!(line("rev", 1), "は 3 プリアンプ する 出力 へ 4 アンプ AGC て し 増幅 を 信号 再生 た れ さ 入力 。\n");
    assert_eq!(
        line("flatten", 1),
        "は 3 プリアンプ する 出力 て し 増幅 を 信号 再生 た れ さ 入力 へ 4 アンプ AGC 。\n"
    );
    assert_eq!(line("pas", 2), "を ＴｉＮ 膜 生成 技術 による ダイナミックミキシング 法 （ ＤＭ 法 ） た 開発 し 。\n");
}

#[test]
fn the_forms_agree_with_each_other() {
    let shell = Shell::new().with("in", "* 0 2D\n犬\t名詞\n* 1 2D\n猫\t名詞\n* 2 -1D\n\u{3000}\t記号\n本\t名詞\nEOS\n");
    let all = "narabe reorder in --method flatten --also order=a --also positions=b --also tokens=c --also jsonl=d && cat a b c d";
    let jsonl = "{\"tokens\":[\"犬\",\"猫\",\"\u{3000}\",\"本\"],\"output\":[\"\u{3000}\",\"本\",\"犬\",\"猫\"],\"order\":[2,3,0,1]}";
    assert_eq!(shell.output(all), format!("_ 本 犬 猫\n2 3 0 1\n2 3 0 1\n犬 猫 _ 本\n{jsonl}\n"));
    let shell = Shell::new().with("in", "* 0 2D\n犬\t名詞\n* 1 2D\n猫\t名詞\n* 2 -1D\n本\t名詞\nEOS\n");
    assert_eq!(
        shell.output("narabe reorder in --method flatten --to order --also positions=p && cat p"),
        "2 0 1\n1 2 0\n"
    );
}

#[test]
fn moses_output_is_escaped_once() {
    let shell = Shell::new().with("in", "R&D [ a | b ]\n");
    let moses = "narabe parse --from tokens --to moses";
    assert_eq!(shell.output(&format!("{moses} in")), "R&amp;D &#91; a &#124; b &#93;\n");
    assert_eq!(shell.output(&format!("{moses} in | {moses} --lowercase")), "r&amp;d &#91; a &#124; b &#93;\n");
    assert_eq!(shell.output("narabe parse --from tokens --to tokens in"), "R&D [ a | b ]\n");
}

#[test]
fn ud_trees_feed_the_japanese_methods_and_round_trip() {
    let shell = Shell::new();
    assert_eq!(shell.output("narabe reorder --method pas fixtures/ja/dog.conllu"), "が 犬 だ 噛ん を 骨 。\n");
    assert_eq!(shell.output("narabe reorder --method pas fixtures/ja/dog.knp"), "が 犬 噛んだ を 骨 。\n");
    for command in ["parse --to conllu", "reorder --method none --to conllu"] {
        assert_eq!(
            shell.output(&format!("narabe {command} fixtures/ja/dog.conllu")),
            shell.output("cat fixtures/ja/dog.conllu")
        );
    }
}

#[test]
fn every_chunk_tree_survives_being_written_as_cabocha() {
    let shell = Shell::new();
    for file in ["fixtures/ja/dog.conllu", "fixtures/ja/dog.knp", "fixtures/ja/papers.cabocha"] {
        let direct = shell.output(&format!("narabe reorder --method pas {file}"));
        assert_eq!(shell.output(&format!("narabe parse --to cabocha {file} | narabe reorder --method pas")), direct);
    }
}

#[test]
fn saved_variants_give_the_same_result() {
    let shell = Shell::new();
    for file in
        ["fixtures/ja/dog.conllu", "fixtures/ja/dog.knp", "fixtures/ja/papers.cabocha", "fixtures/ja/sister.tokens"]
    {
        let clean = shell.output(&format!("narabe reorder --method rev {file}"));
        for (variant, flags) in [
            (r"sed 's/$/\r/'", ""),
            ("sed 's/$/  /'", ""),
            (r"(printf '\xef\xbb\xbf'; cat)", ""),
            ("head -c -1", ""),
            ("iconv -f utf-8 -t utf-16", ""),
            ("iconv -f utf-8 -t euc-jp", "--encoding euc-jp"),
            ("iconv -f utf-8 -t cp932", "--encoding Shift_JIS"),
            ("gzip > in.gz; true", "in.gz"),
        ] {
            assert_eq!(
                shell.output(&format!("cat {file} | {variant} | narabe reorder --method rev {flags}")),
                clean,
                "{file} {variant}"
            );
        }
    }
}

#[test]
fn empty_input_and_blank_lines_are_kept() {
    let shell = Shell::new();
    assert_eq!(shell.output("narabe reorder"), "");
    assert_eq!(shell.output(r"printf '\n\n' | narabe reorder --method pas"), "\n\n");
    assert_eq!(shell.output(r"printf '\n犬 が\n\n' | narabe reorder --method rev"), "\nが 犬\n\n");
}

#[test]
fn scores_are_over_the_links_own_tokens() {
    // 犬 が 骨 を 噛ん だ 。 becomes が 犬 だ 噛ん を 骨 。, against "dogs bit bones ."
    let shell = Shell::new().with("tokens", "犬 が 骨 を 噛んだ 。\n").with("links", "1-1 2-5 3-3 4-6\n");
    let score = "narabe reorder --method pas fixtures/ja/dog.conllu --to jsonl | narabe score order --links links --link-tokens tokens";
    let report: serde_json::Value =
        serde_json::from_str(&shell.output(&format!("{score} --swap --one-based --json"))).unwrap();
    let figures = ["tau_before", "tau", "frs_before", "frs", "sentences"].map(|key| report[key].as_f64().unwrap());
    assert_eq!(figures, [5.0 / 6.0, 1.0, 1.0 - 3.0 / 5.0, 1.0, 1.0]);
    shell.fails(&format!("{score} --swap"), 1, &["links:1:", "--one-based"]);
    shell.fails(&format!("echo 猫 が 骨 を 噛んだ 。 > tokens; {score}"), 1, &["tokens:1:", "differ"]);
    shell.fails(
        &format!("echo 犬 が 骨 を 噛んだ 。 > tokens; echo 0-0 >> links; {score}"),
        1,
        &["2 lines", "1 record"],
    );
}

#[test]
fn numbers_and_urls_that_mecab_cut_up_stay_whole() {
    let words = |words: &str| words.split(' ').map(|word| format!("{word}\t名詞\n")).collect::<String>();
    let record = format!(
        "* 0 2D\n{}で\t助詞\n* 1 2D\n{}を\t助詞\n* 2 -1D\n見る\t動詞\nEOS\n",
        words("http :// a . org"),
        words("1 , 000 . 5")
    );
    let shell = Shell::new().with("in", record);
    for (method, expected) in [
        ("rev", "見る を 1 , 000 . 5 で http :// a . org\n"),
        ("flatten", "見る で http :// a . org を 1 , 000 . 5\n"),
        ("pas", "で http :// a . org を 1 , 000 . 5 見る\n"),
    ] {
        assert_eq!(shell.output(&format!("narabe reorder --method {method} in")), expected);
    }
}

#[test]
fn walls_do_not_depend_on_the_method() {
    let line = Shell::new().output("narabe reorder --method none fixtures/zh/tea.conllu --to moses --walls | head -1");
    assert_eq!(line, "我 没 喝 过 这 种 茶 ， <wall/> 你 能 在 家 泡 茶 吗 ？\n");
}
