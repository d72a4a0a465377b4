//! The streaming cleaner.

use super::boundary::{
    Guarded, Handle, bytes, call_back, create, destroy, optional_c_str, output, static_str, try_box,
};
use super::converter::on_error;
use super::encoding::encoding;
use super::hints::{self, charwire_hints};
use super::status::{CHARWIRE_ERROR_INTERNAL, charwire_status};
use super::text::{charwire_text, deliver};
use crate::fallible::HANDLE_ROOM;
use crate::{
    Basis, Change, ChangeKind, CleanOptions, Cleaner, Controls, Encoding, Error, ErrorKind, FileFormat, LineEnds,
    Normalization, Progress, Repertoire, Result, Text,
};
use std::ffi::{c_char, c_void};
use std::ptr::with_exposed_provenance_mut;

/// Remove all controls other than tab, CR and LF, an escape sequence as a whole, and remove BOMs.
pub const CHARWIRE_CONTROLS_DROP: i32 = 0;
/// Keep controls and BOMs.
pub const CHARWIRE_CONTROLS_KEEP: i32 = 1;
/// Turn each control or escape sequence into a space, and remove BOMs.
pub const CHARWIRE_CONTROLS_SPACE: i32 = 2;
/// Remove stray controls and BOMs. Keep separators of fields and records, form feeds, vertical tabs, overstriking and
/// escape sequences. The default. Since 1.2.
pub const CHARWIRE_CONTROLS_STRAY: i32 = 3;

/// Do not normalize. The default.
pub const CHARWIRE_NORMALIZE_NONE: i32 = 0;
pub const CHARWIRE_NORMALIZE_NFC: i32 = 1;
pub const CHARWIRE_NORMALIZE_NFKC: i32 = 2;

/// Leave line ends as they are. The default.
pub const CHARWIRE_LINE_ENDS_KEEP: i32 = 0;
pub const CHARWIRE_LINE_ENDS_LF: i32 = 1;
pub const CHARWIRE_LINE_ENDS_CRLF: i32 = 2;

/// Write all that the target has. The default.
pub const CHARWIRE_REPERTOIRE_UNICODE: i32 = 0;
/// Write ASCII, with the nearest spelling for other characters.
pub const CHARWIRE_REPERTOIRE_ASCII: i32 = 1;
/// Write ASCII, with references such as "&#x65E5;" for other characters.
pub const CHARWIRE_REPERTOIRE_ENTITIES: i32 = 2;

/// Plain text. The default.
pub const CHARWIRE_FORMAT_TEXT: i32 = 0;
pub const CHARWIRE_FORMAT_CSV: i32 = 1;
pub const CHARWIRE_FORMAT_TSV: i32 = 2;
pub const CHARWIRE_FORMAT_XML: i32 = 3;
pub const CHARWIRE_FORMAT_JSON: i32 = 4;

/// A run of characters was not in UTF-8. A stream that is all UTF-16, UTF-32 or EBCDIC is one such change, without text.
pub const CHARWIRE_CHANGE_DECODED: i32 = 0;
/// Bytes could not be decoded.
pub const CHARWIRE_CHANGE_MALFORMED: i32 = 1;
/// A run of mojibake was repaired.
pub const CHARWIRE_CHANGE_REPAIRED: i32 = 2;
/// A control character was dropped or became a space.
pub const CHARWIRE_CHANGE_CONTROL: i32 = 3;
/// A BOM was dropped.
pub const CHARWIRE_CHANGE_BOM: i32 = 4;
/// An HTML character reference was decoded.
pub const CHARWIRE_CHANGE_REFERENCE: i32 = 5;
/// A character and its marks were normalized.
pub const CHARWIRE_CHANGE_NORMALIZED: i32 = 6;
/// A line end became the kind asked for.
pub const CHARWIRE_CHANGE_LINE_END: i32 = 7;
/// One of the caller's substitutions applied.
pub const CHARWIRE_CHANGE_MAPPED: i32 = 8;
/// A character was spelled in ASCII, or in the characters of the target.
pub const CHARWIRE_CHANGE_FOLDED: i32 = 9;
/// A character had no substitute.
pub const CHARWIRE_CHANGE_NO_SUBSTITUTE: i32 = 10;
/// The result of another change was escaped or avoided, to keep the file's syntax.
pub const CHARWIRE_CHANGE_ESCAPED: i32 = 11;
/// Other changes made a key of JSON the same as an earlier one of its object. It stays, and is the text before and after.
/// Since 1.1.
pub const CHARWIRE_CHANGE_DUPLICATE_KEY: i32 = 12;

