//! Treebanks, each gathered into its own standard splits.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use narabe_io::read_to_string;

use super::repository::{Repositories, concatenate, files};

const SPLITS: [&str; 3] = ["train", "dev", "test"];
/// GUM's other genres are for non-commercial use only.
const OPEN_GENRES: [&str; 6] = ["academic", "bio", "court", "interview", "news", "voyage"];

pub fn universal(repositories: &Repositories, folder: &Path, name: &str) -> Result<()> {
    let clone = repositories.check_out(&format!("UniversalDependencies/{name}"), &[])?;
    SPLITS.into_iter().try_for_each(|split| {
        let files = files(&clone, &format!("-ud-{split}.conllu"))?;
        concatenate(files, "\n\n", &folder.join(format!("{split}.conllu.gz")))
    })
}

pub fn hong_kong(repositories: &Repositories, folder: &Path) -> Result<()> {
    let clone = repositories.check_out("UniversalDependencies/UD_Chinese-HK", &[])?;
    concatenate([clone.join("zh_hk-ud-test.conllu")], "\n\n", &folder.join("all.conllu.gz"))
}

pub fn gum(repositories: &Repositories, folder: &Path) -> Result<()> {
    let clone = repositories.check_out("amir-zeldes/gum", &["const", "dep"])?;
    let lists = read_to_string(&clone.join("splits.md"))?;
    for split in SPLITS {
        let list = lists.split("## ").find(|section| section.split_whitespace().next() == Some(split));
        let names = list.with_context(|| format!("splits.md has no {split}"))?.split_whitespace();
        let open = names.filter(|name| name.split('_').nth(1).is_some_and(|genre| OPEN_GENRES.contains(&genre)));
        for (layer, ending) in [("const", ".ptb"), ("dep", ".conllu")] {
            let files = named(&clone.join(layer), ending, open.clone())?;
            concatenate(files, "\n\n", &folder.join(format!("{split}{ending}.gz")))?;
        }
    }
    Ok(())
}

pub fn craft(repositories: &Repositories, folder: &Path) -> Result<()> {
    const TREES: &str = "structural-annotation/treebank/penn";
    let clone = repositories.check_out("UCDenver-ccp/CRAFT", &["articles/ids", TREES])?;
    ["train", "dev"].into_iter().try_for_each(|split| {
        let names = read_to_string(&clone.join(format!("articles/ids/craft-ids-{split}.txt")))?;
        let files = named(&clone.join(TREES), ".tree", names.split_whitespace())?;
        concatenate(files, "\n", &folder.join(format!("{split}.ptb.gz")))
    })
}

pub fn wikipedia_knp(repositories: &Repositories, folder: &Path) -> Result<()> {
    let clone = repositories.check_out("ku-nlp/WikipediaAnnotatedCorpus", &["id", "knp"])?;
    SPLITS.into_iter().try_for_each(|split| {
        let names = read_to_string(&clone.join(format!("id/{split}.id")))?;
        let files = named(&clone.join("knp"), ".knp", names.split_whitespace())?;
        concatenate(files, "\n", &folder.join(format!("{split}.knp.gz")))
    })
}

/// The files under `folder` that have one of these names and this ending.
fn named<'a>(folder: &Path, ending: &str, names: impl Iterator<Item = &'a str>) -> Result<Vec<PathBuf>> {
    let names: HashSet<&str> = names.collect();
    let mut files = files(folder, ending)?;
    files.retain(|file| file.file_stem().and_then(|stem| stem.to_str()).is_some_and(|stem| names.contains(stem)));
    ensure!(!files.is_empty(), "{} has none of a split's files", folder.display());
    Ok(files)
}
