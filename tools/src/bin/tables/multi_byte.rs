//! The CJK tables, in the layouts that `src/encoding/multi_byte.rs` describes.

use crate::sources::{Glibc, icu_read, icu_write, web_read, web_write};
use encoding_rs::{BIG5, EUC_JP, EUC_KR, Encoding, GB18030, GBK, SHIFT_JIS};
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

type Reads = BTreeMap<Vec<u8>, char>;
type Writes = BTreeMap<char, Vec<u8>>;
type Files = Vec<(String, Vec<u8>)>;

const EUC: RangeInclusive<u8> = 0xA1..=0xFE;

/// Characters that JIS's own tables put where Microsoft's have another; the yen sign and overline stay out of ASCII.
#[rustfmt::skip]
const JAPANESE_TWINS: [(char, char); 9] = [
    ('\u{301C}', '\u{FF5E}'), ('\u{2016}', '\u{2225}'), ('\u{2212}', '\u{FF0D}'), ('\u{2014}', '\u{2015}'),
    ('¢', '￠'), ('£', '￡'), ('¬', '￢'), ('¥', '￥'), ('‾', '￣'),
];
/// Likewise for GB 2312 and GB 18030.
const CHINESE_TWINS: [(char, char); 2] = [('\u{30FB}', '\u{B7}'), ('\u{2015}', '\u{2014}')];

/// Every code of one or two bytes.
fn short_codes() -> impl Iterator<Item = Vec<u8>> {
    let pairs = (0x81..=0xFE).flat_map(|lead| (0x30..=0xFE).map(move |trail| vec![lead, trail]));
    (0..=255).map(|byte| vec![byte]).chain(pairs)
}

/// The 94 by 94 codes that follow a prefix.
fn plane(prefix: Vec<u8>) -> impl Iterator<Item = Vec<u8>> {
    EUC.flat_map(|row| EUC.map(move |cell| [row, cell])).map(move |code| [&prefix[..], &code].concat())
}

fn reads(codes: impl Iterator<Item = Vec<u8>>, read: impl Fn(&[u8]) -> Option<char>) -> Reads {
    codes.filter_map(|code| read(&code).map(|c| (code, c))).collect()
}

/// The codes that `keep` accepts, by character. Of several, the `preferred` one wins, or else the first.
fn invert(reads: &Reads, keep: impl Fn(&[u8], char) -> bool, preferred: impl Fn(char) -> Option<Vec<u8>>) -> Writes {
    let mut writes = Writes::new();
    for (code, &c) in reads.iter().filter(|(code, c)| keep(code, **c)) {
        if !writes.contains_key(&c) || preferred(c).as_ref() == Some(code) {
            writes.insert(c, code.clone());
        }
    }
    writes
}

fn with_twins(mut writes: Writes, twins: &[(char, char)]) -> Writes {
    for (c, twin) in twins {
        let code = writes[twin].clone();
        writes.entry(*c).or_insert(code);
    }
    writes
}

fn is_common(code: &[u8], c: char) -> bool {
    code.len() <= 2 && c <= '\u{FFFF}'
}

fn grid(reads: &Reads, leads: &[RangeInclusive<u8>]) -> Vec<u8> {
    let mut grid = vec![0xFFFD_u16; 0x8000];
    leads.iter().cloned().flatten().for_each(|lead| grid[usize::from(lead)] = 0xFFFE);
    for (code, &c) in reads.iter().filter(|(code, c)| is_common(code, **c)) {
        grid[code.iter().fold(0, |index, &byte| index << 8 | usize::from(byte)) & 0x7FFF] = c as u16;
    }
    grid.into_iter().flat_map(u16::to_le_bytes).collect()
}

/// The files of encodings that read alike, named after the first. They share the blocks of codes that they write alike.
fn family(reads: &Reads, leads: &[RangeInclusive<u8>], members: &[(&str, &Writes)]) -> Files {
    let (mut files, mut blocks) = (Files::new(), Vec::new());
    for (name, writes) in members {
        let (mut codes, mut starts) = (vec![[0xFF; 2]; 0x10000], Vec::new());
        for (&c, code) in writes.iter().filter(|(c, code)| is_common(code, **c)) {
            codes[c as usize] = [code[0], code.get(1).copied().unwrap_or(0)];
        }
        for block in codes.chunks(64) {
            if !blocks.contains(&block.to_vec()) {
                blocks.push(block.to_vec());
            }
            starts.extend(number(64 * blocks.iter().take_while(|known| *known != block).count()));
        }
        files.push((format!("{name}.starts.bin"), starts));
    }
    let (name, writes) = members[0];
    files.push((format!("{name}.grid.bin"), grid(reads, leads)));
    files.push((format!("{name}.codes.bin"), blocks.concat().into_flattened()));
    if reads.iter().any(|(code, &c)| !is_common(code, c)) {
        files.push((format!("{name}.rare.bin"), rare(reads, writes)));
    }
    files
}

fn number(value: usize) -> [u8; 2] {
    u16::try_from(value).expect("16 bits").to_le_bytes()
}

fn rare(reads: &Reads, writes: &Writes) -> Vec<u8> {
    let records: Vec<_> = reads.iter().filter(|(code, c)| !is_common(code, **c)).collect();
    let (mut runs, mut next) = (Vec::new(), 0);
    for (at, (code, _)) in records.iter().enumerate() {
        let code = code.iter().fold(0u32, |code, &byte| code << 8 | u32::from(byte));
        if code != next {
            runs.push([&code.to_le_bytes()[..3], &number(at)].concat());
        }
        next = code + 1;
    }
    runs.push([&[0xFF; 3][..], &number(records.len())].concat());
    let mut file = [&number(runs.len())[..], &number(records.len()), &runs.concat()].concat();
    file.extend(records.iter().flat_map(|(_, c)| u32::from(**c).to_le_bytes().into_iter().take(3)));
    file.extend(writes.values().filter_map(|code| records.binary_search_by_key(&code, |r| r.0).ok()).flat_map(number));
    file
}

