//! A file that has a line for each record of another.

use std::iter::Peekable;
use std::path::Path;
use std::sync::Arc;

use narabe_io::{Encoding, RawRecord, Reader};

use crate::Error;

type Lines = Box<dyn Iterator<Item = Result<String, narabe_io::Error>> + Send>;

pub(crate) struct SideFile {
    name: Arc<str>,
    lines: Peekable<Lines>,
    read: usize,
}

/// One line of a [`SideFile`].
pub(crate) struct SideLine {
    pub(crate) text: String,
    file: Arc<str>,
    number: usize,
}

impl SideLine {
    pub(crate) fn error(&self, message: impl std::fmt::Display) -> Error {
        Error::at(&self.file, self.number, message)
    }
}

impl SideFile {
    pub(crate) fn open(path: &Path, encoding: Encoding) -> Result<Self, Error> {
        Ok(Self::new(Reader::open(path, encoding)?))
    }

    pub(crate) fn new(reader: Reader) -> Self {
        Self { name: reader.name().into(), lines: (Box::new(reader.lines()) as Lines).peekable(), read: 0 }
    }

    pub(crate) fn next(&mut self) -> Result<SideLine, Error> {
        let Some(text) = self.lines.next() else {
            return Err(Error::Failed(format!(
                "{} has {} lines, but the input has more records",
                self.name, self.read
            )));
        };
        self.read += 1;
        Ok(SideLine { text: text?, file: self.name.clone(), number: self.read })
    }

    /// The line for `record`. Blank records at the end of an input need none.
    pub(crate) fn next_for(&mut self, record: RawRecord<'_>) -> Result<SideLine, Error> {
        if self.lines.peek().is_none() && record.is_blank() {
            return Ok(SideLine { text: String::new(), file: self.name.clone(), number: self.read + 1 });
        }
        self.next()
    }

    /// Checks that no line is left, blank ones aside.
    pub(crate) fn finish(self) -> Result<(), Error> {
        let is_filled = |line: Result<String, _>| !line.is_ok_and(|line| line.trim().is_empty());
        match self.lines.map(is_filled).enumerate().filter(|(_, is_filled)| *is_filled).last() {
            None => Ok(()),
            Some((extra, _)) => {
                let lines = self.read + extra + 1;
                Err(Error::Failed(format!("{} has {lines} lines, but the input has {} records", self.name, self.read)))
            }
        }
    }
}