const SWITCH: &[(i32, bool)] = &[(0, false), (1, true)];
const CONTROLS: &[(i32, Controls)] = &[
    (CHARWIRE_CONTROLS_DROP, Controls::Drop),
    (CHARWIRE_CONTROLS_KEEP, Controls::Keep),
    (CHARWIRE_CONTROLS_SPACE, Controls::Space),
    (CHARWIRE_CONTROLS_STRAY, Controls::Stray),
];
const FORMS: &[(i32, Option<Normalization>)] = &[
    (CHARWIRE_NORMALIZE_NONE, None),
    (CHARWIRE_NORMALIZE_NFC, Some(Normalization::Nfc)),
    (CHARWIRE_NORMALIZE_NFKC, Some(Normalization::Nfkc)),
];
const LINE_ENDS: &[(i32, Option<LineEnds>)] = &[
    (CHARWIRE_LINE_ENDS_KEEP, None),
    (CHARWIRE_LINE_ENDS_LF, Some(LineEnds::Lf)),
    (CHARWIRE_LINE_ENDS_CRLF, Some(LineEnds::CrLf)),
];
const REPERTOIRES: &[(i32, Repertoire)] = &[
    (CHARWIRE_REPERTOIRE_UNICODE, Repertoire::Unicode),
    (CHARWIRE_REPERTOIRE_ASCII, Repertoire::Ascii),
    (CHARWIRE_REPERTOIRE_ENTITIES, Repertoire::Entities),
];
const FORMATS: &[(i32, Option<FileFormat>)] = &[
    (CHARWIRE_FORMAT_TEXT, None),
    (CHARWIRE_FORMAT_CSV, Some(FileFormat::Csv)),
    (CHARWIRE_FORMAT_TSV, Some(FileFormat::Tsv)),
    (CHARWIRE_FORMAT_XML, Some(FileFormat::Xml)),
    (CHARWIRE_FORMAT_JSON, Some(FileFormat::Json)),
];
const KINDS: &[(i32, ChangeKind)] = &[
    (CHARWIRE_CHANGE_DECODED, ChangeKind::Decoded),
    (CHARWIRE_CHANGE_MALFORMED, ChangeKind::Malformed),
    (CHARWIRE_CHANGE_REPAIRED, ChangeKind::Repaired),
    (CHARWIRE_CHANGE_CONTROL, ChangeKind::Control),
    (CHARWIRE_CHANGE_BOM, ChangeKind::Bom),
    (CHARWIRE_CHANGE_REFERENCE, ChangeKind::Reference),
    (CHARWIRE_CHANGE_NORMALIZED, ChangeKind::Normalized),
    (CHARWIRE_CHANGE_LINE_END, ChangeKind::LineEnd),
    (CHARWIRE_CHANGE_MAPPED, ChangeKind::Mapped),
    (CHARWIRE_CHANGE_FOLDED, ChangeKind::Folded),
    (CHARWIRE_CHANGE_NO_SUBSTITUTE, ChangeKind::NoSubstitute),
    (CHARWIRE_CHANGE_ESCAPED, ChangeKind::Escaped),
    (CHARWIRE_CHANGE_DUPLICATE_KEY, ChangeKind::DuplicateKey),
];

/// Cleans a dirty feed in bounded memory. By default it decodes UTF-8 mixed with any legacy encoding, repairs mojibake,
/// drops stray controls and BOMs, and changes other valid UTF-8 only where it is far likelier to be mojibake.
///
/// Options are set before the first input or after a reset; later that is CHARWIRE_ERROR_WRONG_STATE.
pub struct charwire_cleaner(Guarded<State>);

