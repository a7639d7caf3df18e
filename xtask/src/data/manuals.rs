//! Chinese-Japanese pairs from software manuals: two translations of one English message are taken as a pair.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::LazyLock;

use anyhow::Result;
use narabe_io::read_to_string;
use regex_lite::Regex;

use super::parallel::{Pair, without_entities, write_splits};
use super::repository::{Repositories, files};

pub fn zhja(repositories: &Repositories, folder: &Path) -> Result<()> {
    let [chinese, japanese] = ["zh-cn", "ja"].map(|language| format!("python/python-docs-{language}"));
    let python = [repositories.check_out(&chinese, &[])?, repositories.check_out(&japanese, &[])?];
    let help = ["source/zh-CN/helpcontent2", "source/ja/helpcontent2"];
    let office = repositories.check_out("LibreOffice/translations", &help)?;

    let (mut documents, mut seen) = (Vec::new(), HashSet::new());
    for [chinese, japanese] in [python, help.map(|folder| office.join(folder))] {
        for file in files(&chinese, ".po")? {
            let twin = japanese.join(file.strip_prefix(&chinese)?);
            if twin.exists() {
                let pairs = pairs(&read_to_string(&file)?, &read_to_string(&twin)?);
                documents.push(pairs.into_iter().filter(|pair| seen.insert(pair.clone())).collect());
            }
        }
    }
    write_splits(documents, ["zh", "ja"], folder)
}

/// The sentence pairs of two catalogues. A message counts if its translations have as many sentences as each other.
fn pairs(chinese: &str, japanese: &str) -> Vec<Pair> {
    let japanese: HashMap<String, String> = messages(japanese).collect();
    let mut pairs = Vec::new();
    for (english, chinese) in messages(chinese) {
        let Some(japanese) = japanese.get(&english) else { continue };
        let [chinese, japanese] = [&chinese, japanese].map(|message| sentences(message));
        if chinese.len() == japanese.len() {
            let is_translated = |(chinese, japanese): &(String, String)| {
                chinese.contains(|c| matches!(c, '一'..='\u{9fff}')) && japanese.contains(|c| matches!(c, 'ぁ'..='ゖ'))
            };
            pairs.extend(chinese.into_iter().zip(japanese).filter(is_translated).map(Pair::from));
        }
    }
    pairs
}

/// Each `msgid` with its `msgstr`, but for the header and those marked fuzzy.
fn messages(catalogue: &str) -> impl Iterator<Item = (String, String)> {
    let text = |lines: &str| -> Option<String> {
        // The escapes that manuals use are JSON's too.
        lines
            .lines()
            .map_while(|line| line.starts_with('"').then(|| serde_json::from_str::<String>(line).ok()))
            .collect()
    };
    let message = move |entry: &str| {
        let (comments, rest) = entry.split_once("msgid ")?;
        let is_fuzzy = comments.lines().any(|line| line.starts_with("#,") && line.contains("fuzzy"));
        let (english, translation) = (text(rest)?, text(rest.split_once("\nmsgstr ")?.1)?);
        (!is_fuzzy && !english.is_empty()).then_some((english, translation))
    };
    catalogue.replace("\r\n", "\n").split("\n\n").filter_map(message).collect::<Vec<_>>().into_iter()
}

/// Without the tags of LibreOffice's XML and the roles, links and emphasis of reStructuredText.
fn sentences(message: &str) -> Vec<String> {
    static MARKUP: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"<[^<>]*>|(:[\w.-]+)+:`[~!.]?|`+_*|\*+|\\ ").expect("the pattern is valid"));
    let plain = without_entities(&MARKUP.replace_all(message, ""));
    plain.split_inclusive('。').map(str::trim).filter(|sentence| !sentence.is_empty()).map(String::from).collect()
}
