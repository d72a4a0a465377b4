//! The legacy encoding that text from a locale is usually in.

use super::Encoding;

/// Languages by encoding: the Windows page, or the name that mail and the web used for it.
const USUAL: [(&str, &str); 16] = [
    ("windows-1252", "en af br ca co cy da de es eu fi fo fr fy ga gd gl id is it kl lb ms nb nl nn no oc pt rm sv sw"),
    ("windows-1250", "bs cs hr hu pl ro sk sl sq tk"),
    ("windows-1251", "ba be bg ky mk mn ru sah sr tt uk"),
    ("windows-1253", "el"),
    ("windows-1254", "az ku tr uz"),
    ("windows-1255", "he iw yi"),
    ("windows-1256", "ar fa ug ur"),
    ("windows-1257", "et lt lv"),
    ("windows-1258", "vi"),
    ("windows-874", "th"),
    ("ISO-8859-3", "eo mt"),
    ("KZ-1048", "kk"),
    ("KOI8-T", "tg"),
    ("Shift_JIS", "ja"),
    ("EUC-KR", "ko"),
    ("GB18030", "zh"),
];

impl Encoding {
    /// The usual legacy encoding of a locale or language tag, such as `ko`, `zh_TW.UTF-8` or `sr-Latn`. A codeset in
    /// the locale is ignored. `None` for a language that has no legacy encoding here.
    pub fn for_locale(locale: &str) -> Option<Self> {
        let mut subtags = locale.trim_ascii().split(['-', '_', '.', '@']);
        let language = subtags.next()?;
        let among = |words: &str, word: &str| words.split(' ').any(|known| known.eq_ignore_ascii_case(word));
        let is = |languages| among(languages, language);
        let has = |wanted| subtags.clone().any(|subtag| among(wanted, subtag));
        let name = if is("C POSIX") {
            "US-ASCII"
        } else if is("zh") && !has("Hans") && has("HK MO") {
            "Big5-HKSCS"
        } else if is("zh") && !has("Hans") && has("Hant TW") {
            "Big5"
        } else if is("sr") && has("Latn latin") {
            "windows-1250"
        } else if is("az bs uz") && has("Cyrl cyrillic") {
            "windows-1251"
        } else {
            USUAL.iter().find(|(_, languages)| is(languages))?.0
        };
        Self::for_name(name)
    }
}
