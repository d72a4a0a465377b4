//! `cargo bench --bench wire`: the time for typical input, and how it grows on the worst.

use charwire::text::{self, Unit};
use charwire::wire::{self, ReadOptions, WriteOptions};
use charwire::{Encoding, Result};
use std::hint::black_box;
use std::time::{Duration, Instant};

/// Nanoseconds a call, in the best of many short rounds.
fn time<T>(call: impl Fn() -> Result<T>) -> f64 {
    let round = |calls: u32| {
        let start = Instant::now();
        (0..calls).for_each(|_| drop(black_box(call().expect("the input is valid"))));
        start.elapsed().as_nanos() as f64 / f64::from(calls)
    };
    let (calls, start) = ((1e5 / round(1)) as u32 + 1, Instant::now());
    let mut best = round(calls);
    while start.elapsed() < Duration::from_millis(100) {
        best = best.min(round(calls));
    }
    best
}

fn typical<T>(name: &str, input: &[u8], options: &ReadOptions, decode: impl Fn(&[u8], &ReadOptions) -> Result<T>) {
    println!("{name:44}{:8.2} µs", time(|| decode(black_box(input), options)) / 1e3);
}

/// Prints nanoseconds a byte for `piece` repeated after `start` to 2, 20 and 200 kB. Linear time gives a level row.
fn worst<T>(name: &str, start: &str, piece: &str, call: impl Fn(&str) -> Result<T>) {
    let times = [2_000, 20_000, 200_000].map(|size| {
        let input = format!("{start}{}", piece.repeat(size / piece.len()));
        format!("{:8.1}", time(|| call(black_box(&input))) / input.len() as f64)
    });
    println!("{name:44}{}", times.concat());
}

fn main() -> Result<()> {
    let (plain, mut labelled, mut legacy) = (ReadOptions::default(), ReadOptions::default(), WriteOptions::default());
    legacy.encoding = Encoding::for_name("windows-1251").expect("it is built in");
    labelled.encoding = Some(legacy.encoding);
    let names = ["id", "name", "surname", "mail", "city", "street", "house", "page", "note", "send"];
    let values =
        ["48213", "Ирина", "Лебедева", "i@example.org", "Самара", "улица Садовая", "12", "3", "Позвоните утром", "1"];
    let form = |options: &WriteOptions| wire::encode_form(names.into_iter().zip(values), options);

    let subject = b"Re: =?UTF-8?B?5p2l6YCx44Gu5Lya6K2w44Gr44Gk44GE44Gm?= (draft)";
    typical("header, UTF-8 word", subject, &plain, wire::decode_header);
    typical("header, ISO-8859-1 word", b"=?ISO-8859-1?Q?R=E9union_de_lundi_=E0_midi?=", &plain, wire::decode_header);
    let disposition = b"attachment; filename=\"resume.pdf\"; filename*=UTF-8''r%C3%A9sum%C3%A9.pdf";
    typical("file name", disposition, &plain, wire::decode_filename);
    typical("ten fields, UTF-8", form(&WriteOptions::default())?.as_bytes(), &plain, wire::decode_form);
    typical("ten fields, windows-1251, labelled", form(&legacy)?.as_bytes(), &labelled, wire::decode_form);
    typical("ten fields, windows-1251, detected", form(&legacy)?.as_bytes(), &plain, wire::decode_form);
    typical("URL", b"https://xn--e1afmkfd.xn--p1ai/%D0%B4%D0%BE%D0%BC?q=%EC%E8%F0", &labelled, wire::decode_url);

    println!("\n{:44}{:>8}{:>8}{:>8}", "ns a byte", "2 kB", "20 kB", "200 kB");
    (labelled.references, labelled.percent_u, legacy.references) = (true, true, true);
    let header = |input: &str| wire::decode_header(input.as_bytes(), &plain);
    let filename = |input: &str| wire::decode_filename(input.as_bytes(), &plain);
    let form = |input: &str| wire::decode_form(input.as_bytes(), &labelled);
    worst("header, words that never end", "", "=?a?q?x", header);
    worst("header, every word mislabelled", "", "=?utf-8?q?=E9t=E9?= x ", header);
    worst("file name, continuations", "a", ";filename*9*=%41", filename);
    worst("file name, backslashes", "a;filename=\"", "\\\\\\\"", filename);
    worst("form, UTF-8 among legacy fields", "", "%FF=%C3%A9&", form);
    worst("form, %u and references", "", "%u65E5%26%23233%3B", form);
    worst("URL, escapes", "/?", "%E0%25%", |input| wire::decode_url(input.as_bytes(), &labelled));
    worst("form to write, nothing fits", "", "日", |input| wire::encode_form([("a", input)], &legacy));
    worst("body, open tags", "charset", "<meta ", |input| wire::decode_body(input.as_bytes(), b"", &plain));
    worst("clusters, flags", "", "🇫", |input| Ok(text::length(input, Unit::Clusters)));
    worst("clusters, one long one", "🤔", "\u{301}\u{200D}🤔", |input| Ok(text::length(input, Unit::Clusters)));
    Ok(())
}
