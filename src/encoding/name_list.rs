//! Lists of names that C can point into, and a hash table over them, both made at compile time.

use std::ffi::CStr;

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

const fn counts(byte: &u8) -> bool {
    !matches!(byte, b'-' | b'_' | b' ')
}

/// Whether the name is a spelling of the first of `known`.
fn is_spelling(name: &[u8], known: &[u8]) -> bool {
    let same = name.iter().zip(known).take_while(|&(byte, letter)| byte == letter && *byte != 0).count();
    let (name, mut letters) = (&name[same..], known[same..].iter().copied().filter(counts));
    let agrees = |byte: u8| byte != 0 && letters.next().is_some_and(|letter| letter.eq_ignore_ascii_case(&byte));
    name.iter().copied().filter(counts).all(agrees) && letters.next() == Some(0)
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

/// The same for all spellings of the name that ends at the first NUL.
const fn hash(mut name: &[u8]) -> usize {
    let mut hash = 0u32;
    while let [byte @ 1..=0xFF, rest @ ..] = name {
        if counts(byte) {
            hash = hash.wrapping_mul(67).wrapping_add((*byte | 0x20) as u32);
        }
        name = rest;
    }
    (hash.wrapping_mul(0x9E37_79B1) >> 16) as usize
}

/// Finds a name among numbered lists, without regard to case, `-`, `_` and spaces, so that opening is cheap.
pub struct NameIndex<const SLOTS: usize> {
    /// The number of a name's list.
    owners: [u8; SLOTS],
    /// Where in it the name starts.
    starts: [u16; SLOTS],
    count: usize,
}

impl<const SLOTS: usize> NameIndex<SLOTS> {
    const FREE: u8 = u8::MAX;
    pub const EMPTY: Self = Self { owners: [Self::FREE; SLOTS], starts: [0; SLOTS], count: 0 };

    pub const fn add(&mut self, owner: usize, Names(names): Names) {
        let mut start = 0;
        while start < names.len() {
            let mut slot = hash(names.split_at(start).1) % SLOTS;
            while self.owners[slot] != Self::FREE {
                slot = (slot + 1) % SLOTS;
            }
            (self.owners[slot], self.starts[slot], self.count) = (owner as u8, start as u16, self.count + 1);
            assert!(owner < Self::FREE as usize && self.count <= SLOTS / 2);
            while names[start] != 0 {
                start += 1;
            }
            start += 1;
        }
    }

    /// The number of the list that has the name.
    #[inline]
    pub fn find(&self, Key(name, hash): Key, list: impl Fn(usize) -> Names) -> Option<usize> {
        let mut slot = hash % SLOTS;
        while self.owners[slot] != Self::FREE {
            let owner = self.owners[slot].into();
            if is_spelling(name, &list(owner).0[self.starts[slot].into()..]) {
                return Some(owner);
            }
            slot = (slot + 1) % SLOTS;
        }
        None
    }
}
