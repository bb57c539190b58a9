//! Opens the studio in a browser, without showing its address to the machine's other users.
//!
//! They can list any command line, and the address holds the token. So the browser is given a file
//! that only this user can read, and the file leads on to the address.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use crate::support::{files, host};

/// Longer than any browser takes to start.
const NEEDED_FOR: Duration = Duration::from_secs(600);

pub(super) fn open_browser(address: &str, port: u16) -> io::Result<()> {
    let folder = host::state_folder().ok_or(io::ErrorKind::NotFound)?.join("studio");
    fs::create_dir_all(&folder)?;
    let page = folder.join(format!("open-{port}.html"));
    for old in files::in_folder(&folder, "html")?.iter().filter(|it| **it == page || is_stale(it)) {
        let _ = fs::remove_file(old);
    }
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    write!(
        options.write(true).create_new(true).open(&page)?,
        "<!doctype html>\n<meta http-equiv=\"refresh\" content=\"0; url={address}\">\n\
         <title>Flipwright studio</title>\n<a href=\"{address}\">Open the studio</a>\n"
    )?;
    open::that_detached(page)
}

fn is_stale(page: &Path) -> bool {
    let written = page.metadata().and_then(|it| it.modified());
    written.is_ok_and(|time| time.elapsed().is_ok_and(|age| age > NEEDED_FOR))
}