/// Told of one change: a `CHARWIRE_CHANGE_*` (later releases may add kinds), its line from 1, and its offset in the
/// input. `before` is the input's own bytes for DECODED and MALFORMED, and otherwise UTF-8, as `after` is. Neither ends
/// in a NUL or outlives the call. It must return normally, and must not use the cleaner.
pub type charwire_change_callback = Option<
    unsafe extern "C" fn(
        context: *mut c_void,
        kind: i32,
        line: u64,
        offset: u64,
        before: *const c_char,
        before_len: usize,
        after: *const c_char,
        after_len: usize,
    ),
>;

/// Told what a run of mojibake was: the names of the encoding that the text was in, and of the one that something read
/// it as. The line and offset are those of its CHARWIRE_CHANGE_REPAIRED. It must return normally, and must not use the
/// cleaner. Since 1.1.
pub type charwire_accident_callback = Option<
    unsafe extern "C" fn(context: *mut c_void, line: u64, offset: u64, was: *const c_char, read_as: *const c_char),
>;

/// Told of a run of characters that was decoded or repaired: the encoding that its text was in, and the probability that
/// it now reads right. The line and offset are those of its change. It must return normally, and must not use the
/// cleaner. Since 1.2.
pub type charwire_run_callback = Option<
    unsafe extern "C" fn(context: *mut c_void, line: u64, offset: u64, encoding: *const c_char, confidence: f64),
>;

/// Each with its context, which goes wherever the caller takes the handle; as a number it is `Send`.
#[derive(Clone, Copy, Default)]
struct Callbacks {
    change: (charwire_change_callback, usize),
    accident: (charwire_accident_callback, usize),
    run: (charwire_run_callback, usize),
}

impl Callbacks {
    fn tell(self, &Change { kind, line, offset, before, after, accident, encoding, confidence }: &Change) {
        if let (Some(encoding), (Some(callback), context)) = (encoding, self.run) {
            let (context, name) = (with_exposed_provenance_mut(context), encoding.c_name().as_ptr());
            // SAFETY: the caller vouched for the function and its context.
            call_back(|| unsafe { callback(context, line, offset, name, confidence) });
        }
        if let (Some(accident), (Some(callback), context)) = (accident, self.accident) {
            let [was, read_as] = [accident.was, accident.read_as].map(|encoding| encoding.c_name().as_ptr());
            // SAFETY: as above.
            call_back(|| unsafe { callback(with_exposed_provenance_mut(context), line, offset, was, read_as) });
        }
        if let (Some(callback), context) = self.change {
            // An empty slice's pointer leads nowhere, and C may look at it.
            let data = |bytes: &[u8]| if bytes.is_empty() { c"".as_ptr() } else { bytes.as_ptr().cast() };
            let (context, after) = (with_exposed_provenance_mut(context), after.as_bytes());
            let (kind, _) = *KINDS.iter().find(|(_, known)| *known == kind).expect("every kind has a constant");
            // SAFETY: as above.
            call_back(|| unsafe {
                callback(context, kind, line, offset, data(before), before.len(), data(after), after.len())
            });
        }
    }
}

pub struct State {
    cleaner: Cleaner,
    callbacks: Callbacks,
    last_error: Option<Error>,
}

impl Handle for charwire_cleaner {
    type Value = State;

    fn guarded(&mut self) -> &mut Guarded<State> {
        &mut self.0
    }
}

impl State {
    fn note<T>(&mut self, result: Result<T>) -> Result<T> {
        result.inspect_err(|error| {
            if error.span().is_some() {
                self.last_error = Some(error.clone());
            }
        })
    }

    /// The body of a call that is a whole stream.
    pub(super) fn run<T>(&mut self, call: impl FnOnce(&mut Cleaner) -> Result<T>) -> Result<T> {
        self.last_error = None;
        let result = call(&mut self.cleaner);
        self.note(result)
    }

