//! A file that is written beside the one that it will replace.

use std::fs::{self, File};
use std::io::{self, Seek};
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, TempPath};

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
            Err(_) if file.metadata().is_ok_and(|existing| !existing.is_file()) => return None,
            Err(_) => return Some(folder.join(file.file_name()?)),
        }
    }
    None
}

/// Dropping it deletes it. On Linux it has no name until it is complete, so not even a killed run leaves it behind.
pub(crate) struct Aside {
    file: File,
    name: Option<TempPath>,
    target: PathBuf,
}

impl Aside {
    /// Starts the file that will replace `target`. Also gives a handle to write to.
    pub(crate) fn create(target: PathBuf) -> io::Result<(File, Self)> {
        let (file, name) = match nameless::create(folder_of(&target)) {
            Ok(file) => (file, None),
            Err(_) => create_named(&target).map(|(file, name)| (file, Some(name)))?,
        };
        keep_permissions(&target, &file)?;
        Ok((file.try_clone()?, Self { file, name, target }))
    }

    /// Does all that may need room on the disk. What is left is to rename the first path to the second.
    pub(crate) fn complete(mut self) -> io::Result<(TempPath, PathBuf)> {
        let name = match self.name {
            Some(name) => name,
            None => match beside(&self.target, |name| nameless::link(&self.file, name)) {
                Ok(linked) => linked.into_temp_path(),
                // A sandbox may lack /proc, or forbid links.
                Err(_) => {
                    let (mut copy, name) = create_named(&self.target)?;
                    keep_permissions(&self.target, &copy)?;
                    self.file.rewind()?;
                    io::copy(&mut self.file, &mut copy)?;
                    name
                }
            },
        };
        Ok((name, self.target))
    }
}

fn folder_of(target: &Path) -> &Path {
    target.parent().unwrap_or(target)
}

fn beside<T>(target: &Path, make: impl FnMut(&Path) -> io::Result<T>) -> io::Result<NamedTempFile<T>> {
    tempfile::Builder::new().prefix(".narabe-").make_in(folder_of(target), make)
}

fn create_named(target: &Path) -> io::Result<(File, TempPath)> {
    beside(target, |name| File::create_new(name)).map(NamedTempFile::into_parts)
}

fn keep_permissions(target: &Path, file: &File) -> io::Result<()> {
    fs::metadata(target).map_or(Ok(()), |existing| file.set_permissions(existing.permissions()))
}

#[cfg(target_os = "linux")]
mod nameless {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, OFlags};

    use super::{File, Path, io};

    pub(super) fn create(folder: &Path) -> io::Result<File> {
        Ok(rustix::fs::open(folder, OFlags::TMPFILE | OFlags::RDWR | OFlags::CLOEXEC, 0o666.into())?.into())
    }

    pub(super) fn link(file: &File, name: &Path) -> io::Result<()> {
        Ok(rustix::fs::linkat(CWD, format!("/proc/self/fd/{}", file.as_raw_fd()), CWD, name, AtFlags::SYMLINK_FOLLOW)?)
    }
}

#[cfg(not(target_os = "linux"))]
mod nameless {
    use super::{File, Path, io};

    pub(super) fn create(_: &Path) -> io::Result<File> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub(super) fn link(_: &File, _: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
