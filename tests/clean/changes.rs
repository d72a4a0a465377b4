use super::*;
use charwire::ChangeKind::{self, *};
use charwire::LineEnds;
use std::sync::mpsc::{Receiver, channel};

pub type Seen = (ChangeKind, u64, u64, Vec<u8>, String);

pub fn watched(options: CleanOptions) -> (Cleaner, Receiver<Seen>) {
    let (mut cleaner, (sender, seen)) = (Cleaner::new(options), channel());
    let observer = move |change: &charwire::Change| {
        sender.send((change.kind, change.line, change.offset, change.before.into(), change.after.into())).unwrap();
    };
    cleaner.set_observer(Some(Box::new(observer))).unwrap();
    (cleaner, seen)
}

fn seen(kind: ChangeKind, line: u64, offset: u64, before: impl AsRef<[u8]>, after: &str) -> Seen {
    (kind, line, offset, before.as_ref().into(), after.into())
}

#[test]
fn each_change_is_told_with_its_place() {
    let (mut cleaner, changes) =
        watched(options(|options| (options.repertoire, options.line_ends) = (Repertoire::Ascii, Some(LineEnds::Lf))));
    let input = [b"ok\r\n123\x99\x1D\r", "crÃ©Ã© ☃\n".as_bytes()].concat();
    assert_eq!(cleaner.clean_all(&input).unwrap(), "ok\n123(TM)\ncree ?\n");
    let expected = [
        seen(LineEnd, 1, 2, "\r\n", "\n"),
        seen(Decoded, 2, 7, b"\x99", "™"),
        seen(Folded, 2, 7, "™", "(TM)"),
        seen(Control, 2, 8, "\x1D", ""),
        seen(LineEnd, 2, 9, "\r", "\n"),
        seen(Repaired, 3, 12, "Ã©Ã©", "éé"),
        seen(Folded, 3, 12, "é", "e"),
        seen(Folded, 3, 16, "é", "e"),
        seen(NoSubstitute, 3, 21, "☃", "?"),
    ];
    assert_eq!(Vec::from_iter(changes.try_iter()), expected);
    for &kind in ChangeKind::ALL {
        assert_eq!(cleaner.count(kind), expected.iter().filter(|change| change.0 == kind).count() as u64);
    }
    assert_eq!(cleaner.source(), Some(Encoding::WINDOWS_1252));
}

#[test]
fn offsets_count_the_bytes_of_utf16() {
    let (mut cleaner, changes) = watched(CleanOptions::default());
    assert_eq!(cleaner.clean_all(&encode("é😀\nb\x1D", "UTF-16")).unwrap(), "é😀\nb");
    let expected = [seen(Decoded, 1, 0, "", ""), seen(Bom, 1, 0, "\u{FEFF}", ""), seen(Control, 2, 12, "\x1D", "")];
    assert_eq!(Vec::from_iter(changes.try_iter()), expected);
}

#[test]
fn a_whole_line_of_sound_text_comes_out_at_once() {
    let progress = Cleaner::new(CleanOptions::default()).clean("café\nhalf".as_bytes(), &mut [0; 64]);
    assert_eq!((progress.consumed, progress.written, progress.result), (10, 6, Ok(())));
}
