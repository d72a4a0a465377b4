//! Every encoding. What a name means is frozen; names and encodings may be added.

use super::Form::{self, *};
use super::Order::{Big, Little};
use super::name_list::{Names, names};
use super::{Codec, iso2022, marc8, pages, sets, utf7};

pub struct Entry {
    pub codec: Codec,
    /// The canonical name, then the aliases. Case, `-`, `_` and spaces do not count.
    pub names: Names,
    /// The name for the same reading, or `-`, in iconv, Python, Java, ICU, a browser, PostgreSQL, Windows, MySQL and
    /// Ruby.
    pub elsewhere: Names,
}

const fn entry(form: Form, names: Names, elsewhere: Names) -> Entry {
    Entry { codec: Codec::new(form, false), names, elsewhere }
}

impl Entry {
    const fn with_bom(mut self) -> Self {
        self.codec = Codec::new(self.codec.form, true);
        self
    }

    const fn heeding_bom(mut self) -> Self {
        self.codec.heeds_bom = true;
        self
    }
}

#[rustfmt::skip]
pub static REGISTRY: &[Entry] = &[
    entry(Utf8, names!("UTF-8 csUTF8 unicode-1-1-utf-8 unicode-2-0-utf-8 x-unicode20utf8 cp65001 u8 utf utf8mb4 \
        utf8mb3 AL32UTF8 ISO-IR-193 OSF05010001 ISO-10646/UTF8 65001"),
        names!("UTF-8 utf-8 UTF-8 UTF-8 UTF-8 UTF8 65001 utf8mb4 UTF-8")),
    entry(Utf16(Little), names!("UTF-16 csUTF16 unicode u16 x-UTF-16LE-BOM"),
        names!("UTF-16 utf-16 x-UTF-16LE-BOM - UTF-16LE - - - UTF-16")).with_bom(),
    entry(Utf16(Little), names!("UTF-16LE csUTF16LE unicodeFEFF UnicodeLittleUnmarked cp1200 AL16UTF16LE 1200"),
        names!("UTF-16LE utf-16-le UTF-16LE UTF-16LE UTF-16LE - 1200 utf16le UTF-16LE")),
    entry(Utf16(Big), names!("UTF-16BE csUTF16BE unicodeFFFE UnicodeBigUnmarked cp1201 AL16UTF16 1201"),
        names!("UTF-16BE utf-16-be UTF-16BE UTF-16BE UTF-16BE - 1201 utf16 UTF-16BE")),
    entry(Utf32(Little), names!("UTF-32 csUTF32 u32 X-UTF-32LE-BOM"),
        names!("UTF-32 utf-32 X-UTF-32LE-BOM - - - - - UTF-32")).with_bom(),
    entry(Utf32(Little), names!("UTF-32LE csUTF32LE 12000 cp12000"),
        names!("UTF-32LE utf-32-le UTF-32LE UTF-32LE - - 12000 - UTF-32LE")),
    entry(Utf32(Big), names!("UTF-32BE csUTF32BE 12001 cp12001"),
        names!("UTF-32BE utf-32-be UTF-32BE UTF-32BE - - 12001 utf32 UTF-32BE")),
    entry(Ucs2(Little), names!("UCS-2 ISO-10646/UCS2 OSF00010100 OSF00010101 OSF00010102"),
        names!("UCS-2 utf-16-le UTF-16LE UTF-16LE UTF-16LE - 1200 utf16le UTF-16LE")),
    entry(Ucs2(Little), names!("UCS-2LE UnicodeLittle"),
        names!("UCS-2LE utf-16-le UTF-16LE UTF-16LE UTF-16LE - 1200 utf16le UTF-16LE")),
    entry(Ucs2(Big), names!("UCS-2BE UnicodeBig"),
        names!("UCS-2BE utf-16-be UTF-16BE UTF-16BE UTF-16BE - 1201 ucs2 UTF-16BE")),
    entry(Utf32(Big), names!("UCS-4 ISO-10646-UCS-4 csUCS4 ISO-10646 ISO-10646/UCS4 10646-1:1993 10646-1:1993/UCS4 \
        OSF00010104 OSF00010105 OSF00010106"),
        names!("UCS-4 utf-32-be UTF-32BE UTF-32BE - - 12001 utf32 UTF-32BE")),
    entry(Utf32(Little), names!("UCS-4LE"),
        names!("UCS-4LE utf-32-le UTF-32LE UTF-32LE - - 12000 - UTF-32LE")),
    entry(Utf32(Big), names!("UCS-4BE"),
        names!("UCS-4BE utf-32-be UTF-32BE UTF-32BE - - 12001 utf32 UTF-32BE")),
    entry(Utf7(&utf7::MAIL), names!("UTF-7 csUTF7 unicode-1-1-utf-7 csUnicode11UTF7 u7 65000 cp65000"),
        names!("UTF-7 utf-7 - UTF-7 - - 65000 - -")),
    entry(Page(&pages::US_ASCII), names!("US-ASCII ASCII us ANSI_X3.4-1968 ANSI_X3.4-1986 ANSI_X3.4 ANSI_X3_4_1968 \
        ISO646-US ISO_646.irv:1991 ISO_646.irv_1991 iso-ir-6 IBM367 cp367 csASCII 646 OSF00010020 US7ASCII 20127 \
        cp20127"),
        names!("US-ASCII ascii US-ASCII US-ASCII windows-1252 UTF8 20127 ascii US-ASCII")),
    entry(Page(&pages::ISO_8859_1), names!("ISO-8859-1 latin1 l1 csISOLatin1 iso-ir-100 ISO_8859-1:1987 \
        ISO_8859-1_1987 IBM819 cp819 latin 8859 8859_1 WE8ISO8859P1 28591 cp28591 OSF00010001"),
        names!("ISO-8859-1 latin-1 ISO-8859-1 ISO-8859-1 windows-1252 LATIN1 28591 latin1 ISO-8859-1")),
    entry(Page(&pages::ISO_8859_2), names!("ISO-8859-2 latin2 l2 csISOLatin2 iso-ir-101 ISO_8859-2:1987 \
        ISO_8859-2_1987 IBM912 cp912 8859_2 EE8ISO8859P2 28592 cp28592 OSF00010002"),
        names!("ISO-8859-2 iso-8859-2 ISO-8859-2 ISO-8859-2 ISO-8859-2 LATIN2 28592 latin2 ISO-8859-2")),
    entry(Page(&pages::ISO_8859_3), names!("ISO-8859-3 latin3 l3 csISOLatin3 iso-ir-109 ISO_8859-3:1988 \
        ISO_8859-3_1988 8859_3 SE8ISO8859P3 28593 cp28593 OSF00010003"),
        names!("ISO-8859-3 iso-8859-3 ISO-8859-3 ISO-8859-3 ISO-8859-3 LATIN3 28593 - ISO-8859-3")),
    entry(Page(&pages::ISO_8859_4), names!("ISO-8859-4 latin4 l4 csISOLatin4 iso-ir-110 ISO_8859-4:1988 \
        ISO_8859-4_1988 8859_4 NEE8ISO8859P4 28594 cp28594 OSF00010004"),
        names!("ISO-8859-4 iso-8859-4 ISO-8859-4 ISO-8859-4 ISO-8859-4 LATIN4 28594 - ISO-8859-4")),
    entry(Page(&pages::ISO_8859_5), names!("ISO-8859-5 cyrillic csISOLatinCyrillic iso-ir-144 ISO_8859-5:1988 \
        ISO_8859-5_1988 IBM915 cp915 8859_5 CL8ISO8859P5 28595 cp28595 OSF00010005"),
        names!("ISO-8859-5 iso-8859-5 ISO-8859-5 ISO-8859-5 ISO-8859-5 ISO_8859_5 28595 - ISO-8859-5")),
    entry(Page(&pages::ISO_8859_6), names!("ISO-8859-6 arabic csISOLatinArabic iso-ir-127 ISO_8859-6:1987 \
        ISO_8859-6_1987 ECMA-114 ASMO-708 ISO-8859-6-E ISO-8859-6-I csISO88596E csISO88596I IBM1089 cp1089 8859_6 \
        AR8ISO8859P6 28596 cp28596 OSF00010006"),
        names!("ISO-8859-6 iso-8859-6 ISO-8859-6 ISO-8859-6 ISO-8859-6 ISO_8859_6 28596 - ISO-8859-6")),
    entry(Page(&pages::ISO_8859_7), names!("ISO-8859-7 greek greek8 csISOLatinGreek iso-ir-126 ISO_8859-7:1987 \
        ISO_8859-7_1987 ISO_8859-7:2003 ECMA-118 ELOT_928 sun_eu_greek IBM813 cp813 8859_7 EL8ISO8859P7 28597 cp28597 \
        OSF00010007"),
        names!("ISO-8859-7 iso-8859-7 ISO-8859-7 ISO-8859-7 ISO-8859-7 ISO_8859_7 28597 greek ISO-8859-7")),
    entry(Page(&pages::ISO_8859_8), names!("ISO-8859-8 hebrew visual csISOLatinHebrew iso-ir-138 ISO_8859-8:1988 \
        ISO_8859-8_1988 ISO-8859-8-E csISO88598E IBM916 cp916 8859_8 IW8ISO8859P8 28598 cp28598 OSF00010008"),
        names!("ISO-8859-8 iso-8859-8 ISO-8859-8 ISO-8859-8 ISO-8859-8 ISO_8859_8 28598 hebrew ISO-8859-8")),
    entry(Page(&pages::ISO_8859_8), names!("ISO-8859-8-I logical csISO88598I 38598 cp38598"),
        names!("ISO-8859-8 iso-8859-8 ISO-8859-8 ISO-8859-8-I ISO-8859-8-I ISO_8859_8 38598 hebrew ISO-8859-8")),
    entry(Page(&pages::ISO_8859_9), names!("ISO-8859-9 latin5 l5 csISOLatin5 iso-ir-148 ISO_8859-9:1989 \
        ISO_8859-9_1989 ECMA-128 IBM920 cp920 8859_9 WE8ISO8859P9 28599 cp28599 OSF00010009 TS-5881"),
        names!("ISO-8859-9 iso-8859-9 ISO-8859-9 ISO-8859-9 windows-1254 LATIN5 28599 latin5 ISO-8859-9")),
    entry(Page(&pages::ISO_8859_10), names!("ISO-8859-10 latin6 l6 csISOLatin6 iso-ir-157 ISO_8859-10:1992 \
        ISO_8859-10_1992 NE8ISO8859P10 OSF0001000A"),
        names!("ISO-8859-10 iso-8859-10 - ISO-8859-10 ISO-8859-10 LATIN6 - - ISO-8859-10")),
    entry(Page(&pages::ISO_8859_11), names!("ISO-8859-11 thai ISO_8859-11:2001 ISO_8859-11_2001 x-iso-8859-11"),
        names!("ISO-8859-11 iso-8859-11 x-iso-8859-11 ISO-8859-11 windows-874 WIN874 874 tis620 ISO-8859-11")),
    entry(Page(&pages::ISO_8859_13), names!("ISO-8859-13 latin7 l7 csISO885913 iso-ir-179 BLT8ISO8859P13 28603 cp28603 \
        BALTIC"),
        names!("ISO-8859-13 iso-8859-13 ISO-8859-13 ISO-8859-13 ISO-8859-13 LATIN7 28603 latin7 ISO-8859-13")),
    entry(Page(&pages::ISO_8859_14), names!("ISO-8859-14 latin8 l8 csISO885914 iso-ir-199 ISO_8859-14:1998 \
        ISO_8859-14_1998 iso-celtic CEL8ISO8859P14"),
        names!("ISO-8859-14 iso-8859-14 - ISO-8859-14 ISO-8859-14 LATIN8 - - ISO-8859-14")),
    entry(Page(&pages::ISO_8859_15), names!("ISO-8859-15 latin9 l9 csISOLatin9 csISO885915 iso-ir-203 ISO_8859-15:1998 \
        ISO_8859-15_1998 WE8ISO8859P15 ISO8859_15_FDIS 28605 cp28605"),
        names!("ISO-8859-15 iso-8859-15 ISO-8859-15 ISO-8859-15 ISO-8859-15 LATIN9 28605 - ISO-8859-15")),
    entry(Page(&pages::ISO_8859_16), names!("ISO-8859-16 latin10 l10 csISO885916 iso-ir-226 ISO_8859-16:2001 \
        ISO_8859-16_2001"),
        names!("ISO-8859-16 iso-8859-16 ISO-8859-16 - ISO-8859-16 LATIN10 - - ISO-8859-16")),
    entry(Page(&pages::TIS_620), names!("TIS-620 csTIS620 TIS620-0 TIS620.2529-1 TIS620.2533-0 TIS_620_2529_0 \
        TIS_620_2529_1 iso-ir-166 TH8TISASCII"),
        names!("TIS-620 tis-620 TIS-620 TIS-620 windows-874 WIN874 874 tis620 TIS-620")),
    entry(Page(&pages::WINDOWS_874), names!("windows-874 cp874 IBM874 dos-874 ms874 x-windows-874 cswindows874 874 \
        WIN874"),
        names!("CP874 cp874 x-windows-874 windows-874 windows-874 WIN874 874 - Windows-874")),
    entry(Page(&pages::WINDOWS_1250), names!("windows-1250 cp1250 x-cp1250 cswindows1250 win-1250 1250 ms-ee \
        EE8MSWIN1250"),
        names!("WINDOWS-1250 cp1250 windows-1250 windows-1250 windows-1250 WIN1250 1250 cp1250 Windows-1250")),
    entry(Page(&pages::WINDOWS_1251), names!("windows-1251 cp1251 x-cp1251 cswindows1251 win-1251 1251 ms-cyrl \
        CL8MSWIN1251"),
        names!("WINDOWS-1251 cp1251 windows-1251 windows-1251 windows-1251 WIN1251 1251 cp1251 Windows-1251")),
    entry(Page(&pages::WINDOWS_1252), names!("windows-1252 cp1252 x-cp1252 cswindows1252 win-1252 1252 ms-ansi \
        WE8MSWIN1252"),
        names!("WINDOWS-1252 cp1252 windows-1252 windows-1252 windows-1252 WIN1252 1252 latin1 Windows-1252")),
    entry(Page(&pages::WINDOWS_1253), names!("windows-1253 cp1253 x-cp1253 cswindows1253 win-1253 1253 ms-greek \
        EL8MSWIN1253"),
        names!("WINDOWS-1253 cp1253 windows-1253 windows-1253 windows-1253 WIN1253 1253 - Windows-1253")),
    entry(Page(&pages::WINDOWS_1254), names!("windows-1254 cp1254 x-cp1254 cswindows1254 win-1254 1254 ms-turk \
        TR8MSWIN1254"),
        names!("WINDOWS-1254 cp1254 windows-1254 windows-1254 windows-1254 WIN1254 1254 - Windows-1254")),
    entry(Page(&pages::WINDOWS_1255), names!("windows-1255 cp1255 x-cp1255 cswindows1255 win-1255 1255 ms-hebr \
        IW8MSWIN1255"),
        names!("WINDOWS-1255 cp1255 windows-1255 windows-1255 windows-1255 WIN1255 1255 - Windows-1255")),
    entry(Page(&pages::WINDOWS_1256), names!("windows-1256 cp1256 x-cp1256 cswindows1256 win-1256 1256 ms-arab \
        AR8MSWIN1256"),
        names!("WINDOWS-1256 cp1256 windows-1256 windows-1256 windows-1256 WIN1256 1256 cp1256 Windows-1256")),
    entry(Page(&pages::WINDOWS_1257), names!("windows-1257 cp1257 x-cp1257 cswindows1257 win-1257 1257 WinBaltRim \
        BLT8MSWIN1257"),
        names!("WINDOWS-1257 cp1257 windows-1257 windows-1257 windows-1257 WIN1257 1257 cp1257 Windows-1257")),
    entry(Page(&pages::WINDOWS_1258), names!("windows-1258 cp1258 x-cp1258 cswindows1258 win-1258 1258 VN8MSWIN1258"),
        names!("WINDOWS-1258 cp1258 windows-1258 windows-1258 windows-1258 WIN1258 1258 - -")),
    entry(Page(&pages::KOI8_R), names!("KOI8-R csKOI8R koi8 koi CL8KOI8R 20866 cp20866"),
        names!("KOI8-R koi8-r KOI8-R KOI8-R KOI8-R KOI8R 20866 koi8r KOI8-R")),
    entry(Page(&pages::KOI8_U), names!("KOI8-U csKOI8U KOI8-RU CL8KOI8U 21866 cp21866"),
        names!("KOI8-U koi8-u KOI8-U KOI8-U KOI8-U KOI8U 21866 koi8u KOI8-U")),
    entry(Page(&pages::KOI8_T), names!("KOI8-T"),
        names!("KOI8-T koi8-t - - - - - - -")),
    entry(Page(&pages::RK1048), names!("KZ-1048 RK1048 STRK1048-2002 csKZ1048"),
        names!("RK1048 kz1048 - - - - - - -")),
    entry(Page(&pages::PT154), names!("PTCP154 PT154 CP154 csPTCP154 Cyrillic-Asian"),
        names!("PT154 ptcp154 - - - - - - -")),
    entry(Page(&pages::VISCII), names!("VISCII csVISCII"),
        names!("VISCII - - - - - - - -")),
    entry(Page(&pages::IBM437), names!("IBM437 cp437 437 csPC8CodePage437 US8PC437 OSF100201B5"),
        names!("IBM437 cp437 IBM437 IBM437 - - 437 - IBM437")),
    entry(Page(&pages::CP720), names!("CP720 IBM720 720 DOS-720 AR8ADOS720"),
        names!("- cp720 - IBM720 - - 720 - IBM720")),
    entry(Page(&pages::CP737), names!("CP737 IBM737 737 EL8PC737 x-IBM737"),
        names!("CP737 cp737 x-IBM737 CP737 - - 737 - IBM737")),
    entry(Page(&pages::IBM775), names!("IBM775 cp775 775 csPC775Baltic BLT8PC775"),
        names!("IBM775 cp775 IBM775 IBM775 - - 775 - IBM775")),
    entry(Page(&pages::IBM850), names!("IBM850 cp850 850 csPC850Multilingual WE8PC850 OSF10020352"),
        names!("IBM850 cp850 IBM850 IBM850 - - 850 cp850 CP850")),
    entry(Page(&pages::IBM852), names!("IBM852 cp852 852 csPCp852 EE8PC852 OSF10020354"),
        names!("IBM852 cp852 IBM852 IBM852 - - 852 cp852 IBM852")),
    entry(Page(&pages::IBM855), names!("IBM855 cp855 855 csIBM855 RU8PC855 OSF10020357"),
        names!("IBM855 cp855 IBM855 IBM855 - - 855 - IBM855")),
    entry(Page(&pages::IBM857), names!("IBM857 cp857 857 csIBM857 TR8PC857 OSF10020359"),
        names!("IBM857 cp857 IBM857 IBM857 - - 857 - IBM857")),
    entry(Page(&pages::IBM858), names!("IBM00858 IBM858 cp858 858 CP00858 CCSID00858 csIBM00858 csIBM858 \
        PC-Multilingual-850+euro WE8PC858 CSPC858MULTILINGUAL"),
        names!("IBM858 cp858 IBM00858 IBM00858 - - 858 - -")),
    entry(Page(&pages::IBM860), names!("IBM860 cp860 860 csIBM860 WE8PC860"),
        names!("IBM860 cp860 IBM860 IBM860 - - 860 - IBM860")),
    entry(Page(&pages::IBM861), names!("IBM861 cp861 861 csIBM861 cp-is IS8PC861 CPIBM861 OSF1002035D"),
        names!("IBM861 cp861 IBM861 IBM861 - - 861 - IBM861")),
    entry(Page(&pages::IBM862), names!("IBM862 cp862 862 csPC862LatinHebrew DOS-862 OSF1002035E"),
        names!("IBM862 cp862 IBM862 IBM862 - - 862 - IBM862")),
    entry(Page(&pages::IBM863), names!("IBM863 cp863 863 csIBM863 CDN8PC863 OSF1002035F"),
        names!("IBM863 cp863 IBM863 IBM863 - - 863 - IBM863")),
    entry(Page(&pages::IBM864), names!("IBM864 cp864 864 csIBM864 OSF10020360"),
        names!("IBM864 cp864 IBM864 IBM864 - - 864 - -")),
    entry(Page(&pages::IBM865), names!("IBM865 cp865 865 csIBM865 N8PC865"),
        names!("IBM865 cp865 IBM865 IBM865 - - 865 - IBM865")),
    entry(Page(&pages::IBM866), names!("IBM866 cp866 866 csIBM866 RU8PC866 WIN866"),
        names!("IBM866 cp866 IBM866 IBM866 IBM866 WIN866 866 cp866 IBM866")),
    entry(Page(&pages::IBM869), names!("IBM869 cp869 869 csIBM869 cp-gr EL8PC869 OSF10020365"),
        names!("IBM869 cp869 IBM869 IBM869 - - 869 - IBM869")),
    entry(Page(&pages::MACINTOSH), names!("macintosh mac MacRoman x-mac-roman csMacintosh WE8MACROMAN8 10000 \
        cp10000"),
        names!("MACINTOSH mac-roman x-MacRoman macintosh macintosh - 10000 macroman macRoman")),
    entry(Page(&pages::X_MAC_CYRILLIC), names!("x-mac-cyrillic MacCyrillic x-mac-ukrainian MacUkrainian MAC-UK \
        MacUkraine MS-MAC-CYRILLIC 10017 x-MacUkraine 10007 cp10007"),
        names!("MAC-CYRILLIC mac-cyrillic x-MacUkraine x-mac-cyrillic x-mac-cyrillic - 10007 - macUkraine")),
    entry(Page(&pages::MAC_CENTRALEUROPE), names!("x-mac-ce MacCentralEurope x-MacCentralEurope x-mac-centraleurroman \
        mac-centeuro mac-latin2 mac-ce 10029 cp10029 CP1282"),
        names!("MAC-CENTRALEUROPE mac-latin2 x-MacCentralEurope x-mac-ce - - 10029 macce -")),
    entry(Page(&pages::X_MAC_GREEK), names!("x-mac-greek MacGreek 10006 cp10006"),
        names!("- mac-greek x-MacGreek x-mac-greek - - 10006 - macGreek")),
    entry(Page(&pages::X_MAC_TURKISH), names!("x-mac-turkish MacTurkish 10081 cp10081"),
        names!("- mac-turkish x-MacTurkish x-mac-turkish - - 10081 - macTurkish")),
    entry(Page(&pages::X_MAC_ICELANDIC), names!("x-mac-icelandic MacIcelandic MacIceland x-MacIceland MAC-IS 10079 \
        cp10079"),
        names!("- mac-iceland x-MacIceland - - - 10079 - macIceland")),
    entry(Page(&pages::IBM037), names!("IBM037 cp037 037 IBM37 IBM039 csIBM037 ebcdic-cp-us ebcdic-cp-ca ebcdic-cp-wt \
        ebcdic-cp-nl WE8EBCDIC37 37 cp37 OSF10020025 CP1070 CP282"),
        names!("IBM037 cp037 IBM037 IBM037 - - 37 - IBM037")),
    entry(Page(&pages::IBM273), names!("IBM273 cp273 273 csIBM273 D8EBCDIC273 20273 cp20273 OSF10020111"),
        names!("IBM273 cp273 IBM273 IBM273 - - 20273 - -")),
    entry(Page(&pages::IBM424), names!("IBM424 cp424 424 csIBM424 ebcdic-cp-he IW8EBCDIC424 20424 cp20424 \
        OSF100201A8"),
        names!("IBM424 cp424 IBM424 IBM424 - - 20424 - -")),
    entry(Page(&pages::IBM500), names!("IBM500 cp500 500 csIBM500 ebcdic-cp-be ebcdic-cp-ch WE8EBCDIC500 500V1 \
        OSF100201F4 CP1084"),
        names!("IBM500 cp500 IBM500 IBM500 - - 500 - -")),
    entry(Page(&pages::IBM875), names!("IBM875 cp875 875 ebcdic-greek EL8EBCDIC875 x-IBM875 OSF1002036B"),
        names!("IBM875 cp875 x-IBM875 IBM875 - - 875 - -")),
    entry(Page(&pages::IBM1026), names!("IBM1026 cp1026 1026 csIBM1026 TR8EBCDIC1026 OSF10020402"),
        names!("IBM1026 cp1026 IBM1026 IBM1026 - - 1026 - -")),
    entry(Page(&pages::IBM1047), names!("IBM1047 cp1047 1047 csIBM1047 WE8EBCDIC1047 OSF10020417"),
        names!("IBM1047 - IBM1047 IBM1047 - - 1047 - -")),
    entry(Page(&pages::IBM1140), names!("IBM01140 IBM1140 cp1140 1140 CP01140 CCSID01140 csIBM01140 ebcdic-us-37+euro \
        WE8EBCDIC1140 CSIBM1140"),
        names!("IBM1140 cp1140 IBM01140 IBM01140 - - 1140 - -")),
    entry(Page(&pages::X_USER_DEFINED), names!("x-user-defined"),
        names!("- - - - x-user-defined - - - -")),
    entry(MultiByte(&sets::SHIFT_JIS), names!("Shift_JIS SJIS x-sjis csShiftJIS MS_Kanji CP932 windows-31j \
        csWindows31J windows-932 MS932 SJIS-win SJIS-open 932 JA16SJIS JA16SJISTILDE"),
        names!("CP932 cp932 windows-31j windows-31j Shift_JIS SJIS 932 cp932 Windows-31J")),
    entry(MultiByte(&sets::EUC_JP), names!("EUC-JP x-euc-jp ujis csEUCPkdFmtJapanese \
        Extended_UNIX_Code_Packed_Format_for_Japanese CP51932 JA16EUC JA16EUCTILDE windows-51932 51932 OSF00030010"),
        names!("EUC-JP-MS euc_jp x-eucJP-Open EUC-JP EUC-JP EUC_JP 51932 eucjpms CP51932")),
    entry(Iso2022Jp(&iso2022::JP), names!("ISO-2022-JP csISO2022JP JIS iso2022_jp_ext"),
        names!("ISO-2022-JP iso2022_jp_ext x-windows-iso2022jp ISO-2022-JP-1 ISO-2022-JP - 50221 - CP50221")),
    entry(MultiByte(&sets::GB2312), names!("GB2312 EUC-CN csGB2312 GB_2312-80 GB2312-1980 EUC-GB2312-CN CN-GB chinese \
        iso-ir-58 csISO58GB231280 ZHS16CGB231280 20936 cp20936"),
        names!("GB18030 gb18030 GB18030 GB18030 GBK GB18030 54936 gb18030 GB18030")),
    entry(MultiByte(&sets::GBK), names!("GBK x-gbk csGBK CP936 MS936 windows-936 GB13000 936 ZHS16GBK x-mswin-936"),
        names!("GB18030 gb18030 GB18030 GB18030 GBK GB18030 54936 gb18030 GB18030")),
    entry(MultiByte(&sets::GB18030), names!("GB18030 csGB18030 GB18030-2000 GB18030-2005 GB18030-2022 ZHS32GB18030 \
        54936 cp54936"),
        names!("GB18030 gb18030 GB18030 GB18030 gb18030 GB18030 54936 gb18030 GB18030")),
    entry(Hz, names!("HZ-GB-2312 HZ HZ-GB 52936 cp52936"),
        names!("- hz - HZ - - 52936 - -")),
    entry(Iso2022Cn(&iso2022::CN), names!("ISO-2022-CN csISO2022CN ISO-2022-CN-EXT csISO2022CNEXT 50227 cp50227"),
        names!("ISO-2022-CN - ISO-2022-CN ISO-2022-CN - - - - -")),
    entry(MultiByte(&sets::BIG5), names!("Big5 csBig5 cn-big5 x-x-big5 big5-tw BigFive CP950 MS950 windows-950 950 \
        ZHT16BIG5 ZHT16MSWIN950 x-windows-950"),
        names!("BIG5 cp950 x-windows-950 Big5 Big5 BIG5 950 big5 CP950")),
    entry(MultiByte(&sets::BIG5_HKSCS), names!("Big5-HKSCS csBig5HKSCS HKSCS ZHT16HKSCS MS950_HKSCS x-MS950-HKSCS"),
        names!("BIG5-HKSCS big5hkscs Big5-HKSCS Big5-HKSCS Big5 - - - Big5-HKSCS")),
    entry(MultiByte(&sets::EUC_TW), names!("EUC-TW x-euc-tw csEUCTW ZHT32EUC OSF0005000A"),
        names!("EUC-TW - x-EUC-TW EUC-TW - EUC_TW - - -")),
    entry(MultiByte(&sets::EUC_KR), names!("EUC-KR csEUCKR korean KS_C_5601-1987 KS_C_5601-1989 KSC_5601 csKSC56011987 \
        KS_X_1001 iso-ir-149 KO16KSC5601 51949 cp51949 OSF0004000A"),
        names!("CP949 cp949 x-windows-949 windows-949 EUC-KR UHC 949 euckr CP949")),
    entry(MultiByte(&sets::CP949), names!("CP949 UHC windows-949 x-windows-949 MS949 MSCP949 949 KO16MSWIN949 \
        OSF100203B5"),
        names!("CP949 cp949 x-windows-949 windows-949 EUC-KR UHC 949 euckr CP949")),
    entry(MultiByte(&sets::JOHAB), names!("Johab CP1361 MS1361 MSCP1361 x-Johab 1361"),
        names!("JOHAB johab x-Johab - - - 1361 - -")),
    entry(Iso2022Kr(&iso2022::KR), names!("ISO-2022-KR csISO2022KR 50225 cp50225"),
        names!("ISO-2022-KR iso2022_kr ISO-2022-KR ISO-2022-KR - - 50225 - -")),
    entry(Page(&pages::CP1125), names!("CP1125 IBM1125 1125 RUSCII CP866U IBM848"),
        names!("CP1125 cp1125 - CP1125 - - - - -")),
    entry(Page(&pages::MIK), names!("MIK"),
        names!("MIK - - - - - - - -")),
    entry(Page(&pages::CP856), names!("CP856 IBM856 856 csIBM856 x-IBM856"),
        names!("IBM856 cp856 x-IBM856 CP856 - - - - -")),
    entry(Page(&pages::HP_ROMAN8), names!("hp-roman8 roman8 r8 csHPRoman8 CP1051 IBM1051 hp8 WE8ROMAN8 OSF10010001"),
        names!("HP-ROMAN8 hp-roman8 - hp-roman8 - - - hp8 -")),
    entry(Page(&pages::TCVN), names!("TCVN TCVN-5712 TCVN5712-1 TCVN5712-1:1993"),
        names!("TCVN - - - - - - - -")),
    entry(Page(&pages::ARMSCII_8), names!("ARMSCII-8"),
        names!("ARMSCII-8 - - - - - - armscii8 -")),
    entry(Page(&pages::GEORGIAN_PS), names!("Georgian-PS"),
        names!("GEORGIAN-PS - - - - - - - -")),
    entry(Utf8, names!("UTF-8-SIG UTF-8-BOM"),
        names!("- utf-8-sig - - UTF-8 - - - -")).with_bom(),
    entry(Cesu8 { is_javas: false }, names!("CESU-8 csCESU8"),
        names!("- - CESU-8 CESU-8 - - - - CESU-8")),
    entry(Cesu8 { is_javas: true }, names!("MUTF-8 Modified-UTF-8 Java-Modified-UTF-8 x-java-modified-utf-8"),
        names!("- - - - - - - - -")),
    entry(Utf7(&utf7::IMAP), names!("UTF-7-IMAP csUTF7IMAP IMAP-UTF-7 IMAP-mailbox-name x-imap4-modified-utf7 \
        MUTF-7"),
        names!("UTF-7-IMAP - - IMAP-mailbox-name - - - - -")),
    entry(MultiByte(&sets::SHIFT_JIS_2004), names!("Shift_JIS-2004 Shift_JISX0213 SJIS-2004 SJISX0213 SJIS_0213 \
        x-SJIS_0213"),
        names!("SHIFT_JISX0213 shift_jis_2004 x-SJIS_0213 - - SHIFT_JIS_2004 - - -")),
    entry(MultiByte(&sets::EUC_JIS_2004), names!("EUC-JIS-2004 EUC-JISX0213 EUC-JP-2004 JISX0213"),
        names!("EUC-JISX0213 euc_jis_2004 - - - EUC_JIS_2004 - - EUC-JIS-2004")),
    entry(MultiByte(&sets::EUC_JP_MS), names!("EUC-JP-MS x-eucJP-Open EUCJP-OPEN EUCJP-WIN"),
        names!("EUC-JP-MS - - - - EUC_JP - eucjpms eucJP-ms")),
    entry(Iso2022Jp(&iso2022::CP50220), names!("CP50220 windows-50220 x-windows-50220 50220"),
        names!("- - x-windows-iso2022jp JIS8 - - 50220 - CP50221")),
    entry(Iso2022Jp(&iso2022::CP50221), names!("CP50221 windows-50221 x-windows-50221 x-windows-iso2022jp 50221 \
        ISO-2022-JP-MS JIS8"),
        names!("- - x-windows-iso2022jp JIS8 - - 50221 - CP50221")),
    entry(Iso2022Jp(&iso2022::JP_1), names!("ISO-2022-JP-1"),
        names!("ISO-2022-JP-2 iso2022_jp_1 ISO-2022-JP-2 ISO-2022-JP-1 - - - - -")),
    entry(Iso2022Jp(&iso2022::JP_2), names!("ISO-2022-JP-2 csISO2022JP2"),
        names!("ISO-2022-JP-2 iso2022_jp_2 - ISO-2022-JP-2 - - - - -")),
    entry(Iso2022Jp(&iso2022::JP_3), names!("ISO-2022-JP-3"),
        names!("ISO-2022-JP-3 iso2022_jp_3 - - - - - - -")),
    entry(Iso2022Jp(&iso2022::JP_2004), names!("ISO-2022-JP-2004"),
        names!("ISO-2022-JP-3 iso2022_jp_2004 - - - - - - -")),
    entry(Prefixed(&sets::ISO_6937), names!("ISO_6937 20269 cp20269 ISO-IR-156 ISO_6937:1992"),
        names!("ISO_6937 - - - - - - - -")),
    entry(Prefixed(&sets::GSM0338), names!("GSM-03.38 GSM0338 GSM GSM7"),
        names!("- - - GSM0338 - - - - -")),
    entry(Page(&pages::IBM277), names!("IBM277 cp277 277 csIBM277 DK8EBCDIC277 20277 cp20277 EBCDIC-CP-DK EBCDIC-CP-NO \
        OSF10020115"),
        names!("IBM277 - IBM277 IBM277 - - 20277 - -")),
    entry(Page(&pages::IBM278), names!("IBM278 cp278 278 csIBM278 S8EBCDIC278 20278 cp20278 EBCDIC-CP-FI EBCDIC-CP-SE \
        OSF10020116"),
        names!("IBM1143 - IBM278 IBM278 - - 20278 - -")),
    entry(Page(&pages::IBM280), names!("IBM280 cp280 280 csIBM280 I8EBCDIC280 20280 cp20280 EBCDIC-CP-IT \
        OSF10020118"),
        names!("IBM280 - IBM280 IBM280 - - 20280 - -")),
    entry(Page(&pages::IBM284), names!("IBM284 cp284 284 csIBM284 WE8EBCDIC284 20284 cp20284 EBCDIC-CP-ES OSF1002011C \
        CP1079"),
        names!("IBM284 - IBM284 IBM284 - - 20284 - -")),
    entry(Page(&pages::IBM285), names!("IBM285 cp285 285 csIBM285 WE8EBCDIC285 20285 cp20285 EBCDIC-CP-GB \
        OSF1002011D"),
        names!("IBM285 - IBM285 IBM285 - - 20285 - -")),
    entry(Page(&pages::IBM297), names!("IBM297 cp297 297 csIBM297 F8EBCDIC297 20297 cp20297 EBCDIC-CP-FR OSF10020129 \
        CP1081"),
        names!("IBM297 - IBM297 IBM297 - - 20297 - -")),
    entry(Page(&pages::IBM870), names!("IBM870 cp870 870 csIBM870 EE8EBCDIC870 EBCDIC-CP-ROECE EBCDIC-CP-YU \
        OSF10020366"),
        names!("IBM870 - IBM870 IBM870 - - 870 - -")),
    entry(Page(&pages::IBM871), names!("IBM871 cp871 871 csIBM871 WE8EBCDIC871 20871 cp20871 EBCDIC-CP-IS \
        OSF10020367"),
        names!("IBM1149 - IBM871 IBM871 - - 20871 - -")),
    entry(Page(&pages::IBM1025), names!("IBM1025 cp1025 1025 csIBM1025 CL8EBCDIC1025 x-IBM1025 21025 cp21025"),
        names!("IBM1025 - x-IBM1025 IBM1025 - - 21025 - -")),
    entry(Page(&pages::IBM1141), names!("IBM01141 IBM1141 cp1141 1141 CP01141 CCSID01141 csIBM01141 ebcdic-de-273+euro \
        CSIBM1141"),
        names!("IBM1141 - IBM01141 IBM01141 - - 1141 - -")),
    entry(Page(&pages::IBM1142), names!("IBM01142 IBM1142 cp1142 1142 CP01142 CCSID01142 csIBM01142 ebcdic-dk-277+euro \
        CSIBM1142"),
        names!("IBM1142 - IBM01142 IBM01142 - - 1142 - -")),
    entry(Page(&pages::IBM1143), names!("IBM01143 IBM1143 cp1143 1143 CP01143 CCSID01143 csIBM01143 ebcdic-fi-278+euro \
        CSIBM1143"),
        names!("IBM1143 - IBM01143 IBM01143 - - 1143 - -")),
    entry(Page(&pages::IBM1144), names!("IBM01144 IBM1144 cp1144 1144 CP01144 CCSID01144 csIBM01144 ebcdic-it-280+euro \
        CSIBM1144"),
        names!("IBM1144 - IBM01144 IBM01144 - - 1144 - -")),
    entry(Page(&pages::IBM1145), names!("IBM01145 IBM1145 cp1145 1145 CP01145 CCSID01145 csIBM01145 ebcdic-es-284+euro \
        CSIBM1145"),
        names!("IBM1145 - IBM01145 IBM01145 - - 1145 - -")),
    entry(Page(&pages::IBM1146), names!("IBM01146 IBM1146 cp1146 1146 CP01146 CCSID01146 csIBM01146 ebcdic-gb-285+euro \
        CSIBM1146"),
        names!("IBM1146 - IBM01146 IBM01146 - - 1146 - -")),
    entry(Page(&pages::IBM1147), names!("IBM01147 IBM1147 cp1147 1147 CP01147 CCSID01147 csIBM01147 ebcdic-fr-297+euro \
        CSIBM1147"),
        names!("IBM1147 - IBM01147 IBM01147 - - 1147 - -")),
    entry(Page(&pages::IBM1148), names!("IBM01148 IBM1148 cp1148 1148 CP01148 CCSID01148 csIBM01148 \
        ebcdic-international-500+euro CSIBM1148"),
        names!("IBM1148 - IBM01148 IBM01148 - - 1148 - -")),
    entry(Page(&pages::IBM1149), names!("IBM01149 IBM1149 cp1149 1149 CP01149 CCSID01149 csIBM01149 ebcdic-is-871+euro \
        CSIBM1149"),
        names!("IBM1149 - IBM01149 IBM01149 - - 1149 - -")),
    entry(Mixed(&sets::IBM930), names!("IBM930 cp930 930 JA16EBCDIC930 x-IBM930 CSIBM930"),
        names!("IBM930 - x-IBM930 IBM930 - - - - -")),
    entry(Mixed(&sets::IBM933), names!("IBM933 cp933 933 KO16DBCS x-IBM933 CSIBM933"),
        names!("IBM933 - x-IBM933 IBM933 - - - - -")),
    entry(Mixed(&sets::IBM935), names!("IBM935 cp935 935 ZHS16DBCS x-IBM935 CSIBM935"),
        names!("IBM935 - x-IBM935 IBM935 - - - - -")),
    entry(Mixed(&sets::IBM937), names!("IBM937 cp937 937 ZHT16DBCS x-IBM937 CSIBM937"),
        names!("IBM937 - x-IBM937 IBM937 - - - - -")),
    entry(Mixed(&sets::IBM939), names!("IBM939 cp939 939 JA16DBCS x-IBM939 CSIBM939"),
        names!("IBM939 - x-IBM939 IBM939 - - - - -")),
    entry(Page(&pages::MAC_ARABIC), names!("x-mac-arabic MacArabic 10004 cp10004"),
        names!("- mac-arabic x-MacArabic - - - 10004 - -")),
    entry(Page(&pages::MAC_CROATIAN), names!("x-mac-croatian MacCroatian 10082 cp10082"),
        names!("- mac-croatian x-MacCroatian - - - 10082 - macCroatian")),
    entry(Page(&pages::MAC_FARSI), names!("x-mac-farsi MacFarsi"),
        names!("- mac-farsi - - - - - - -")),
    entry(Page(&pages::MAC_HEBREW), names!("x-mac-hebrew MacHebrew 10005 cp10005"),
        names!("- - x-MacHebrew - - - 10005 - -")),
    entry(Page(&pages::MAC_ROMANIAN), names!("x-mac-romanian MacRomanian MacRomania x-MacRomania 10010 cp10010"),
        names!("- mac-romanian x-MacRomania - - - 10010 - macRomania")),
    entry(Page(&pages::MAC_THAI), names!("x-mac-thai MacThai 10021 cp10021"),
        names!("- - x-MacThai - - - 10021 - -")),
    entry(Page(&pages::MAC_SAMI), names!("x-mac-sami MacSami"),
        names!("MAC-SAMI - - - - - - - -")),
    entry(Ucs2(Big), names!("ISO-10646-UCS-2 csUnicode"),
        names!("UCS-2BE utf-16-be UTF-16BE UTF-16BE UTF-16BE - 1201 ucs2 UTF-16BE")).heeding_bom(),
    entry(Iso2022Jp(&iso2022::CP50222), names!("CP50222 windows-50222 50222"),
        names!("- - x-windows-iso2022jp - - - 50222 - CP50221")),
    entry(Marc8(&marc8::MARC_8), names!("MARC-8"),
        names!("- - - - - - - - -")),
    entry(Marc8(&marc8::GEDCOM), names!("ANSEL ANSI_Z39.47 Z39.47 iso-ir-231 GEDCOM"),
        names!("- - - - - - - - -")),
];
