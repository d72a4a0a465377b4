//! Unicode normalization. The iterators of `unicode_normalization` would abort where a long run of marks finds no memory.

use crate::Result;
use crate::fallible::Put;
use unicode_normalization::char::{canonical_combining_class, compose, decompose_canonical, decompose_compatible};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Nfd,
    Nfc,
    Nfkc,
}

/// Keeps its memory from one text to the next.
#[derive(Default)]
pub struct Normalizer {
    /// Each character after its combining class and its first place, so that sorting is stable.
    parts: Vec<(u8, usize, char)>,
    text: String,
}

impl Normalizer {
    pub fn normalize(&mut self, text: &str, form: Form) -> Result<&str> {
        self.decompose(text, form)?;
        if form != Form::Nfd {
            self.compose();
        }
        self.text.clear();
        self.parts.iter().try_for_each(|&(.., char)| self.text.put(char))?;
        Ok(&self.text)
    }

    fn decompose(&mut self, text: &str, form: Form) -> Result<()> {
        /// The most that one character decomposes into.
        const MOST_PARTS: usize = 18;
        let parts = &mut self.parts;
        parts.clear();
        for char in text.chars() {
            parts.try_reserve(MOST_PARTS)?;
            let add = |part| parts.push((canonical_combining_class(part), parts.len(), part));
            if form == Form::Nfkc { decompose_compatible(char, add) } else { decompose_canonical(char, add) }
        }
        parts.split_mut(|&(class, ..)| class == 0).for_each(<[_]>::sort_unstable);
        Ok(())
    }

    fn compose(&mut self) {
        let (parts, mut starter, mut length) = (&mut self.parts, None::<usize>, 0);
        for at in 0..parts.len() {
            let (class, _, char) = parts[at];
            if let Some(starter) = starter.filter(|&starter| starter + 1 == length || parts[length - 1].0 < class)
                && let (.., base) = &mut parts[starter]
                && let Some(composed) = compose(*base, char)
            {
                *base = composed;
            } else {
                starter = if class == 0 { Some(length) } else { starter };
                parts[length] = parts[at];
                length += 1;
            }
        }
        parts.truncate(length);
    }
}
