//! Where results go: standard output, a device, or a file that is replaced at the end.

use super::replacement::Replacement;
use crate::reporting::{WriteError, note, progress, visible};
use anyhow::{Context, Result};
use same_file::Handle;
use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;
use std::sync::Arc;

/// The regular files that are the output.
#[derive(Default)]
pub struct Taken {
    /// The one that standard output is redirected to.
    pub written: Option<Handle>,
    /// The one that is replaced at the end.
    pub replaced: Option<Handle>,
}

/// A buffered writer, to be ended by `commit`.
pub struct Output {
    name: String,
    writer: BufWriter<Box<dyn Write>>,
    is_terminal: bool,
    is_empty: bool,
    /// What each part starts with, and only the first keeps.
    bom: Vec<u8>,
    is_between_parts: bool,
    taken: Arc<Taken>,
    replacement: Option<Replacement>,
}

impl Output {
    fn new(name: String, writer: impl Write + IsTerminal + 'static) -> Self {
        let is_terminal = writer.is_terminal();
        Self {
            name,
            writer: BufWriter::new(Box::new(writer)),
            is_terminal,
            is_empty: true,
            bom: Vec::new(),
            is_between_parts: false,
            taken: Arc::default(),
            replacement: None,
        }
    }

    pub fn stdout() -> Self {
        let is_file = |handle: &Handle| handle.as_file().metadata().is_ok_and(|metadata| metadata.is_file());
        Self {
            taken: Arc::new(Taken { written: Handle::stdout().ok().filter(is_file), replaced: None }),
            ..Self::new("standard output".into(), io::stdout())
        }
    }

    /// The output that `-o` names; standard output without it or for `-`.
    pub fn open(path: Option<&Path>) -> Result<Self> {
        match path {
            Some(path) if path.as_os_str() != "-" => Self::open_path(path).with_context(|| visible(path)),
            _ => Ok(Self::stdout()),
        }
    }

    fn open_path(path: &Path) -> io::Result<Self> {
        // Opening it for writing leaves the content alone, and refuses what the user may not overwrite.
        let existing = match File::options().write(true).open(path) {
            Ok(file) if !file.metadata()?.is_file() => return Ok(Self::new(visible(path), file)),
            Ok(file) => Some(Handle::from_file(file)?),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        let stdout = Self::stdout();
        // `-o /dev/stdout >> log` must not replace the log.
        if existing.is_some() && existing == stdout.taken.written {
            return Ok(stdout);
        }
        let metadata = existing.as_ref().map(|handle| handle.as_file().metadata()).transpose()?;
        let (replacement, file) = Replacement::begin(path, metadata)?;
        let taken = Arc::new(Taken { written: None, replaced: existing });
        Ok(Self { replacement: Some(replacement), taken, ..Self::new(visible(path), file) })
    }

    /// Joined parts get one byte order mark between them.
    pub fn keep_one_bom(&mut self, bom: Vec<u8>) {
        self.bom = bom;
    }

    /// Says that the result of another input follows.
    pub fn begin_part(&mut self) {
        self.is_between_parts = !self.is_empty;
    }

    pub fn taken(&self) -> Arc<Taken> {
        Arc::clone(&self.taken)
    }

    pub fn commit(mut self) -> Result<()> {
        self.flush()?;
        // Windows will not replace an open file.
        drop((self.writer, self.taken));
        let Some(replacement) = self.replacement else { return Ok(()) };
        // Like any editor, this may make another user's file one's own.
        let _ = replacement.inherit();
        replacement.commit(|_| Ok(())).context(self.name)
    }

    pub fn discard(self) {
        if self.replacement.is_some() {
            note(format_args!("{}: not written", self.name));
        }
    }

    fn blame(&self, error: io::Error) -> io::Error {
        io::Error::new(error.kind(), WriteError(format!("{}: {error}", self.name)))
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if bytes.is_empty() {
            return Ok(0);
        }
        if std::mem::take(&mut self.is_between_parts) && !self.bom.is_empty() && bytes.starts_with(&self.bom) {
            return Ok(self.bom.len());
        }
        if self.is_terminal {
            progress::hide();
        }
        self.is_empty = false;
        self.writer.write(bytes).map_err(|error| self.blame(error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush().map_err(|error| self.blame(error))
    }
}
