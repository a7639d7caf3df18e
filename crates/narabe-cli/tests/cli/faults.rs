//! Bad input, bad usage and bad luck.

use crate::shell::Shell;

const TREES: &str = "( (NP (NN tea)) )\n(())\n( (NP (NN milk)) )\n";

#[test]
fn a_failed_parse_keeps_its_line_and_is_counted() {
    let shell = Shell::new().with("in", TREES).with("text", "tea\nblack  coffee\nmilk\n");
    let outcome = shell.run("narabe reorder --method none in");
    assert_eq!(outcome.stdout, "tea\n\nmilk\n");
    assert!(
        outcome.stderr.contains("in:2:") && outcome.stderr.contains("3 sentences, 1 with a failed parse"),
        "{outcome:?}"
    );
    assert_eq!(shell.output("narabe reorder --method none in --text text"), "tea\nblack coffee\nmilk\n");
    shell.fails("narabe reorder --method none in --strict", 1, &["in:2:"]);
}

#[test]
fn the_parsers_input_may_be_respelt_but_not_shifted() {
    let trees = "( (NP (`` ``) (JJ Nice) (NN color) ('' '') (-LRB- -LRB-) (CD 1\\/2) (-RRB- -RRB-)) )\n(())\n( (NP (NN milk)) )\n";
    let shell = Shell::new().with("in", trees).with("text", "“Nice colour” (½)\ncoffee\nMilk!\n");
    assert_eq!(shell.output("narabe reorder --method none in --text text | tail -2"), "coffee\nmilk\n");
    let shell = shell.with("shifted", "“Nice colour” (½)\n\ncoffee\n");
    shell.fails("narabe reorder --method none in --text shifted --keep-going", 1, &["shifted:3:", "in:3"]);
}

#[test]
fn a_cycle_passes_through_in_source_order() {
    let shell = Shell::new().with("in", "* 0 1D\n犬\t名詞\nが\t助詞\n* 1 0D\n走る\t動詞\nEOS\n");
    assert_eq!(shell.output("narabe reorder --method pas in"), "犬 が 走る\n");
}

#[test]
fn an_unreadable_record_stops_the_run_or_costs_its_line() {
    let row = |form| format!("1\t{form}\t_\tNOUN\t_\t_\t0\troot\t_\t_\n");
    let cut = "2\t\n\t_\tSPACE\t_\t_\t1\tdep\t_\t_\n";
    let shell = Shell::new().with("in", format!("{}\n{}{cut}\n{}", row("a"), row("Hi"), row("b")));
    shell.fails("narabe reorder --method none in", 1, &["in:4:", "line break"]);
    assert_eq!(shell.output("narabe reorder --method none in --keep-going"), "a\n\nb\n");
    assert_eq!(shell.output("narabe parse in --keep-going | narabe parse --to tokens"), "a\n\nb\n");
}

#[test]
fn a_sentence_in_an_unknown_scheme_stops_the_run_or_passes_through() {
    let sentence = |label| {
        format!(
            "1\teat\t_\tVERB\t_\t_\t0\troot\t_\t_\n{}\n",
            (2..9).map(|id| format!("{id}\trice\t_\tNOUN\t_\t_\t1\t{label}\t_\t_\n")).collect::<String>()
        )
    };
    let shell = Shell::new().with("in", sentence("obj").repeat(40) + &sentence("what"));
    shell.fails("narabe reorder --method head-final --lang en in", 1, &["what"]);
    assert!(
        shell.output("narabe reorder --method head-final --lang en in --keep-going | tail -1").starts_with("eat rice")
    );
}

#[test]
fn errors_name_the_remedy() {
    let shell = Shell::new()
        .with("euc", b"* 0 -1D 0/0 0.0\n\xC7\xAD\t\xCC\xBE\xBB\xEC\nEOS\n")
        .with("drawn", "犬が-D\n走る。\nEOS\n");
    shell.fails("narabe reorder euc", 1, &["euc:2:", "--encoding"]);
    assert_eq!(shell.output("narabe reorder --method pas euc --encoding euc-jp"), "猫\n");
    shell.fails("narabe reorder drawn", 1, &["-f1"]);
    shell.fails("echo 'The man left.' | iconv -t utf-16le | narabe reorder --lang en", 1, &["--encoding"]);
    shell.fails(r"tr '\n' '\r' < fixtures/ja/dog.knp | narabe reorder", 1, &["CR"]);
    shell.fails("narabe reorder fixtures/ja/dog.conllu --from mecab", 1, &["--from conll"]);
    shell.fails("narabe parse fixtures/zh/tea.conllu --to ptb", 1, &["English"]);
    shell.fails("narabe reorder missing", 1, &["missing"]);
    shell.fails("echo 'Ben elma yedim .' | narabe reorder", 1, &["--lang"]);
    shell.fails("echo 'I ate the cake .' | narabe reorder --method rev", 1, &["is for ja"]);
}

