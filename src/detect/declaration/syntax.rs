//! The syntaxes of declarations, and how each spells the names of encodings.

use crate::Encoding;
use arrayvec::ArrayString;

/// The way in which a document declares its encoding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Syntax {
    Xml,
    Jsp,
    Html,
    Css,
    Po,
    /// The `#` comment of Python and Ruby.
    Script,
    Emacs,
}

/// Room for any name, and for an attribute around it.
pub(crate) type Label = ArrayString<64>;

/// What Emacs and Python add to a name.
const LINE_ENDS: [&str; 3] = ["-unix", "-dos", "-mac"];
const VARIANTS: [&str; 6] = ["-sig", "_sig", "-with-signature", "-auto", "-emacs", "-ms"];
const FAMILIES: [&str; 9] =
    ["iso-", "mule-", "prefer-", "chinese-", "cyrillic-", "japanese-", "korean-", "thai-", "vietnamese-"];

const EMACS_NAMES: [(&str, &str); 14] = [
    ("latin-0", "ISO-8859-15"),
    ("cyrillic-iso-8bit", "ISO-8859-5"),
    ("greek-iso-8bit", "ISO-8859-7"),
    ("hebrew-iso-8bit", "ISO-8859-8"),
    ("alternativnyj", "IBM866"),
    ("euc-japan", "EUC-JP"),
    ("euc-japan-1990", "EUC-JP"),
    ("japanese-iso-8bit", "EUC-JP"),
    ("junet", "ISO-2022-JP"),
    ("euc-china", "GB2312"),
    ("chinese-iso-8bit", "GB2312"),
    ("euc-taiwan", "EUC-TW"),
    ("euc-korea", "EUC-KR"),
    ("korean-iso-8bit", "EUC-KR"),
];

/// Interpreters and gettext know these, where they lack the canonical name or mean less by it.
const PROGRAMMERS_NAMES: &str = "cp850 cp858 cp866 cp874 cp932 cp1250 cp1251 cp1252 cp1253 cp1254 cp1255 cp1256 cp1257 \
    cp1258 macroman maccyrillic maccentraleurope macgreek maciceland macturkish";

impl Syntax {
    fn is_coding_line(self) -> bool {
        matches!(self, Self::Script | Self::Emacs)
    }

    /// The label as a name that `Encoding` knows, if it is one.
    pub(super) fn name_in(self, label: &[u8]) -> Option<&str> {
        let label = str::from_utf8(label).ok()?;
        let known = |name| Encoding::for_name(name).map(|_| name);
        if !self.is_coding_line() {
            return known(label);
        }
        let lookup = |name| {
            let emacs_name = || EMACS_NAMES.iter().find(|(emacs, _)| emacs.eq_ignore_ascii_case(name));
            known(name).or_else(|| emacs_name().map(|(_, name)| *name))
        };
        let bare = split_suffix(split_suffix(label, &LINE_ENDS).0, &VARIANTS).0;
        let without_family = || FAMILIES.iter().find_map(|family| bare.strip_prefix(family));
        lookup(label).or_else(|| lookup(bare)).or_else(|| lookup(without_family()?))
    }

    /// What to write in place of `old` so that it names `encoding`. `None` if it does already, or must stay.
    pub(crate) fn relabel(self, old: &[u8], encoding: Encoding) -> Option<Label> {
        let is_label = old.iter().all(|&byte| byte.is_ascii_alphanumeric() || b"-_.:".contains(&byte));
        let named = self.name_in(old).and_then(Encoding::for_name);
        let is_signed_utf8 = named == Some(const { Encoding::named("UTF-8-SIG") });
        let stays = match self {
            _ if old.is_empty() || named == Some(encoding) || is_signed_utf8 && encoding == Encoding::UTF_8 => true,
            // Ruby's `binary` is no encoding, and a mere remark can look like a coding line.
            Self::Script | Self::Emacs => named.is_none(),
            Self::Po => old == b"CHARSET",
            // A template such as `${charset}` is not a label.
            _ => !is_label,
        };
        let mut new = self.label(encoding)?;
        // Python allows a line end after two names only.
        if self == Self::Emacs || matches!((self, encoding), (Self::Script, Encoding::UTF_8 | Encoding::ISO_8859_1)) {
            new.try_push_str(split_suffix(str::from_utf8(old).ok()?, &LINE_ENDS).1).ok()?;
        }
        (!stays).then_some(new)
    }

    pub(super) fn label(self, encoding: Encoding) -> Option<Label> {
        let name = match self {
            Self::Po | Self::Script | Self::Emacs => {
                PROGRAMMERS_NAMES.split(' ').find(|name| Encoding::for_name(name) == Some(encoding))
            }
            _ => (encoding == Encoding::CP949).then_some("windows-949"),
        };
        let mut label = Label::from(name.unwrap_or(encoding.name())).ok()?;
        match self {
            Self::Po => label.make_ascii_uppercase(),
            // Emacs minds the case.
            Self::Script | Self::Emacs => label.make_ascii_lowercase(),
            _ => {}
        }
        Some(label)
    }
}

fn split_suffix<'a>(label: &'a str, suffixes: &[&str]) -> (&'a str, &'a str) {
    let split = |suffix: &&str| {
        label
            .split_at_checked(label.len().checked_sub(suffix.len())?)
            .filter(|(_, end)| end.eq_ignore_ascii_case(suffix))
    };
    suffixes.iter().find_map(split).unwrap_or((label, ""))
}
