//! The CJK tables, in the layouts that `src/encoding/multi_byte.rs` describes.

use crate::Files;
use crate::glibc::Glibc;
use crate::lists::{EUC, Mapping, Pair, Reads, Writes, code_list, number, plane};
use crate::pages;
use crate::sources::{icu_read, icu_write, web_read, web_write};
use encoding_rs::{BIG5, EUC_JP, EUC_KR, Encoding, GB18030, GBK, SHIFT_JIS};
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

/// The files, and what each static that is made of them reads and writes.
#[derive(Default)]
pub struct Sets {
    pub files: Files,
    pub mappings: BTreeMap<&'static str, Mapping>,
}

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
    // HKSCS's two letters that may start a pair stay out of the tables that the kernels use.
    code.len() <= 2 && c <= '\u{FFFF}' && !matches!((code, c), ([0x88, _], 'Ê' | 'ê'))
}

/// What is left of a mapping without its list of rare codes.
pub fn common(mapping: &Mapping) -> Mapping {
    let mut common = Mapping { pairs: Vec::new(), ..mapping.clone() };
    common.reads.retain(|code, c| is_common(code, *c));
    common.writes.retain(|c, code| is_common(code, *c));
    common
}

fn grid(reads: &Reads, leads: &[RangeInclusive<u8>]) -> Vec<u8> {
    let mut grid = vec![0xFFFD_u16; 0x8000];
    leads.iter().cloned().flatten().for_each(|lead| grid[usize::from(lead)] = 0xFFFE);
    for (code, &c) in reads.iter().filter(|(code, c)| is_common(code, **c)) {
        grid[code.iter().fold(0, |index, &byte| index << 8 | usize::from(byte)) & 0x7FFF] = c as u16;
    }
    grid.into_iter().flat_map(u16::to_le_bytes).collect()
}

