//! The tables of the encodings that have codes of more than one byte. `tools/src/bin/tables` writes the files.

use super::code_list::CodeList;
use super::multi_byte::{MultiByte, Rest};
use super::patch::Patch;
use super::{Mixed, pages};

macro_rules! table {
    ($name:literal, $kind:literal) => {
        include_bytes!(concat!("tables/", $name, ".", $kind, ".bin"))
    };
}

macro_rules! grid {
    ($name:literal, $rest:expr) => {
        MultiByte::new(table!($name, "grid"), table!($name, "starts"), table!($name, "codes"), $rest)
    };
}

macro_rules! list {
    ($name:literal) => {
        &const { CodeList::new(table!($name, "list")) }
    };
}

macro_rules! patched {
    ($below:expr, $name:literal) => {
        $below.patched(&const { Patch::new(table!($name, "patch")) })
    };
}

pub static SHIFT_JIS: MultiByte = grid!("shift-jis", Rest::Nothing).with_singles(0xA1..0xE0);
pub static SHIFT_JIS_2004: MultiByte = patched!(SHIFT_JIS, "shift-jis-2004");
pub static EUC_JP: MultiByte = grid!("euc-jp", Rest::AfterSingleShift(list!("euc-jp")));
pub static EUC_JP_MS: MultiByte = patched!(EUC_JP, "euc-jp-ms");
pub static EUC_JIS_2004: MultiByte = patched!(EUC_JP, "euc-jis-2004");
pub static GB18030: MultiByte = grid!("gb18030", Rest::Gb18030);
pub static GBK: MultiByte = GB18030.narrow(table!("gbk", "starts"));
pub static GB2312: MultiByte = GB18030.narrow(table!("gb2312", "starts"));
pub static BIG5_HKSCS: MultiByte = grid!("big5-hkscs", Rest::Doubles(list!("big5-hkscs")));
pub static BIG5: MultiByte = BIG5_HKSCS.narrow(table!("big5", "starts"));
pub static EUC_TW: MultiByte = grid!("euc-tw", Rest::Planes(list!("euc-tw")));
pub static CP949: MultiByte = grid!("cp949", Rest::Nothing);
pub static EUC_KR: MultiByte = CP949.narrow(table!("euc-kr", "starts"));
pub static JOHAB: MultiByte = grid!("johab", Rest::Nothing);

// The sets as their standards have them, without what vendors and the web added.
pub static GLIBC_SJIS: MultiByte = patched!(SHIFT_JIS, "glibc-sjis");
pub static GLIBC_CP932: MultiByte = patched!(SHIFT_JIS, "glibc-cp932");
pub static GLIBC_SHIFT_JISX0213: MultiByte = patched!(SHIFT_JIS_2004, "glibc-shift-jisx0213");
pub static GLIBC_EUC_JP: MultiByte = patched!(EUC_JP, "glibc-euc-jp");
pub static GLIBC_EUC_JP_MS: MultiByte = patched!(EUC_JP_MS, "glibc-euc-jp-ms");
pub static GLIBC_EUC_JISX0213: MultiByte = patched!(EUC_JIS_2004, "glibc-euc-jisx0213");
pub static GLIBC_EUC_CN: MultiByte = patched!(GB2312.without_rest(), "glibc-euc-cn");
pub static GLIBC_GBK: MultiByte = patched!(GBK.without_rest(), "glibc-gbk");
pub static GLIBC_GB18030: MultiByte = patched!(GB18030, "glibc-gb18030");
pub static GLIBC_BIG5: MultiByte = patched!(BIG5.without_rest(), "glibc-big5");
pub static GLIBC_BIG5HKSCS: MultiByte = patched!(BIG5_HKSCS, "glibc-big5hkscs");
pub static GLIBC_EUC_TW: MultiByte = patched!(EUC_TW, "glibc-euc-tw");
pub static GLIBC_EUC_KR: MultiByte = patched!(EUC_KR, "glibc-euc-kr");
pub static GLIBC_UHC: MultiByte = patched!(CP949, "glibc-uhc");
pub static GLIBC_JOHAB: MultiByte = patched!(JOHAB, "glibc-johab");

/// Where this extension of GB 2312 differs from it.
pub static ISO_IR_165: &CodeList = list!("iso-ir-165");

/// It has one code for the capitals of both đ and ð.
pub static ISO_6937: Mixed = Mixed::new(&pages::ISO_6937, list!("iso-6937")).with_twins(&[('Đ', 'Ð')]);
pub static GSM0338: Mixed = Mixed::new(&pages::GSM0338, list!("gsm0338"));
pub static IBM930: Mixed = Mixed::new(&pages::IBM930, list!("ibm930"));
pub static IBM933: Mixed = Mixed::new(&pages::IBM933, list!("ibm933"));
pub static IBM935: Mixed = Mixed::new(&pages::IBM935, list!("ibm935"));
pub static IBM937: Mixed = Mixed::new(&pages::IBM937, list!("ibm937"));
pub static IBM939: Mixed = Mixed::new(&pages::IBM939, IBM930.doubles);
