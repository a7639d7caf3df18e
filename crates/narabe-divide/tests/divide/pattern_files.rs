//! Files that users write.

use narabe_divide::{Joints, Patterns};

use crate::paper::SEA_GROUP;
use crate::{parts, parts_with};

fn edited(old: &str, new: &str) -> Result<Patterns, String> {
    assert!(Patterns::built_in_file().contains(old));
    Patterns::built_in_file()
        .replacen(old, new, 1)
        .parse()
        .map_err(|error: narabe_divide::PatternFileError| error.to_string())
}

#[test]
fn a_written_file_divides_as_the_built_in_rules_do() {
    let induced =
        ["(S (SBAR (IN if) (S (NP) (VP))) (NP) (VP))", "(VP (VB*) (SBAR (S (NP) (VP))))", "(X (SBAR (X \"\\)))"];
    let file = Patterns::file_for(induced.map(|pattern| pattern.parse().unwrap()).iter().zip(1..));
    let as_windows_saves_it = format!("\u{feff}{}", file.replace('\n', "\r\n"));
    assert_eq!(parts_with(&as_windows_saves_it.parse().unwrap(), Joints::Japanese, SEA_GROUP), parts(SEA_GROUP));
}

#[test]
fn an_edited_rule_takes_effect() {
    let rule = r#"condition = { part = "independent", function_word = "goes""#;
    let patterns = edited(rule, &rule.replace("goes", "dropped")).unwrap();
    assert!(parts_with(&patterns, Joints::Japanese, SEA_GROUP).contains("S1_1: the Sea Group wins"));
}

#[test]
fn a_mistake_is_named() {
    for (old, new, message) in [
        ("format = 1", "format = 2", "the file has format 2"),
        ("(VP))\", rule = \"after\"", "(VP))\", rule = \"later\"", "cluster 1: [rules] has no `later`"),
        ("(IN after) (S (NP) (VP)))", "(IN after) (S (NP) (VP))", "cluster 1: `(S (SBAR (IN after)"),
        ("tenses = \"same\"", "tenses = \"equal\"", "senses.since: `equal` is not one of: same different"),
        ("tenses = \"same\"", "tense = \"same\"", "unknown variant `tense`"),
        ("\"@changing\"", "\"@change\"", "senses.as: [words] has no `change`"),
        ("から 、{main}", "から", "needs both {clause} and {main}"),
    ] {
        let error = edited(old, new).unwrap_err();
        assert!(error.contains(message), "{error}");
    }
}
