//! `cargo bench --bench streams`: how the time of detecting and converting grows on the worst input.

use charwire::{AutoConverter, Converter, Detector, Encoding, ErrorKind, Hints, OnError, Progress};
use cpu_time::ThreadTime;
use std::hint::black_box;

const SIZES: [usize; 3] = [100_000, 1_000_000, 10_000_000];
const CHUNK: usize = 4096;

/// Seeded noise from an alphabet.
fn noise(alphabet: &[&[u8]]) -> Vec<u8> {
    let states =
        std::iter::successors(Some(1u64), |state| Some(state.wrapping_mul(6364136223846793005).wrapping_add(1)));
    states.flat_map(|state| alphabet[(state >> 33) as usize % alphabet.len()]).copied().take(SIZES[2]).collect()
}

/// Prints nanoseconds a byte at each size. Linear time gives a row that does not rise.
fn row(name: &str, input: &[u8], mut run: impl FnMut(&[u8])) {
    let times = SIZES.map(|size| {
        let once = |_| {
            let start = ThreadTime::now();
            run(black_box(&input[..size]));
            start.elapsed().as_nanos() as f64 / size as f64
        };
        format!("{:8.2}", (0..3).map(once).fold(f64::MAX, f64::min))
    });
    println!("{name:52}{}", times.concat());
}

/// Passes all of `input` to `step` in chunks, then `None` for the end.
fn pump(input: &[u8], mut step: impl FnMut(Option<&[u8]>, &mut [u8]) -> Progress) {
    let mut output = [0; CHUNK];
    for mut chunk in input.chunks(CHUNK).map(Some).chain([None]) {
        loop {
            let progress = step(chunk, &mut output);
            chunk = chunk.map(|rest| &rest[progress.consumed..]);
            match progress.result {
                Ok(()) => break,
                Err(error) => assert_eq!(error.kind(), ErrorKind::OutputFull),
            }
        }
    }
}

fn main() -> charwire::Result<()> {
    let high = Vec::from_iter(0x80..=0xFF);
    let inputs = [
        ("random high bytes", noise(&Vec::from_iter(high.chunks(1)))),
        ("random high bytes as words", noise(&Vec::from_iter(high.chunks(1).chain([&b" "[..]; 64])))),
        ("one letter that never tells", noise(&[b"\xE9 "])),
        ("UTF-8 with legacy bytes", noise(&[b"\xC3\xA9", b"\xE9", b"\xE2\x80", b"a", b" "])),
        ("open markup", noise(&[b"<", b"<!--", b"<script", b"<meta ", b"<%@", b"&#", b"\"", b"\xE9"])),
        ("whole tags", noise(&[b"<a>", b"</a>", b"<a b='\xE9'>", b"\xE9"])),
        ("shifts", noise(&[b"\x1B$B", b"\x1B(B", b"\x1B$)A", b"\x0E", b"\x0F", b"~{", b"~}", b"+", b"0!"])),
    ];
    let mut hints = Hints::default();
    hints.set_fallback(Some(Encoding::WINDOWS_1252));
    let mut detector = Detector::new()?;

    println!("{:52}{:>8}{:>8}{:>8}", "ns a byte", "100 kB", "1 MB", "10 MB");
    for (name, input) in &inputs {
        row(&format!("detect, {name}"), input, |input| {
            detector.reset();
            input.chunks(CHUNK).for_each(|chunk| detector.feed(chunk).expect("it is not finished"));
            detector.finish();
            black_box(detector.candidates().count());
        });
        let mut auto = AutoConverter::new(&hints, Encoding::UTF_8)?;
        auto.set_on_error(OnError::Replace);
        row(&format!("detect and convert, {name}"), input, |input| {
            auto.reset();
            pump(input, |chunk, output| match chunk {
                Some(chunk) => auto.convert(chunk, output),
                None => auto.finish(output),
            });
        });
    }
    let (faults, shifts) = (&inputs[0].1, &inputs[6].1);
    for (from, to, input) in [
        ("UTF-8", "UTF-16LE", faults),
        ("UTF-16LE", "ISO-2022-CN", faults),
        ("UTF-32LE", "UTF-7", faults),
        ("GB18030", "windows-1252", faults),
        ("windows-1251", "EUC-TW", faults),
        ("Big5-HKSCS", "ISO-2022-JP", faults),
        ("ISO-2022-JP", "UTF-8", shifts),
        ("ISO-2022-CN", "HZ-GB-2312", shifts),
        ("UTF-7", "UTF-8", shifts),
    ] {
        let [source, target] = [from, to].map(|name| Encoding::for_name(name).expect("it is built in"));
        let mut converter = Converter::new(source, target);
        converter.set_on_error(OnError::Escape);
        row(&format!("convert noise, {from} to {to}"), input, |input| {
            converter.reset();
            pump(input, |chunk, output| match chunk {
                Some(chunk) => converter.convert(chunk, output),
                None => converter.finish(output),
            });
        });
    }
    Ok(())
}
