//! A file of the answers that an engine has given, from which an interrupted job resumes.

use std::collections::HashMap;
use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{xxh3_64, xxh3_128_with_seed};

use crate::{Answers, Engine, EngineError};

const HEADER: &str = "{\"narabe_journal\":1}\n";

/// How many doubtful answers are asked for again, to learn how far they line up.
const PROBES: usize = 16;

/// One line of the file.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Entry {
    /// `engine` is the hash of the engine's identity.
    Answer { engine: u64, text: String, translation: String },
    /// The answers from this byte to here ended in a miscount, so some may belong to other texts.
    Doubt { doubt_from: u64 },
}

/// Where in the file an answer is. Only this much is kept in memory.
#[derive(Clone, Copy)]
struct Place {
    offset: u64,
    doubtful: bool,
}

/// What engines have answered in earlier runs, and a record of what they answer now.
///
/// The file is JSON lines, written answer by answer, so it survives a killed process.
pub struct Journal {
    path: PathBuf,
    file: File,
    earlier: HashMap<u128, Place>,
    reused: usize,
}

impl Journal {
    /// Opens the journal at `path`, or starts one. Only one process can hold it.
    pub fn open(path: &Path) -> Result<Self, EngineError> {
        let file = File::options().read(true).append(true).create(true).open(path).map_err(|e| error(path, e))?;
        if let Err(fs::TryLockError::WouldBlock) = file.try_lock() {
            return Err(error(path, "another run is using this journal; wait for it, or choose another output"));
        }
        let mut journal = Self { path: path.to_owned(), file, earlier: HashMap::new(), reused: 0 };
        journal.index().map_err(|e| error(path, e))?;
        Ok(journal)
    }

    fn index(&mut self) -> io::Result<()> {
        let (mut reader, mut line) = (BufReader::new(&self.file), Vec::new());
        if reader.read_until(b'\n', &mut line)? == 0 {
            return self.file.write_all(HEADER.as_bytes());
        } else if line != HEADER.as_bytes() {
            return Err(io::Error::other("this is not a journal of format 1; move it away to start afresh"));
        }
        let mut offset = line.len() as u64;
        loop {
            line.clear();
            reader.read_until(b'\n', &mut line)?;
            if !line.ends_with(b"\n") {
                // A killed process may have left half a line.
                return self.file.set_len(offset);
            }
            match serde_json::from_slice(&line) {
                Ok(Entry::Answer { engine, text, .. }) => {
                    self.earlier.insert(key(engine, &text), Place { offset, doubtful: false });
                }
                Ok(Entry::Doubt { doubt_from }) => {
                    self.earlier.values_mut().for_each(|place| place.doubtful |= place.offset >= doubt_from);
                }
                Err(_) => tracing::warn!("{}: skipped a damaged line at byte {offset}", self.path.display()),
            }
            offset += line.len() as u64;
        }
    }

    /// How many texts were answered from the journal.
    pub fn reused(&self) -> usize {
        self.reused
    }

    /// Whether it holds no answer, old or new.
    pub fn is_empty(&self) -> bool {
        self.len().is_ok_and(|len| len == HEADER.len() as u64)
    }

    /// The texts that the engine has no sure answer for.
    pub fn unanswered<'t>(&self, engine: &dyn Engine, texts: &[&'t str]) -> Vec<&'t str> {
        let engine = fingerprint(engine);
        let unanswered = |text: &&str| self.earlier.get(&key(engine, text)).is_none_or(|place| place.doubtful);
        texts.iter().copied().filter(unanswered).collect()
    }

    /// Does what [`Engine::translate`] does, but asks only for what is not known, and records the answers.
    pub fn translate(
        &mut self,
        engine: &dyn Engine,
        texts: &[&str],
        answers: &mut Answers<'_>,
    ) -> Result<(), EngineError> {
        let id = fingerprint(engine);
        let (mut missing, mut doubtful) = (Vec::new(), Vec::new());
        for (index, text) in texts.iter().enumerate() {
            match self.earlier.get(&key(id, text)) {
                None => missing.push(index),
                Some(place) if place.doubtful => doubtful.push((index, self.read(place.offset)?)),
                Some(place) => {
                    answers(index, self.read(place.offset)?)?;
                    self.reused += 1;
                }
            }
        }

        let aligned = aligned_prefix(engine, texts, &doubtful)?;
        missing.extend(doubtful.drain(aligned..).map(|(index, _)| index));
        missing.sort_unstable();
        self.reused += aligned;
        let mut record = |index: usize, translation: String| {
            self.append(&Entry::Answer {
                engine: id,
                text: texts[index].to_owned(),
                translation: translation.clone(),
            })?;
            answers(index, translation)
        };
        doubtful.into_iter().try_for_each(|(index, translation)| record(index, translation))?;

        let doubt_from = self.len()?;
        let asked: Vec<_> = missing.iter().map(|&index| texts[index]).collect();
        let result = engine.translate(&asked, &mut |nth, translation| record(missing[nth], translation));
        if let Err(EngineError::Miscount { .. }) = result {
            self.append(&Entry::Doubt { doubt_from })?;
        }
        result
    }

    /// Deletes the file, once the job is done.
    pub fn remove(self) -> Result<(), EngineError> {
        let path = self.path.clone();
        drop(self);
        fs::remove_file(&path).map_err(|e| error(&path, e))
    }

    fn len(&self) -> Result<u64, EngineError> {
        Ok(self.file.metadata().map_err(|e| error(&self.path, e))?.len())
    }

    fn append(&self, entry: &Entry) -> Result<(), EngineError> {
        let mut line = serde_json::to_vec(entry).expect("an entry is plain data");
        line.push(b'\n');
        (&self.file).write_all(&line).map_err(|e| error(&self.path, e))
    }

    fn read(&self, offset: u64) -> Result<String, EngineError> {
        let (mut reader, mut line) = (BufReader::with_capacity(1024, &self.file), String::new());
        let read = reader.seek(SeekFrom::Start(offset)).and_then(|_| reader.read_line(&mut line));
        match read.map(|_| serde_json::from_str(&line)).map_err(|e| error(&self.path, e))? {
            Ok(Entry::Answer { translation, .. }) => Ok(translation),
            _ => Err(error(&self.path, "the journal was changed while in use")),
        }
    }
}

