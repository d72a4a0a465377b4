//! The characters that call for a look.

/// Whether a character that calls for a look starts with `byte`. The common letters of most languages do not, where
/// they stand as usual: mojibake always has something else among them.
#[inline(always)]
pub fn is_mark(previous: u8, byte: u8, next: u8, third: u8) -> bool {
    let within = |byte: u8, low: u8, high: u8| byte.wrapping_sub(low) <= high - low;
    let control = ((byte < 0x20) & (byte != b'\t') & (byte != b'\n') & (byte != b'\r')) | (byte == 0x7F);
    let symbol =
        (byte == 0xC2) | (byte == 0xE2) | ((byte == 0xEF) & ((next == 0xBB) | (next == 0xAC) | (next == 0xA3)));

    // Small letters that the Central European pages share with Latin-1: á ä ç é í ó ô ö ú ü.
    let shared = (next == 0xA1) | (next == 0xA4) | (next == 0xA7) | (next == 0xA9) | (next == 0xAD);
    let shared = shared | within(next, 0xB3, 0xB4) | (next == 0xB6) | (next == 0xBA) | (next == 0xBC);
    let latin1 = (byte == 0xC3) & !shared;
    // Œ œ Ÿ ƒ
    let windows_1252 = within(byte, 0xC5, 0xC6) & (within(next, 0x92, 0x93) | (next == 0xB8));
    let in_company = within(third, 0xC2, 0xE0) | (third >= 0xE2) | within(previous, b'A', b'Z');
    // Š Ž Ą after a small letter, and accents that stand alone.
    let capital = ((byte == 0xC5) & ((next == 0xA0) | (next == 0xBD))) | ((byte == 0xC4) & (next == 0x84));
    let misplaced = (capital & within(previous, b'a', b'z')) | (byte == 0xCB);
    let latin = latin1 | misplaced | windows_1252 | (within(byte, 0xC3, 0xCB) & (in_company | (previous >= 0x80)));

    // ё є і ї ј ў count only after a capital.
    let common = (next == 0x91) | (next == 0x94) | within(next, 0x96, 0x98) | (next == 0x9E);
    let small_cyrillic = (byte == 0xD1) & (next >= 0x90) & (!common | within(previous, 0x90, 0xAF));
    let cyrillic = small_cyrillic | ((byte == 0xD0) & (next < 0x90)) | (byte == 0xD2);
    let after_latin = (byte >= 0xCC) & (byte != 0xE1) & within(previous | 0x20, b'a', b'z');
    control | symbol | latin | cyrillic | after_latin | ((byte == b'~') & (next == b'{'))
}