#[test]
fn bad_usage_exits_with_2() {
    let shell = Shell::new();
    for flags in [
        "--method what",
        "--method rev --without passive",
        "--walls",
        "-o a --also order=./a",
        "--threads 0",
        "--links x",
    ] {
        shell.fails(&format!("narabe reorder fixtures/ja/dog.knp {flags}"), 2, &[]);
    }
}

#[test]
fn a_setting_that_would_be_ignored_is_refused() {
    for (line, flag) in [
        ("reorder fixtures/en/wallet.ptb --method precedence", "--chunker rules"),
        ("parse fixtures/en/wallet.ptb", "--chunker rules"),
        ("patterns mine fixtures/en/wallet.ptb", "--chunker rules"),
        ("parse fixtures/en/wallet.ptb", "--lowercase"),
        ("reorder fixtures/en/wallet.ptb", "--scheme ud"),
        ("reorder fixtures/en/wallet.ptb", "--parser model"),
        ("reorder fixtures/en/wallet.ptb", "--split-sentences"),
        ("reorder fixtures/en/wallet.ptb --method head-final", "--coordination"),
        ("reorder fixtures/zh/tea.conllu --method head-final", "--delete-articles"),
    ] {
        Shell::new().fails(&format!("narabe {line} {flag}"), 2, &[flag.split(' ').next().unwrap()]);
    }
}

#[test]
fn conllu_has_no_white_space_at_the_edge_of_a_word() {
    let shell = Shell::new().with("in", "( (NP (CD 10\u{a0}000) (NN yen\u{a0}) (NN \u{3000})) )");
    let conllu = shell.output("narabe parse in --lang en --to conllu | cut -f 2");
    assert_eq!(conllu, "# sent_id = 1\n# text = 10\u{a0}000 yen_ _\n10\u{a0}000\nyen_\n_\n\n");
}

