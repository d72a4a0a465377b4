//! The dialects of UTF-7.

/// UTF-7 for mail (RFC 2152), or for the names of IMAP's mailboxes (RFC 3501).
pub struct Utf7 {
    /// Shifts with `&`, has `,` for `/`, ends each run with `-`, and writes all printable ASCII directly.
    pub is_imap: bool,
    /// A bit for each ASCII character that is read directly.
    direct: u128,
}

const fn bits(mut bytes: &[u8]) -> u128 {
    let mut bits = 0;
    while let [byte, rest @ ..] = bytes {
        (bits, bytes) = (bits | 1 << *byte, rest);
    }
    bits
}

const PRINTABLE: u128 = (1 << 0x7F) - (1 << 0x20);
const SPACING: u128 = bits(b"\t\r\n");

pub static MAIL: Utf7 = Utf7 { is_imap: false, direct: u128::MAX };
/// Lists of names come a line each.
pub static IMAP: Utf7 = Utf7 { is_imap: true, direct: PRINTABLE | SPACING };
pub static GLIBC_MAIL: Utf7 = Utf7 { is_imap: false, direct: PRINTABLE & !bits(b"\\~") | SPACING };
pub static GLIBC_IMAP: Utf7 = Utf7 { is_imap: true, direct: PRINTABLE };

impl Utf7 {
    /// The byte that starts a run of base64.
    #[inline]
    pub fn shift(&self) -> u8 {
        if self.is_imap { b'&' } else { b'+' }
    }

    #[inline]
    pub fn reads_directly(&self, byte: u8) -> bool {
        byte < 0x80 && self.direct >> byte & 1 != 0
    }

    /// For mail, as glibc does, only the characters that every gateway passes.
    #[inline]
    pub fn writes_directly(&self, c: char) -> bool {
        match self.is_imap {
            true => matches!(c, ' '..='~') && c != '&',
            false => {
                c.is_ascii_alphanumeric() || matches!(c, '\''..=')' | ','..='/' | ':' | '?' | ' ' | '\t' | '\r' | '\n')
            }
        }
    }
}
