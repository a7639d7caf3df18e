//! Refuses a command line on which one output would destroy another, or an input.

use std::path::{Path, PathBuf};

use clap::ArgMatches;
use narabe::{Error, Form};
use narabe_io::replaced_file;

/// The arguments that name files to write. Every other path is read.
const OUTPUTS: [&str; 6] = ["output", "also", "links_out", "parts", "plot", "tokens_out"];

/// The outputs that are a new version of an input, and so may replace it: the command, the output and the input.
const IN_PLACE: [[&str; 3]; 6] = [
    ["reorder", "output", "files"],
    ["reorder", "links_out", "links"],
    ["parse", "output", "files"],
    ["divide", "output", "files"],
    ["translate", "output", "files"],
    ["reconstruct", "output", "translated_parts"],
];

pub fn check(matches: &ArgMatches) -> Result<(), Error> {
    let subcommands = std::iter::successors(matches.subcommand(), |(_, arguments)| arguments.subcommand());
    let Some((command, arguments)) = subcommands.last() else { return Ok(()) };
    let named =
        arguments.ids().flat_map(|id| paths(arguments, id.as_str()).into_iter().map(|path| (id.as_str(), path)));
    let (mut outputs, inputs): (Vec<_>, Vec<_>) = named.partition(|(id, _)| OUTPUTS.contains(id));
    if outputs.iter().all(|(id, _)| *id != "output") {
        outputs.push(("output", "-".into()));
    }
    let is_set = |flag| matches!(arguments.try_get_one(flag), Ok(Some(true)));
    let adds_up_counts = command == "mine" && is_set("merge") && is_set("json");
    for (index, (id, path)) in outputs.iter().enumerate() {
        let file = replaced_file(path);
        let is_same_file = |other: &Path| file.is_some() && file == replaced_file(other);
        if outputs[..index].iter().any(|(_, other)| other == path || is_same_file(other)) {
            return Err(Error::Usage(format!("two outputs would go to {}", path.display())));
        }
        let may_replace = |input| IN_PLACE.contains(&[command, id, input]) || adds_up_counts && *id == "output";
        if inputs.iter().any(|(input, other)| !may_replace(input) && is_same_file(other) && other.exists()) {
            return Err(Error::Usage(format!(
                "{} is an input, and would be lost; write to another file",
                path.display()
            )));
        }
    }
    Ok(())
}

/// The files that an argument names, if any.
fn paths(arguments: &ArgMatches, id: &str) -> Vec<PathBuf> {
    let plain = arguments.try_get_many::<PathBuf>(id).into_iter().flatten().flatten();
    match id {
        "also" => {
            arguments.get_many::<(Form, PathBuf)>(id).into_iter().flatten().map(|(_, path)| path.clone()).collect()
        }
        "rules" => arguments.get_raw(id).into_iter().flatten().map(PathBuf::from).collect(),
        "tokens_out" => plain.flat_map(|prefix| crate::commands::token_files(prefix)).collect(),
        _ => plain.cloned().collect(),
    }
}
