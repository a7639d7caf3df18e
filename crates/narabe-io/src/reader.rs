//! An open input.

use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Seek};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use crate::decode::Transcoder;
use crate::{Batch, Batches, Encoding, Error, next_line};

/// Small enough that a short file still spreads over the cores, and that a batch stays in cache.
const READ_BYTES: usize = 64 << 10;

/// What follows each record that came already cut, so that a sample of them reads like a file in any format.
pub(crate) const RECORD_GAP: &str = "\n\n";

/// A decompressed and decoded stream with a name.
pub struct Reader {
    pub(crate) name: Arc<str>,
    pub(crate) encoding: Encoding,
    /// What has been read and not yet handed out is `buffer[start..]`.
    pub(crate) buffer: Vec<u8>,
    pub(crate) start: usize,
    pub(crate) at_end: bool,
    /// The lengths of the records that are left, if they came already cut.
    pub(crate) lengths: Option<std::vec::IntoIter<usize>>,
    has_seen_lf: bool,
    stream: Box<dyn Read + Send>,
    /// A second handle on the file, to ask how far the reading has come.
    file: Option<File>,
}

impl Reader {
    /// Opens a file, or standard input if `path` is `-`. A BOM overrides `encoding`.
    pub fn open(path: &Path, encoding: Encoding) -> Result<Self, Error> {
        if path == Path::new("-") {
            return Self::new("standard input", io::stdin(), encoding);
        }
        let name = path.display().to_string();
        match File::open(path).and_then(|file| Ok((decompressed(file.try_clone()?, path)?, file))) {
            Ok((stream, file)) => Ok(Self { file: Some(file), ..Self::new(&name, stream, encoding)? }),
            Err(cause) => Err(Error::Read { name, cause }),
        }
    }

    /// Reads any stream. `name` stands for it in messages.
    pub fn new(name: &str, mut stream: impl Read + Send + 'static, encoding: Encoding) -> Result<Self, Error> {
        let mut head = Vec::new();
        stream.by_ref().take(3).read_to_end(&mut head).map_err(|cause| Error::Read { name: name.into(), cause })?;
        let (encoding, bom_len) = encoding_rs::Encoding::for_bom(&head).unwrap_or((encoding.0, 0));
        let (encoding, stream) = (Encoding(encoding), Cursor::new(head.split_off(bom_len)).chain(stream));
        let stream: Box<dyn Read + Send> = if encoding == Encoding::default() {
            Box::new(stream)
        } else {
            Box::new(Transcoder::new(BufReader::with_capacity(READ_BYTES, stream), encoding))
        };
        Ok(Self {
            name: name.into(),
            encoding,
            buffer: Vec::new(),
            start: 0,
            at_end: false,
            has_seen_lf: false,
            stream,
            file: None,
            lengths: None,
        })
    }

    /// Reads text that is in memory.
    pub fn from_text(name: &str, text: impl Into<String>) -> Self {
        let buffer = text.into().into_bytes();
        let start = if buffer.starts_with("\u{feff}".as_bytes()) { 3 } else { 0 };
        let stream = Box::new(io::empty());
        Self {
            name: name.into(),
            encoding: Encoding::default(),
            buffer,
            start,
            at_end: true,
            has_seen_lf: false,
            stream,
            file: None,
            lengths: None,
        }
    }

    /// Reads records that are already cut, whatever they hold. Messages give a record's number as its line.
    pub fn from_records(name: &str, records: &[impl AsRef<str>]) -> Self {
        let lengths: Vec<usize> = records.iter().map(|record| record.as_ref().len()).collect();
        let mut buffer = String::with_capacity(lengths.iter().map(|len| len + RECORD_GAP.len()).sum());
        records.iter().for_each(|record| buffer.extend([record.as_ref(), RECORD_GAP]));
        Self { start: 0, lengths: Some(lengths.into_iter()), ..Self::from_text(name, buffer) }
    }

    /// The name that messages use.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The size of the file as it is stored, unless it is a stream.
    pub fn stored_bytes(&self) -> Option<u64> {
        self.file.as_ref()?.metadata().ok().filter(|file| file.is_file()).map(|file| file.len())
    }

    pub(crate) fn stored_bytes_read(&self) -> Option<u64> {
        self.file.as_ref()?.stream_position().ok()
    }

