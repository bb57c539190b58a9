//! A file that is still being written, and that takes its name only once it is whole.
//!
//! On Linux a draft has no name until then, so a kill leaves nothing behind. Elsewhere, and for
//! the instant before a rename, it has a hidden one, and the next write in that folder removes it.

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::path::{Path, PathBuf};

const HIDDEN_PREFIX: &str = ".flipwright-draft-";

pub(super) struct Draft {
    /// Locked, which tells a live draft from one whose writer was killed.
    pub(super) file: File,
    folder: PathBuf,
    hidden_name: Option<PathBuf>,
}

impl Draft {
    pub(super) fn begin(folder: &Path) -> io::Result<Draft> {
        remove_abandoned(folder);
        let (file, hidden_name) = match unnamed::open(folder) {
            Ok(file) => (file, None),
            Err(_) => {
                let name = hidden_name(folder);
                (File::create_new(&name)?, Some(name))
            }
        };
        // Where there are no locks, no draft is taken for abandoned either.
        let _ = file.try_lock();
        Ok(Draft { file, folder: folder.to_owned(), hidden_name })
    }

    /// Takes the permissions of another file, and its owner if the system allows that.
    pub(super) fn imitate(&self, model: &fs::Metadata) {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            let _ = fchown(&self.file, None, Some(model.gid()));
            let _ = fchown(&self.file, Some(model.uid()), None);
        }
        // Some disks, such as memory sticks, have no permissions to set.
        let _ = self.file.set_permissions(model.permissions());
    }

    /// Becomes the file at `path`, in one step.
    pub(super) fn finish(mut self, path: &Path) -> io::Result<()> {
        self.file.sync_all()?;
        // A link cannot replace a file, as a rename can.
        if self.hidden_name.is_none() && unnamed::link(&self.file, path).is_err() {
            unnamed::link(&self.file, self.hidden_name.insert(hidden_name(&self.folder)))?;
        }
        self.hidden_name.iter().try_for_each(|name| fs::rename(name, path))?;
        self.hidden_name = None;
        // This makes the new name outlast a power cut, on the systems that can open a folder.
        let _ = File::open(&self.folder).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        let _ = self.hidden_name.iter().try_for_each(fs::remove_file);
    }
}

fn hidden_name(folder: &Path) -> PathBuf {
    folder.join(format!("{HIDDEN_PREFIX}{:016x}", RandomState::new().hash_one(())))
}

fn remove_abandoned(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(HIDDEN_PREFIX)
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && File::open(entry.path()).is_ok_and(|file| file.try_lock().is_ok())
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

#[cfg(target_os = "linux")]
mod unnamed {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags};

    use super::{File, Path, fs, io};

    const OPEN_FILES: &str = "/proc/self/fd";

    pub(super) fn open(folder: &Path) -> io::Result<File> {
        fs::metadata(OPEN_FILES)?;
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        Ok(rustix::fs::open(folder, flags, Mode::from_raw_mode(0o666))?.into())
    }

    pub(super) fn link(file: &File, path: &Path) -> io::Result<()> {
        let open = format!("{OPEN_FILES}/{}", file.as_raw_fd());
        Ok(rustix::fs::linkat(CWD, open, CWD, path, AtFlags::SYMLINK_FOLLOW)?)
    }
}

#[cfg(not(target_os = "linux"))]
mod unnamed {
    use super::{File, Path, io};

    pub(super) fn open(_: &Path) -> io::Result<File> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub(super) fn link(_: &File, _: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
