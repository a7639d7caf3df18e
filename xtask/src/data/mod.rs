//! `cargo xtask data`: the public corpora, from their repositories, laid out for `reproduce` and `models`.

mod manuals;
mod parallel;
mod repository;
mod treebanks;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::builder::PossibleValuesParser;

use repository::Repositories;

/// Download and prepare the public corpora
#[derive(clap::Args)]
#[command(after_help = "Example: cargo xtask data kyoto zhja treebanks/en-gum -o data")]
pub struct Args {
    /// The corpora to prepare [default: all]
    #[arg(value_parser = PossibleValuesParser::new(CORPORA.iter().map(|corpus| corpus.name)))]
    corpora: Vec<String>,
    /// The folder to put them in. A corpus that is there already is kept
    #[arg(short, long, value_name = "DIR", default_value = "target/data")]
    output: PathBuf,
    /// Where OWNER/NAME is cloned from: a URL, or a folder of mirrors
    #[arg(long, value_name = "BASE", default_value = "https://github.com")]
    from: String,
}

struct Corpus {
    name: &'static str,
    /// Who made it, and its licence.
    credit: &'static str,
    /// Writes its files into a folder.
    prepare: fn(&Repositories, &Path) -> Result<()>,
}

const CORPORA: &[Corpus] = &[
    Corpus {
        name: "kyoto",
        credit: "NICT, Japanese-English Bilingual Corpus of Wikipedia's Kyoto Articles. CC BY-SA 3.0.",
        prepare: parallel::kyoto,
    },
    Corpus {
        name: "tanaka",
        credit: "The Tanaka Corpus, as in marmooo/graded-enja-corpus. CC BY-SA 4.0.",
        prepare: parallel::tanaka,
    },
    Corpus {
        name: "tanaka-small",
        credit: "The Tanaka Corpus, as tokenised in odashi/small_parallel_enja, which states no licence of its own.",
        prepare: parallel::tanaka_small,
    },
    Corpus { name: "jec", credit: "Kyoto University's basic sentences. CC BY 3.0.", prepare: parallel::jec },
    Corpus {
        name: "zhja",
        credit: "The translators of the Python manual (PSF licence and CC0) and of LibreOffice's help (MPL-2.0).",
        prepare: manuals::zhja,
    },
    Corpus {
        name: "treebanks/en-ewt",
        credit: "Silveira, Manning et al., UD English EWT. CC BY-SA 4.0.",
        prepare: |repositories, folder| treebanks::universal(repositories, folder, "UD_English-EWT"),
    },
    Corpus {
        name: "treebanks/en-gum",
        credit: "Amir Zeldes and Georgetown students, GUM, open genres. CC BY 4.0; the texts CC BY or CC BY-SA.",
        prepare: treebanks::gum,
    },
    Corpus {
        name: "treebanks/en-craft",
        credit: "University of Colorado, CRAFT. CC BY 3.0.",
        prepare: treebanks::craft,
    },
    Corpus {
        name: "treebanks/ja-gsd",
        credit: "Omura, Asahara, Matsuda et al., UD Japanese GSD. CC BY-SA 4.0.",
        prepare: |repositories, folder| treebanks::universal(repositories, folder, "UD_Japanese-GSD"),
    },
    Corpus {
        name: "treebanks/ja-wikipedia-knp",
        credit: "Kyoto University, Wikipedia Annotated Corpus. CC BY-SA 4.0.",
        prepare: treebanks::wikipedia_knp,
    },
    Corpus {
        name: "treebanks/zh-gsd",
        credit: "Shen, McDonald, Zeman and Qi, UD Chinese GSDSimp. CC BY-SA 4.0.",
        prepare: |repositories, folder| treebanks::universal(repositories, folder, "UD_Chinese-GSDSimp"),
    },
    Corpus {
        name: "treebanks/zh-hk",
        credit: "Leung, Wong, Lee and Gerdes, UD Chinese HK. CC BY-SA 4.0.",
        prepare: treebanks::hong_kong,
    },
];

impl Args {
    pub fn run(self) -> Result<()> {
        let is_wanted =
            |corpus: &&Corpus| self.corpora.is_empty() || self.corpora.iter().any(|name| name == corpus.name);
        for corpus in CORPORA.iter().filter(is_wanted) {
            let folder = self.output.join(corpus.name);
            if folder.exists() {
                eprintln!("{} is there already", folder.display());
                continue;
            }
            eprintln!("preparing {}", folder.display());
            prepare(corpus, &self, &folder).with_context(|| format!("cannot prepare {}", corpus.name))?;
        }
        Ok(())
    }
}

/// The folder gets its name only when it is complete, so one that exists can be trusted.
fn prepare(corpus: &Corpus, args: &Args, folder: &Path) -> Result<()> {
    fs::create_dir_all(folder.parent().unwrap_or(&args.output))?;
    let work = tempfile::tempdir_in(&args.output)?;
    let (repositories, staged) = (Repositories::new(&args.from, work.path()), work.path().join("corpus"));
    fs::create_dir(&staged)?;
    (corpus.prepare)(&repositories, &staged)?;
    narabe_io::write_file(&staged.join("SOURCE.txt"), format!("{}\n{}", corpus.credit, repositories.commits()))?;
    Ok(fs::rename(staged, folder)?)
}

#[cfg(test)]
mod tests;
