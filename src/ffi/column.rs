//! Many short strings from one source.

use super::boundary::{Handle, bytes, create, destroy, output, static_str};
use super::cleaner::charwire_cleaner;
use super::status::{CHARWIRE_ERROR_INTERNAL, charwire_status};
use crate::fallible::Put;
use crate::{CleanOptions, Cleaned, Cleaner, ErrorKind, Result};
use std::ffi::{CStr, c_char};
use std::ops::Range;
use std::ptr;

/// The cleaned values of a database column, the names in an archive, or other strings from one source. Since 1.2.
///
/// Each getter takes the index of a value, and gives NULL or 0 past the last.
pub struct charwire_column {
    /// Each followed by a NUL.
    texts: String,
    /// The place of each value's text, and the rest of what became of it.
    values: Vec<(Range<usize>, Cleaned)>,
}

unsafe fn value<'a>(column: *const charwire_column, index: usize) -> Option<&'a Cleaned> {
    unsafe { column.as_ref() }?.values.get(index).map(|(_, cleaned)| cleaned)
}

/// Cleans `count` strings together, so that each tells about the encodings of the others. They may hold any bytes, line
/// ends too. `lengths` may be NULL if each ends in a NUL. `cleaner` is as for charwire_text_clean, but the texts are
/// always UTF-8, and a callback's line is the index plus 1 and its offset is within the value. After a data
/// error, charwire_cleaner_error_offset counts the bytes of the values one after another. Since 1.2.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_column_clean(
    values: *const *const c_char,
    lengths: *const usize,
    count: usize,
    cleaner: *mut charwire_cleaner,
    out: *mut *mut charwire_column,
) -> charwire_status {
    let input = |index: usize| -> Result<&[u8]> {
        match unsafe { *values.add(index) } {
            value if !lengths.is_null() => unsafe { bytes(value.cast(), *lengths.add(index)) },
            value if value.is_null() => Err(ErrorKind::InvalidArgument.into()),
            value => Ok(unsafe { CStr::from_ptr(value) }.to_bytes()),
        }
    };
    let clean = |cleaner: &mut Cleaner| {
        unsafe { bytes(values.cast(), count.saturating_mul(size_of::<*const c_char>())) }?;
        (0..count).try_for_each(|index| input(index).map(drop))?;
        let mut column = charwire_column { texts: String::new(), values: Vec::new() };
        column.values.try_reserve_exact(count)?;
        cleaner.clean_each((0..count).map(|index| input(index).unwrap_or_default()), |cleaned| {
            let place = column.texts.len()..column.texts.len() + cleaned.text.len();
            column.texts.put(&*cleaned.text).and_then(|()| column.texts.put('\0'))?;
            column.values.put((place, Cleaned { text: String::new(), ..*cleaned }))
        })?;
        Ok(column)
    };
    if cleaner.is_null() {
        return unsafe { create(out, || clean(&mut Cleaner::new(CleanOptions::default()))) };
    }
    let _ = unsafe { output(out, ptr::null_mut()) };
    let result = unsafe { Handle::get(cleaner, |state| state.run(clean)) };
    result.map_or(CHARWIRE_ERROR_INTERNAL, |result| unsafe { create(out, || result) })
}

/// The text, with a NUL after it; it may hold others. *len is its length, and `len` may be NULL. The texts lie one after
/// another in memory, and live until the column is freed. Since 1.2.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_column_text(
    column: *const charwire_column,
    index: usize,
    len: *mut usize,
) -> *const c_char {
    let found = unsafe { column.as_ref() }.and_then(|column| Some((&column.texts, &column.values.get(index)?.0)));
    let _ = unsafe { output(len, found.map_or(0, |(_, place)| place.len())) };
    found.map_or(ptr::null(), |(texts, place)| texts[place.start..].as_ptr().cast())
}

/// The encoding of the bytes that were given; "UTF-8" for ASCII too. Since 1.2.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_column_encoding(column: *const charwire_column, index: usize) -> *const c_char {
    static_str(unsafe { value(column, index) }.map(|value| value.encoding.c_name()))
}

/// For mojibake that was repaired, the encoding that the text was in; otherwise NULL. *read_as is the encoding that
/// something took it for, or NULL. `read_as` may be NULL. Since 1.2.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_column_accident(
    column: *const charwire_column,
    index: usize,
    read_as: *mut *const c_char,
) -> *const c_char {
    let accident = unsafe { value(column, index) }.and_then(|value| value.accident);
    let _ = unsafe { output(read_as, static_str(accident.map(|accident| accident.read_as.c_name()))) };
    static_str(accident.map(|accident| accident.was.c_name()))
}

/// The probability, from 0 to 1, that the text reads right. Since 1.2.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_column_confidence(column: *const charwire_column, index: usize) -> f64 {
    unsafe { value(column, index) }.map_or(0., |value| value.confidence)
}

/// 1 if the text differs from the bytes that were given, and else 0. Since 1.2.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_column_changed(column: *const charwire_column, index: usize) -> i32 {
    unsafe { value(column, index) }.is_some_and(|value| value.is_changed).into()
}

/// Frees a column. Since 1.2.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn charwire_column_free(column: *mut charwire_column) {
    unsafe { destroy(column) }
}
