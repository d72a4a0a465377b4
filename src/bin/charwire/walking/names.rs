//! File names that are not sound UTF-8. One name tells little, so all are read together.

use super::tree::Inputs;
use crate::reading::{Entry, Verdict, is_standard_input};
use anyhow::Result;
use charwire::{CleanOptions, Cleaned, Cleaner, Controls, Encoding, Hints};

/// A file, folder or link, with the reading of its name if that would change.
pub struct Named {
    pub entry: Entry,
    pub reading: Option<Cleaned>,
}

/// Those of the files, folders and links whose name goes beyond ASCII, and any other that `is_wanted`.
pub fn read_names(
    inputs: &Inputs,
    source: Option<Encoding>,
    hints: Hints,
    is_wanted: impl Fn(&Entry) -> bool,
) -> Result<Vec<Named>> {
    fn foreign_name(entry: &Entry) -> Option<&[u8]> {
        let name = entry.path.file_name().filter(|_| entry.error.is_none() && !is_standard_input(&entry.path))?;
        Some(name.as_encoded_bytes()).filter(|name| !name.is_ascii())
    }
    let entries =
        Vec::from_iter(inputs.all_entries().filter(|entry| foreign_name(entry).is_some() || is_wanted(entry)));
    // A name that is UTF-8 already is not in the named source, as on a second run.
    let is_read = |name: &&[u8]| source.is_none() || str::from_utf8(name).is_err();
    let mut options = CleanOptions::default();
    (options.source, options.hints, options.controls) = (source, hints, Controls::Keep);
    let mut readings =
        Cleaner::new(options).clean_many(entries.iter().filter_map(foreign_name).filter(is_read))?.into_iter();
    let read = |entry: Entry| {
        let reading = foreign_name(&entry).filter(is_read).and_then(|_| readings.next());
        Named { reading: reading.filter(|reading| reading.is_changed), entry }
    };
    Ok(entries.into_iter().map(read).collect())
}

/// What a name was in, in words.
pub fn history(reading: &Cleaned) -> String {
    let percent = Verdict::percent(reading.confidence);
    match reading.accident {
        Some(accident) => format!("{} read as {} at {percent}", accident.was, accident.read_as),
        None => format!("{} at {percent}", reading.encoding),
    }
}
