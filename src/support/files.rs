//! Reading with a limit, and writing all or nothing.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use super::draft::Draft;
use super::text::with_line_feeds;

/// What to say of a line that the decoder could not read.
pub(crate) const NOT_UTF8: &str =
    "the text is not UTF-8, so letters such as accented ones are lost. Save the file as UTF-8";

/// As many links in a row as Linux follows.
const MOST_LINKS: usize = 40;

/// The same error in plain words, without the system's number for it.
pub(crate) fn in_words(error: io::Error) -> io::Error {
    let Some(code) = error.raw_os_error() else { return error };
    let words = match error.kind() {
        ErrorKind::NotFound => "there is no such file".to_owned(),
        ErrorKind::IsADirectory => "it is a folder, not a file".to_owned(),
        ErrorKind::NotADirectory => "a part of its path is not a folder".to_owned(),
        _ => error.to_string().replace(&format!(" (os error {code})"), "").to_lowercase(),
    };
    io::Error::new(error.kind(), words)
}

/// Reads a file or a pipe, and refuses it as soon as it passes `limit` bytes.
pub(crate) fn read_bytes(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes: Vec<u8> = Vec::new();
    File::open(path).and_then(|it| it.take(limit + 1).read_to_end(&mut bytes)).map_err(in_words)?;
    if bytes.len() as u64 > limit {
        let cause = format!("it is larger than the limit of {} MiB", limit >> 20);
        return Err(io::Error::new(ErrorKind::FileTooLarge, cause));
    }
    Ok(bytes)
}

/// Reads UTF-8, or what a byte order mark names. Bytes that are neither become U+FFFD.
pub(crate) fn read_text(path: &Path, limit: u64) -> io::Result<String> {
    Ok(read_checked_text(path, limit)?.0)
}

/// [`read_text`], and the number of the first line with such bytes, for [`NOT_UTF8`].
pub(crate) fn read_checked_text(path: &Path, limit: u64) -> io::Result<(String, Option<usize>)> {
    let bytes = read_bytes(path, limit)?;
    let (text, _, has_errors) = encoding_rs::UTF_8.decode(&bytes);
    let first = text.find(char::REPLACEMENT_CHARACTER).filter(|_| has_errors);
    let line = first.map(|at| with_line_feeds(&text[..at]).matches('\n').count() + 1);
    Ok((text.into_owned(), line))
}

/// The text of a file that is to be written back, byte for byte. A missing file is empty.
#[cfg(feature = "cli")]
pub(crate) fn read_to_edit(path: &Path, limit: u64) -> io::Result<String> {
    let bytes = match read_bytes(path, limit) {
        Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
        read => read?,
    };
    let text = String::from_utf8(bytes).ok().filter(|text| !text.contains('\0'));
    text.ok_or_else(|| io::Error::other("it is not UTF-8 text: save it as UTF-8 first"))
}

/// The files with an extension, sorted, and without the hidden ones that editors and macOS leave.
pub(crate) fn in_folder(folder: &Path, extension: &str) -> io::Result<Vec<PathBuf>> {
    let mut paths: Vec<PathBuf> = Vec::new();
    for entry in fs::read_dir(folder).map_err(in_words)? {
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
    write_with(path, |file| file.write_all(contents.as_ref()).map_err(in_words))
}

/// [`write()`] for a file that only its owner may read.
#[cfg(feature = "cli")]
pub(crate) fn write_private(path: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    let (mut draft, path) = begin(path)?;
    // Some disks have no permissions to set.
    #[cfg(unix)]
    let _ = draft.file.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o600));
    draft.file.write_all(contents.as_ref()).and_then(|()| draft.finish(&path)).map_err(in_words)
}

/// [`write()`] for contents that are made piece by piece. Every file is written through this.
pub(crate) fn write_with<E: From<io::Error>>(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> Result<(), E>,
) -> Result<(), E> {
    let (draft, path) = begin(path)?;
    let mut file = io::BufWriter::new(&draft.file);
    fill(&mut file)?;
    file.into_inner().map_err(|error| in_words(error.into()))?;
    Ok(draft.finish(&path).map_err(in_words)?)
}

/// [`write()`], but an `AlreadyExists` error if the name is taken.
#[cfg(feature = "cli")]
pub(crate) fn create(path: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    // Claiming the name with an empty file would leave that behind after a kill. So runs take
    // turns in the folder, where the system can lock one.
    let _turn = File::open(folder_of(path)).inspect(|folder| _ = folder.lock());
    if fs::symlink_metadata(path).is_ok() {
        return Err(io::Error::new(ErrorKind::AlreadyExists, "it already exists"));
    }
    write(path, contents)
}

/// Fails as [`write()`] would, and changes nothing. For before long work.
#[cfg(feature = "cli")]
pub(crate) fn check_writable(path: &Path) -> io::Result<()> {
    begin(path).map(drop)
}

/// The folder that a file is in, which for a bare name is the current one.
pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A draft of the file, and the path that it is to take.
fn begin(path: &Path) -> io::Result<(Draft, PathBuf)> {
    if path.to_string_lossy().ends_with(std::path::is_separator) {
        return Err(io::Error::other("that is the name of a folder, not of a file"));
    }
    let former = fs::metadata(path).ok();
    former.iter().try_for_each(|former| check_replaceable(path, former))?;
    let path = past_links(path)?;
    let draft = Draft::begin(folder_of(&path)).map_err(|error| match error.kind() {
        ErrorKind::NotFound => io::Error::new(error.kind(), "there is no such folder"),
        _ => in_words(error),
    })?;
    former.iter().for_each(|former| draft.imitate(former));
    Ok((draft, path))
}

/// A rename heeds neither what a file is nor its permissions, so both are checked here.
fn check_replaceable(path: &Path, found: &fs::Metadata) -> io::Result<()> {
    if !found.is_file() {
        return Err(io::Error::other("it is a folder or a device, not a file"));
    }
    let opened = File::options().append(true).open(path);
    let is_denied = opened.is_err_and(|error| error.kind() == ErrorKind::PermissionDenied);
    if is_denied || found.permissions().readonly() {
        let cause = "it is read-only: make it writable, or name another file";
        return Err(io::Error::new(ErrorKind::PermissionDenied, cause));
    }
    Ok(())
}

/// Where a path leads, whether or not a file is there yet.
fn past_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path = folder_of(&path).join(target);
    }
    Err(io::Error::other("it is a link that leads in a circle"))
}
