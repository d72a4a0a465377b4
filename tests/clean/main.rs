//! The cleaner, through the Rust API.

#[path = "../support/mod.rs"]
mod support;

mod ascii;
mod changes;
mod decoding;
mod feeds;
mod flush;
mod formats;
mod many;
mod map;
mod properties;
mod repair;
mod steps;
mod target;

use charwire::{CleanOptions, Cleaner, Converter, Encoding, Error, ErrorKind, Progress, Repertoire};

fn options(set: impl FnOnce(&mut CleanOptions)) -> CleanOptions {
    let mut options = CleanOptions::default();
    set(&mut options);
    options
}

fn clean(input: impl AsRef<[u8]>) -> String {
    charwire::clean(input.as_ref()).unwrap()
}

fn clean_with(input: impl AsRef<[u8]>, set: impl FnOnce(&mut CleanOptions)) -> String {
    Cleaner::new(options(set)).clean_all(input.as_ref()).unwrap()
}

fn ascii_with(input: impl AsRef<[u8]>, set: impl FnOnce(&mut CleanOptions)) -> String {
    clean_with(input, |options| {
        options.repertoire = Repertoire::Ascii;
        set(options);
    })
}

fn encoding(name: &str) -> Encoding {
    Encoding::for_name(name).unwrap()
}

fn convert(input: &[u8], from: &str, to: &str) -> Vec<u8> {
    let (mut converter, mut output) = (Converter::new(encoding(from), encoding(to)), vec![0; 4 * input.len() + 16]);
    let Progress { written, result, .. } = converter.convert(input, &mut output);
    let end = converter.finish(&mut output[written..]);
    result.and(end.result).unwrap();
    output.truncate(written + end.written);
    output
}

fn encode(text: &str, encoding: &str) -> Vec<u8> {
    convert(text.as_bytes(), "UTF-8", encoding)
}

/// What `text`, saved in one encoding, looks like in another.
fn misread(text: &str, saved: &str, read: &str) -> String {
    String::from_utf8(convert(&encode(text, saved), read, "UTF-8")).unwrap()
}

/// The output, and each error with the length of the output before it.
fn stream(cleaner: &mut Cleaner, input: &[u8], chunk: usize, room: usize) -> (Vec<u8>, Vec<(usize, Error)>) {
    let (mut output, mut errors, mut buffer) = (Vec::new(), Vec::new(), vec![0; room]);
    for mut part in input.chunks(chunk).map(Some).chain([None]) {
        loop {
            let progress = match part {
                Some(part) => cleaner.clean(part, &mut buffer),
                None => cleaner.finish(&mut buffer),
            };
            part = part.map(|part| &part[progress.consumed..]);
            output.extend(&buffer[..progress.written]);
            match progress.result {
                Ok(()) => break assert!(part.is_none_or(<[u8]>::is_empty)),
                Err(error) if error.kind() == ErrorKind::OutputFull => assert!(progress.written > 0),
                Err(error) if error.kind() == ErrorKind::NotText => return (output, vec![(0, error)]),
                Err(error) => errors.push((output.len(), error)),
            }
        }
    }
    (output, errors)
}

/// Sound sentences, each with the legacy encoding of its language.
const SENTENCES: [(&str, &str); 12] = [
    ("La fenêtre de l’hôtel était déjà fermée à clé.", "windows-1252"),
    ("Die Größe der Äpfel überrascht „alle“ Kunden.", "windows-1252"),
    ("Proszę zamknąć okno, bo będzie padał deszcz.", "windows-1250"),
    ("Příští týden přijede učitelka z Českých Budějovic.", "windows-1250"),
    ("Öğrenciler yarın sınava hazırlanmak için çalışacak.", "windows-1254"),
    ("Завтра утром мы поедем на дачу к бабушке.", "windows-1251"),
    ("Η παραγγελία σας θα φτάσει αύριο το πρωί.", "windows-1253"),
    ("ההזמנה שלך תגיע מחר בבוקר לבית", "windows-1255"),
    ("ご注文の商品は明日の午前中に届きます。", "Shift_JIS"),
    ("您订购的商品将在明天上午送到。", "GB18030"),
    ("您訂購的商品將在明天上午送到。", "Big5"),
    ("주문하신 상품은 내일 오전에 도착합니다.", "EUC-KR"),
];
