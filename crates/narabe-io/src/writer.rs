//! Output that appears whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::Error;
use crate::reader::extension;

/// Standard output, or a file that takes its name only at [`Writer::finish`].
pub struct Writer {
    name: String,
    sink: Box<dyn Sink>,
    /// The file being written, and the name that it will get. Dropping it deletes the file.
    pending: Option<(TempPath, PathBuf)>,
}

trait Sink: Write + Send {
    fn finish(&mut self) -> io::Result<()>;
}

type Plain = BufWriter<Box<dyn Write + Send>>;

impl Sink for Plain {
    fn finish(&mut self) -> io::Result<()> {
        self.flush()
    }
}

impl Sink for flate2::write::GzEncoder<File> {
    fn finish(&mut self) -> io::Result<()> {
        self.try_finish()
    }
}

impl Sink for zstd::Encoder<'static, File> {
    fn finish(&mut self) -> io::Result<()> {
        self.do_finish()
    }
}

impl Sink for liblzma::write::XzEncoder<File> {
    fn finish(&mut self) -> io::Result<()> {
        self.try_finish()
    }
}

impl Writer {
    /// Writes to standard output.
    pub fn stdout() -> Self {
        Self { name: "standard output".into(), sink: Box::new(Plain::new(Box::new(io::stdout()))), pending: None }
    }

    /// Writes to a file, compressed as its extension says, or to standard output if `path` is `-`.
    pub fn create(path: &Path) -> Result<Self, Error> {
        if path == Path::new("-") {
            return Ok(Self::stdout());
        }
        let name = path.display().to_string();
        match open_aside(path).and_then(|(file, pending)| Ok((compressing(file, path)?, pending))) {
            Ok((sink, pending)) => Ok(Self { name, sink, pending }),
            Err(cause) => Err(Error::Write { name, cause }),
        }
    }

    /// Writes these bytes. A pipe or a terminal gets them at once, so give it a batch at a time.
    pub fn write_all(&mut self, bytes: impl AsRef<[u8]>) -> Result<(), Error> {
        let is_awaited = self.pending.is_none();
        let written = self.sink.write_all(bytes.as_ref());
        let written = written.and_then(|()| if is_awaited { self.sink.flush() } else { Ok(()) });
        written.map_err(|cause| Error::Write { name: self.name.clone(), cause })
    }

    /// Completes the file and gives it its name.
    pub fn finish(self) -> Result<(), Error> {
        Self::finish_all([self])
    }

    /// Completes files that belong together. None gets its name unless all are complete.
    pub fn finish_all(writers: impl IntoIterator<Item = Self>) -> Result<(), Error> {
        let mut complete = Vec::new();
        for Self { name, mut sink, pending } in writers {
            sink.finish().map_err(|cause| Error::Write { name: name.clone(), cause })?;
            complete.extend(pending.map(|(aside, path)| (name, aside, path)));
        }
        for (name, aside, path) in complete {
            aside.persist(path).map_err(|error| Error::Write { name, cause: error.into() })?;
        }
        Ok(())
    }
}

/// For libraries that write to a stream themselves. Their errors lack the file's name.
impl Write for Writer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.sink.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.sink.flush()
    }
}

/// The file that writing to `path` replaces, after any symbolic links. A device, a pipe or an open descriptor such
/// as /dev/stderr has none: it is written to as it is.
pub fn replaced_file(path: &Path) -> Option<PathBuf> {
    let mut file = std::path::absolute(path).ok().filter(|_| path != "-")?;
    // As many links as Linux follows.
    for _ in 0..40 {
        let folder = file.parent()?.canonicalize().ok()?;
        if folder.starts_with("/proc") || folder == Path::new("/dev/fd") {
            return None;
        }
        match file.read_link() {
            Ok(target) => file = folder.join(target),
            Err(_) => return file.metadata().map_or(true, |existing| existing.is_file()).then_some(file),
        }
    }
    None
}

fn open_aside(path: &Path) -> io::Result<(File, Option<(TempPath, PathBuf)>)> {
    let Some(path) = replaced_file(path) else { return Ok((File::options().append(true).open(path)?, None)) };
    let existing = fs::metadata(&path).ok();
    let folder = path.parent().unwrap_or(&path);
    let aside = tempfile::Builder::new().prefix(".narabe-").make_in(folder, |aside| File::create_new(aside))?;
    if let Some(existing) = existing {
        aside.as_file().set_permissions(existing.permissions())?;
    }
    let (file, aside) = aside.into_parts();
    Ok((file, Some((aside, path))))
}

fn compressing(file: File, path: &Path) -> io::Result<Box<dyn Sink>> {
    Ok(match extension(path).as_str() {
        "gz" => Box::new(flate2::write::GzEncoder::new(file, flate2::Compression::new(3))),
        "zst" => Box::new(zstd::Encoder::new(file, 0)?),
        "xz" => Box::new(liblzma::write::XzEncoder::new(file, 1)),
        _ => Box::new(Plain::with_capacity(64 << 10, Box::new(file))),
    })
}

/// Writes a whole file, or nothing.
pub fn write_file(path: &Path, bytes: impl AsRef<[u8]>) -> Result<(), Error> {
    let mut writer = Writer::create(path)?;
    writer.write_all(bytes)?;
    writer.finish()
}
