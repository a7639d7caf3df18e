//! Every `console` block of the README and the docs is run, and must print what it shows.

use std::path::{Path, PathBuf};

use crate::shell::{Shell, repository};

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
    for page in pages(&repository().join("docs")).into_iter().chain([repository().join("README.md")]) {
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
