//! Reading with a limit, and writing all or nothing.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use directories::ProjectDirs;

/// Reads a file or a pipe, and refuses it as soon as it passes `limit` bytes.
pub(crate) fn read_bytes(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes: Vec<u8> = Vec::new();
    File::open(path)?.take(limit + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit {
        let cause = format!("it is larger than the limit of {} MiB", limit >> 20);
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, cause));
    }
    Ok(bytes)
}

/// Reads UTF-8, or what a byte order mark names. Bytes that are neither become U+FFFD.
pub(crate) fn read_text(path: &Path, limit: u64) -> io::Result<String> {
    Ok(encoding_rs::UTF_8.decode(&read_bytes(path, limit)?).0.into_owned())
}

/// The files with an extension, sorted, and without the hidden ones that editors and macOS leave.
pub(crate) fn in_folder(folder: &Path, extension: &str) -> io::Result<Vec<PathBuf>> {
    let mut paths: Vec<PathBuf> = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let (path, is_hidden) =
            (entry.path(), entry.file_name().to_string_lossy().starts_with('.'));
        let fits = path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension));
        if fits && !is_hidden && !path.is_dir() {
            paths.push(path);
        }
    }
    paths.sort();
    Ok(paths)
}

/// Replaces a file whole, or leaves it as it was.
pub(crate) fn write(path: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    write_with(path, |file| file.write_all(contents.as_ref()))
}

/// [`write()`] for contents that are made piece by piece.
pub(crate) fn write_with<E: From<io::Error>>(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> Result<(), E>,
) -> Result<(), E> {
    // A rename would put a plain file in the place of a link or a device.
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    if fs::metadata(&target).is_ok_and(|found| !found.is_file()) {
        return Err(io::Error::other("it is a folder or a device, not a file").into());
    }
    let mut file = io::BufWriter::new(AtomicWriteFile::open(target)?);
    fill(&mut file)?;
    Ok(file.into_inner().map_err(io::Error::from)?.commit()?)
}

/// The user's folder for what the program keeps for a while: unfinished games.
pub(crate) fn state_folder() -> Option<PathBuf> {
    let folders = user_folders()?;
    Some(folders.state_dir().unwrap_or(folders.data_local_dir()).to_owned())
}

/// The user's folder for what the program keeps for good: trained weights.
pub(crate) fn data_folder() -> Option<PathBuf> {
    Some(user_folders()?.data_dir().to_owned())
}

fn user_folders() -> Option<ProjectDirs> {
    ProjectDirs::from("", "", "flipwright")
}
