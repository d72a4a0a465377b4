//! The public face of a stream.

use super::change::{ChangeKind, Observer};
use super::column::{self, Cleaned};
use super::options::CleanOptions;
use super::stream::{Rest, Stream};
use crate::detect::examine;
use crate::fallible::{Boxed, Put};
use crate::{Encoding, ErrorKind, Kind, Progress, Result};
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
    stream: Option<Boxed<Stream>>,
    has_begun: bool,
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

    /// Cleans the next part of the input. It holds back an unfinished line, and up to 64 KiB from a line that may not be
    /// sound. Binary data is [`ErrorKind::NotText`], unless the source is named or the hints have a fallback.
    pub fn clean(&mut self, src: &[u8], dst: &mut [u8]) -> Progress {
        self.run(src, dst, Rest::More)
    }

    /// Decides on the input that has come, and writes it. Only a cut character still waits. Repeat it until it is `Ok`;
    /// the stream then goes on.
    pub fn flush(&mut self, dst: &mut [u8]) -> Progress {
        self.run(&[], dst, Rest::Later)
    }

    /// Ends the input and writes what waits. Repeat it until it is `Ok`.
    pub fn finish(&mut self, dst: &mut [u8]) -> Progress {
        self.run(&[], dst, Rest::Nothing)
    }

    /// Cleans a whole buffer as a new stream. Its counts stay until the next. The text has only characters of the
    /// target, but is in UTF-8.
    pub fn clean_all(&mut self, mut input: &[u8]) -> Result<String> {
        self.reset();
        let mut output = String::new();
        output.try_reserve(input.len())?;
        self.begin()?;
        let stream = self.stream.as_mut().expect("begun");
        while stream.refill(&self.options, &mut self.observer, &mut input, Rest::Nothing)? {
            output.put(stream.output.take()?)?;
        }
        Ok(output)
    }

    /// [`clean_all`](Self::clean_all), in the target encoding.
    pub fn clean_to_bytes(&mut self, input: &[u8]) -> Result<Vec<u8>> {
        let text = self.clean_all(input)?;
        self.stream.as_mut().expect("begun").output.encode(text)
    }

    /// Cleans many short strings from one source as a new stream, such as a column or the names in an archive. Each tells
    /// about the others. They may hold any bytes, and none is refused as binary. The texts are as from
    /// [`clean_all`](Self::clean_all).
    ///
    /// ```
    /// let names: [&[u8]; 3] = [b"\x8E\xE2\xE7\xA5\xE2.txt", b"\x8F\xA8\xE1\xEC\xAC\xAE.txt", b"\x9F.txt"];
    /// let cleaned = charwire::Cleaner::new(Default::default()).clean_many(names)?;
    /// assert_eq!((&*cleaned[2].text, cleaned[2].encoding.name()), ("Я.txt", "IBM866"));
    /// # Ok::<(), charwire::Error>(())
    /// ```
    pub fn clean_many<T: AsRef<[u8]>>(&mut self, values: impl IntoIterator<Item = T>) -> Result<Vec<Cleaned>> {
        let mut all = Vec::new();
        self.clean_each(values, |cleaned| all.put(Cleaned { text: std::mem::take(&mut cleaned.text), ..*cleaned }))?;
        Ok(all)
    }

    /// [`clean_many`](Self::clean_many), for a caller who keeps the results in a form of its own.
    pub(crate) fn clean_each<T: AsRef<[u8]>>(
        &mut self,
        values: impl IntoIterator<Item = T>,
        take: impl FnMut(&mut Cleaned) -> Result<()>,
    ) -> Result<()> {
        self.reset();
        self.begin()?;
        let stream = self.stream.as_mut().expect("begun");
        column::clean(stream, &self.options, &mut self.observer, values, take)
    }

    /// The probability that the least sure guess at an encoding in this stream is right. It falls if later input shows
    /// that the start was misread. Repairs do not count towards it.
    pub fn confidence(&self) -> f64 {
        self.stream.as_ref().map_or(1., |stream| stream.decoder.history.confidence)
    }

    /// How many changes of a kind the stream has had.
    pub fn count(&self, kind: ChangeKind) -> u64 {
        self.stream.as_ref().map_or(0, |stream| stream.count(kind))
    }

    /// What sort of input the stream was, given all of it, and the confidence of the least sure guess at an encoding.
    pub(crate) fn verdict(&self, input: &[u8]) -> (Kind, f64) {
        let Some(stream) = self.stream.as_ref().filter(|_| !input.is_empty()) else { return (Kind::Empty, 1.) };
        // The 8-bit lines of a stream in UTF-16 are not read as such.
        let is_wide = self.options.source.is_none() && stream.converted_from().is_some();
        if is_wide && examine(input, &self.options.hints, |all| all.kind()) == Ok(Kind::Mixed) {
            return (Kind::Mixed, 0.);
        }
        let unmixed = || Kind::of_text(self.source().unwrap_or(Encoding::UTF_8), [input, &[]]);
        (if stream.decoder.history.is_mixed() { Kind::Mixed } else { unmixed() }, self.confidence())
    }

    /// The last encoding other than UTF-8 that was read, if any.
    pub fn source(&self) -> Option<Encoding> {
        self.stream.as_ref().and_then(|stream| stream.decoder.history.last)
    }

    /// Starts a new stream with the same options and observer.
    pub fn reset(&mut self) {
        self.has_begun = false;
        if let Some(stream) = &mut self.stream {
            stream.reset(&self.options);
        }
    }

    /// Makes the stream, which is too large for a small stack. Once that has failed, it does until a reset.
    fn begin(&mut self) -> Result<()> {
        match (&self.stream, std::mem::replace(&mut self.has_begun, true)) {
            (Some(_), _) => {}
            (None, true) => return Err(ErrorKind::OutOfMemory.into()),
            (None, false) => self.stream = Some(Boxed::with(|| Stream::new(&self.options))?),
        }
        Ok(())
    }

    fn run(&mut self, src: &[u8], dst: &mut [u8], after: Rest) -> Progress {
        let is_last = after == Rest::Nothing;
        if let Err(error) = self.begin() {
            return Progress { consumed: 0, written: 0, result: Err(error) };
        }
        let stream = self.stream.as_mut().expect("begun");
        let (mut rest, mut written) = (src, 0);
        let mut pump = || {
            if stream.is_finished && !is_last {
                return Err(ErrorKind::WrongState.into());
            }
            stream.output.deliver(dst, &mut written)?;
            while stream.refill(&self.options, &mut self.observer, &mut rest, after)? {
                stream.output.deliver(dst, &mut written)?;
            }
            if is_last { stream.output.close(dst, &mut written) } else { Ok(()) }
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
