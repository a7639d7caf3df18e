//! Every `narabe` command in the README and the docs is run, and must print what its `console` block shows.

use std::path::{Path, PathBuf};

use crate::shell::{Shell, repository};

/// Small files and engines under the names that the `sh` blocks give to a user's own.
const STAND_INS: &str = "
    for name in train test corpus long limit0 limit6; do cp fixtures/parallel/meals.en $name.en; done
    for name in train.ja train.ko corpus.ja dev.ja; do cp fixtures/parallel/meals.ja $name; done
    gzip -k train.ja
    narabe parse fixtures/parallel/meals.ja -o ja_gsd-ud-train.conllu
    for name in train test; do cp fixtures/clauses/complex.ptb $name.ptb; done
    narabe parse test.ptb --to conllu -o test.conllu
    narabe parse fixtures/en/wallet.ptb --to conllu -o dev.conllu
    cp fixtures/en/wallet.links dev.links
    cp fixtures/en/wallet.tokens dev.en
    for name in moses my-decoder; do printf '#!/bin/sh\\ncat' > $name; chmod +x $name; done";

fn all_pages() -> Vec<PathBuf> {
    pages(&repository().join("docs")).into_iter().chain([repository().join("README.md")]).collect()
}

fn pages(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let pages = paths.flat_map(|path| if path.is_dir() { pages(&path) } else { vec![path] });
    pages.filter(|path| path.extension().is_some_and(|extension| extension == "md")).collect()
}

/// Each command of a page, with the output shown under it.
fn examples(page: &str) -> Vec<(String, String)> {
    let mut examples: Vec<(String, String)> = Vec::new();
    for line in page.split("```console\n").skip(1).flat_map(|block| block.split("```").next().unwrap().lines()) {
        match (line.strip_prefix("$ "), examples.last_mut()) {
            (Some(command), _) => examples.push((command.into(), String::new())),
            (None, Some((command, _))) if command.ends_with(['\\', '|']) => *command += &format!("\n{line}"),
            (None, Some((_, output))) => *output += &format!("{line}\n"),
            (None, None) => panic!("a console block must start with a command: {line}"),
        }
    }
    examples
}

#[test]
fn the_docs_show_what_the_commands_print() {
    let (mut count, mut wrong) = (0, String::new());
    for page in all_pages() {
        let shell = Shell::new();
        for (command, shown) in examples(&std::fs::read_to_string(&page).unwrap()) {
            let outcome = shell.run(&command);
            count += 1;
            if outcome.code != Some(0) || outcome.stdout.trim_end() != shown.trim_end() {
                wrong += &format!("{}\n$ {command}\n{}{}\n", page.display(), outcome.stdout, outcome.stderr);
            }
        }
    }
    assert!(count > 0 && wrong.is_empty(), "these print something else:\n{wrong}");
}

#[test]
fn the_commands_for_a_users_own_files_run() {
    let (shell, mut count) = (Shell::new(), 0);
    shell.output(&format!("set -e {STAND_INS}"));
    for page in all_pages() {
        let page = std::fs::read_to_string(page).unwrap();
        let lines = page.split("```sh\n").skip(1).flat_map(|block| block.split("```").next().unwrap().lines());
        for line in lines.filter(|line| line.starts_with("narabe ")) {
            let is_service = line.contains("openai:") || line.contains("--engine google");
            shell.output(&format!("PATH=.:$PATH; {line}{}", if is_service { " --dry-run" } else { "" }));
            count += 1;
        }
    }
    assert!(count > 10);
}

#[test]
fn every_command_has_an_example_in_its_help() {
    let (shell, mut commands) = (Shell::new(), vec!["narabe".to_owned()]);
    while let Some(command) = commands.pop() {
        let help = shell.output(&format!("{command} --help"));
        assert!(help.contains("Example"), "{command}");
        let listed = help.split("Commands:\n").nth(1).unwrap_or("").lines().take_while(|line| !line.is_empty());
        let names = listed
            .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
            .filter(|name| !["", "help"].contains(name));
        commands.extend(names.map(|name| format!("{command} {name}")));
    }
}
