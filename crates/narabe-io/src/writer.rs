//! Output that appears whole or not at all.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::sync::Arc;

use crate::aside::Aside;
use crate::reader::extension;
use crate::{Error, replaced_file};

/// Standard output, or a file that takes its name only at [`Writer::finish`].
pub struct Writer {
    name: String,
    sink: Box<dyn Sink>,
    pending: Option<Aside>,
    /// Shared by those outputs of one job that are still open.
    job: Arc<()>,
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
        Self {
            name: "standard output".into(),
            sink: Box::new(Plain::new(Box::new(io::stdout()))),
            pending: None,
            job: Arc::default(),
        }
    }

    /// Writes to a file, compressed as its extension says, or to standard output if `path` is `-`.
    pub fn create(path: &Path) -> Result<Self, Error> {
        if path == Path::new("-") {
            return Ok(Self::stdout());
        }
        let name = path.display().to_string();
        match open_aside(path).and_then(|(file, pending)| Ok((compressing(file, path)?, pending))) {
            Ok((sink, pending)) => Ok(Self { name, sink, pending, job: Arc::default() }),
            Err(cause) => Err(Error::Write { name, cause }),
        }
    }

    /// The outputs of one job. If one is a pipe that closes early, it goes quiet while the others are completed.
    pub fn create_all(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Vec<Self>, Error> {
        let job = Arc::new(());
        paths.into_iter().map(|path| Ok(Self { job: job.clone(), ..Self::create(path.as_ref())? })).collect()
    }

    /// Writes these bytes. A pipe or a terminal gets them at once, so give it a batch at a time.
    pub fn write_all(&mut self, bytes: impl AsRef<[u8]>) -> Result<(), Error> {
        let is_awaited = self.pending.is_none();
        let written = self.sink.write_all(bytes.as_ref());
        let written = written.and_then(|()| if is_awaited { self.sink.flush() } else { Ok(()) });
        written.or_else(|cause| self.fail(cause))
    }

    fn fail(&mut self, cause: io::Error) -> Result<(), Error> {
        let error = Error::Write { name: self.name.clone(), cause };
        if !error.is_closed_pipe() || Arc::strong_count(&self.job) == 1 {
            return Err(error);
        }
        (self.sink, self.job) = (Box::new(Plain::new(Box::new(io::sink()))), Arc::default());
        Ok(())
    }

    /// Completes the file and gives it its name.
    pub fn finish(self) -> Result<(), Error> {
        Self::finish_all([self])
    }

    /// Completes files that belong together. None gets its name unless all are complete.
    pub fn finish_all(writers: impl IntoIterator<Item = Self>) -> Result<(), Error> {
        let mut writers = Vec::from_iter(writers);
        writers.iter_mut().try_for_each(|writer| writer.sink.finish().or_else(|cause| writer.fail(cause)))?;
        let mut complete = Vec::new();
        for Self { name, pending, .. } in writers {
            let paths = pending.map(Aside::complete).transpose();
            let paths = paths.map_err(|cause| Error::Write { name: name.clone(), cause })?;
            complete.extend(paths.map(|paths| (name, paths)));
        }
        for (name, (aside, path)) in complete {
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

fn open_aside(path: &Path) -> io::Result<(File, Option<Aside>)> {
    match replaced_file(path) {
        Some(target) => Aside::create(target).map(|(file, aside)| (file, Some(aside))),
        None => Ok((File::options().append(true).open(path)?, None)),
    }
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
