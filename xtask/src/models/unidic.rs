//! UniDic's word list, and text that MeCab has split with it.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use narabe_tree::{Sentence, Token};

use super::sources::Sources;

/// MeCab's format for an entry's part of speech and inflected form.
const READING_FORMAT: &str = "%F-[0,1,2,3,5]";

pub struct Entry {
    pub form: String,
    /// Its part of speech and inflected form.
    pub reading: String,
    pub cost: i16,
}

fn folder(sources: &Sources) -> PathBuf {
    sources.lexicons.join("unidic_lite/dicdir")
}

/// The entries of the compiled dictionary: a header, a trie, 16 bytes for each entry, and their feature strings.
pub fn entries(sources: &Sources) -> Result<Vec<Entry>> {
    const HEADER_BYTES: usize = 72;
    let path = folder(sources).join("sys.dic");
    let file = std::fs::read(&path).with_context(|| format!("reading {}", path.display()))?;
    let number = |bytes: &[u8], place: usize| u32::from_le_bytes(bytes.as_chunks().0[place]) as usize;
    let (entries, features) = file[HEADER_BYTES + number(&file, 6)..].split_at(number(&file, 7));
    let entry = |bytes: &[u8]| {
        let fields: Vec<_> =
            std::ffi::CStr::from_bytes_until_nul(&features[number(bytes, 2)..])?.to_str()?.splitn(10, ',').collect();
        let reading: Vec<_> =
            [0, 1, 2, 3, 5].into_iter().map(|field| fields[field]).filter(|&field| field != "*").collect();
        Ok(Entry { form: fields[8].into(), reading: reading.join("-"), cost: i16::from_le_bytes([bytes[6], bytes[7]]) })
    };
    entries.chunks(16).map(entry).collect()
}

/// `lines` as MeCab splits them, with each word's reading for its tag.
pub fn analyse(sources: &Sources, lines: &[&str]) -> Result<Vec<Sentence>> {
    let input = tempfile::NamedTempFile::new()?;
    narabe_io::write_file(input.path(), lines.join("\n") + "\n")?;
    let format = format!("%pS\\t%m\\t{READING_FORMAT}\\n");
    let output = Command::new("mecab")
        .arg("--rcfile")
        .arg(folder(sources).join("mecabrc"))
        .arg("--dicdir")
        .arg(folder(sources))
        .args([
            "--output-format-type",
            "",
            "--input-buffer-size",
            "100000",
            "-F",
            &format,
            "-U",
            &format,
            "-E",
            "EOS\\n",
        ])
        .arg(input.path())
        .output()
        .context("running mecab; is it installed?")?;
    ensure!(output.status.success() && !output.stdout.is_empty(), "mecab: {}", String::from_utf8_lossy(&output.stderr));
    let (mut sentences, mut sentence) = (Vec::new(), Sentence::default());
    for line in String::from_utf8(output.stdout)?.lines() {
        let [reading, form, space] = line.rsplitn(3, '\t').collect::<Vec<_>>()[..] else {
            sentences.push(std::mem::take(&mut sentence));
            continue;
        };
        let is_blank = form.trim().is_empty();
        if let Some(previous) = sentence.tokens_mut().last_mut() {
            previous.joins_next &= space.is_empty() && !is_blank;
        }
        if !is_blank {
            let (form, tag) = (sentence.store(form), sentence.store(reading));
            sentence.push(Token { tag, joins_next: true, ..Token::new(form) });
        }
    }
    Ok(sentences)
}
