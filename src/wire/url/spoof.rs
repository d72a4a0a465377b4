//! Whether a host name could fool its reader, by the measures of UTS #39.

use crate::detect::Scripts;
use icu_properties::props::{BinaryProperty, EnumeratedProperty, GeneralCategory, SoftDotted};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::canonical_combining_class;
use unicode_script::{Script, UnicodeScript};
use unicode_security::GeneralSecurityProfile;
use unicode_security::mixed_script::AugmentedScriptSet;

/// The characters that UTS #39 confuses with ASCII, as far as a host name can have them without being unusual anyway.
/// The test below keeps it true; the whole table would add a third of a megabyte.
const LIKE_ASCII: &str = include_str!("like_ascii.txt");

/// Why a host name is shown in Punycode.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Suspicion {
    /// Its Punycode does not decode to a valid name.
    Invalid,
    /// A label mixes scripts that no language mixes.
    MixedScripts,
    /// A label looks like one in ASCII, as the Cyrillic `аррӏе` does.
    LookAlike,
    /// It has a symbol, an invisible or obsolete character, or a mark that cannot be seen.
    UnusualCharacter,
    /// Its script is not one of the user's languages.
    UnfamiliarScript,
}

/// The gravest suspicion against any label of a name that UTS #46 has mapped.
pub(super) fn check(name: &str, familiar: Option<Scripts>) -> Option<Suspicion> {
    let top = name.trim_end_matches('.').rsplit_once('.').map_or("", |(_, top)| top);
    let check_label = |label: &str| {
        if mixes_scripts(label) {
            Some(Suspicion::MixedScripts)
        } else if looks_like_ascii(label, top) {
            Some(Suspicion::LookAlike)
        } else if is_unusual(label) {
            Some(Suspicion::UnusualCharacter)
        } else {
            let familiar = familiar?;
            scripts(label).any(|script| !familiar.contains(script.short_name())).then_some(Suspicion::UnfamiliarScript)
        }
    };
    name.split('.').filter(|label| !label.is_ascii()).filter_map(check_label).min()
}

fn scripts(label: &str) -> impl Iterator<Item = Script> {
    label.chars().map(|c| c.script()).filter(|script| !matches!(script, Script::Common | Script::Inherited))
}

/// One script is allowed, or ASCII with those of Chinese, Japanese or Korean.
fn mixes_scripts(label: &str) -> bool {
    let mut beyond_ascii = AugmentedScriptSet::default();
    label.chars().filter(|c| !c.is_ascii()).for_each(|c| beyond_ascii.intersect_with(c.into()));
    AugmentedScriptSet::for_str(label).is_empty() && !(beyond_ascii.hanb || beyond_ascii.jpan || beyond_ascii.kore)
}

fn looks_like_ascii(label: &str, top: &str) -> bool {
    // Under a top-level domain in its own script, a label passes for nothing else.
    let is_at_home = |c: char| !top.is_ascii() && scripts(top).any(|script| script == c.script());
    // Everyday letters that Unicode lists as like ASCII ones.
    let is_everyday = |c| matches!((c, top), ('æ' | 'œ' | 'ß', _) | ('ı', "tr" | "az") | ('þ', "is" | "fo"));
    let beyond_ascii = || label.chars().filter(|c| !c.is_ascii());
    beyond_ascii().all(|c| LIKE_ASCII.contains(c)) && !beyond_ascii().all(|c| is_everyday(c) || is_at_home(c))
}

fn is_unusual(label: &str) -> bool {
    // UTS #39 allows some punctuation, which could pass for the hyphen, the dot or a quote.
    let is_punctuation = |c| matches!(c, '\u{2BB}' | '\u{2BC}' | '\u{58A}' | '\u{2010}'..='\u{2027}' | '\u{30A0}');
    label.chars().any(|c| !c.identifier_allowed() || is_punctuation(c)) || has_stray_dot(label) || hides_marks(label)
}

/// RFC 5892 allows a middle dot only where Catalan and Japanese have one.
fn has_stray_dot(label: &str) -> bool {
    let is_catalan = |at: usize| label[..at].ends_with('l') && label[at..].starts_with("·l");
    let is_japanese = |script| matches!(script, Script::Hiragana | Script::Katakana | Script::Han);
    label.match_indices('·').any(|(at, _)| !is_catalan(at)) || label.contains('・') && !scripts(label).any(is_japanese)
}

/// The tests of UTS #39, section 5.4: a mark that is repeated, lost in a heap, or drawn over part of its letter.
fn hides_marks(label: &str) -> bool {
    const MOST_MARKS: usize = 4;
    const ABOVE: u8 = 230;
    let (mut base, mut marks, mut count) = (' ', ['\0'; MOST_MARKS], 0);
    for c in label.nfd() {
        if !matches!(GeneralCategory::for_char(c), GeneralCategory::NonspacingMark | GeneralCategory::EnclosingMark) {
            (base, count) = (c, 0);
            continue;
        }
        let is_above = |mark: char| canonical_combining_class(mark) == ABOVE;
        let is_lowest_above = is_above(c) && !marks[..count].iter().copied().any(is_above);
        // A mark takes the place of the dot of an i, so `ı` with any mark is `i` with that mark, or `i` itself.
        let merges =
            matches!(base, 'ı' | 'ȷ') || c == '\u{307}' && (SoftDotted::for_char(base) || matches!(base, 'l' | 'ӏ'));
        if count == MOST_MARKS || marks[..count].contains(&c) || is_lowest_above && merges {
            return true;
        }
        marks[count] = c;
        count += 1;
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::{env, fs};

    #[test]
    fn the_list_of_look_alikes_is_current() {
        let is_like_ascii = |c: &char| {
            let skeleton: String = unicode_security::skeleton(&c.to_string()).collect();
            !skeleton.is_empty() && skeleton.is_ascii()
        };
        // The European scripts are taken whole, since their rarer letters are a spoofer's favourites.
        let candidates =
            ('\u{A0}'..=char::MAX).filter(|&c| c.identifier_allowed() || c < '\u{590}' && c.is_lowercase());
        let list: String = candidates.filter(|c| !c.is_uppercase()).filter(is_like_ascii).chain(['\n']).collect();
        if env::var_os("CHARWIRE_UPDATE").is_some() {
            return fs::write("src/wire/url/like_ascii.txt", list).unwrap();
        }
        assert_eq!(LIKE_ASCII, list, "run `CHARWIRE_UPDATE=1 cargo test --lib look_alikes`");
    }
}
