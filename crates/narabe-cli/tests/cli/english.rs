//! The English and Chinese methods, and what goes with them. Their rules are tested in their own crates.

use crate::shell::Shell;

const LINKS: &str = "--links fixtures/en/wallet.links --link-tokens fixtures/en/wallet.tokens";

#[test]
fn the_summary_counts_clauses_and_clashes() {
    let report =
        Shell::new().run("narabe reorder --method head-final --particles 茶,が,を fixtures/zh/tea.conllu").stderr;
    for words in ["scheme ud", "2 sentences split into 3 clauses", "`茶` is also a particle", "2 with a word"] {
        assert!(report.contains(words), "{report}");
    }
}

#[test]
fn links_follow_their_words_through_insertions_and_deletions() {
    let line = format!(
        "narabe reorder --method head-final --delete-articles fixtures/en/wallet.ptb {LINKS} --links-out l && cat l"
    );
    assert_eq!(
        Shell::new().output(&line),
        "John va0 Mary va1 his wallet va2 lost because police to went .\n0-0 2-2 4-4 4-5 5-6 7-8 8-9 9-10 10-11 11-12 12-13\n"
    );
    Shell::new().fails("narabe reorder --method oracle fixtures/en/wallet.ptb", 2, &["--links"]);
}

#[test]
fn an_unknown_scheme_stops_only_the_jobs_that_need_one() {
    let shell = Shell::new().with("in", "I\tPRP\t2\tSBV\nate\tVBD\t0\tROOT\nit\tPRP\t2\tOBJ\n");
    shell.fails("narabe reorder --method head-final --lang en in", 1, &["`SBV`", "--scheme"]);
    assert_eq!(shell.output("narabe reorder --method head-final --lang en --scheme penn2malt in"), "I it va2 ate\n");
    assert_eq!(shell.output("narabe parse --to tokens in"), "I ate it\n");
}

#[test]
fn rule_files_are_refused_with_their_line() {
    let shell = Shell::new()
        .with("r.toml", "\u{feff}[[rule]]\r\nheads = ['VB']\r\nweights = {}\r\n")
        .with("c", "\nNP -> DET\n");
    shell.fails("narabe reorder --method precedence --rules r.toml fixtures/en/xu.conll", 1, &["r.toml:2:", "`VB`"]);
    shell.fails("narabe reorder --method jump --chunker c fixtures/en/hill.txt", 1, &["c:2:", "`DET`"]);
    shell.fails("narabe reorder --method precedence fixtures/zh/tea.conllu", 1, &["are for en", "--rules"]);
    shell.fails("narabe reorder --method jump --structure 's v' fixtures/en/hill.txt", 2, &["lacks `object`"]);
}

#[test]
fn a_chunker_is_trained_on_chunk_files_and_scored_on_held_out_sentences() {
    let shell = Shell::new().with("in", "We PRP B-NP\nsit VBP B-VP\non IN B-PP\nhills NNS B-NP\n\n".repeat(20));
    let report = shell.run("narabe train chunker in -o rules").stderr;
    assert!(
        report.contains("3 rules from 20 sentences") && report.contains("2 held-out sentences: precision 100.0"),
        "{report}"
    );
    assert!(shell.output("cat rules").contains("\nPNP -> IN NN = "));
}

#[test]
fn long_sentences_keep_all_their_words() {
    let shell = Shell::new().with("in", format!("From here we saw a cat{}.\n", " of the ( big ) town".repeat(1_500)));
    for method in ["jump --structure sov", "head-final --no-particles", "precedence"] {
        assert_eq!(
            shell.output(&format!("narabe reorder --from text --lang en --method {method} in | wc -w")).trim(),
            "9007"
        );
    }
}
