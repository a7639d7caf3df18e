//! Errors, options and threads, between Python and the pipeline.

use narabe::{Corpus, Error};
use pyo3::create_exception;
use pyo3::exceptions::{PyException, PyOSError};
use pyo3::prelude::*;

create_exception!(narabe, NarabeError, PyException, "Bad input or a failed engine, worded as on the command line.");
create_exception!(narabe, UsageError, NarabeError, "Options that make no sense, whatever the input.");

pub(crate) fn raised(error: Error) -> PyErr {
    match error {
        Error::Usage(message) => UsageError::new_err(message),
        other => NarabeError::new_err(other.to_string()),
    }
}

pub(crate) fn from_json<T: serde::de::DeserializeOwned>(json: &str) -> PyResult<T> {
    // Going through a value keeps lines and columns that the user never saw out of the message.
    serde_json::from_str(json).and_then(serde_json::from_value).map_err(|error| UsageError::new_err(error.to_string()))
}

pub(crate) fn to_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("reports are plain data")
}

pub(crate) fn corpus(records: Vec<String>, input: &str) -> PyResult<Corpus> {
    Ok(Corpus::records(records, from_json(input)?))
}

/// Runs a job without the GIL. With `threads` (0 is one for each core) it gets a pool of its own, which a job that
/// uses rayon needs: the global pool's threads do not survive `fork`.
pub(crate) fn unlocked<T: Send>(
    py: Python<'_>,
    threads: Option<usize>,
    job: impl FnOnce() -> Result<T, Error> + Send,
) -> PyResult<T> {
    let Some(threads) = threads else { return py.detach(job).map_err(raised) };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(narabe::io::STACK_BYTES).build();
    let pool = pool.map_err(|error| PyOSError::new_err(error.to_string()))?;
    py.detach(|| pool.install(job)).map_err(raised)
}