    fn set_callbacks(&mut self, callbacks: Callbacks) -> Result<()> {
        self.cleaner.set_observer(match callbacks {
            Callbacks { change: (None, _), accident: (None, _), run: (None, _) } => None,
            _ => Some(try_box(move |change: &Change| callbacks.tell(change))?),
        })?;
        self.callbacks = callbacks;
        Ok(())
    }

    fn step(&mut self, call: impl FnOnce(&mut Cleaner) -> Progress) -> Progress {
        let progress = call(&mut self.cleaner);
        Progress { result: self.note(progress.result), ..progress }
    }
}

unsafe fn set(cleaner: *mut charwire_cleaner, set: impl FnOnce(&mut CleanOptions) -> Result<()>) -> charwire_status {
    unsafe { Handle::call(cleaner, |state| set(state.cleaner.options_mut()?)) }
}

/// The value that a constant stands for.
fn pick<T: Copy>(values: &[(i32, T)], constant: i32) -> Result<T> {
    let known = values.iter().find(|(known, _)| *known == constant);
    known.map(|&(_, value)| value).ok_or(ErrorKind::InvalidArgument.into())
}

/// Makes a cleaner with the default options.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_cleaner_new(out: *mut *mut charwire_cleaner) -> charwire_status {
    let state =
        || State { cleaner: Cleaner::new(CleanOptions::default()), callbacks: Callbacks::default(), last_error: None };
    unsafe { create(out, || Ok(charwire_cleaner(Guarded::new(state())))) }
}

/// Names the encoding of all the input, which turns detection off; "UTF-8" turns decoding off. NULL, the default,
/// detects it cell by cell.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_cleaner_set_source(
    cleaner: *mut charwire_cleaner,
    name: *const c_char,
) -> charwire_status {
    unsafe {
        set(cleaner, |options| {
            (!name.is_null()).then(|| encoding(name)).transpose().map(|source| options.source = source)
        })
    }
}

/// Sets what is known about the parts of the input that are not UTF-8.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_cleaner_set_hints(
    cleaner: *mut charwire_cleaner,
    hints: *const charwire_hints,
) -> charwire_status {
    unsafe {
        set(cleaner, |options| {
            options.hints = hints::hints(hints).clone();
            Ok(())
        })
    }
}

/// Turns the repair of mojibake on (1, the default) or off (0).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_cleaner_set_repair(cleaner: *mut charwire_cleaner, on: i32) -> charwire_status {
    unsafe { set(cleaner, |options| pick(SWITCH, on).map(|on| options.repair = on)) }
}

/// Turns the decoding of HTML character references on (1) or off (0, the default).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_cleaner_set_decode_references(
    cleaner: *mut charwire_cleaner,
    on: i32,
) -> charwire_status {
    unsafe { set(cleaner, |options| pick(SWITCH, on).map(|on| options.decode_references = on)) }
}

/// Sets a `CHARWIRE_CONTROLS_*`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_cleaner_set_controls(cleaner: *mut charwire_cleaner, policy: i32) -> charwire_status {
    unsafe { set(cleaner, |options| pick(CONTROLS, policy).map(|policy| options.controls = policy)) }
}

/// Sets a `CHARWIRE_NORMALIZE_*`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_cleaner_set_normalization(
    cleaner: *mut charwire_cleaner,
    form: i32,
) -> charwire_status {
    unsafe { set(cleaner, |options| pick(FORMS, form).map(|form| options.normalization = form)) }
}

/// Sets a `CHARWIRE_LINE_ENDS_*`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_cleaner_set_line_ends(cleaner: *mut charwire_cleaner, kind: i32) -> charwire_status {
    unsafe { set(cleaner, |options| pick(LINE_ENDS, kind).map(|kind| options.line_ends = kind)) }
}

/// Sets a `CHARWIRE_REPERTOIRE_*`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_cleaner_set_repertoire(
    cleaner: *mut charwire_cleaner,
    repertoire: i32,
) -> charwire_status {
    unsafe { set(cleaner, |options| pick(REPERTOIRES, repertoire).map(|repertoire| options.repertoire = repertoire)) }
}

