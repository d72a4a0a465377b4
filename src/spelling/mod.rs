//! The nearest spelling of a character that a target lacks. Nothing here allocates or asks the model.

mod symbols;

pub use symbols::LocalSpellings;

use arrayvec::ArrayString;
use unicode_normalization::char::{compose, decompose_compatible, is_combining_mark};

/// The stroke that turns = into ≠.
const NEGATION: char = '\u{338}';

pub(crate) type Spelling = ArrayString<96>;

/// A spelling in the characters that a target `has`, if there is one. It may be empty.
pub(crate) fn spell(char: char, has: impl Fn(char) -> bool) -> Option<Spelling> {
    LocalSpellings::default().spell(char, &has)
}

impl LocalSpellings {
    /// `spell` in one language.
    pub fn spell(self, char: char, has: &dyn Fn(char) -> bool) -> Option<Spelling> {
        let kin = if self.spelling(char).is_none() { kin(char, has) } else { None };
        // Of the sets with Han characters, only the Chinese have bopomofo. ISO-2022-JP-2 includes one, and Hangul too.
        let lacks_han = self.lacks_han || is_han(char) && has('日') && (!has('ㄅ') || has('가'));
        kin.or_else(|| Self { lacks_han, ..self }.in_ascii(char).filter(|spelling| spelling.chars().all(has)))
    }

    pub fn in_ascii(self, char: char) -> Option<Spelling> {
        if char.is_ascii() {
            return of(char.encode_utf8(&mut [0; 4]));
        }
        if let Some(known) = self.spelling(char).or_else(|| symbols::spelling(char)) {
            return of(known);
        }
        let is_letter = char.is_alphanumeric() || (is_combining_mark(char) && char != NEGATION);
        let letter = deunicode::deunicode_char(char).filter(|_| is_letter && !(is_han(char) && self.lacks_han));
        if let Some(letter) =
            letter.filter(|letter| letter.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b' '))
        {
            return of(letter);
        }
        let mut spelling = Some(Spelling::new());
        decompose_compatible(char, |part| {
            spelling = spelling.and_then(|start| match part {
                _ if part == char => of(letter.filter(|letter| !letter.contains('?'))?),
                NEGATION => joined("!", &start),
                _ => joined(&start, &self.in_ascii(part)?),
            });
        });
        spelling
    }
}

fn is_han(char: char) -> bool {
    matches!(char, '\u{3400}'..='\u{9FFF}' | '\u{F900}'..='\u{FAFF}' | '\u{20000}'..)
}

/// The same letter in another shape or with fewer accents, where the target has that and it is more than ASCII.
fn kin(char: char, has: &dyn Fn(char) -> bool) -> Option<Spelling> {
    if let Some(twin) = symbols::twin(char).filter(|&twin| has(twin)) {
        return of(twin.encode_utf8(&mut [0; 4]));
    }
    let (mut done, mut last) = (char.is_alphabetic().then_some(Spelling::new()), None);
    let append = |done: Option<Spelling>, last: Option<char>| match last {
        Some(last) => joined(&done.filter(|_| has(last))?, last.encode_utf8(&mut [0; 4])),
        None => done,
    };
    decompose_compatible(char, |part| match last.and_then(|last| compose(last, part)).filter(|&both| has(both)) {
        Some(both) => last = Some(both),
        None if matches!(part, '\u{300}'..='\u{362}') => {}
        None => done = append(done, last.replace(part)),
    });
    append(done, last).filter(|spelling| !spelling.is_ascii())
}

fn of(text: &str) -> Option<Spelling> {
    Spelling::from(text).ok()
}

fn joined(start: &str, end: &str) -> Option<Spelling> {
    let mut both = of(start)?;
    both.try_push_str(end).ok().map(|()| both)
}

/// Adapts the spelling of `char` to its neighbours: gives a sign to write first, and the rest.
pub fn fit(spelling: &mut str, [before, char, after]: [char; 3]) -> [&str; 2] {
    if char.is_uppercase() && spelling.bytes().all(|byte| byte.is_ascii_alphabetic()) && !char.is_numeric() {
        // Zhuk, but ZHUK.
        if after.is_lowercase() {
            spelling.make_ascii_lowercase();
        } else if before.is_uppercase() || after.is_uppercase() {
            spelling.make_ascii_uppercase();
        }
        spelling.get_mut(..1).map(str::make_ascii_uppercase);
    }
    // 1½ is not 11/2, nor 10² 102.
    let sign = match char {
        _ if !before.is_ascii_digit() => "",
        '¼'..='¾' | '⅐'..='⅟' | '①'..='⑳' => " ",
        '²' | '³' | '¹' | '⁰' | '⁴'..='⁻' => "^",
        '₀'..='₉' => "_",
        _ => "",
    };
    // The readings of Han characters end in a space, to part them from the next.
    [sign, if char.is_alphabetic() && !after.is_alphanumeric() { spelling.trim_end() } else { spelling }]
}
