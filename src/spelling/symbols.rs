//! Spellings that are this project's own choice. Letters that are not here come from `deunicode`, whose symbols are
//! not used because many change the meaning: it has `-` for both arrows, and `=` for ≠.

/// A language's own spellings, by lower-case letter.
#[derive(Clone, Copy, Default)]
pub struct LocalSpellings {
    pub(super) letters: &'static [(char, &'static str)],
    /// Whether the Mandarin readings of Han characters would be nonsense.
    pub lacks_han: bool,
}

impl LocalSpellings {
    /// A language without spellings of its own gets the common ones.
    pub fn of(tag: &str) -> Self {
        let primary = tag.trim().split(['-', '_', '.', '@']).next().unwrap_or_default();
        let is = |names: &[&str]| names.iter().any(|name| name.eq_ignore_ascii_case(primary));
        let letters: &[_] = match () {
            _ if is(&["de"]) => &[('ä', "ae"), ('ö', "oe"), ('ü', "ue")],
            _ if is(&["da", "no", "nb", "nn"]) => &[('å', "aa"), ('ø', "oe"), ('ä', "ae"), ('ö', "oe")],
            _ if is(&["bs", "hr", "sr"]) => &[('đ', "dj")],
            _ if is(&["bg"]) => {
                &[('й', "y"), ('х', "h"), ('щ', "sht"), ('ъ', "a"), ('ь', "y"), ('ю', "yu"), ('я', "ya")]
            }
            _ if is(&["uk"]) => &[('г', "h"), ('и', "y"), ('ї', "i"), ('ь', "")],
            _ => &[],
        };
        Self { letters, lacks_han: is(&["ja", "ko"]) }
    }

    pub fn spelling(self, char: char) -> Option<&'static str> {
        self.letters.iter().find(|(letter, _)| char.to_lowercase().eq([*letter])).map(|(_, spelling)| *spelling)
    }
}

#[rustfmt::skip]
pub fn spelling(char: char) -> Option<&'static str> {
    Some(match char {
        // Nothing to see: soft hyphens, joiners, direction marks, variation selectors, accents on their own.
        '\u{AD}' | '\u{300}'..='\u{337}' | '\u{339}'..='\u{362}' | '\u{61C}' | '\u{200B}'..='\u{200F}'
        | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{206F}' | '\u{FE00}'..='\u{FE0F}' | '\u{FEFF}'
        | '\u{E0100}'..='\u{E01EF}' => "",
        '\u{1680}' | '\u{2028}' | '\u{2029}' => " ",

        '‘' | '’' | '‚' | '‛' | '‹' | '›' | '′' | '‵' | '´' | 'ʹ' | 'ʻ' | 'ʼ' | 'ʽ' | 'ʾ' | 'ʿ' | '΄' | '׳' | '❛' | '❜' => "'",
        '“' | '”' | '„' | '‟' | '«' | '»' | '″' | '‶' | '¨' | 'ʺ' | '˝' | '״' | '❝' | '❞' | '〃' | '〝'..='〟'
        | '《'..='』' => "\"",
        '‐'..='―' | '−' | '⁃' | '¯' | '‾' | '־' | '֊' | '⸺' | '⸻' => "-",
        '•' | '‣' | '◦' | '∙' | '⋅' | '∗' | '⁎' | '※' | '●' | '○' | '■' | '□' | '▪' | '▫' | '◆' | '◇' | '★' | '☆' => "*",
        '·' | '‧' | '。' | '।' | '॥' | '۔' | '։' | '٫' => ".",
        '、' | '،' | '¸' | '٬' => ",",
        '・' => " ",
        '؛' => ";", '؟' | '¿' => "?", '¡' => "!", '‽' => "?!", '٪' => "%", '‰' => "o/oo", '∶' => ":",
        '【' | '〔' | '〖' => "[", '】' | '〕' | '〗' => "]", '〈' | '⟨' | '◀' | '◄' => "<", '〉' | '⟩' | '▶' | '►' => ">",
        '†' => "+", '‡' => "++", '§' => "S", '¶' => "P", '¦' | '∣' => "|", '‖' | '∥' => "||", 'ˆ' => "^",
        '˜' | '∼' | '≈' | '〜' => "~",

        '™' => "(TM)", '®' => "(R)", '©' => "(C)", '℠' => "(SM)", '℗' => "(P)", '°' => "deg", 'µ' => "u", '\u{2126}' => "Ohm",

        '€' => "EUR", '£' => "GBP", '¥' => "JPY", '¢' => "c", '₩' => "KRW", '₪' => "ILS", '₫' => "VND", '₱' => "PHP",
        '₴' => "UAH", '₸' => "KZT", '₹' => "INR", '₺' => "TRY", '₽' => "RUB", '₦' => "NGN", '฿' => "THB", '₿' => "BTC",

        '×' | '✕' => "x", '÷' | '⁄' | '∕' => "/", '∖' => "\\", '±' => "+/-", '∓' => "-/+", '¬' => "!", '≡' => "==",
        '≤' | '≦' | '⩽' => "<=", '≥' | '≧' | '⩾' => ">=", '≪' => "<<", '≫' => ">>", '≅' | '≃' => "~=",
        '∞' => "inf", '√' => "sqrt",
        '←' | '⟵' => "<-", '→' | '⟶' | '➔' | '➡' => "->", '↔' => "<->", '⇐' => "<==", '⇒' => "=>", '⇔' => "<=>",

        '─' | '━' | '═' => "-", '│' | '┃' | '║' => "|", '┌'..='╋' | '╒'..='╰' => "+", '▀'..='▟' => "#",

        'ə' | 'Ə' | 'ǝ' => "e", 'ŋ' | 'Ŋ' => "ng", 'ẞ' => "ss", 'Є' => "ie", 'Ξ' => "x",
        _ => return None,
    })
}

/// What people write for the character in legacy encodings that have only the other.
#[rustfmt::skip]
pub fn twin(char: char) -> Option<char> {
    Some(match char {
        'ș' => 'ş', 'Ș' => 'Ş', 'ț' => 'ţ', 'Ț' => 'Ţ', 'ş' => 'ș', 'Ş' => 'Ș', 'ţ' => 'ț', 'Ţ' => 'Ț',
        'ی' => 'ي', 'ک' => 'ك', 'ґ' => 'г', 'Ґ' => 'Г', 'ﾞ' => '゛', 'ﾟ' => '゜', '\u{202F}' | '\u{2007}' => '\u{A0}',
        _ => return None,
    })
}
