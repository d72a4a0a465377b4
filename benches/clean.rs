//! The cleaner's rates on sound and on damaged text, its worst cases at three sizes, and its memory on one huge line.
//!
//! `CHARWIRE_CORPUS=FOLDER cargo bench --bench clean [FILTER]`, where FOLDER/dev has a text for each language.

use charwire::{CleanOptions, Cleaner, Converter, Encoding, FileFormat, OnError, Repertoire};
use cpu_time::ThreadTime;
use std::path::Path;

use std::{env, fs};

const MB: usize = 1_000_000;

/// Streams `text`, over and over, until `size` bytes have passed; returns MB a second of CPU time.
fn stream(options: &CleanOptions, text: &[u8], size: usize) -> f64 {
    let (mut cleaner, mut buffer) = (Cleaner::new(options.clone()), vec![0; 64 << 10]);
    let (start, mut fed) = (ThreadTime::now(), 0);
    for mut chunk in text.chunks(size.min(64 << 10)).cycle() {
        fed += chunk.len();
        loop {
            let progress = cleaner.clean(chunk, &mut buffer);
            chunk = &chunk[progress.consumed..];
            if progress.result.is_ok() {
                break;
            }
        }
        if fed >= size {
            break;
        }
    }
    while cleaner.finish(&mut buffer).result.is_err() {}
    fed as f64 / start.elapsed().as_secs_f64() / MB as f64
}

fn best(options: &CleanOptions, text: &[u8], size: usize) -> f64 {
    (0..5).map(|_| stream(options, text, size)).fold(0., f64::max)
}

fn convert(input: &[u8], from: &str, to: &str) -> Vec<u8> {
    let [from, to] = [from, to].map(|name| Encoding::for_name(name).unwrap());
    let (mut converter, mut output) = (Converter::new(from, to), vec![0; 4 * input.len()]);
    converter.set_on_error(OnError::Skip);
    let written = converter.convert(input, &mut output).written;
    output[..written].into()
}

/// Seeded noise from an alphabet.
fn noise<T: Copy>(alphabet: &[T], length: usize) -> impl Iterator<Item = T> {
    let states =
        std::iter::successors(Some(1u64), |state| Some(state.wrapping_mul(6364136223846793005).wrapping_add(1)));
    states.take(length).map(|state| alphabet[(state >> 33) as usize % alphabet.len()])
}

fn main() {
    let filter = env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let row = |name: &str, measure: &dyn Fn() -> String| {
        if name.contains(&filter) {
            println!("| {name} | {} |", measure());
        }
    };
    let corpus = env::var_os("CHARWIRE_CORPUS").expect("set CHARWIRE_CORPUS to the folder of the corpus");
    let prose = |tag: &str| fs::read(Path::new(&corpus).join(format!("dev/{tag}.txt"))).unwrap();
    let plain = CleanOptions::default();
    let (mut ascii, mut csv) = (plain.clone(), plain.clone());
    (ascii.repertoire, csv.repertoire, csv.format) = (Repertoire::Ascii, Repertoire::Ascii, Some(FileFormat::Csv));

    println!("| Input | MB/s |\n|---|---|");
    // First, while the peak of memory is still its own.
    row("one line of 2 GB", &|| {
        let line: Vec<u8> =
            [prose("fr"), b"caf\xE9 \x1D".into()].concat().into_iter().filter(|&byte| byte != b'\n').collect();
        let rate = stream(&plain, &line, 2000 * MB);
        let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap_or("unknown");
        format!("{rate:.0}, peak memory {}", peak.trim())
    });
    let english: Vec<u8> = prose("en").into_iter().filter(u8::is_ascii).collect();
    row("sound ASCII", &|| format!("{:.0}", best(&plain, &english, 50 * MB)));
    for tag in
        ["fr", "de", "es", "pt", "fi", "cs", "pl", "tr", "vi", "ru", "uk", "el", "ar", "hi", "ja", "zh-Hans", "ko"]
    {
        // The first pass over a text is slower, since the cleaner has yet to trust it and to learn its words.
        let text = prose(tag);
        let rates = || {
            format!(
                "{:.0} (first {} KB: {:.0})",
                best(&plain, &text, 10 * MB),
                text.len() / 1000,
                best(&plain, &text, text.len())
            )
        };
        row(&format!("sound {tag}"), &rates);
    }
    let (french, russian) = (prose("fr"), prose("ru"));
    let cyrillic = convert(&russian, "UTF-8", "windows-1251");
    for (tag, page) in [("fr", "windows-1252"), ("de", "windows-1252"), ("ru", "windows-1251"), ("uk", "windows-1251")]
    {
        let text = convert(&prose(tag), "UTF-8", page);
        row(&format!("{tag} in {page}"), &|| format!("{:.0}", best(&plain, &text, 10 * MB)));
    }
    for (name, options, text) in [
        ("to ASCII, fr", &ascii, &french),
        ("to ASCII, fr, as CSV", &csv, &french),
        ("dirty: fr in UTF-16", &plain, &convert(&french, "UTF-8", "UTF-16")),
        ("dirty: fr, UTF-8 misread", &plain, &convert(&french, "windows-1252", "UTF-8")),
        ("dirty: ru, windows-1251 misread", &plain, &convert(&cyrillic, "windows-1252", "UTF-8")),
    ] {
        row(name, &|| format!("{:.0}", best(options, text, MB / 2)));
    }

    println!("\n| Worst case | MB/s at 0.1, 1 and 10 MB |\n|---|---|");
    let layered = (0..6).fold(Vec::from("é€ "), |text, _| convert(&text, "windows-1252", "UTF-8"));
    let chars = |alphabet: &[char]| String::from_iter(noise(alphabet, MB)).into_bytes();
    let cases: [(&str, &dyn Fn() -> Vec<u8>); 10] = [
        ("random bytes", &|| noise(&Vec::from_iter(0..=255), 2 * MB).collect()),
        ("random Latin-1 letters", &|| chars(&Vec::from_iter(('\u{A0}'..='ÿ').chain([' '; 16])))),
        ("random pieces of mojibake", &|| chars(&Vec::from_iter("ÃÂâÉ€™œ©é√Г├ a".chars()))),
        ("six layers of mojibake", &|| layered.repeat(100)),
        ("a legacy byte a line", &|| b"\xE9\n".repeat(10_000)),
        ("short lines of random bytes", &|| noise(&Vec::from_iter((128..=255).chain([b'\n'; 32])), MB).collect()),
        ("short lines of random Han", &|| chars(&Vec::from_iter(('一'..='龥').chain(['\n'; 3000])))),
        ("a repair a line", &|| "Ã©\n".repeat(10_000).into()),
        ("controls", &|| b"\x1D".repeat(10_000)),
        ("combining marks", &|| "\u{301}".repeat(10_000).into()),
    ];
    for (name, make) in cases {
        row(&format!("worst: {name}"), &|| {
            let text = make();
            [MB / 10, MB, 10 * MB].map(|size| format!("{:.2}", stream(&plain, &text, size))).join(", ")
        });
    }
}
