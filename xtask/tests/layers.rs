//! The crates' dependencies run one way, as docs/architecture.md says.

use std::collections::{BTreeMap, BTreeSet};
use std::process::Command;

/// Each layer: its name, its crates without their prefix, and the earlier layers that it must not know.
#[rustfmt::skip]
const LAYERS: [(&str, &[&str], &[&str]); 10] = [
    ("types", &["tree", "order"], &[]),
    ("support", &["io", "store", "linear"], &["types"]),
    ("formats", &["ptb", "conll", "cabocha", "knp"], &["support", "formats"]),
    ("conversion", &["heads", "schemes", "bunsetsu", "brackets", "layout"], &["support", "formats"]),
    ("analysis", &["tokenize", "parser", "split", "chunk", "model-"], &["formats"]),
    ("methods", &["rev", "flatten", "pas", "head-final", "precedence", "jump", "btg"], &["formats", "methods"]),
    ("clauses", &["sbar", "cluster", "reconstruct", "divide"], &["formats", "methods"]),
    ("translation", &["metrics", "align", "lm", "phrase", "decode", "engine"], &["formats", "methods", "clauses"]),
    ("pipeline", &["view", "narabe"], &[]),
    ("fronts", &["cli", "python", "xtask"], &[]),
];

/// Each crate of the workspace with the names of its normal dependencies.
fn dependencies() -> BTreeMap<String, Vec<String>> {
    let output = Command::new(env!("CARGO")).args(["metadata", "--no-deps", "--format-version", "1"]).output().unwrap();
    let metadata: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    let name = |package: &serde_json::Value| package["name"].as_str().unwrap().to_owned();
    let normal = |package: &serde_json::Value| {
        package["dependencies"].as_array().unwrap().iter().filter(|it| it["kind"].is_null()).map(name).collect()
    };
    metadata["packages"].as_array().unwrap().iter().map(|package| (name(package), normal(package))).collect()
}

/// A crate's layer, and its place in that.
fn place(name: &str) -> (usize, usize) {
    let short = name.strip_prefix("narabe-").unwrap_or(name);
    let is_it = |listed: &&str| *listed == short || listed.ends_with('-') && short.starts_with(listed);
    let find = |(layer, (_, crates, _)): (usize, &(_, &[&str], _))| Some((layer, crates.iter().position(is_it)?));
    LAYERS.iter().enumerate().find_map(find).unwrap_or_else(|| panic!("{name} is in no layer"))
}

#[test]
fn a_crate_knows_only_what_its_layer_may() {
    for (name, dependencies) in dependencies() {
        let (layer, _, forbidden) = LAYERS[place(&name).0];
        for dependency in dependencies.iter().filter(|dependency| dependency.starts_with("narabe")) {
            let its_layer = LAYERS[place(dependency).0].0;
            assert!(place(dependency) < place(&name), "{name} comes before {dependency}");
            assert!(!forbidden.contains(&its_layer), "{name} must not know {dependency}");
            let opens_files = dependency == "narabe-io" && ["analysis", "methods", "clauses"].contains(&layer);
            assert!(!opens_files, "{name} must not know files");
        }
    }
}

#[test]
fn libraries_stay_where_they_belong() {
    let all = dependencies();
    let users = |library: &str| -> BTreeSet<&str> {
        all.iter().filter(|(_, used)| used.iter().any(|it| it == library)).map(|(name, _)| name.as_str()).collect()
    };
    assert_eq!(users("bincode"), BTreeSet::from(["narabe-store"]));
    assert_eq!(users("clap"), BTreeSet::from(["narabe-cli", "xtask"]));
    assert_eq!(users("ureq"), BTreeSet::from(["narabe-engine"]));
}

#[test]
fn a_reader_and_a_rule_method_need_no_threads_models_or_network() {
    let all = dependencies();
    let mut pending = vec!["narabe-ptb", "narabe-conll", "narabe-cabocha", "narabe-knp", "narabe-rev", "narabe-pas"];
    while let Some(name) = pending.pop() {
        assert!(!["rayon", "clap", "ureq"].contains(&name) && !name.starts_with("narabe-model"), "{name}");
        pending.extend(all.get(name).into_iter().flatten().map(String::as_str));
    }
}

#[test]
fn every_library_opens_with_an_example() {
    for name in dependencies().keys().filter(|name| LAYERS[place(name).0].0 != "fronts") {
        assert!(std::fs::read_to_string(format!("../crates/{name}/src/lib.rs")).unwrap().contains("//! ```"), "{name}");
    }
}