fn gb18030_ranges() -> Vec<u8> {
    let (mut file, mut shift) = (Vec::new(), None);
    // Number 7457 was swapped with a two-byte code, and would break the order.
    for number in (0..39420u16).filter(|&number| number != 7457) {
        let code = [number / 12600 + 0x81, number / 1260 % 10 + 0x30, number / 10 % 126 + 0x81, number % 10 + 0x30];
        let unit = web_read(GB18030, &code.map(|byte| byte as u8)).expect("assigned") as u16;
        if shift.replace(unit - number) != Some(unit - number) {
            file.extend([number, unit].map(u16::to_le_bytes).as_flattened());
        }
    }
    file
}

fn web_reads(encoding: &'static Encoding) -> Reads {
    reads(short_codes(), |code| web_read(encoding, code))
}

fn web_writes(encoding: &'static Encoding) -> Writes {
    ('\0'..='\u{FFFF}').filter_map(|c| Some((c, web_write(encoding, c)?))).collect()
}

fn japanese() -> Files {
    let writes = |reads, encoding| with_twins(invert(reads, |_, _| true, |c| web_write(encoding, c)), &JAPANESE_TWINS);
    let shift_jis = web_reads(SHIFT_JIS);
    let euc = reads(short_codes().chain(plane(vec![0x8F])), |code| web_read(EUC_JP, code));
    [
        family(&shift_jis, &[0x81..=0x9F, 0xE0..=0xFC], &[("shift-jis", &writes(&shift_jis, SHIFT_JIS))]),
        family(&euc, &[0x8E..=0x8F, EUC], &[("euc-jp", &writes(&euc, EUC_JP))]),
    ]
    .concat()
}

fn simplified_chinese() -> Files {
    let (all, narrow) = (web_reads(GB18030), Glibc::open("GB2312"));
    let gb2312 = with_twins(invert(&all, |code, _| narrow.read(code).is_some(), |_| None), &CHINESE_TWINS);
    let members = [("gb18030", &web_writes(GB18030)), ("gbk", &web_writes(GBK)), ("gb2312", &gb2312)];
    let mut files = family(&all, &[0x81..=0xFE], &members);
    files.push(("gb18030.ranges.bin".into(), gb18030_ranges()));
    files
}

fn big5() -> Files {
    let (all, narrow, wide) = (web_reads(BIG5), Glibc::open("BIG5"), Glibc::open("BIG5-HKSCS"));
    let big5 = invert(&all, |code, c| narrow.read(code) == Some(c), |c| web_write(BIG5, c));
    // The Encoding Standard also reads codes that HKSCS has withdrawn; those are the last resort.
    let mut hkscs = invert(&all, |_, _| true, |c| web_write(BIG5, c));
    hkscs.extend(invert(&all, |code, c| wide.read(code) == Some(c), |c| web_write(BIG5, c)));
    hkscs.extend(big5.clone());
    // These two may start a pair with a mark, so the encoder must see them.
    hkscs.retain(|c, _| !matches!(c, 'Ê' | 'ê'));
    family(&all, &[0x81..=0xFE], &[("big5-hkscs", &hkscs), ("big5", &big5)])
}

fn euc_tw() -> Files {
    let codes: Vec<_> = plane(vec![]).chain((0xA2..=0xB0).flat_map(|number| plane(vec![0x8E, number]))).collect();
    let chars = icu_read("EUC-TW", b'\n', &codes);
    // glibc has ten codes that ICU lacks.
    let glibc = Glibc::open("EUC-TW");
    let chars: Vec<_> = codes.iter().zip(chars).map(|(code, c)| c.or_else(|| glibc.read(code))).collect();
    let mut all: Reads = codes.into_iter().zip(chars).filter_map(|(code, c)| Some((code, c?))).collect();
    let chars: Vec<char> = all.values().copied().collect();
    let preferred: Writes = chars.iter().copied().zip(icu_write("EUC-TW", &chars)).collect();
    all.extend((0..128).map(|byte| (vec![byte], char::from(byte))));
    let writes = invert(&all, |_, _| true, |c| preferred.get(&c).cloned());
    family(&all, &[0x8E..=0x8E, EUC], &[("euc-tw", &writes)])
}

fn korean() -> Files {
    let (cp949, decoder) = (web_reads(EUC_KR), Glibc::open("JOHAB"));
    let johab = reads(short_codes(), |code| decoder.read(code));
    let is_euc = |code: &[u8], c: char| c.is_ascii() || code.iter().all(|byte| EUC.contains(byte));
    [
        family(
            &cp949,
            &[0x81..=0xFE],
            &[("cp949", &web_writes(EUC_KR)), ("euc-kr", &invert(&cp949, is_euc, |_| None))],
        ),
        family(&johab, &[0x84..=0xD3, 0xD9..=0xDE, 0xE0..=0xF9], &[("johab", &invert(&johab, |_, _| true, |_| None))]),
    ]
    .concat()
}

pub fn files() -> Files {
    [japanese(), simplified_chinese(), big5(), euc_tw(), korean()].concat()
}