#[test]
fn quiet_changes_nothing_but_standard_error() {
    let shell = Shell::new().with("a", "a b\nb\n").with("b", "y x\ny\n");
    shell.output("narabe train smt a b --from tokens --lang xx --target-lang yy -o model");
    for command in [
        "reorder fixtures/en/wallet.ptb",
        "parse fixtures/en/wallet.ptb",
        "show fixtures/en/wallet.ptb",
        "divide fixtures/en/wallet.ptb",
        "patterns cluster fixtures/en/wallet.ptb",
        "align a b --from tokens",
        "translate a --from tokens --lang xx --engine smt:model",
        "translate a --from tokens --lang xx --engine smt:model --nbest 2",
    ] {
        let (usual, quiet) = (shell.output(&format!("narabe {command}")), shell.run(&format!("narabe -q {command}")));
        assert!(!usual.is_empty() && quiet.stdout == usual && quiet.stderr.is_empty(), "{command}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_default_threads_fit_a_cap_on_memory() {
    let reorder = "ulimit -v 2097152; RAYON_NUM_THREADS=256 narabe reorder --method rev fixtures/ja/dog.knp";
    assert!(Shell::new().output(reorder).contains('犬'));
    Shell::new().fails(&format!("{reorder} --threads 256"), 1, &["--threads"]);
}

#[test]
fn verbose_gives_each_stage_one_time() {
    let stderr = Shell::new().run("narabe reorder -v --method rev fixtures/ja/dog.knp").stderr;
    let stage = stderr.lines().find(|line| line.contains("stage") && line.contains("dog.knp")).unwrap();
    assert!(
        matches!(stage.split_whitespace().collect::<Vec<_>>()[..], [_, time, "s", ..] if time.parse::<f64>().is_ok())
    );
}

#[test]
fn blank_lines_at_the_end_of_one_file_do_not_unpair_it() {
    let text = "the cat sat down .\nthe dog ran off .\n";
    let shell = Shell::new()
        .with("a", text)
        .with("b", format!("{text}\n \n"))
        .with("c", format!("\n{text}"))
        .with("links", "0-1 1-0\n0-0\n");
    for line in ["align @ a", "align a @", "score translation @ --ref a", "score translation a --ref @"] {
        let [same, padded, shifted] = ["a", "b", "c"].map(|file| format!("narabe {}", line.replace('@', file)));
        assert_eq!(shell.output(&padded), shell.output(&same));
        shell.fails(&shifted, 1, &["empty lines included"]);
    }
    let links = "--links links --link-tokens a";
    let [same, padded] = ["a", "b"].map(|file| shell.output(&format!("narabe reorder {file} --method oracle {links}")));
    assert_eq!(padded, same + "\n\n");
    shell.output(&format!("{{ narabe reorder a --method none --to jsonl; echo; }} | narabe score order {links}"));
}

#[test]
fn an_output_file_appears_whole_or_not_at_all() {
    let shell = Shell::new().with("in", TREES).with("out", "old");
    shell.fails("narabe reorder --method none in --strict -o out --also order=order", 1, &[]);
    assert_eq!(shell.output("cat out; ls -A"), "oldfixtures\nin\nout\n");
    assert_eq!(shell.output("narabe reorder --method none in -o in && cat in"), "tea\n\nmilk\n");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let shell = Shell::new();
    shell.fails("narabe reorder --method rev fixtures/ja/dog.knp -o /dev/full --also order=order", 1, &["/dev/full"]);
    assert_eq!(shell.output("ls -A"), "fixtures\n");
}

#[test]
fn a_closed_pipe_is_no_error() {
    let line = "{ yes '犬 が 走る' || true; } | narabe reorder --method rev | head -1";
    assert_eq!(Shell::new().output(line), "走る が 犬\n");
}

#[test]
fn a_closed_pipe_does_not_cost_the_other_outputs() {
    let tree = "(S (NP (PRP He)) (VP (VBZ runs)))\n";
    let shell = Shell::new().with("in", tree.repeat(20_000));
    for command in ["reorder in --method none --also order=out", "divide in --parts out"] {
        let counts = shell.output(&format!("narabe {command} | head -1 | wc -l; wc -l < out; rm out"));
        assert_eq!(counts.split_whitespace().collect::<Vec<_>>(), ["1", "20000"], "{command}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_killed_run_leaves_the_old_file_and_nothing_else() {
    let shell = Shell::new().with("out", "old\n").with("in", "a b\n".repeat(100_000));
    let killed = "mkfifo pipe; narabe reorder --method none --from tokens --lang en pipe -o out &
        exec 3> pipe; cat in >&3; kill -9 $!; wait; rm pipe; cat out; ls -A";
    assert_eq!(shell.output(killed), "old\nfixtures\nin\nout\n");
}

#[test]
fn a_run_whose_engine_hangs_or_dies_loses_nothing() {
    for (fault, flags) in [("exec sleep 1000", "--timeout 2"), ("kill -9 $$", "")] {
        let engine = format!("if [ -e ran ]; then tee sent; else touch ran; head -2; {fault}; fi");
        let shell = Shell::new().with("in", "one\ntwo\nthree\n").with("engine", engine);
        let translate = "narabe translate in --lang en --engine 'command:. ./engine' -o in";
        shell.fails(&format!("{translate} {flags}"), 1, &["2 of 3 lines", "in.journal"]);
        assert_eq!(
            shell.output(&format!("cat in; {translate}; cat in sent")),
            "one\ntwo\nthree\n".repeat(2) + "three\n"
        );
    }
}

#[test]
fn an_output_never_destroys_an_input_or_another_output() {
    let shell = Shell::new().with("a", "the tea\n").with("b.source", "the milk\n");
    shell.output("mkdir folder; ln -s a link");
    for line in [
        "align a b.source -o folder/../a",
        "align a b.source --tokens-out b",
        "train preorder a b.source -o link",
        "score translation a --ref b.source -o b.source",
        "show a -o a",
        "reorder a --also order=a",
        "reorder b.source --method precedence --rules a -o a",
        "divide a --parts a",
    ] {
        shell.fails(&format!("narabe {line}"), 2, &["would be lost"]);
    }
    for line in ["align a b.source --tokens-out c -o c.target", "patterns mine a --plot c -o ./c", "divide a --parts -"]
    {
        shell.fails(&format!("narabe {line}"), 2, &["two outputs"]);
    }
    assert_eq!(shell.output("cat a b.source"), "the tea\nthe milk\n");
}

#[test]
fn the_limits_are_usable_and_past_them_comes_a_refusal() {
    let chain = |chunks: isize| {
        let chunk = |id| {
            format!(
                "* {id} {}D\n（\t記号\n{}が\t助詞\n",
                if id + 1 == chunks { -1 } else { id + 1 },
                "走る\t動詞\n".repeat(7)
            )
        };
        (0..chunks).map(chunk).collect::<String>() + &"）\t記号\n".repeat(900) + "EOS\n"
    };
    let shell = Shell::new().with("deep", chain(1000)).with("deeper", chain(1001)).with("long", "犬 ".repeat(10_001));
    for method in ["rev", "flatten", "hoshino", "pas"] {
        assert_eq!(shell.output(&format!("narabe reorder --method {method} deep")).split(' ').count(), 9900);
    }
    shell.fails("narabe reorder --method pas deeper", 1, &["1000 levels"]);
    shell.fails("narabe reorder --method rev long", 1, &["10000 words"]);
}

#[test]
fn explaining_the_longest_sentence_takes_a_row_for_each_piece() {
    let shell = Shell::new().with("in", "犬 が 骨 を 噛ん だ 、 ".repeat(1_400));
    let rows: usize = shell.output("narabe reorder in --explain | wc -l").trim().parse().unwrap();
    assert!((3..=1_400).contains(&rows), "{rows}");
}

#[test]
fn reconstruct_removes_a_doubled_placeholder_but_not_the_translations_own_words() {
    let tree = "(S (NP (PRP He)) (VP (VBZ thinks) (SBAR (S (NP (PRP she)) (VP (VBD bought) (NP (NNS boxes)))))) (. .))";
    let shell = Shell::new().with("in", tree).with("parts", "箱x10を買った。\nX0とX0と思う。\n");
    assert_eq!(shell.output("narabe divide in > plan; narabe reconstruct plan parts"), "箱x10を買ったと思う。\n");
}