/// Names the encoding of the output; NULL, the default, is UTF-8. Characters that it has are kept, and the others get
/// the nearest spelling in those. A callback is still told of text in UTF-8. Since 1.1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_cleaner_set_target(
    cleaner: *mut charwire_cleaner,
    name: *const c_char,
) -> charwire_status {
    unsafe {
        set(cleaner, |options| {
            options.target = if name.is_null() { Encoding::UTF_8 } else { encoding(name)? };
            Ok(())
        })
    }
}

/// Sets the language whose spellings apply in folding, as a tag or a locale: with "de", u-umlaut is "ue". NULL,
/// the default, and a language without spellings of its own get the common ones.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_cleaner_set_language(
    cleaner: *mut charwire_cleaner,
    tag: *const c_char,
) -> charwire_status {
    let copy = |tag: &str| {
        let mut copy = String::new();
        copy.try_reserve_exact(tag.len()).map(|()| copy + tag)
    };
    unsafe {
        set(cleaner, |options| {
            options.language = optional_c_str(tag)?.map(copy).transpose()?;
            Ok(())
        })
    }
}

/// Sets the `CHARWIRE_FORMAT_*` of the file, so that what the cleaner writes never becomes its syntax.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_cleaner_set_format(cleaner: *mut charwire_cleaner, format: i32) -> charwire_status {
    unsafe { set(cleaner, |options| pick(FORMATS, format).map(|format| options.format = format)) }
}

/// Sets the `CHARWIRE_ON_ERROR_*` for bytes that cannot be decoded and for characters without a substitute. A
/// cleaner's default is CHARWIRE_ON_ERROR_REPLACE.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_cleaner_set_on_error(cleaner: *mut charwire_cleaner, policy: i32) -> charwire_status {
    unsafe { set(cleaner, |options| on_error(policy).map(|policy| options.on_error = policy)) }
}

/// Has `from` written as `to`, before the built-in spellings and in place of any earlier pair for `from`. Both are
/// UTF-8. `from` has 1 to 64 bytes and no line end, `to` has up to 256, and there may be 200,000 pairs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_cleaner_add_substitution(
    cleaner: *mut charwire_cleaner,
    from: *const c_void,
    from_len: usize,
    to: *const c_void,
    to_len: usize,
) -> charwire_status {
    let text = |data, len| str::from_utf8(unsafe { bytes(data, len) }?).map_err(|_| Error::from(ErrorKind::Malformed));
    unsafe { set(cleaner, |options| options.substitutions.insert(text(from, from_len)?, text(to, to_len)?)) }
}

/// Adds the substitutions in the content of a map file: one tab-separated pair a line, as docs/cleaning.md describes.
/// If a line is bad none is added, *line is its number from 1, and charwire_cleaner_error_message names the cause.
/// Otherwise *line is 0. `line` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_cleaner_load_map(
    cleaner: *mut charwire_cleaner,
    data: *const c_void,
    len: usize,
    line: *mut u64,
) -> charwire_status {
    let line = unsafe { output(line, 0) };
    let load = |state: &mut State| {
        state.cleaner.options_mut()?.substitutions.load(unsafe { bytes(data, len) }?).map_err(|refusal| {
            line.into_iter().for_each(|line| *line = refusal.line);
            state.last_error.insert(refusal.error).clone()
        })
    };
    unsafe { Handle::call(cleaner, load) }
}

/// A warning about the map last loaded, as a static English message; NULL past the last. Such a line applies, but
/// perhaps not as it was meant. *line is its number from 1, or else 0. `line` may be NULL. Since 1.1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_cleaner_map_warning(
    cleaner: *mut charwire_cleaner,
    index: usize,
    line: *mut u64,
) -> *const c_char {
    let get = |state: &mut State| state.cleaner.options().substitutions.warnings().get(index).cloned();
    let warning = unsafe { Handle::get(cleaner, get) }.flatten();
    let _ = unsafe { output(line, warning.as_ref().map_or(0, |warning| warning.line)) };
    static_str(warning.map(|warning| warning.error.message()))
}

