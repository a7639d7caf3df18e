//! The built-in analysis, and models of the user's own.

use crate::shell::Shell;

fn column(shell: &Shell, line: &str, columns: &str) -> String {
    let table = shell.output(&format!("{line} | grep '^[0-9]' | cut -f {columns} | tr '\\t' /"));
    table.lines().collect::<Vec<_>>().join(" ")
}

#[test]
fn each_language_is_parsed_from_raw_text() {
    let parse = |text: &str| column(&Shell::new(), &format!("echo '{text}' | narabe parse"), "2,7,8");
    assert_eq!(parse("She bought a book."), "She/2/nsubj bought/0/root a/4/det book/2/obj ./2/punct");
    assert_eq!(parse("私は本を買った。"), "私/5/nsubj は/1/case 本/5/obj を/3/case 買っ/0/root た/5/aux 。/5/punct");
    assert_eq!(parse("他买了书。"), "他/2/nsubj 买/0/root 了/2/aux 书/2/obj 。/2/punct");
}

#[test]
fn variants_of_a_sentence_get_the_same_tree() {
    let arcs =
        |flags: &str, text: &str| column(&Shell::new(), &format!("echo \"{text}\" | narabe parse {flags}"), "7,8");
    assert_eq!(arcs("--lang zh", "這個國家的經濟發展很快。"), arcs("--lang zh", "这个国家的经济发展很快。"));
    let plain = arcs("--from text", "John doesn't know that Mary left.");
    assert_eq!(arcs("--from text", "John doesn’t know that Mary left."), plain);
    assert_eq!(arcs("--from tokens", "john doesn &apos;t know that mary left ."), plain);
}

#[test]
fn given_tokens_are_never_split_or_joined() {
    for (language, tokens) in [("en", "a well-known U.S. writer can't swim"), ("ja", "学校 に 行 っ た 東京大学")]
    {
        let line = format!("echo \"{tokens}\" | narabe parse --from tokens --lang {language}");
        assert_eq!(column(&Shell::new(), &line, "2"), tokens);
    }
}

#[test]
fn a_line_is_one_record_unless_sentences_are_split() {
    let shell = Shell::new().with("text", "Mr. Ito left. We stayed with them.\r\n\nIt rained.");
    assert_eq!(shell.output("narabe parse text --to tokens"), "Mr. Ito left . We stayed with them .\n\nIt rained .\n");
    let split = shell.output("narabe parse text --to tokens --split-sentences");
    assert_eq!(split, "Mr. Ito left .\nWe stayed with them .\n\nIt rained .\n");
}

#[test]
fn a_paragraph_may_be_longer_than_a_sentence_may() {
    let shell = Shell::new().with("text", "雨が降った。".repeat(20_000));
    shell.fails("narabe parse text --to tokens", 1, &["text:1", "10000 words"]);
    assert_eq!(shell.output("narabe parse text --to tokens --split-sentences"), "雨 が 降っ た 。\n".repeat(20_000));
}

#[test]
fn a_language_without_a_model_has_words_but_no_trees() {
    let shell = Shell::new().with("text", "Ben elma yedim.\n");
    assert_eq!(shell.output("narabe parse text --lang tr --to tokens"), "Ben elma yedim .\n");
    shell.fails("narabe parse text --lang tr", 1, &["no built-in parser", "narabe train parser"]);
}

#[test]
fn a_trained_parser_serves_any_language_and_a_bad_file_is_named() {
    let shell = Shell::new().with("text", "Kadın elmayı gördü.\n");
    shell.output("narabe train parser fixtures/tr/treebank.conllu -o model");
    assert_eq!(
        column(&shell, "narabe parse text --parser model", "2,7,8"),
        "Kadın/3/nsubj elmayı/3/obj gördü/0/root ./3/punct"
    );
    shell
        .output("narabe reorder text --parser model --lang tr --method precedence --rules fixtures/en/verb-first.toml");
    shell.fails("head -c 500 model > cut; narabe parse text --parser cut", 1, &["cut: ", "cut short"]);
    shell.fails("narabe parse text --parser text", 1, &["not a narabe parser model"]);
    shell.fails("narabe train parser text -o other", 1, &["not a treebank"]);
}
