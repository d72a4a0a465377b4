//! Lists of names that C can point into, and a hash table over them, both made at compile time.

use std::ffi::CStr;
use std::num::NonZeroU8;

/// Names, each with a NUL after it.
#[derive(Clone, Copy)]
pub struct Names(pub &'static [u8]);

/// Makes `Names` of a literal that has spaces between them.
macro_rules! names {
    ($text:literal) => {
        $crate::encoding::name_list::Names(
            &const { $crate::encoding::name_list::terminated::<{ $text.len() + 1 }>($text) },
        )
    };
}
pub(super) use names;

pub const fn terminated<const LENGTH: usize>(text: &str) -> [u8; LENGTH] {
    let (mut bytes, mut at) = ([0; LENGTH], 0);
    while at < text.len() {
        if text.as_bytes()[at] != b' ' {
            bytes[at] = text.as_bytes()[at];
        }
        at += 1;
    }
    bytes
}

impl Names {
    pub const fn first(self) -> &'static CStr {
        match CStr::from_bytes_until_nul(self.0) {
            Ok(name) => name,
            Err(_) => c"",
        }
    }

    pub fn iter(self) -> impl Iterator<Item = &'static CStr> + Clone {
        self.0.split_inclusive(|&byte| byte == 0).map(|name| Self(name).first())
    }

    /// Whether the first name is this one, but for case.
    pub const fn start_with(self, name: &str) -> bool {
        matches!(self.0.split_at_checked(name.len()), Some((start, [0, ..])) if start.eq_ignore_ascii_case(name.as_bytes()))
    }
}

/// A byte as it counts in a name: in lower case, or `None` for `-`, `_` and a space.
#[inline(always)]
const fn letter(byte: u8) -> Option<NonZeroU8> {
    const LETTERS: [Option<NonZeroU8>; 256] = {
        let (mut letters, mut byte) = ([None; 256], 0);
        while byte < letters.len() {
            letters[byte] = match byte as u8 {
                b'-' | b'_' | b' ' => None,
                // No name has either.
                0 => Some(NonZeroU8::MAX),
                other => NonZeroU8::new(other.to_ascii_lowercase()),
            };
            byte += 1;
        }
        letters
    };
    LETTERS[byte as usize]
}

#[inline]
fn is_spelling(name: &[u8], known: &[u8]) -> bool {
    let [name_letters, known_letters] = [name, known].map(|bytes| bytes.iter().filter_map(|&byte| letter(byte)));
    name == known || name_letters.eq(known_letters)
}

/// A name to look for, with its hash.
#[derive(Clone, Copy)]
pub struct Key<'a>(&'a [u8], usize);

impl<'a> Key<'a> {
    #[inline]
    pub fn new(name: &'a [u8]) -> Self {
        Self(name, hash(name))
    }
}

/// The same for all spellings of a name.
#[inline]
const fn hash(mut name: &[u8]) -> usize {
    let mut hash = 0u64;
    while let [byte, rest @ ..] = name {
        if let Some(letter) = letter(*byte) {
            hash = hash.rotate_left(7) ^ letter.get() as u64;
        }
        name = rest;
    }
    (hash.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 48) as usize
}

/// Finds a name among numbered lists, without regard to case, `-`, `_` and spaces, so that opening is cheap.
pub struct NameIndex<const SLOTS: usize> {
    /// The number of a name's list.
    owners: [u8; SLOTS],
    /// Where in it the name starts.
    starts: [u16; SLOTS],
    lengths: [u8; SLOTS],
    count: usize,
}

impl<const SLOTS: usize> NameIndex<SLOTS> {
    const FREE: u8 = u8::MAX;
    pub const EMPTY: Self = Self { owners: [Self::FREE; SLOTS], starts: [0; SLOTS], lengths: [0; SLOTS], count: 0 };

    pub const fn add(&mut self, owner: usize, Names(names): Names) {
        let mut start = 0;
        while start < names.len() {
            let name = Names(names.split_at(start).1).first().to_bytes();
            let mut slot = hash(name) % SLOTS;
            while self.owners[slot] != Self::FREE {
                slot = (slot + 1) % SLOTS;
            }
            (self.owners[slot], self.starts[slot], self.count) = (owner as u8, start as u16, self.count + 1);
            self.lengths[slot] = name.len() as u8;
            assert!(name.len() <= u8::MAX as usize && owner < Self::FREE as usize && self.count <= SLOTS / 2);
            start += name.len() + 1;
        }
    }

    /// The number of the list that has the name.
    #[inline]
    pub fn find(&self, Key(name, hash): Key, list: impl Fn(usize) -> Names) -> Option<usize> {
        let mut slot = hash % SLOTS;
        while self.owners[slot] != Self::FREE {
            let owner = self.owners[slot].into();
            if is_spelling(name, &list(owner).0[self.starts[slot].into()..][..self.lengths[slot].into()]) {
                return Some(owner);
            }
            slot = (slot + 1) % SLOTS;
        }
        None
    }
}