    /// The whole lines in about the first `bytes` bytes, which stay to be read again. Malformed lines are left
    /// out, unless they are so many that the encoding must be wrong.
    pub fn sample(&mut self, bytes: usize) -> Result<String, Error> {
        while !self.at_end && self.pending().len() < bytes {
            self.read_more()?;
        }
        let mut sample = self.pending();
        if sample.len() >= bytes {
            let whole_lines = memchr::memrchr(b'\n', &sample[..bytes]).map(|end| end + 1);
            let whole_chars = || sample[..bytes].iter().rposition(|byte| !(0x80..0xC0).contains(byte));
            sample = &sample[..whole_lines.or_else(whole_chars).unwrap_or(bytes)];
        }
        if let Ok(text) = simdutf8::basic::from_utf8(sample) {
            return Ok(text.into());
        }
        let lines = || sample.split_inclusive(|&byte| byte == b'\n').map(str::from_utf8);
        let text: String = lines().flatten().collect();
        match lines().position(|line| line.is_err()) {
            Some(line) if text.len() < sample.len() / 2 => Err(malformed(&self.name, line + 1, self.encoding)),
            _ => Ok(text),
        }
    }

    /// The records, a batch at a time.
    ///
    /// `next_record(bytes, at_end)` finds the first record in `bytes`; what comes before it is skipped. It returns
    /// `None` if it needs more bytes or, `at_end`, if no record is left.
    pub fn batches<F: Fn(&[u8], bool) -> Option<Range<usize>>>(self, next_record: F) -> Batches<F> {
        Batches::new(self, next_record)
    }

    /// The lines, without their LF or CRLF.
    pub fn lines(self) -> impl Iterator<Item = Result<String, Error>> + Send {
        let lines = |batch: Batch| batch.records().map(|record| record.line().map(String::from)).collect();
        self.batches(next_line).flat_map(move |batch| batch.map_or_else(|error| vec![Err(error)], lines))
    }

    /// All of the text, with its line ends as they are.
    pub fn into_text(self) -> Result<String, Error> {
        let mut text = String::new();
        for batch in self.batches(next_line) {
            for record in batch?.records() {
                text.push_str(record.text()?);
            }
        }
        Ok(text)
    }

    pub(crate) fn pending(&self) -> &[u8] {
        &self.buffer[self.start..]
    }

    /// One read, so that a line typed into a pipe is answered without waiting for the next.
    pub(crate) fn read_more(&mut self) -> Result<(), Error> {
        self.buffer.drain(..std::mem::take(&mut self.start));
        let len = self.buffer.len();
        self.buffer.resize(len + READ_BYTES, 0);
        let read = loop {
            match self.stream.read(&mut self.buffer[len..]) {
                Err(cause) if cause.kind() == io::ErrorKind::Interrupted => {}
                read => break read,
            }
        };
        self.buffer.truncate(len + read.as_ref().copied().unwrap_or(0));
        self.at_end = read.map_err(|cause| Error::Read { name: self.name.to_string(), cause })? == 0;
        self.check_line_ends(len)
    }

    /// Looks for CRs in a first line that is all of the input, or very long. The bytes from `new` on were just read.
    fn check_line_ends(&mut self, new: usize) -> Result<(), Error> {
        self.has_seen_lf = self.has_seen_lf || memchr::memchr(b'\n', &self.buffer[new..]).is_some();
        let is_enough = self.at_end || new < READ_BYTES && self.buffer.len() >= READ_BYTES;
        if is_enough && !self.has_seen_lf && self.buffer.trim_ascii().contains(&b'\r') {
            return Err(Error::CarriageReturns { name: self.name.to_string() });
        }
        Ok(())
    }
}

pub(crate) fn malformed(name: &str, line: usize, encoding: Encoding) -> Error {
    Error::Malformed { name: name.into(), line, encoding: encoding.0.name() }
}

/// The extension that names a compression, in lower case.
pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

fn decompressed(file: File, path: &Path) -> io::Result<Box<dyn Read + Send>> {
    Ok(match extension(path).as_str() {
        "gz" => Box::new(flate2::read::MultiGzDecoder::new(file)),
        "zst" => Box::new(zstd::Decoder::new(file)?),
        "xz" => Box::new(liblzma::read::XzDecoder::new_multi_decoder(file)),
        _ => Box::new(file),
    })
}

/// All of a small UTF-8 file, such as a rule file.
pub fn read_to_string(path: &Path) -> Result<String, Error> {
    Reader::open(path, Encoding::default())?.into_text()
}
