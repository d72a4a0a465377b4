//! Binary formats that can pass for text, because they hold few controls or much text. They count their bytes, and so
//! break when they are converted.

/// How such files start. No text does.
const MAGIC: &[&[u8]] = &[
    // Documents and archives.
    b"%PDF-1.",
    b"%PDF-2.",
    b"%FDF-1.",
    b"!<arch>\n",
    b"!<thin>\n",
    b"PK\x03\x04",
    b"\x1F\x8B\x08",
    b"\xFD7zXZ\0",
    b"\x28\xB5\x2F\xFD",
    b"# v2 git bundle\n",
    b"# v3 git bundle\n",
    b"d8:announce",
    // Pictures, sound and fonts.
    b"\x89PNG\r\n",
    b"\xFF\xD8\xFF\xE0",
    b"\xFF\xD8\xFF\xE1",
    b"GIF87a",
    b"GIF89a",
    b"P7\nWIDTH ",
    b"#?RADIANCE\n",
    b"YUV4MPEG2 W",
    b"SIMPLE  =    ",
    b"ply\nformat binary",
    b"ply\r\nformat binary",
    b"#!AMR\n",
    // Databases and tables.
    b"SQLite format 3\0",
    b"PGDMP\x01",
    b"REDIS00",
    b"PAR1\x15",
    b"Obj\x01\x02",
    b"Obj\x01\x04",
    b"\x93NUMPY",
    b"$FL2@(#)",
    b"<stata_dta>",
    b"HEADER RECORD*******",
    b"MATLAB 5.0 MAT-file",
    // Serialised values and compiled files: Python's older pickles, Java, Perl, Ruby, Apple, gettext, Emacs and Vim.
    b"(lp0\n",
    b"(lp1\n",
    b"(dp0\n",
    b"(dp1\n",
    b"ccopy_reg\n",
    b"]q\0(",
    b"}q\0(",
    b"\xAC\xED\0\x05",
    b"pst0\x04",
    b"pst0\x05",
    b"\x04\x08[",
    b"\x04\x08{",
    b"\x04\x08I\"",
    b"bplist00",
    b"\xDE\x12\x04\x95",
    b"\x95\x04\x12\xDE",
    b";ELC\x17",
    b";ELC\x1C",
    b"VIMspell",
    // Encrypted data.
    b"Salted__",
    b"VimCrypt~",
];

/// For the first and the second byte, which rows of `MAGIC` have each value there.
static ROWS: [[u64; 256]; 2] = {
    assert!(MAGIC.len() <= u64::BITS as usize);
    let (mut rows, mut row) = ([[0; 256]; 2], 0);
    while row < MAGIC.len() {
        rows[0][MAGIC[row][0] as usize] |= 1 << row;
        rows[1][MAGIC[row][1] as usize] |= 1 << row;
        row += 1;
    }
    rows
};

/// Whether the first bytes of an input are those of a binary format.
#[inline]
pub(crate) fn is_binary_format(head: &[u8]) -> bool {
    let &[first, second, third, fourth, ..] = head else { return false };
    let rows = ROWS[0][usize::from(first)] & ROWS[1][usize::from(second)];
    let has_header = match (first, second) {
        (0x80, 2..=5) => is_pickle(head),
        (b'P', b'4'..=b'6' | b'F' | b'f') => is_netpbm(head),
        (b'0'..=b'9', b'0'..=b'9') => is_marc(head) || is_cpio(head),
        _ => false,
    };
    // The third and fourth bytes of a dBase table are a month and a day.
    has_header || rows != 0 && has_magic(head, rows) || third <= 12 && fourth <= 31 && is_dbase(head) || is_tar(head)
}

fn has_magic(head: &[u8], rows: u64) -> bool {
    let mut from_first = MAGIC.iter().take(rows.ilog2() as usize + 1).skip(rows.trailing_zeros() as usize);
    from_first.any(|magic| head.starts_with(magic))
}

#[inline]
fn is_tar(head: &[u8]) -> bool {
    head.get(256..263).is_some_and(|magic| matches!(magic, b"\0ustar\0" | b"\0ustar "))
}

/// Its header is all digits, up to the name of the first file.
fn is_cpio(head: &[u8]) -> bool {
    let header = |length: usize| head.get(..length).is_some_and(|header| header.iter().all(u8::is_ascii_hexdigit));
    let has_name = || head.iter().take(512).any(|&byte| byte == 0);
    head.starts_with(b"07070") && header(76) && has_name()
}

/// After a header of 32 bytes, each field has a name of 11 bytes and a letter for its type.
fn is_dbase(head: &[u8]) -> bool {
    let Some(head) = head.first_chunk::<44>() else { return false };
    let [header_length, record_length] = [8, 10].map(|at| u16::from_le_bytes([head[at], head[at + 1]]));
    let has_field = head[32] > b' ' && b"BCDFGILMNOPQTVWY@+".contains(&head[43]);
    header_length > 64 && record_length > 1 && head[12..14] == [0, 0] && has_field
}

/// ISO 2709: the leader gives the record's length, and the place of its data, before which a field ends.
fn is_marc(head: &[u8]) -> bool {
    let Some(leader) = head.first_chunk::<24>() else { return false };
    let data = number(&leader[..5]).and_then(|_| number(&leader[12..17]));
    data.is_some_and(|data| data > leader.len() && head.get(data - 1) == Some(&0x1E))
}

/// From protocol 2 on. Its first two bytes are a common Han character in UTF-16BE, so the first value must follow.
fn is_pickle(head: &[u8]) -> bool {
    match head[2..] {
        [0x95, _, _, _, _, 0, 0, 0, 0, ..] | [b']' | b'}', b'q', 0 | 1, ..] | [b'X' | b'B', _, _, _, 0, ..] => true,
        [b'(', ..] | [b']' | b'}', b'(' | 0x94, ..] => true,
        [b'c', ref module @ ..] => {
            let length = module.iter().take_while(|byte| byte.is_ascii_alphanumeric() || b"_.".contains(byte)).count();
            length > 1 && module.get(length) == Some(&b'\n')
        }
        _ => false,
    }
}

/// The magic number, a width and a height. A row of a table can start so too, but does not part them in this way.
fn is_netpbm(head: &[u8]) -> bool {
    let lines = head[..head.len().min(1024)].split(|&byte| byte == b'\n').filter(|line| !line.starts_with(b"#"));
    let mut words = lines.flat_map(|line| line.trim_ascii_end().split(|&byte| byte == b' '));
    let has_size = words.next() == Some(&head[..2]) && words.by_ref().take(2).filter_map(number).count() == 2;
    has_size
        && words.next().is_some_and(|depth| match head[1] {
            b'4' => head[2] == b'\n',
            b'5' | b'6' => number(depth).is_some_and(|most| head[2] == b'\n' || matches!(most, 255 | 65535)),
            _ => depth.starts_with(b"-1") || depth.starts_with(b"1."),
        })
}

fn number(digits: &[u8]) -> Option<usize> {
    let add = |sum: usize, digit: &u8| Some(sum * 10 + char::from(*digit).to_digit(10)? as usize);
    (1..=6).contains(&digits.len()).then(|| digits.iter().try_fold(0, add))?
}
