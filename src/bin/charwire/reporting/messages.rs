//! Messages on standard error, and the exit status.

use super::display::visible;
use super::progress;
use anyhow::{Error, Result};
use std::fmt::{self, Display};
use std::io::{self, Write};
use std::process::{self, ExitCode};

/// A failure whose message has been printed already.
#[derive(Debug)]
pub struct Reported;

impl Display for Reported {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an input failed")
    }
}

impl std::error::Error for Reported {}

/// Marks an I/O error as the output's, and names the output.
#[derive(Debug)]
pub struct WriteError(pub String);

impl Display for WriteError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for WriteError {}

/// Prints one line on standard error.
pub fn note(message: impl Display) {
    progress::hide();
    // There is nowhere left to complain if this fails.
    let _ = writeln!(io::stderr(), "charwire: {}", visible(format!("{message:#}")));
}

/// Prints help or a complaint about the arguments, and exits. A complaint quotes an argument, which may be a file's name.
pub fn usage(error: &clap::Error) -> ! {
    if !error.use_stderr() {
        error.exit();
    }
    let _ = error.to_string().lines().try_for_each(|line| writeln!(io::stderr(), "{}", visible(line)));
    process::exit(error.exit_code())
}

/// The kind of an error that came from the output, after which no further input is worth reading.
pub fn write_failure(error: &Error) -> Option<io::ErrorKind> {
    let error = error.downcast_ref::<io::Error>()?;
    error.get_ref()?.is::<WriteError>().then(|| error.kind())
}

/// Whether the reader of the output has merely seen enough, as `head` does.
pub fn is_closed_pipe(error: &Error) -> bool {
    write_failure(error) == Some(io::ErrorKind::BrokenPipe)
}

pub fn exit_code(result: Result<()>) -> ExitCode {
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) if error.is::<Reported>() => ExitCode::FAILURE,
        Err(error) => {
            note(error);
            ExitCode::FAILURE
        }
    }
}
