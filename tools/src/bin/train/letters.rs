//! Which characters are letters, and of which script.

use crate::languages::Script;
use std::sync::LazyLock;
use unicode_properties::{GeneralCategoryGroup as Group, UnicodeGeneralCategory};
use unicode_script::UnicodeScript;

/// The script of a letter, or of a mark that is part of words.
pub fn script_of(char: char) -> Option<Script> {
    static COMMON: LazyLock<Vec<Option<Script>>> =
        LazyLock::new(|| (0..0x1_0000).map(|code| char::from_u32(code).and_then(look_up_script)).collect());
    COMMON.get(char as usize).copied().unwrap_or_else(|| look_up_script(char))
}

fn look_up_script(char: char) -> Option<Script> {
    use unicode_script::Script as Unicode;
    match char {
        'a'..='z' | 'A'..='Z' => return Some(Script::Latin),
        '\0'..='\u{BF}' | '\u{2B0}'..='\u{2FF}' | '\u{FE00}'..='\u{FE0F}' => return None,
        '\u{300}'..='\u{36F}' => return Some(Script::Latin),
        // Korean's laughter and tears.
        'ㅋ' | 'ㅎ' | 'ㅠ' | 'ㅜ' => return None,
        'ー' | '〇' | 'Ａ'..='Ｚ' | 'ａ'..='ｚ' => return Some(Script::Cjk),
        'ｦ'..='ﾟ' => return Some(Script::HalfWidthKana),
        'ـ' | '\u{64B}'..='\u{65F}' => return Some(Script::Arabic),
        _ if !matches!(char.general_category_group(), Group::Letter | Group::Mark) => return None,
        _ => {}
    }
    Some(match char.script() {
        Unicode::Latin => Script::Latin,
        Unicode::Cyrillic => Script::Cyrillic,
        Unicode::Arabic => Script::Arabic,
        Unicode::Han | Unicode::Hiragana | Unicode::Katakana | Unicode::Hangul | Unicode::Bopomofo => Script::Cjk,
        Unicode::Greek => Script::Greek,
        Unicode::Hebrew => Script::Hebrew,
        Unicode::Thai => Script::Thai,
        Unicode::Georgian => Script::Georgian,
        Unicode::Armenian => Script::Armenian,
        Unicode::Devanagari => Script::Devanagari,
        Unicode::Bengali => Script::Bengali,
        Unicode::Tamil => Script::Tamil,
        Unicode::Common | Unicode::Inherited => return None,
        _ => Script::Other,
    })
}

/// The small letter. Turkish İ stays, or it would be as common as I in every language.
pub fn fold(letter: char) -> char {
    if letter == 'İ' { letter } else { letter.to_lowercase().next().unwrap_or(letter) }
}
