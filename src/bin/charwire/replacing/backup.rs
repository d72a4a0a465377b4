//! The old content of a changed file, and how a later run knows it for that.

use super::drafts;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// It holds the backup's name, so that it counts no more once the file is moved back.
#[cfg(unix)]
const ATTRIBUTE: &str = "user.charwire.backup";
/// These tell a backup also in a copy of the tree that has lost its attributes.
const USUAL_SUFFIXES: [&str; 3] = [".bak", ".orig", "~"];

/// Keeps the content of `original` as `backup`, which must be new.
pub fn make(original: &Path, backup: &Path) -> io::Result<()> {
    // A link keeps all that is known of the file, but not every file system has them.
    fs::hard_link(original, backup).or_else(|_| {
        File::create_new(backup)?;
        fs::copy(original, backup)?;
        File::options().write(true).open(backup)?.sync_all()
    })?;
    #[cfg(unix)]
    if xattr::set(backup, ATTRIBUTE, name(backup)).is_ok() {
        return Ok(());
    }
    File::options().create(true).append(true).open(list_beside(backup))?.write_all(&[name(backup), b"\n"].concat())
}

pub fn is_backup(path: &Path) -> bool {
    #[cfg(unix)]
    if xattr::get(path, ATTRIBUTE).is_ok_and(|value| value.as_deref() == Some(name(path))) {
        return true;
    }
    let has_original = |suffix: &&str| {
        path.to_str().and_then(|path| path.strip_suffix(suffix)).is_some_and(|original| Path::new(original).is_file())
    };
    USUAL_SUFFIXES.iter().any(has_original)
        || fs::read(list_beside(path))
            .is_ok_and(|list| list.split(|&byte| byte == b'\n').any(|line| line == name(path)))
}

fn name(path: &Path) -> &[u8] {
    path.file_name().map_or(&[], OsStr::as_encoded_bytes)
}

/// Where a file system without extended attributes has the names of a folder's backups.
fn list_beside(path: &Path) -> PathBuf {
    path.with_file_name(format!("{}backups", drafts::PREFIX))
}