/// Has `callback` called with each change, in the order of the input, before the changed text is written. NULL ends
/// that.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_cleaner_set_callback(
    cleaner: *mut charwire_cleaner,
    callback: charwire_change_callback,
    context: *mut c_void,
) -> charwire_status {
    let change = (callback, context.expose_provenance());
    unsafe { Handle::call(cleaner, |state| state.set_callbacks(Callbacks { change, ..state.callbacks })) }
}

/// Has `callback` called with each misreading that is undone, just before the change itself is told. NULL ends that.
/// Since 1.1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_cleaner_set_accident_callback(
    cleaner: *mut charwire_cleaner,
    callback: charwire_accident_callback,
    context: *mut c_void,
) -> charwire_status {
    let accident = (callback, context.expose_provenance());
    unsafe { Handle::call(cleaner, |state| state.set_callbacks(Callbacks { accident, ..state.callbacks })) }
}

/// Has `callback` called with each run that is decoded or repaired, just before the change itself is told. NULL ends
/// that. Since 1.2.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_cleaner_set_run_callback(
    cleaner: *mut charwire_cleaner,
    callback: charwire_run_callback,
    context: *mut c_void,
) -> charwire_status {
    let run = (callback, context.expose_provenance());
    unsafe { Handle::call(cleaner, |state| state.set_callbacks(Callbacks { run, ..state.callbacks })) }
}

/// Cleans the next part of the input; see "Streaming calls" above. An unfinished line waits inside, and so do up to
/// 64 KiB after a line that may not be sound. There are data errors only with CHARWIRE_ON_ERROR_STOP.
///
/// A stream that starts as binary data is CHARWIRE_ERROR_NOT_TEXT, unless the source is named or the hints have a
/// fallback. That and CHARWIRE_ERROR_OUT_OF_MEMORY end the stream: they are the answer until `_reset`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_cleaner_clean(
    cleaner: *mut charwire_cleaner,
    src: *const c_void,
    src_len: usize,
    dst: *mut c_void,
    dst_cap: usize,
    consumed: *mut usize,
    written: *mut usize,
) -> charwire_status {
    let clean = |state: &mut State, src: &[u8], dst: &mut [u8]| state.step(|cleaner| cleaner.clean(src, dst));
    unsafe { Handle::stream(cleaner, (src, src_len), (dst, dst_cap), (consumed, written), clean) }
}

/// Decides on the input that has come and writes it, an unfinished line too; only a cut character still waits. Repeat
/// it after CHARWIRE_OUTPUT_FULL. The stream then goes on. Call it when a socket or a log goes quiet, and not
/// after every read, since the lines that follow a doubtful one help to read it. Since 1.2.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_cleaner_flush(
    cleaner: *mut charwire_cleaner,
    dst: *mut c_void,
    dst_cap: usize,
    written: *mut usize,
) -> charwire_status {
    let flush = |state: &mut State, _: &[u8], dst: &mut [u8]| state.step(|cleaner| cleaner.flush(dst));
    unsafe { Handle::stream(cleaner, (std::ptr::null(), 0), (dst, dst_cap), (&mut 0, written), flush) }
}

/// Ends the input and writes what waits. The output is complete once this returns CHARWIRE_OK.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_cleaner_finish(
    cleaner: *mut charwire_cleaner,
    dst: *mut c_void,
    dst_cap: usize,
    written: *mut usize,
) -> charwire_status {
    let finish = |state: &mut State, _: &[u8], dst: &mut [u8]| state.step(|cleaner| cleaner.finish(dst));
    unsafe { Handle::stream(cleaner, (std::ptr::null(), 0), (dst, dst_cap), (&mut 0, written), finish) }
}

/// How many changes of a `CHARWIRE_CHANGE_*` kind this stream has had.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_cleaner_count(cleaner: *mut charwire_cleaner, kind: i32) -> u64 {
    let count = |state: &mut State| pick(KINDS, kind).map_or(0, |kind| state.cleaner.count(kind));
    unsafe { Handle::get(cleaner, count) }.unwrap_or(0)
}

