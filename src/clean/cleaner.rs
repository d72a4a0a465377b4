//! The public face of a stream.

use super::change::{ChangeKind, Observer};
use super::options::CleanOptions;
use super::stream::Stream;
use crate::fallible::Put;
use crate::{Detector, Encoding, ErrorKind, Kind, Progress, Result};
use std::fmt;

/// Cleans a stream in bounded memory. The result does not depend on how the input is cut into chunks. After
/// [`ErrorKind::OutOfMemory`] it must be reset.
///
/// ```
/// use charwire::{ChangeKind, CleanOptions, Cleaner, Repertoire};
///
/// let mut options = CleanOptions::default();
/// options.repertoire = Repertoire::Ascii;
/// let mut cleaner = Cleaner::new(options);
/// assert_eq!(cleaner.clean_all(b"cr\xc3\xa8me \x93br\xfbl\xe9e\x94")?, "creme \"brulee\"");
/// assert_eq!(cleaner.count(ChangeKind::Folded), 5);
/// # Ok::<(), charwire::Error>(())
/// ```
pub struct Cleaner {
    options: CleanOptions,
    observer: Option<Observer>,
    /// Made by the first input, and kept for its memory until the options change.
    stream: Option<Stream>,
    has_begun: bool,
}

/// Cleans a whole buffer with the default options.
///
/// ```
/// assert_eq!(charwire::clean("dÃ©jÃ\u{a0} vu\x1d".as_bytes())?, "déjà vu");
/// # Ok::<(), charwire::Error>(())
/// ```
pub fn clean(input: &[u8]) -> Result<String> {
    Cleaner::new(CleanOptions::default()).clean_all(input)
}

impl Cleaner {
    /// A cleaner at the start of a stream. It allocates nothing until it has input.
    pub fn new(options: CleanOptions) -> Self {
        Self { options, observer: None, stream: None, has_begun: false }
    }

    /// The options, which can be changed until the stream begins.
    pub(crate) fn options_mut(&mut self) -> Result<&mut CleanOptions> {
        if self.has_begun {
            return Err(ErrorKind::WrongState.into());
        }
        self.stream = None;
        Ok(&mut self.options)
    }

    pub(crate) fn options(&self) -> &CleanOptions {
        &self.options
    }

    /// Has `observer` called with each change, in the order of the input and before the changed text is written. Once
    /// the stream has begun this is a `WrongState` error.
    pub fn set_observer(&mut self, observer: Option<Observer>) -> Result<()> {
        self.options_mut()?;
        self.observer = observer;
        Ok(())
    }

    /// Cleans the next part of the input. It holds back an unfinished line, and up to 64 KiB when it first meets bytes
    /// that may not be UTF-8.
    pub fn clean(&mut self, src: &[u8], dst: &mut [u8]) -> Progress {
        self.run(src, dst, false)
    }

    /// Ends the input and writes what waits. Repeat it until it is `Ok`.
    pub fn finish(&mut self, dst: &mut [u8]) -> Progress {
        self.run(&[], dst, true)
    }

    /// Cleans a whole buffer as a new stream. Its counts stay until the next. The text has only characters of the
    /// target, but is in UTF-8.
    pub fn clean_all(&mut self, mut input: &[u8]) -> Result<String> {
        self.reset();
        self.has_begun = true;
        let (stream, mut output) = (self.stream.get_or_insert_with(|| Stream::new(&self.options)), String::new());
        output.try_reserve(input.len())?;
        while stream.refill(&self.options, &mut self.observer, &mut input, true)? {
            output.put(stream.outbox.take()?)?;
        }
        Ok(output)
    }

    /// [`clean_all`](Self::clean_all), in the target encoding.
    pub fn clean_to_bytes(&mut self, input: &[u8]) -> Result<Vec<u8>> {
        let text = self.clean_all(input)?;
        self.stream.as_mut().expect("begun").outbox.encode(text)
    }

    /// How many changes of a kind the stream has had.
    pub fn count(&self, kind: ChangeKind) -> u64 {
        self.stream.as_ref().map_or(0, |stream| stream.count(kind))
    }

    /// What sort of input the stream was, given all of it, and the confidence of the least sure guess at an encoding.
    pub(crate) fn verdict(&self, input: &[u8]) -> (Kind, f64) {
        let Some(stream) = self.stream.as_ref().filter(|_| !input.is_empty()) else { return (Kind::Empty, 1.) };
        // The 8-bit lines of a stream in UTF-16 are not read as such.
        let is_wide = self.options.source.is_none() && stream.decoder.is_converted();
        if is_wide && Detector::of(input, &self.options.hints).is_ok_and(|mut all| all.kind() == Kind::Mixed) {
            return (Kind::Mixed, 0.);
        }
        let unmixed = || Kind::of_text(stream.source().unwrap_or(Encoding::UTF_8), [input, &[]]);
        (if stream.decoder.is_mixed() { Kind::Mixed } else { unmixed() }, stream.decoder.confidence())
    }

    /// The last encoding other than UTF-8 that was read, if any.
    pub fn source(&self) -> Option<Encoding> {
        self.stream.as_ref().and_then(Stream::source)
    }

    /// Starts a new stream with the same options and observer.
    pub fn reset(&mut self) {
        self.has_begun = false;
        if let Some(stream) = &mut self.stream {
            stream.reset(&self.options);
        }
    }

    fn run(&mut self, src: &[u8], dst: &mut [u8], is_last: bool) -> Progress {
        self.has_begun = true;
        let stream = self.stream.get_or_insert_with(|| Stream::new(&self.options));
        let (mut rest, mut written) = (src, 0);
        let mut pump = || {
            if stream.is_finished && !is_last {
                return Err(ErrorKind::WrongState.into());
            }
            stream.outbox.deliver(dst, &mut written)?;
            while stream.refill(&self.options, &mut self.observer, &mut rest, is_last)? {
                stream.outbox.deliver(dst, &mut written)?;
            }
            if is_last { stream.outbox.close(dst, &mut written) } else { Ok(()) }
        };
        let result = pump();
        stream.is_finished |= is_last;
        Progress { consumed: src.len() - rest.len(), written, result }
    }
}

impl fmt::Debug for Cleaner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cleaner").field("options", &self.options).finish_non_exhaustive()
    }
}
