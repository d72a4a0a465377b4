//! Where results go: standard output, a device, or a file that is replaced at the end.

use super::replacement::Replacement;
use super::{note, progress, visible};
use anyhow::{Context, Result};
use same_file::Handle;
use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;
use std::{error, fmt};

/// Marks an I/O error as the output's, and names the output.
#[derive(Debug)]
pub struct WriteError(String);

impl fmt::Display for WriteError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl error::Error for WriteError {}

/// A buffered writer, to be ended by `commit`.
pub struct Output {
    name: String,
    writer: BufWriter<Box<dyn Write>>,
    is_terminal: bool,
    is_empty: bool,
    /// The regular file that standard output is redirected to.
    redirected_to: Option<Handle>,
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
            redirected_to: None,
            replacement: None,
        }
    }

    pub fn stdout() -> Self {
        let is_file = |handle: &Handle| handle.as_file().metadata().is_ok_and(|metadata| metadata.is_file());
        Self {
            redirected_to: Handle::stdout().ok().filter(is_file),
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
        if existing.as_ref().is_some_and(|handle| stdout.is_written_to(handle)) {
            return Ok(stdout);
        }
        let metadata = existing.map(|handle| handle.as_file().metadata()).transpose()?;
        let (replacement, file) = Replacement::begin(path, metadata)?;
        Ok(Self { replacement: Some(replacement), ..Self::new(visible(path), file) })
    }

    /// Whether nothing has been written yet.
    pub fn is_empty(&self) -> bool {
        self.is_empty
    }

    pub(super) fn is_written_to(&self, file: &Handle) -> bool {
        self.redirected_to.as_ref() == Some(file)
    }

    pub fn commit(mut self) -> Result<()> {
        self.flush()?;
        drop(self.writer);
        self.replacement.map_or(Ok(()), Replacement::commit).context(self.name)
    }

    pub(super) fn discard(self) {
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
        if self.is_terminal {
            progress::hide();
        }
        self.is_empty &= bytes.is_empty();
        self.writer.write(bytes).map_err(|error| self.blame(error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush().map_err(|error| self.blame(error))
    }
}
