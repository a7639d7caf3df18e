//! A sentence for each cluster and each sense.

use narabe_divide::{Joints, Match, Patterns};

use crate::{parts, plan, tree};

/// The patterns of table 5, in its order.
const SEVERAL_TRANSLATIONS: [u32; 13] = [3, 12, 22, 40, 35, 31, 43, 47, 42, 44, 56, 58, 66];

fn cases(file: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
    file.lines().filter_map(|line| line.split_once('\t'))
}

fn matches(patterns: &Patterns, text: &str) -> Vec<Match> {
    patterns.divide(&tree(text), Joints::Japanese).map(|division| division.matches().to_vec()).unwrap_or_default()
}

/// The parts, and how they join if an engine turns each into a polite sentence: 甲します。, 乙します。 and so on.
fn describe(name: &str, text: &str) -> String {
    let tree = tree(text);
    let plan = plan(&tree, Patterns::built_in().divide(&tree, Joints::Japanese).unwrap());
    let translate = |(part, stem): (&narabe_reconstruct::Part, char)| {
        let objects = part.text.match_indices('X').map(|(at, _)| format!("{}を", &part.text[at..at + 2]));
        format!("{}{stem}事します。", objects.collect::<String>())
    };
    let translations: Vec<_> = plan.parts.iter().zip("甲乙丙丁戊".chars()).map(translate).collect();
    let joined = plan.reconstruct(&translations.iter().map(String::as_str).collect::<Vec<_>>()).unwrap();
    assert_eq!(joined.damage, []);
    assert_eq!((joined.text.matches('。').count(), joined.text.matches("ます").count()), (1, 1), "{}", joined.text);
    format!("{name}  {}\n    {}\n    {}\n", plan.source, parts(text), joined.text)
}

#[test]
fn each_of_the_papers_clusters_has_a_sentence() {
    let mut snapshot = String::new();
    assert_eq!(cases(include_str!("clusters.tsv")).count(), Patterns::paper().clusters().len());
    for (number, (name, text)) in (1..).zip(cases(include_str!("clusters.tsv"))) {
        for patterns in [Patterns::paper(), Patterns::built_in()] {
            let found = matches(patterns, text);
            assert!(found.iter().any(|found| found.cluster == number), "{name} gave {found:?}");
        }
        snapshot += &describe(name, text);
    }
    insta::assert_snapshot!(snapshot);
}

#[test]
fn each_sense_has_a_sentence() {
    let mut snapshot = String::new();
    for (name, text) in cases(include_str!("senses.tsv")) {
        let found = matches(Patterns::built_in(), text);
        assert!(found.iter().any(|found| format!("{} {}", found.cluster, found.rule) == name), "{name} gave {found:?}");
        snapshot += &describe(name, text);
    }
    insta::assert_snapshot!(snapshot);
}

#[test]
fn each_pattern_of_table_5_is_tested_in_several_senses() {
    for number in SEVERAL_TRANSLATIONS {
        let names = cases(include_str!("senses.tsv")).map(|(name, _)| name);
        let senses: std::collections::BTreeSet<_> =
            names.filter(|name| name.starts_with(&format!("{number} "))).collect();
        assert!(senses.len() > 1, "{number}");
    }
}

#[test]
fn no_added_cluster_is_shadowed_by_another() {
    let patterns = Patterns::built_in();
    for cluster in patterns.clusters().iter().filter(|cluster| cluster.number > 100) {
        // The last of each choice, so that the paper's clusters are not in the way.
        let instance = last_choices(&cluster.pattern).tree();
        let found: Vec<_> = instance.nodes().filter_map(|node| patterns.cluster_of(node)).map(|c| c.number).collect();
        assert!(found.contains(&cluster.number), "{} gave {found:?}", cluster.number);
    }
}

fn last_choices(pattern: &narabe_sbar::Fragment) -> narabe_sbar::Fragment {
    let last = |choices: &str| choices.rsplit('|').next().unwrap().to_owned();
    narabe_sbar::Fragment {
        label: last(&pattern.label).replace("S*", "S"),
        word: last(&pattern.word),
        children: pattern.children.iter().map(last_choices).collect(),
    }
}
