//! The one error type.

use std::collections::TryReserveError;
use std::ffi::CStr;
use std::ops::Range;
use std::{fmt, io};

/// The result of a call that can fail.
pub type Result<T> = std::result::Result<T, Error>;

/// Why a call stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The output buffer is full: repeat the call with more room.
    OutputFull,
    /// The input breaks the rules of its encoding or syntax.
    Malformed,
    /// The input ends inside a character.
    Truncated,
    /// The target cannot hold a character.
    Unmappable,
    /// No encoding has that name.
    UnknownEncoding,
    /// An argument is missing or out of range.
    InvalidArgument,
    /// The call does not fit the state of the stream, such as input after its end.
    WrongState,
    /// An allocation failed.
    OutOfMemory,
    /// The input is past a stated limit.
    TooLarge,
    /// The input is binary data, so there is no encoding to detect.
    NotText,
}

impl ErrorKind {
    pub(crate) fn message(self) -> &'static CStr {
        match self {
            Self::OutputFull => c"the output buffer is full",
            Self::Malformed => c"malformed input",
            Self::Truncated => c"the input ends inside a character",
            Self::Unmappable => c"the target cannot hold this character",
            Self::UnknownEncoding => c"unknown encoding",
            Self::InvalidArgument => c"invalid argument",
            Self::WrongState => c"the call does not fit the state of the stream",
            Self::OutOfMemory => c"out of memory",
            Self::TooLarge => c"the input is past a limit",
            Self::NotText => c"the input is binary data, not text",
        }
    }
}

/// A failure, with its place in the input where it has one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    span: Option<Range<u64>>,
    cause: Option<&'static CStr>,
    /// The name of the encoding that a text was being read in.
    pub(crate) tried: Option<&'static CStr>,
}

impl Error {
    /// An error about `length` bytes of the input, from `offset` on.
    pub(crate) fn at(kind: ErrorKind, offset: u64, length: u64) -> Self {
        Self { kind, span: Some(offset..offset + length), cause: None, tried: None }
    }

    /// Names the cause more exactly than the kind does.
    pub(crate) fn because(self, cause: &'static CStr) -> Self {
        Self { cause: Some(cause), ..self }
    }

    pub(crate) fn while_reading(self, encoding: &'static CStr) -> Self {
        Self { tried: Some(encoding), ..self }
    }

    pub(crate) fn message(&self) -> &'static CStr {
        self.cause.unwrap_or(self.kind.message())
    }

    /// What went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The bytes at fault, counted from the start of the stream.
    pub fn span(&self) -> Option<Range<u64>> {
        self.span.clone()
    }
}

impl From<ErrorKind> for Error {
    fn from(kind: ErrorKind) -> Self {
        Self { kind, span: None, cause: None, tried: None }
    }
}

impl From<TryReserveError> for Error {
    fn from(_: TryReserveError) -> Self {
        ErrorKind::OutOfMemory.into()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(span) = &self.span {
            write!(f, "offset {}: ", span.start)?;
        }
        f.write_str(&self.message().to_string_lossy())
    }
}

impl std::error::Error for Error {}

impl From<Error> for io::Error {
    /// Keeps the error inside, for `get_ref` and `downcast`.
    fn from(error: Error) -> Self {
        let kind = match error.kind {
            ErrorKind::Malformed | ErrorKind::Truncated | ErrorKind::Unmappable => io::ErrorKind::InvalidData,
            ErrorKind::NotText | ErrorKind::TooLarge => io::ErrorKind::InvalidData,
            ErrorKind::UnknownEncoding | ErrorKind::InvalidArgument | ErrorKind::WrongState => {
                io::ErrorKind::InvalidInput
            }
            ErrorKind::OutOfMemory => io::ErrorKind::OutOfMemory,
            ErrorKind::OutputFull => io::ErrorKind::WriteZero,
        };
        Self::new(kind, error)
    }
}