/// Closing alone would leave the lock with any process that another thread is just starting.
impl Drop for Journal {
    fn drop(&mut self) {
        self.file.unlock().ok();
    }
}

/// How many of the doubtful answers, from the first on, belong to their texts.
///
/// A dropped or added line shifts all that follow it, so answers line up as far as the engine repeats them.
fn aligned_prefix(engine: &dyn Engine, texts: &[&str], doubtful: &[(usize, String)]) -> Result<usize, EngineError> {
    if doubtful.is_empty() {
        return Ok(0);
    }
    let step = doubtful.len().div_ceil(PROBES).max(PROBES);
    let mut probes: Vec<_> = (0..doubtful.len()).rev().step_by(step).collect();
    probes.reverse();
    let again = engine.translate_all(&probes.iter().map(|&probe| texts[doubtful[probe].0]).collect::<Vec<_>>())?;
    let repeated = probes.iter().zip(again).take_while(|&(&probe, ref answer)| doubtful[probe].1 == *answer);
    let checked = repeated.last().map_or(0, |(probe, _)| probe + 1);
    // An answer that its neighbour shares could be the neighbour's.
    let is_distinct = |nth: usize| nth == 0 || doubtful[nth].1 != doubtful[nth - 1].1;
    Ok(probes.into_iter().rfind(|&probe| probe < checked && is_distinct(probe)).map_or(0, |probe| probe + 1))
}

fn fingerprint(engine: &dyn Engine) -> u64 {
    xxh3_64(engine.identity().as_bytes())
}

fn key(engine: u64, text: &str) -> u128 {
    xxh3_128_with_seed(text.as_bytes(), engine)
}

fn error(path: &Path, problem: impl Display) -> EngineError {
    EngineError::Journal { path: path.to_owned(), problem: problem.to_string() }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use crate::Command;

    /// Runs 40 texts through an engine that is `faulty` once, then resumes. Returns how many texts the resumption sent.
    fn resume_after(faulty: &str) -> usize {
        let folder = tempfile::tempdir().unwrap();
        let (path, log) = (folder.path().join("journal"), folder.path().join("log"));
        let engine = Command::new(format!("if [ -e {log:?} ]; then tee -a {log:?}; else touch {log:?}; {faulty}; fi"));
        let texts: Vec<_> = (1..=40).map(|number| format!("text {number}")).collect();
        let texts: Vec<_> = texts.iter().map(String::as_str).collect();
        assert!(Journal::open(&path).unwrap().translate(&engine, &texts, &mut |_, _| Ok(())).is_err());
        File::options().append(true).open(&path).unwrap().write_all(b"{\"engine\":1,\"te").unwrap();

        let mut translations = vec![String::new(); texts.len()];
        let mut keep = |index: usize, translation| {
            translations[index] = translation;
            Ok(())
        };
        Journal::open(&path).unwrap().translate(&engine, &texts, &mut keep).unwrap();
        assert_eq!(translations, texts);
        assert!(!fs::read_to_string(&path).unwrap().contains("tee"), "a shell line may hold a key");

        let journal = Journal::open(&path).unwrap();
        assert!(journal.unanswered(&engine, &texts).is_empty());
        assert_eq!(journal.unanswered(&Command::new("another"), &texts), texts);
        fs::read_to_string(&log).unwrap().lines().count()
    }

    #[test]
    fn nothing_is_asked_twice_after_a_crash() {
        assert_eq!(resume_after("head -n 30; exit 1"), 10);
    }

    #[test]
    fn answers_that_were_only_cut_short_are_kept_after_a_check() {
        assert_eq!(resume_after("head -n 30"), 10 + 2);
    }

    #[test]
    fn answers_shifted_by_a_dropped_line_are_asked_for_again() {
        // Lines 7, 23 and 39 are checked, and the first 7 stand.
        assert_eq!(resume_after("sed 20d"), 33 + 3);
    }

    #[test]
    fn another_file_is_left_alone() {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, "notes").unwrap();
        assert!(Journal::open(file.path()).is_err());
        assert_eq!(fs::read_to_string(&file).unwrap(), "notes");
    }
}
