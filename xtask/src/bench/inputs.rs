//! The files that a case reads, cut or repeated to size in a scratch folder.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use narabe::Corpus;

/// Where records come from.
#[derive(Clone, Copy)]
pub enum Text {
    /// A file of the data folder.
    File(&'static str),
    /// The same, with ten lines joined into one.
    Joined(&'static str),
    /// The same, without every fifth word: a stand-in for a translation.
    Thinned(&'static str),
    /// Trees that each have a pattern of their own, since no public treebank has as many as the paper's corpus.
    DistinctPatterns,
}

pub const RAW_JA: Text = Text::File("kyoto/train.ja.gz");
pub const RAW_EN: Text = Text::File("kyoto/train.en.gz");
pub const RAW_ZH: Text = Text::File("zhja/train.zh.gz");
pub const TOKENS_JA: Text = Text::File("tanaka-small/train.ja.gz");
pub const TOKENS_EN: Text = Text::File("tanaka-small/train.en.gz");
pub const BLLIP: Text = Text::File("parser-output/pud.en.bllip.ptb");
pub const SPACY_EN: Text = Text::File("parser-output/pud.en.spacy.conllu");
pub const CABOCHA: Text = Text::File("parser-output/pud.ja.jdepp.cabocha");
pub const CRAFT: Text = Text::File("treebanks/en-craft/train.ptb.gz");
pub const EWT: Text = Text::File("treebanks/en-ewt/train.conllu.gz");
pub const GSD_JA: Text = Text::File("treebanks/ja-gsd/train.conllu.gz");

pub struct Inputs {
    data: PathBuf,
    scratch: tempfile::TempDir,
}

impl Inputs {
    pub fn new(data: PathBuf) -> anyhow::Result<Self> {
        Ok(Self { data, scratch: tempfile::tempdir()? })
    }

    pub fn folder(&self) -> &Path {
        self.scratch.path()
    }

    /// Writes `count` records of each text to the files `a` and `b`, and says whether the data folder has them all.
    pub fn write(&self, texts: &[Text], count: usize) -> anyhow::Result<bool> {
        for (&text, name) in texts.iter().zip(["a", "b"]) {
            let Some(records) = self.records(text)? else { return Ok(false) };
            let mut file = BufWriter::new(File::create(self.folder().join(name))?);
            records.iter().cycle().take(count).try_for_each(|record| writeln!(file, "{record}"))?;
            file.flush()?;
        }
        Ok(true)
    }

    fn records(&self, text: Text) -> anyhow::Result<Option<Vec<String>>> {
        let (Text::File(name) | Text::Joined(name) | Text::Thinned(name)) = text else {
            return Ok(Some(distinct_patterns()));
        };
        let path = self.data.join(name);
        if !path.exists() {
            return Ok(None);
        }
        let records = narabe::in_memory::records(Corpus::files(&[path], Default::default()))?;
        Ok(Some(match text {
            Text::Joined(_) => records.chunks(10).map(|lines| lines.join(" ")).collect(),
            Text::Thinned(_) => records.iter().map(|line| thinned(line)).collect(),
            _ => records,
        }))
    }
}

fn thinned(line: &str) -> String {
    let kept = line.split(' ').enumerate().filter(|(index, _)| index % 5 != 4);
    kept.map(|(_, word)| word).collect::<Vec<_>>().join(" ")
}

fn distinct_patterns() -> Vec<String> {
    const WORDS: [&str; 10] = ["that", "if", "as", "when", "which", "who", "because", "while", "since", "than"];
    const LABELS: [&str; 10] = ["NP", "VP", "S", "PP", "ADJP", "ADVP", "PRN", "UCP", "FRAG", "INTJ"];
    let tree = |number: usize| {
        let [parent, first, second, third] = [10, 100, 1_000, 10_000].map(|place| LABELS[number / place % 10]);
        let clause = format!("(SBAR (IN {}) (S ({third} (NN c)) (NP (NN d)) (VP (VB e))))", WORDS[number % 10]);
        format!("({parent} ({first} (NN a)) ({second} (NN b)) {clause})")
    };
    (0..100_000).map(tree).collect()
}
