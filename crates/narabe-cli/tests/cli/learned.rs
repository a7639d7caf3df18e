//! `align`, `train preorder`, `train precedence`, `compare` and `--subwords`.

use crate::shell::Shell;

const MEALS: &str = "fixtures/parallel/meals.en fixtures/parallel/meals.ja";

/// Five words a line in an invented language, and a translation that swaps the second and the last.
fn invented(lines: usize) -> Shell {
    let line = |prefix: char, places: [usize; 5], number: usize| {
        let word = |place: usize| {
            format!(
                "{prefix}{}{}",
                ["a", "b", "c", "d", "e"][place],
                "xyzw".repeat(4)[..1 + number % [3, 4, 5, 7, 11][place]].to_owned()
            )
        };
        places.map(word).join(" ") + "\n"
    };
    let side = |prefix, places| (0..lines).map(|number| line(prefix, places, number)).collect::<String>();
    let links = "0-0 1-4 2-2 3-3 4-1\n".repeat(lines);
    Shell::new().with("src", side('s', [0, 1, 2, 3, 4])).with("trg", side('t', [0, 4, 2, 3, 1])).with("links", links)
}

#[test]
fn links_count_source_order_whether_or_not_the_source_was_preordered() {
    let shell = Shell::new();
    for flags in ["", "--method head-final", "--ignore-order"] {
        // the cat saw the fish in the garden . / 猫 が 庭 で 魚 を 見 た 。
        let links = shell.output(&format!("narabe align {MEALS} {flags} | sed -n 1p"));
        assert!(["1-0", "2-6", "4-4", "7-2"].iter().all(|link| links.contains(link)), "{flags}: {links}");
    }
}

#[test]
fn empty_sides_keep_their_lines_and_tokens_are_written() {
    let shell = Shell::new().with("en", "\u{feff}Tea, please.\r\n\r\nMilk.\r\n").with("ja", "お茶。\nはい\n\n");
    let links = shell.output("narabe align en ja --lang en --target-lang ja --from text --tokens-out t");
    assert_eq!(links.lines().skip(1).collect::<Vec<_>>(), ["", ""]);
    assert_eq!(shell.output("cat t.source"), "Tea , please .\n\nMilk .\n");
}

#[test]
fn unequal_sides_are_refused_with_both_counts() {
    let shell = Shell::new();
    for command in ["align", "compare", "train preorder -o model"] {
        let line = format!("narabe {command} fixtures/parallel/meals.en <(head -33 fixtures/parallel/meals.ja)");
        shell.fails(&line, 1, &["has 80", "has 33"]);
    }
    assert_eq!(shell.output("ls"), "fixtures\n");
    shell.fails("narabe align fixtures/parallel/meals.en <(echo 'Ben elma yedim, sen de.')", 1, &["--target-lang"]);
}

#[test]
fn any_language_is_learned_from_its_own_links_or_ours_on_any_threads() {
    let shell = invented(400);
    for flags in ["--links links --link-tokens src", ""] {
        let train = format!("narabe train preorder src trg --from tokens {flags}");
        let report = shell.run(&format!("{train} -o one --threads 1 && {train} -o many --threads 5 && cmp one many"));
        assert!(report.code == Some(0) && report.stderr.contains("tau 0.500 -> 1.000"), "{report:?}");
        assert_eq!(shell.output("head -1 src | narabe reorder --from tokens --model one --to order"), "0 4 2 3 1\n");
    }
}

#[test]
fn a_model_that_does_not_fit_is_refused() {
    let shell = Shell::new();
    shell.output(&format!("narabe train preorder {MEALS} -o model && head -c 99 model > cut"));
    shell.fails("narabe reorder fixtures/parallel/meals.ja --model model", 1, &["is for en", "this is ja"]);
    shell.fails("narabe reorder fixtures/parallel/meals.en --model cut", 1, &["cut short"]);
    shell.fails("narabe reorder fixtures/parallel/meals.en --method btg --lang ko", 1, &["train preorder"]);
    shell.fails("narabe reorder fixtures/parallel/meals.en --method head-final --model model", 2, &["--model"]);
}

#[test]
fn compare_puts_a_learnable_order_between_the_text_and_the_oracle() {
    let report = invented(400).output("narabe compare src trg --from tokens --json");
    let rows: serde_json::Value = serde_json::from_str(&report).unwrap();
    let row =
        |row: &serde_json::Value| format!("{} {:.1}", row["method"].as_str().unwrap(), row["tau"].as_f64().unwrap());
    assert_eq!(
        Vec::from_iter(rows["methods"].as_array().unwrap().iter().map(row)),
        ["oracle 1.0", "btg 1.0", "none 0.5"]
    );
}

#[test]
fn rules_learned_from_japanese_trees_put_the_english_verb_last() {
    let shell = Shell::new();
    shell.output("narabe train precedence fixtures/parallel/meals.ja -o rules");
    let line = "echo 'We drank tea in Kyoto.' | narabe reorder --lang en --method precedence --rules rules";
    assert_eq!(shell.output(line), "We Kyoto in tea drank .\n");
    shell.fails("narabe train precedence fixtures/ja/dog.conllu", 1, &["too few"]);
}

#[test]
fn subwords_must_spell_the_text_line_for_line() {
    let shell =
        Shell::new().with("in", "犬 が 走る\n\n").with("good", "▁犬 が 走 る\r\n\r\n").with("bad", "▁猫 が 走 る\n\n");
    let reorder = "narabe reorder in --method rev --from tokens";
    assert_eq!(shell.output(&format!("{reorder} --to positions --subwords good")), "3 2 0 1\n\n");
    shell.fails(&format!("{reorder} --to positions --subwords bad"), 1, &["in:1:", "--subwords"]);
    shell.fails(&format!("{reorder} --to positions --subwords <(true)"), 1, &["has 0 lines"]);
    shell.fails(&format!("{reorder} --subwords good"), 2, &["--to positions"]);
}

#[test]
fn the_bundled_models_are_the_default_and_move_the_verb() {
    let shell = Shell::new();
    for (text, in_order) in [
        ("He called the doctor.", ["He", "doctor", "called"]),
        ("私はケーキを食べました。", ["私", "食べ", "ケーキ"]),
        ("我们喜欢这本书。", ["我们", "书", "喜欢"]),
    ] {
        let outcome = shell.run(&format!("echo '{text}' | narabe reorder"));
        assert!(outcome.stderr.contains("method btg") && outcome.stderr.contains("bundled model"), "{outcome:?}");
        assert!(in_order.map(|word| outcome.stdout.find(word).unwrap()).is_sorted(), "{outcome:?}");
    }
}
