//! A file or standard input, open for reading.

use super::display::{as_text, visible};
use super::output::Taken;
use super::progress::{self, Unit};
use super::tree::{Entry, is_standard_input};
use anyhow::{Result, ensure};
use same_file::Handle;
use std::fs::{self, File, Metadata};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

/// The name to show a person.
pub fn name(path: &Path) -> String {
    if is_standard_input(path) { "(standard input)".into() } else { visible(path) }
}

/// How much there is to read, if that is known.
pub fn size(path: &Path) -> Option<u64> {
    if is_standard_input(path) {
        let metadata = Handle::stdin().ok()?.as_file().metadata().ok()?;
        return metadata.is_file().then_some(metadata.len());
    }
    fs::metadata(path).map_or(Some(0), |metadata| metadata.is_file().then_some(metadata.len()))
}

/// An open input. Reading it moves the progress bar.
pub struct Input<'a> {
    pub(super) path: &'a Path,
    /// As it was when it was opened. A pipe may have none.
    pub metadata: Option<Metadata>,
    /// Whether it was found in a folder, and not named.
    pub(super) is_found: bool,
    /// Whether the output is to take its place.
    pub(super) is_replaced: bool,
    handle: Handle,
}

impl<'a> Input<'a> {
    /// `None` for the output itself, when it is come upon in a folder.
    pub(super) fn open(entry: &'a Entry, taken: &Taken) -> Result<Option<Self>> {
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
        Ok(Some(Self { path, metadata, is_found, is_replaced, handle }))
    }

    /// The name to show a person.
    pub fn name(&self) -> String {
        name(self.path)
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
        Ok(Some(seen))
    }
}

impl Read for Input<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.handle.as_file_mut().read(buffer).inspect(|&size| progress::advance(Unit::Bytes, size as u64))
    }
}
