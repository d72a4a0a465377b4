//! A file or standard input, open for reading.

use super::live::Live;
use crate::replacing::Taken;
use crate::reporting::progress::{self, Unit};
use crate::reporting::{as_text, visible};
use anyhow::{Result, ensure};
use same_file::Handle;
use std::fs::{self, File, Metadata};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

pub const STANDARD_INPUT: &str = "-";
pub const BOM: &[u8] = "\u{FEFF}".as_bytes();
/// How much of its start an input remembers.
const HEAD: usize = 32 << 10;

/// An input that is not open yet.
pub struct Entry {
    pub path: PathBuf,
    /// Whether it was found in a folder, and not named.
    pub is_found: bool,
    /// Why the walk could not go on here.
    pub error: Option<io::Error>,
}

pub fn is_standard_input(path: &Path) -> bool {
    path.as_os_str() == STANDARD_INPUT
}

/// The name to show a person.
pub fn name_of(path: &Path) -> String {
    if is_standard_input(path) { "(standard input)".into() } else { visible(path) }
}

/// How much there is to read, if that is known.
pub fn size_of_input(path: &Path) -> Option<u64> {
    if is_standard_input(path) {
        let metadata = Handle::stdin().ok()?.as_file().metadata().ok()?;
        return metadata.is_file().then_some(metadata.len());
    }
    fs::metadata(path).map_or(Some(0), |metadata| metadata.is_file().then_some(metadata.len()))
}

/// An open input. Reading it moves the progress bar.
pub struct Input<'a> {
    pub path: &'a Path,
    /// As it was when it was opened. A pipe may have none.
    pub metadata: Option<Metadata>,
    /// Whether it was found in a folder, and not named.
    pub is_found: bool,
    /// Whether the output is to take its place.
    pub is_replaced: bool,
    handle: Handle,
    live: Option<Live>,
    head: Vec<u8>,
    length_read: u64,
}

impl<'a> Input<'a> {
    /// `None` for the output itself, when it is come upon in a folder.
    pub fn open(entry: &'a Entry, taken: &Taken) -> Result<Option<Self>> {
        let &Entry { ref path, is_found, .. } = entry;
        let is_named_folder = !is_found && !is_standard_input(path) && path.is_dir();
        ensure!(!is_named_folder, "Is a directory (see --recursive)");
        let handle = if is_standard_input(path) { Handle::stdin() } else { Handle::from_file(File::open(path)?) }?;
        let metadata = handle.as_file().metadata().ok();
        let [is_written, is_replaced] = [&taken.written, &taken.replaced].map(|file| file.as_ref() == Some(&handle));
        if is_found && (is_written || is_replaced) {
            return Ok(None);
        }
        // `charwire convert f >> f` would read its own output until the disk is full.
        ensure!(!is_written || metadata.as_ref().is_some_and(|it| it.len() == 0), "the input is also the output");
        Ok(Some(Self { path, metadata, is_found, is_replaced, handle, live: None, head: Vec::new(), length_read: 0 }))
    }

    /// The name to show a person.
    pub fn name(&self) -> String {
        name_of(self.path)
    }

    /// The name as it was given, for JSON.
    pub fn path(&self) -> String {
        as_text(self.path.as_os_str())
    }

    /// Lets `look` read a regular file, and goes back to where it was. `None` for any other input.
    pub fn preview<T>(&mut self, look: impl FnOnce(&mut Self) -> Result<T>) -> Result<Option<T>> {
        // Files that the kernel makes up have no length, and may not read the same twice.
        let length = self.metadata.as_ref().filter(|it| it.is_file() && it.len() > 0).map(Metadata::len);
        let Some(length) = length else { return Ok(None) };
        let start = self.handle.as_file().stream_position()?;
        progress::extend(length.saturating_sub(start));
        let seen = look(self)?;
        self.handle.as_file().seek(SeekFrom::Start(start))?;
        self.length_read = 0;
        Ok(Some(seen))
    }

    /// Unless it is a regular file, has a read fail with `Pause` when the input goes quiet, and returns true.
    pub fn tell_of_pauses(&mut self) -> io::Result<bool> {
        if !self.metadata.as_ref().is_some_and(Metadata::is_file) {
            self.live = Some(Live::new(self.handle.as_file().try_clone()?)?);
        }
        Ok(self.live.is_some())
    }

    /// The start of what has been read.
    pub fn head(&self) -> &[u8] {
        &self.head
    }

    pub fn length_read(&self) -> u64 {
        self.length_read
    }
}

impl Read for Input<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let size = match &mut self.live {
            Some(live) => live.read(buffer)?,
            None => self.handle.as_file_mut().read(buffer)?,
        };
        if self.length_read == self.head.len() as u64 {
            self.head.extend(&buffer[..size.min(HEAD - self.head.len())]);
        }
        self.length_read += size as u64;
        progress::advance(Unit::Bytes, size as u64);
        Ok(size)
    }
}