/// The last encoding other than UTF-8 that this stream was read in, or NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_cleaner_source(cleaner: *mut charwire_cleaner) -> *const c_char {
    static_str(unsafe { Handle::get(cleaner, |state| state.cleaner.source()) }.flatten().map(Encoding::c_name))
}

/// The probability, from 0 to 1, that the least sure guess at an encoding in this stream is right. It falls if later input
/// shows that the start was misread. Repairs do not count towards it. Since 1.2.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_cleaner_confidence(cleaner: *mut charwire_cleaner) -> f64 {
    unsafe { Handle::get(cleaner, |state| state.cleaner.confidence()) }.unwrap_or(0.)
}

unsafe fn last_error(cleaner: *mut charwire_cleaner) -> Option<Error> {
    unsafe { Handle::get(cleaner, |state| state.last_error.clone()) }.flatten()
}

/// Where the bytes of the last data error start, counted from the start of the input stream.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_cleaner_error_offset(cleaner: *mut charwire_cleaner) -> u64 {
    unsafe { last_error(cleaner) }.and_then(|error| error.span()).map_or(0, |span| span.start)
}

/// How many bytes of input the last data error covers; 0 if there was none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_cleaner_error_length(cleaner: *mut charwire_cleaner) -> u64 {
    unsafe { last_error(cleaner) }.and_then(|error| error.span()).map_or(0, |span| span.end - span.start)
}

/// The cause of the last data error or refused map, as a static English message; NULL if there was none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_cleaner_error_message(cleaner: *mut charwire_cleaner) -> *const c_char {
    static_str(unsafe { last_error(cleaner) }.as_ref().map(Error::message))
}

/// Starts a new stream with the same options, substitutions and callbacks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_cleaner_reset(cleaner: *mut charwire_cleaner) {
    let reset = |state: &mut State| {
        state.cleaner.reset();
        state.last_error = None;
    };
    unsafe { Handle::reset(cleaner, reset) }
}

/// Frees a cleaner.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_cleaner_free(cleaner: *mut charwire_cleaner) {
    unsafe { destroy(cleaner) }
}

/// Cleans a whole buffer, into the target encoding. `cleaner` may be NULL for the default options. Otherwise the buffer
/// is a new stream of that cleaner, whose counts can be read afterwards; reset it before changing its options or
/// streaming. Binary data is refused as by charwire_cleaner_clean.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_text_clean(
    data: *const c_void,
    len: usize,
    cleaner: *mut charwire_cleaner,
    out: *mut *mut charwire_text,
) -> charwire_status {
    let clean = |cleaner: &mut Cleaner| {
        let input = unsafe { bytes(data, len) }?;
        let bytes = cleaner.clean_to_bytes(input)?;
        let (kind, confidence) = cleaner.verdict(input);
        let replaced = cleaner.count(ChangeKind::Malformed) + cleaner.count(ChangeKind::NoSubstitute);
        let basis = if cleaner.options().source.is_none() { Basis::Detection } else { Basis::Given };
        let encoding = cleaner.source().or(Some(Encoding::UTF_8));
        let text = Text { text: String::new(), encoding, basis, replaced, confidence, kind };
        Ok(super::text::Output::from(text).with_bytes(bytes))
    };
    if cleaner.is_null() {
        let by_default = || match crate::clean::plain_text(unsafe { bytes(data, len) }?, HANDLE_ROOM)? {
            Some(text) => Ok(text.into()),
            None => clean(&mut Cleaner::new(CleanOptions::default())),
        };
        return unsafe { deliver(out, by_default) };
    }
    match unsafe { Handle::get(cleaner, |state| state.run(clean)) } {
        Some(result) => unsafe { deliver(out, || result) },
        None => {
            let _ = unsafe { output(out, std::ptr::null_mut()) };
            CHARWIRE_ERROR_INTERNAL
        }
    }
}
