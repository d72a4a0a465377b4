//! The legacy encoding that text from a locale is usually in.

use super::Encoding;

/// Languages by encoding: the Windows page, or the name that mail and the web used for it. Where Windows has no page
/// that spells the language, it is that of its Unix locale.
const USUAL: [(&str, &str); 21] = [
    (
        "windows-1252",
        "af arn bin br ca co cy da de dsb en es eu ff fi fil fo fr fuv fy ga gd gl gn gsw ha haw hsb id ig",
    ),
    ("windows-1252", "in is it iu jv kl kr la lb moh ms nb nl nn no nso oc pap pt qu quc qut quz rm rw se sma smj smn"),
    ("windows-1252", "sms sv sw swc tl tn tzm wa wo xh yo zu"),
    ("windows-1250", "bs cs hr hu mo pl ro sh sk sl sq tk"),
    ("windows-1251", "ba be bg ky mk mn ru sah sr tt uk"),
    ("windows-1253", "el"),
    ("windows-1254", "az ku tr uz"),
    ("windows-1255", "he iw ji yi"),
    ("windows-1256", "ar ckb fa prs sd ug ur"),
    ("windows-1257", "et lt lv"),
    ("windows-1258", "vi"),
    ("windows-874", "th"),
    ("ISO-8859-3", "eo mt"),
    ("KZ-1048", "kk"),
    ("KOI8-T", "tg"),
    ("ARMSCII-8", "hy"),
    ("Georgian-PS", "ka"),
    ("Shift_JIS", "ja"),
    ("EUC-KR", "ko"),
    ("GB18030", "zh"),
    ("US-ASCII", "C POSIX"),
];

/// Languages, the scripts or regions that give them another encoding or none, and that encoding. The first match counts.
const VARIANTS: [(&str, &str, &str); 12] = [
    ("zh", "Hans CHS", "GB18030"),
    ("zh", "HK MO", "Big5-HKSCS"),
    ("zh", "Hant CHT TW", "Big5"),
    ("sr", "Latn latin", "windows-1250"),
    ("az ku uz", "Latn latin", "windows-1254"),
    ("az bs ku mo ro sh tk uz", "Cyrl cyrillic", "windows-1251"),
    ("az ha kk ku ky ms pa tg tzm uz", "Arab", "windows-1256"),
    ("az ku", "IQ IR", "windows-1256"),
    ("pa uz", "AF PK", "windows-1256"),
    ("be kk tt ug", "Latn latin iqtelif", ""),
    ("ff iu jv tzm", "Adlm Cans Java Tfng", ""),
    ("mn sd", "Mong Deva devanagari", ""),
];

impl Encoding {
    /// The usual legacy encoding of a locale or language tag, such as `ko`, `zh_TW.UTF-8` or `sr-Latn`. A codeset in
    /// the locale is ignored. `None` for a language that has no legacy encoding here.
    pub fn for_locale(locale: &str) -> Option<Self> {
        let (tag, modifier) = locale.trim_ascii().split_once('@').unwrap_or((locale.trim_ascii(), ""));
        let mut subtags = tag.split('.').next()?.split(['-', '_']);
        let language = subtags.next()?;
        // A subtag of one letter starts an extension.
        let subtags = subtags.take_while(|subtag| subtag.len() > 1).chain([modifier]);
        let among = |words: &str, word: &str| words.split(' ').any(|known| known.eq_ignore_ascii_case(word));
        let variant = VARIANTS.iter().find(|(languages, marks, _)| {
            among(languages, language) && subtags.clone().any(|subtag| among(marks, subtag))
        });
        let usual = || USUAL.iter().find(|(_, languages)| among(languages, language)).map(|usual| usual.0);
        Self::for_name(variant.map(|variant| variant.2).or_else(usual)?)
    }
}
