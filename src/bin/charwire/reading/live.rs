//! Reads a pipe, a socket or a terminal, and tells when it goes quiet.

use std::fmt::{self, Display};
use std::fs::File;
use std::io::{self, Cursor, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

/// How long the input must be quiet after a line end.
const PAUSE: Duration = Duration::from_millis(200);
/// How long it must be quiet inside a line, and how long lines wait that come in a steady trickle.
const LONG_PAUSE: Duration = Duration::from_secs(1);

/// The error of a read that found the input quiet. The next read waits for more.
#[derive(Debug)]
pub struct Pause;

impl Display for Pause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the input is quiet")
    }
}

impl std::error::Error for Pause {}

pub struct Live {
    chunks: Receiver<io::Result<Vec<u8>>>,
    chunk: Cursor<Vec<u8>>,
    /// When the first bytes after the last pause came.
    since: Option<Instant>,
}

impl Live {
    /// A thread reads ahead, since not every system can wait for a pipe with a limit.
    pub fn new(mut file: File) -> io::Result<Self> {
        let (sender, chunks) = mpsc::sync_channel(4);
        thread::Builder::new().spawn(move || {
            let mut buffer = vec![0; 64 << 10];
            loop {
                let chunk = file.read(&mut buffer).map(|size| buffer[..size].to_vec());
                if chunk.as_ref().is_ok_and(Vec::is_empty) || sender.send(chunk).is_err() {
                    break;
                }
            }
        })?;
        Ok(Self { chunks, chunk: Cursor::default(), since: None })
    }

    fn patience(&self) -> Duration {
        let ends_line = matches!(self.chunk.get_ref()[..], [.., b'\n'] | [.., b'\n', 0]);
        match self.since {
            None => Duration::MAX,
            Some(since) if ends_line => PAUSE.min(LONG_PAUSE.saturating_sub(since.elapsed())),
            Some(_) => LONG_PAUSE,
        }
    }
}

impl Read for Live {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.chunk.position() == self.chunk.get_ref().len() as u64 {
            match self.chunks.recv_timeout(self.patience()) {
                Ok(chunk) => self.chunk = Cursor::new(chunk?),
                Err(RecvTimeoutError::Disconnected) => return Ok(0),
                Err(RecvTimeoutError::Timeout) => {
                    self.since = None;
                    return Err(io::Error::other(Pause));
                }
            }
            self.since.get_or_insert_with(Instant::now);
        }
        self.chunk.read(buffer)
    }
}
