//! The scripts that a user can read, going by their languages. It knows more languages than the model does.

/// ISO 15924 codes, each with the languages that are written in it. Everyone is taken to read Latin.
const SCRIPTS: [(&str, &str); 28] = [
    ("Arab", "ar ckb fa ks ps sd ug ur"),
    ("Armn", "hy"),
    ("Beng", "as bn"),
    ("Bopo", "zh"),
    ("Cyrl", "ab ba be bg bs ce cv kk ky mk mn os ru sah sr tg tt uk uz"),
    ("Deva", "hi kok mai mr ne sa"),
    ("Ethi", "am ti"),
    ("Geor", "ka"),
    ("Grek", "el"),
    ("Gujr", "gu"),
    ("Guru", "pa"),
    ("Hang", "ko"),
    ("Hani", "ja ko yue zh"),
    ("Hebr", "he iw yi"),
    ("Hira", "ja"),
    ("Kana", "ja"),
    ("Khmr", "km"),
    ("Knda", "kn"),
    ("Laoo", "lo"),
    ("Mlym", "ml"),
    ("Mymr", "my"),
    ("Orya", "or"),
    ("Sinh", "si"),
    ("Taml", "ta"),
    ("Telu", "te"),
    ("Thaa", "dv"),
    ("Thai", "th"),
    ("Tibt", "bo dz"),
];

/// A set of scripts, by place in `SCRIPTS`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scripts(u32);

impl Scripts {
    /// The scripts of some locales or language ranges; `None` if they name no language, as `C` and `*` do.
    pub(super) fn of<'a>(ranges: impl Iterator<Item = &'a str>) -> Option<Self> {
        let of_range = |range: &str| {
            let mut parts = range.split(['-', '_', '.', '@']);
            let (language, script) = (parts.next().filter(|tag| matches!(tag.len(), 2 | 3))?, parts.next());
            let is_used = |(code, languages): (&str, &str)| {
                script.is_some_and(|script| script.eq_ignore_ascii_case(code))
                    || languages.split(' ').any(|known| known.eq_ignore_ascii_case(language))
            };
            Some(SCRIPTS.into_iter().zip(0..).fold(0, |set, (script, bit)| set | u32::from(is_used(script)) << bit))
        };
        ranges.filter_map(of_range).reduce(|all, more| all | more).map(Self)
    }

    pub(crate) fn contains(self, code: &str) -> bool {
        code == "Latn" || SCRIPTS.iter().position(|(known, _)| *known == code).is_some_and(|bit| self.0 >> bit & 1 != 0)
    }
}
