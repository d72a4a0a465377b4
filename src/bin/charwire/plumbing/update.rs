//! The new content of a file that is changed in place. Nothing is written until it differs from the old.

use super::display::visible;
use super::replacement::Replacement;
use anyhow::{Context, Result, ensure};
use std::ffi::OsStr;
use std::fs::{self, File, Metadata};
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::path::{Path, PathBuf};

pub struct Update<'a> {
    path: &'a Path,
    /// From before the file was read.
    metadata: Metadata,
    backup: Option<PathBuf>,
    is_dry_run: bool,
    state: State,
}

enum State {
    /// So many bytes were as the file has them.
    Same(u64, BufReader<File>),
    /// The draft, unless this is a dry run.
    Differs(Option<(Box<Replacement>, File)>),
}

impl<'a> Update<'a> {
    pub fn new(path: &'a Path, metadata: Metadata, suffix: Option<&OsStr>, is_dry_run: bool) -> io::Result<Self> {
        let backup = suffix.map(|suffix| [path.as_os_str(), suffix].join(OsStr::new("")).into());
        Ok(Self { path, metadata, backup, is_dry_run, state: State::Same(0, BufReader::new(File::open(path)?)) })
    }

    /// Whether the file has changed, or would have.
    pub fn commit(mut self) -> Result<bool> {
        if let State::Same(_, old) = &mut self.state {
            if old.fill_buf()?.is_empty() {
                return Ok(false);
            }
            self.begin_draft()?;
        }
        let State::Differs(Some((replacement, file))) = self.state else { return Ok(true) };
        drop(file);
        replacement.inherit().context("its owner or extended attributes cannot be kept")?;
        let stamp = |metadata: &Metadata| (metadata.len(), metadata.modified().ok());
        ensure!(stamp(&fs::metadata(self.path)?) == stamp(&self.metadata), "another program has changed it meanwhile");
        replacement.commit(self.backup.as_deref())?;
        Ok(true)
    }

    fn begin_draft(&mut self) -> io::Result<()> {
        let State::Same(length, mut old) = std::mem::replace(&mut self.state, State::Differs(None)) else {
            return Ok(());
        };
        // Opening it for writing leaves it alone, and refuses what the user may not overwrite.
        File::options().write(true).open(self.path)?;
        // It may be the only copy of the original.
        if let Some(backup) = self.backup.as_ref().filter(|backup| backup.symlink_metadata().is_ok()) {
            return Err(io::Error::other(format!("the backup {} exists already", visible(backup))));
        }
        if !self.is_dry_run {
            let (replacement, mut file) = Replacement::begin(self.path, Some(self.metadata.clone()))?;
            old.rewind()?;
            io::copy(&mut old.take(length), &mut file)?;
            self.state = State::Differs(Some((replacement.into(), file)));
        }
        Ok(())
    }
}

impl Write for Update<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match &mut self.state {
            State::Same(length, old) => {
                let next = old.fill_buf()?;
                let size = next.len().min(bytes.len());
                if bytes.is_empty() || size > 0 && next[..size] == bytes[..size] {
                    old.consume(size);
                    *length += size as u64;
                    return Ok(size);
                }
                self.begin_draft()?;
                self.write(bytes)
            }
            State::Differs(Some((_, file))) => file.write(bytes),
            State::Differs(None) => Ok(bytes.len()),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