impl Sets {
    /// Adds encodings that read alike, with files named after the first. They share the blocks of codes that they
    /// write alike.
    fn add(
        &mut self,
        reads: &Reads,
        leads: &[RangeInclusive<u8>],
        pairs: &[Pair],
        members: &[(&'static str, &Writes)],
    ) {
        let mut blocks = Vec::new();
        for &(name, writes) in members {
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
            self.files.push((format!("{name}.starts.bin"), starts));
            let mapping =
                Mapping { reads: reads.clone(), writes: writes.clone(), pairs: pairs.into(), ..Mapping::default() };
            self.mappings.insert(name, mapping);
        }
        let name = members[0].0;
        self.files.push((format!("{name}.grid.bin"), grid(reads, leads)));
        self.files.push((format!("{name}.codes.bin"), blocks.concat().into_flattened()));
        let mut rare = self.mappings[name].clone();
        rare.reads.retain(|code, c| !is_common(code, *c));
        if !rare.reads.is_empty() {
            self.files.push((format!("{name}.list.bin"), code_list(&rare)));
        }
    }
}

/// GB18030's four-byte codes for the BMP, with their numbers.
fn gb18030_long_codes() -> impl Iterator<Item = (u16, Vec<u8>)> {
    let code = |n: u16| [n / 12600 + 0x81, n / 1260 % 10 + 0x30, n / 10 % 126 + 0x81, n % 10 + 0x30];
    (0..39420).map(move |number| (number, code(number).map(|byte| byte as u8).into()))
}

fn gb18030_ranges() -> Vec<u8> {
    let (mut file, mut shift) = (Vec::new(), None);
    // Number 7457 was swapped with a two-byte code, and would break the order.
    for (number, code) in gb18030_long_codes().filter(|(number, _)| *number != 7457) {
        let unit = web_read(GB18030, &code).expect("assigned") as u16;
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
    ('\0'..='\u{2FFFF}').filter_map(|c| Some((c, web_write(encoding, c)?))).collect()
}

fn japanese(sets: &mut Sets) {
    let writes = |reads, encoding| with_twins(invert(reads, |_, _| true, |c| web_write(encoding, c)), &JAPANESE_TWINS);
    let shift_jis = web_reads(SHIFT_JIS);
    let euc = reads(short_codes().chain(plane(vec![0x8F])), |code| web_read(EUC_JP, code));
    sets.add(&shift_jis, &[0x81..=0x9F, 0xE0..=0xFC], &[], &[("shift-jis", &writes(&shift_jis, SHIFT_JIS))]);
    sets.add(&euc, &[0x8E..=0x8F, EUC], &[], &[("euc-jp", &writes(&euc, EUC_JP))]);
}

fn simplified_chinese(sets: &mut Sets) {
    let (all, narrow) = (web_reads(GB18030), Glibc::open("GB2312"));
    let gb2312 = with_twins(invert(&all, |code, _| narrow.read(code).is_some(), |_| None), &CHINESE_TWINS);
    let members = [("gb18030", &web_writes(GB18030)), ("gbk", &web_writes(GBK)), ("gb2312", &gb2312)];
    sets.add(&all, &[0x81..=0xFE], &[], &members);
    sets.files.push(("gb18030.ranges.bin".into(), gb18030_ranges()));
    let gb18030 = sets.mappings.get_mut("gb18030").expect("added");
    let long = gb18030_long_codes().map(|(_, code)| code).chain(gb18030.writes.values().cloned());
    gb18030.reads.extend(reads(long, |code| web_read(GB18030, code)));
}

fn big5(sets: &mut Sets) {
    let (all, narrow, wide) = (web_reads(BIG5), Glibc::open("BIG5"), Glibc::open("BIG5-HKSCS"));
    let big5 = invert(&all, |code, c| narrow.read(code) == Some(c), |c| web_write(BIG5, c));
    // The Encoding Standard also reads codes that HKSCS has withdrawn; those are the last resort.
    let mut hkscs = invert(&all, |_, _| true, |c| web_write(BIG5, c));
    hkscs.extend(invert(&all, |code, c| wide.read(code) == Some(c), |c| web_write(BIG5, c)));
    hkscs.extend(big5.clone());
    let pairs = Vec::from_iter(short_codes().filter_map(|code| wide.pair(&code)));
    sets.add(&all, &[0x81..=0xFE], &pairs, &[("big5-hkscs", &hkscs), ("big5", &big5)]);
}

fn euc_tw(sets: &mut Sets) {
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
    sets.add(&all, &[0x8E..=0x8E, EUC], &[], &[("euc-tw", &writes)]);
    // The first plane also has long codes, which need no table.
    let long = plane(vec![0x8E, 0xA1]).filter_map(|code| Some((code.clone(), *all.get(&code[2..])?)));
    sets.mappings.get_mut("euc-tw").expect("added").reads.extend(long);
}

fn korean(sets: &mut Sets) {
    let (cp949, decoder) = (web_reads(EUC_KR), Glibc::open("JOHAB"));
    let johab = reads(short_codes(), |code| decoder.read(code));
    let is_euc = |code: &[u8], c: char| c.is_ascii() || code.iter().all(|byte| EUC.contains(byte));
    let members = [("cp949", &web_writes(EUC_KR)), ("euc-kr", &invert(&cp949, is_euc, |_| None))];
    sets.add(&cp949, &[0x81..=0xFE], &[], &members);
    let leads = [0x84..=0xD3, 0xD9..=0xDE, 0xE0..=0xF9];
    sets.add(&johab, &leads, &[], &[("johab", &invert(&johab, |_, _| true, |_| None))]);
}

/// The encodings that are kept as their differences from another.
fn extensions(sets: &mut Sets) {
    for (name, in_glibc, base) in [
        ("shift-jis-2004", "SHIFT_JISX0213", "shift-jis"),
        ("euc-jis-2004", "EUC-JISX0213", "euc-jp"),
        ("euc-jp-ms", "EUC-JP-MS", "euc-jp"),
    ] {
        let base = &sets.mappings[base];
        let mut mapping = Glibc::open(in_glibc).mapping(base);
        // As in Shift_JIS, 5C and 7E are ASCII's.
        mapping.reads.extend((0..128).map(|byte| (vec![byte], char::from(byte))));
        mapping.writes.retain(|c, code| mapping.reads[code] == *c);
        for (c, twin) in JAPANESE_TWINS {
            if mapping.writes.get(&twin) == Some(&base.writes[&c]) {
                mapping.writes.entry(c).or_insert(base.writes[&c].clone());
            }
        }
        mapping.spare_ascii();
        sets.files.push((format!("{name}.patch.bin"), mapping.patch(base)));
        sets.mappings.insert(name, mapping);
    }
}

/// The codes of two bytes that go with a page.
fn second_halves(sets: &mut Sets) {
    let mut iso_6937 = Glibc::open("ISO_6937").mapping(&Mapping::default());
    iso_6937.reads.retain(|code, _| code.len() == 2);
    iso_6937.spare_ascii();
    sets.files.push(("iso-6937.list.bin".into(), code_list(&iso_6937)));

    let codes = Vec::from_iter((0x20..0x80).chain([0x0D]).map(|byte| vec![0x1B, byte]));
    let read = codes.iter().zip(icu_read("GSM0338", b'\n', &codes));
    let mut reads: Reads = read.filter_map(|(code, c)| Some((code.clone(), c?))).collect();
    // The page break's code ends in the byte that separates ICU's answers.
    reads.insert(vec![0x1B, 0x0A], '\x0C');
    let mut gsm = Mapping { writes: invert(&reads, |_, _| true, |_| None), reads, ..Mapping::default() };
    // The standard reads an unknown escape as the main table has its second byte, and two escapes as a space.
    for (byte, c) in (0..0x80).zip(pages::icu("GSM0338", b'\n')) {
        gsm.reads.entry(vec![0x1B, byte]).or_insert(c.unwrap_or(' '));
    }
    gsm.leads.insert(0x1B, [0x80, 0xFF]);
    sets.files.push(("gsm0338.list.bin".into(), code_list(&gsm)));

    let [katakana, latin] = ["IBM930", "IBM939"].map(|name| code_list(&Glibc::open(name).shifted_mapping()));
    assert!(katakana == latin, "the two Japanese ones differ only in their single bytes");
    for name in ["IBM930", "IBM933", "IBM935", "IBM937"] {
        let list = code_list(&Glibc::open(name).shifted_mapping());
        sets.files.push((format!("{}.list.bin", name.to_lowercase()), list));
    }
}

pub fn sets() -> Sets {
    let mut sets = Sets::default();
    for add in [japanese, simplified_chinese, big5, euc_tw, korean, extensions, second_halves] {
        add(&mut sets);
    }
    sets
}
