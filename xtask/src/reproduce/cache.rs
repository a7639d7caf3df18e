//! The results of finished steps, kept by what went into them.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

#[derive(Clone)]
pub struct Cache {
    folder: PathBuf,
    /// The code is an input too: a result of other code is not taken unless `any_build` says so.
    build: u64,
    any_build: bool,
}

#[derive(Serialize, Deserialize)]
struct Entry<T> {
    build: u64,
    result: T,
}

impl Cache {
    pub fn open(folder: &Path, any_build: bool) -> Result<Self> {
        fs::create_dir_all(folder)?;
        Ok(Self { folder: folder.into(), build: hash(fs::read(std::env::current_exe()?)?), any_build })
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// What `step` gives, from an earlier run if that had the same `key`: the step's input and its settings.
    pub fn get<T: Serialize + DeserializeOwned>(
        &self,
        name: &str,
        key: impl Hash,
        step: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        let path = self.folder.join(format!("{name}-{:016x}.json", hash(key)));
        let kept = fs::read(&path).ok().and_then(|bytes| serde_json::from_slice::<Entry<T>>(&bytes).ok());
        if let Some(entry) = kept.filter(|entry| self.any_build || entry.build == self.build) {
            return Ok(entry.result);
        }
        let entry = Entry { build: self.build, result: step()? };
        narabe_io::write_file(&path, serde_json::to_vec(&entry)?)?;
        Ok(entry.result)
    }
}

pub fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_finished_step_with_the_same_input_and_code_is_reused() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache { folder: folder.path().into(), build: 1, any_build: false };
        assert!(cache.get::<u8>("step", "input", || anyhow::bail!("interrupted")).is_err());
        assert_eq!(cache.get("step", "input", || Ok(1)).unwrap(), 1);
        assert_eq!(cache.get("step", "input", || Ok(2)).unwrap(), 1);
        assert_eq!(cache.get("step", "other input", || Ok(3)).unwrap(), 3);
        assert_eq!(Cache { build: 2, any_build: true, ..cache.clone() }.get("step", "input", || Ok(4)).unwrap(), 1);
        assert_eq!(Cache { build: 2, ..cache }.get("step", "input", || Ok(5)).unwrap(), 5);
    }
}
