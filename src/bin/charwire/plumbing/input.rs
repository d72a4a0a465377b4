//! Files or standard input, one after another.

use super::display::as_text;
use super::report::{Reported, is_closed_pipe, write_failure};
use super::{Output, note, progress, visible};
use anyhow::{Result, ensure};
use clap::ValueHint;
use same_file::Handle;
use std::fs::{self, File};
use std::io::{self, IsTerminal, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

const STANDARD_INPUT: &str = "-";

#[derive(clap::Args)]
pub struct Inputs {
    /// Files to read; - is standard input
    #[arg(value_name = "FILE", default_value = STANDARD_INPUT, value_hint = ValueHint::FilePath)]
    pub files: Vec<PathBuf>,
}

impl Inputs {
    /// Runs `work` on each input, and commits the output if all went well. A failed input is reported under its name
    /// and does not stop the rest.
    pub fn each(&self, mut output: Output, mut work: impl FnMut(&mut Input, &mut Output) -> Result<()>) -> Result<()> {
        let typed = io::stdin().is_terminal() && self.files.iter().any(|path| is_standard_input(path));
        if !typed {
            progress::start(|| self.files.iter().map(|path| size(path)).sum());
        }
        let mut failed = false;
        for path in &self.files {
            let worked = Input::open(path, &output).and_then(|mut input| work(&mut input, &mut output));
            match output.flush().map_err(Into::into).and(worked) {
                Ok(()) => {}
                Err(error) if failed && is_closed_pipe(&error) => break,
                Err(error) if write_failure(&error).is_some() => {
                    progress::hide();
                    return Err(error);
                }
                Err(error) => {
                    note(error.context(name(path)));
                    failed = true;
                }
            }
        }
        progress::hide();
        if failed {
            output.discard();
            return Err(Reported.into());
        }
        output.commit()
    }
}

fn is_standard_input(path: &Path) -> bool {
    path.as_os_str() == STANDARD_INPUT
}

fn name(path: &Path) -> String {
    if is_standard_input(path) { "(standard input)".into() } else { visible(path) }
}

fn size(path: &Path) -> Option<u64> {
    if is_standard_input(path) {
        let metadata = Handle::stdin().ok()?.as_file().metadata().ok()?;
        return metadata.is_file().then_some(metadata.len());
    }
    fs::metadata(path).map_or(Some(0), |metadata| metadata.is_file().then_some(metadata.len()))
}

/// An open input. Reading it moves the progress bar.
pub struct Input<'a> {
    path: &'a Path,
    handle: Handle,
}

impl<'a> Input<'a> {
    fn open(path: &'a Path, output: &Output) -> Result<Self> {
        let handle = if is_standard_input(path) { Handle::stdin() } else { Handle::from_file(File::open(path)?) }?;
        // `charwire convert f >> f` would read its own output until the disk is full.
        let feeds_itself = output.is_written_to(&handle) && handle.as_file().metadata()?.len() > 0;
        ensure!(!feeds_itself, "the input is also the output");
        Ok(Self { path, handle })
    }

    /// The name to show a person.
    pub fn name(&self) -> String {
        name(self.path)
    }

    /// The name as it was given, for JSON.
    pub fn path(&self) -> String {
        as_text(self.path.as_os_str())
    }

    /// Hands the input to `take` piece by piece as it arrives, up to `limit` bytes.
    pub fn chunks(&mut self, limit: u64, mut take: impl FnMut(&[u8]) -> Result<()>) -> Result<()> {
        let (mut reader, mut buffer) = (self.take(limit), [0; 64 << 10]);
        loop {
            match reader.read(&mut buffer) {
                Ok(0) => return Ok(()),
                Ok(size) => take(&buffer[..size])?,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error.into()),
            }
        }
    }

    /// Hands all of a regular file to `take`, and goes back to where it was. Returns false for any other input.
    pub fn preview(&mut self, take: impl FnMut(&[u8]) -> Result<()>) -> Result<bool> {
        let metadata = self.handle.as_file().metadata()?;
        // Files that the kernel makes up have no length, and may not read the same twice.
        if !metadata.is_file() || metadata.len() == 0 {
            return Ok(false);
        }
        let start = self.handle.as_file().stream_position()?;
        progress::extend(metadata.len().saturating_sub(start));
        self.chunks(u64::MAX, take)?;
        self.handle.as_file().seek(SeekFrom::Start(start))?;
        Ok(true)
    }
}

impl Read for Input<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.handle.as_file_mut().read(buffer).inspect(|&size| progress::advance(size as u64))
    }
}
