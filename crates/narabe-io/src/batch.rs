//! A stream cut into batches of whole records.

use std::ops::Range;
use std::sync::Arc;

use crate::reader::{RECORD_GAP, malformed};
use crate::{Encoding, Error, Reader};

/// The most bytes in a record.
pub const MAX_RECORD_BYTES: usize = 16 << 20;

/// A batch ends at the first record past either bound, so that short inputs also spread over the cores.
const BATCH_BYTES: usize = 64 << 10;
const BATCH_RECORDS: usize = 256;

/// Finds the first line, for [`Reader::batches`]. Only LF ends a line.
pub fn next_line(bytes: &[u8], at_end: bool) -> Option<Range<usize>> {
    let end = memchr::memchr(b'\n', bytes).map(|end| end + 1);
    Some(0..end.or((at_end && !bytes.is_empty()).then_some(bytes.len()))?)
}

/// Records that follow each other in one input.
#[derive(Debug)]
pub struct Batch {
    name: Arc<str>,
    encoding: Encoding,
    bytes: Vec<u8>,
    /// Each record's bytes and first line.
    records: Vec<(Range<usize>, usize)>,
    stored_bytes_read: Option<u64>,
    /// Whether its records came already cut, and so count as a line each.
    is_precut: bool,
}

impl Batch {
    /// How much of [`Reader::stored_bytes`] had been read when it was cut.
    pub fn stored_bytes_read(&self) -> Option<u64> {
        self.stored_bytes_read
    }

    /// Its records, in order.
    pub fn records(&self) -> impl ExactSizeIterator<Item = RawRecord<'_>> {
        self.records.iter().map(|(bytes, line)| RawRecord {
            batch: self,
            bytes: &self.bytes[bytes.clone()],
            line: *line,
        })
    }
}

/// The bytes of one record, and where they came from.
#[derive(Clone, Copy, Debug)]
pub struct RawRecord<'a> {
    batch: &'a Batch,
    bytes: &'a [u8],
    line: usize,
}

impl<'a> RawRecord<'a> {
    /// The name of its input.
    pub fn file(self) -> &'a str {
        &self.batch.name
    }

    /// The number of its first line, from 1.
    pub fn line_number(self) -> usize {
        self.line
    }

    /// The number of the line that lies `lines` into it.
    pub fn line_number_at(self, lines: usize) -> usize {
        if self.batch.is_precut { self.line } else { self.line + lines }
    }

    /// Whether it is nothing but ASCII white space.
    pub fn is_blank(self) -> bool {
        self.bytes.trim_ascii().is_empty()
    }

    /// Its text, line ends included.
    pub fn text(self) -> Result<&'a str, Error> {
        simdutf8::compat::from_utf8(self.bytes).map_err(|error| {
            malformed(self.file(), self.line + count_lines(&self.bytes[..error.valid_up_to()]), self.batch.encoding)
        })
    }

    /// Its text without the last LF or CRLF.
    pub fn line(self) -> Result<&'a str, Error> {
        let text = self.text()?;
        let text = text.strip_suffix('\n').unwrap_or(text);
        Ok(text.strip_suffix('\r').unwrap_or(text))
    }
}

fn count_lines(bytes: &[u8]) -> usize {
    memchr::memchr_iter(b'\n', bytes).count()
}

/// The iterator of [`Reader::batches`]. It ends after an error.
pub struct Batches<F> {
    reader: Option<Reader>,
    next_record: F,
    line: usize,
}

impl<F: Fn(&[u8], bool) -> Option<Range<usize>>> Batches<F> {
    pub(crate) fn new(reader: Reader, next_record: F) -> Self {
        Self { reader: Some(reader), next_record, line: 1 }
    }

    /// The next record in the pending bytes after `end`, with its first line and the bytes that it uses up.
    fn cut(&mut self, reader: &mut Reader, end: usize) -> Option<(Range<usize>, usize, usize)> {
        let rest = &reader.buffer[reader.start + end..];
        let found = match &reader.lengths {
            Some(lengths) => 0..*lengths.as_slice().first()?,
            None => (self.next_record)(rest, reader.at_end)?,
        };
        if found.len() > MAX_RECORD_BYTES {
            return None;
        }
        // Files that were joined by `cat` keep their BOMs.
        let record =
            found.start + if rest[found.clone()].starts_with("\u{feff}".as_bytes()) { 3 } else { 0 }..found.end;
        let (skipped, own, used) = match reader.lengths.as_mut().and_then(Iterator::next) {
            Some(len) => (0, 1, len + RECORD_GAP.len()),
            None => (count_lines(&rest[..found.start]), count_lines(&rest[record.clone()]), record.end),
        };
        self.line += skipped + own;
        Some((end + record.start..end + record.end, self.line - own, used))
    }

    fn read_batch(&mut self, reader: &mut Reader) -> Result<Option<Batch>, Error> {
        loop {
            let (mut end, mut records) = (0, Vec::new());
            while end < BATCH_BYTES
                && records.len() < BATCH_RECORDS
                && let Some((record, first_line, used)) = self.cut(reader, end)
            {
                records.push((record, first_line));
                end += used;
            }
            let pending = reader.pending();
            if !records.is_empty() {
                let bytes = pending[..end].to_vec();
                reader.start += end;
                return Ok(Some(Batch {
                    name: reader.name.clone(),
                    encoding: reader.encoding,
                    bytes,
                    records,
                    stored_bytes_read: reader.stored_bytes_read(),
                    is_precut: reader.lengths.is_some(),
                }));
            }
            if pending.len() > MAX_RECORD_BYTES {
                return Err(Error::RecordTooLong { name: reader.name.to_string(), line: self.line });
            }
            if reader.at_end {
                return Ok(None);
            }
            // A long record is searched again only once it has doubled, which keeps the search linear.
            let enough = if pending.len() < BATCH_BYTES { 0 } else { 2 * pending.len() };
            reader.read_more()?;
            while !reader.at_end && reader.pending().len() < enough {
                reader.read_more()?;
            }
        }
    }
}

impl<F: Fn(&[u8], bool) -> Option<Range<usize>>> Iterator for Batches<F> {
    type Item = Result<Batch, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut reader = self.reader.take()?;
        let batch = self.read_batch(&mut reader).transpose()?;
        self.reader = batch.is_ok().then_some(reader);
        Some(batch)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, self.reader.as_ref().map_or(Some(0), |reader| reader.lengths.as_ref().map(ExactSizeIterator::len)))
    }
}
