//! A fuzzer's bytes: first the choices, a byte each, then the input.

use charwire::{Encoding, Hints, OnError};
use std::sync::LazyLock;

/// Fixed, so that a mutation of the choices leaves the input alone.
const CHOICES: usize = 32;
/// In the input this starts a command of three more bytes, so that short cases reach real text and every buffer's end.
const COMMAND: u8 = 0xFD;

const SENTENCES: [(&str, &str); 14] = [
    ("The warehouse opens at seven.\n", "IBM037"),
    ("Le café “Déjà vu” est fermé — 5 € ", "windows-1252"),
    ("Příliš žluťoučký kůň ", "ISO-8859-2"),
    ("Поезд отправляется утром ", "windows-1251"),
    ("Το τρένο φεύγει το πρωί ", "ISO-8859-7"),
    ("הרכבת יוצאת בַּבֹּקֶר ", "windows-1255"),
    ("รถไฟออกตอนเช้า", "windows-874"),
    ("Tàu khởi hành buổi sáng ", "windows-1258"),
    ("予定表を確認するｶﾅ", "Shift_JIS"),
    ("電車は朝に出ます。", "ISO-2022-JP"),
    ("今天天气很好😀", "GB18030"),
    ("火車早上出發Ê\u{304}乂", "Big5-HKSCS"),
    ("기차는 아침에 떠납니다 똠", "CP949"),
    ("e\u{301}\u{FEFF}👩\u{200D}🔬\u{202E}ﬁ＜\u{FFFD}", "UTF-16LE"),
];

static ENCODINGS: LazyLock<Vec<Encoding>> = LazyLock::new(|| Encoding::all().collect());

/// Each sentence in UTF-8, in its own encoding, and as the mojibake of both; then in every other encoding.
static SAMPLES: LazyLock<[Vec<Vec<u8>>; SENTENCES.len()]> = LazyLock::new(|| {
    SENTENCES.map(|(text, name)| {
        let encode = |to| crate::convert(Encoding::UTF_8, to, OnError::Skip, text.as_bytes()).output;
        let misread = |bytes| crate::convert(Encoding::WINDOWS_1252, Encoding::UTF_8, OnError::Skip, bytes).output;
        let own = encode(Encoding::for_name(name).unwrap());
        let usual = [text.into(), own.clone(), misread(text.as_bytes()), misread(&own)];
        usual.into_iter().cycle().take(128).chain(Encoding::all().map(encode)).collect()
    })
});

pub struct Case<'a> {
    choices: std::slice::Iter<'a, u8>,
    input: &'a [u8],
}

impl<'a> Case<'a> {
    pub fn new(data: &'a [u8]) -> Self {
        let (choices, input) = data.split_at(data.len().min(CHOICES));
        Self { choices: choices.iter(), input }
    }

    pub fn number(&mut self) -> usize {
        self.choices.next().map_or(0, |&byte| byte.into())
    }

    pub fn flags(&mut self) -> [bool; 8] {
        let bits = self.number();
        std::array::from_fn(|bit| bits >> bit & 1 != 0)
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.number() % items.len()]
    }

    /// From 1 to about 4,000, and mostly small.
    pub fn size(&mut self) -> usize {
        1 + self.number().pow(3) / 4000
    }

    pub fn encoding(&mut self) -> Encoding {
        self.pick(&ENCODINGS)
    }

    pub fn optional_encoding(&mut self) -> Option<Encoding> {
        ENCODINGS.get(self.number().wrapping_sub(128)).copied()
    }

    pub fn hints(&mut self) -> Hints {
        let mut hints = Hints::default();
        let [declares, allows, excludes, falls_back, has_limit, ..] = self.flags();
        let [declared, allowed, also_allowed, excluded, fallback] = [(); 5].map(|()| self.encoding());
        // Not every name is a label.
        _ = hints.set_declared(if declares { declared.name() } else { "" });
        if allows {
            hints.allow(allowed);
            hints.allow(also_allowed);
        }
        if excludes {
            hints.exclude(excluded);
        }
        hints.set_fallback(falls_back.then_some(fallback));
        hints.set_limit(Some(self.number().pow(3) as u64 / 64).filter(|_| has_limit));
        hints.set_languages(self.pick(&["", "", "ru", "ja_JP", "de, fr;q=0.5", "zh, he"])).unwrap();
        hints
    }

    /// The input with its commands carried out. Repeats stop at `most` bytes.
    pub fn bytes(&self, most: usize) -> Vec<u8> {
        let (mut bytes, mut rest) = (Vec::new(), self.input);
        loop {
            rest = match *rest {
                [] => return bytes,
                [COMMAND, command @ 0..0xC0, first, second, ref rest @ ..] => {
                    let (first, second) = (usize::from(first), usize::from(second));
                    if command < 0x80 {
                        let samples = &SAMPLES[first % SAMPLES.len()];
                        bytes.extend(&samples[second % samples.len()]);
                    } else {
                        let pattern = bytes[bytes.len().saturating_sub(first + 1)..].to_vec();
                        let length = (second << (command % 11)).min(most.saturating_sub(bytes.len()));
                        bytes.extend(pattern.repeat(length / pattern.len().max(1)));
                    }
                    rest
                }
                [byte, ref rest @ ..] => {
                    bytes.push(byte);
                    rest
                }
            };
        }
    }

    pub fn text(&self, most: usize) -> String {
        self.bytes(most).utf8_chunks().map(|chunk| chunk.valid()).collect()
    }
}
