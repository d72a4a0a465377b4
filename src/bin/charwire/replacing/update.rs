//! The new content of a file that is changed in place.

use super::backup;
use super::replacement::{Replacement, inherit};
use crate::reporting::visible;
use anyhow::{Context, Result, bail, ensure};
use std::ffi::OsStr;
use std::fmt::{self, Display};
use std::fs::{self, File, Metadata};
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};

/// Takes new content for as long as it is the same as the file's, and fails at the first difference.
pub struct Comparison(BufReader<File>);

impl Comparison {
    pub fn with(path: &Path) -> io::Result<Self> {
        Ok(Self(BufReader::with_capacity(64 << 10, File::open(path)?)))
    }

    pub fn is_at_end(&mut self) -> io::Result<bool> {
        Ok(self.0.fill_buf()?.is_empty())
    }
}

impl Write for Comparison {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let old = self.0.fill_buf()?;
        let size = old.len().min(bytes.len());
        // To write nothing is an error.
        let same = if old[..size] == bytes[..size] { size } else { 0 };
        self.0.consume(same);
        Ok(same)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The error for a file that another program is writing.
#[derive(Debug)]
pub struct Busy(&'static str);

impl Display for Busy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "another program {}", self.0)
    }
}

pub struct Update<'a> {
    path: &'a Path,
    /// From before the file was read.
    metadata: Metadata,
    backup: Option<PathBuf>,
    /// `None` in a dry run.
    draft: Option<(Replacement, File)>,
}

impl<'a> Update<'a> {
    /// A dry run fails here wherever a real one would.
    pub fn begin(path: &'a Path, metadata: Metadata, suffix: Option<&OsStr>, is_dry_run: bool) -> Result<Self> {
        const NOT_KEPT: &str = "its owner or extended attributes cannot be kept";
        let backup = suffix.map(|suffix| PathBuf::from([path.as_os_str(), suffix].join(OsStr::new(""))));
        // Opening it for writing leaves it alone, and refuses what the user may not overwrite.
        File::options().write(true).open(path)?;
        ensure_idle(path, &metadata)?;
        if let Some(backup) = &backup {
            match backup.symlink_metadata() {
                // It may be the only copy of the original.
                Ok(_) => bail!("the backup {} exists already", visible(backup)),
                Err(error) if error.kind() == io::ErrorKind::NotFound => {}
                Err(error) => return Err(error).context("its backup"),
            }
        }
        let draft = if is_dry_run {
            // A file without a name leaves no trace in its folder.
            let real = path.canonicalize()?;
            let trial = tempfile::tempfile_in(real.parent().unwrap_or(&real)).context("its folder")?;
            inherit(&trial, path, &metadata).context(NOT_KEPT)?;
            None
        } else {
            let (replacement, file) = Replacement::begin(path, Some(metadata.clone())).context("its folder")?;
            replacement.inherit().context(NOT_KEPT)?;
            Some((replacement, file))
        };
        Ok(Self { path, metadata, backup, draft })
    }

    pub fn commit(self) -> Result<()> {
        let Some((replacement, file)) = self.draft else { return Ok(()) };
        drop(file);
        // Writing takes a program's capabilities away.
        replacement.inherit()?;
        replacement.commit(|target| {
            let Some(backup) = &self.backup else { return ensure_idle(self.path, &self.metadata) };
            backup::make(target, backup)?;
            ensure_idle(self.path, &self.metadata).inspect_err(|_| _ = fs::remove_file(backup))
        })
    }
}

impl Write for Update<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.draft.as_mut().map_or(Ok(bytes.len()), |(_, file)| file.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// What is written to a file that has been replaced is lost.
fn ensure_idle(path: &Path, before: &Metadata) -> Result<()> {
    ensure!(!is_open_for_writing(&File::open(path)?), Busy("has it open for writing"));
    let stamp = |metadata: &Metadata| (metadata.len(), metadata.modified().ok(), metadata.created().ok());
    ensure!(stamp(&fs::metadata(path)?) == stamp(before), Busy("has changed it meanwhile"));
    Ok(())
}

/// Linux gives no lease for reading on such a file. The lease ends when `file` is closed.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn is_open_for_writing(file: &File) -> bool {
    use std::os::fd::AsRawFd;
    // SAFETY: The descriptor is open, and this command takes an integer.
    let result = unsafe { libc::fcntl(file.as_raw_fd(), libc::F_SETLEASE, libc::F_RDLCK) };
    // Network file systems refuse leases in the same words, unless the server has delegated the file.
    let is_local = || {
        use nix::sys::statfs::fstatfs;
        const NFS_AND_SMB: [u32; 3] = [0x6969, 0xFF53_4D42, 0xFE53_4D42];
        fstatfs(file).is_ok_and(|system| !NFS_AND_SMB.contains(&(system.filesystem_type().0 as u32)))
    };
    result != 0 && io::Error::last_os_error().kind() == io::ErrorKind::WouldBlock && is_local()
}

#[cfg(not(target_os = "linux"))]
fn is_open_for_writing(_: &File) -> bool {
    false
}
