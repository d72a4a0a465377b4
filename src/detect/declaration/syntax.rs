//! The syntaxes of declarations, and how each spells the names of encodings.

use crate::{Encoding, Runtime};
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
    PostgreSql,
    MySql,
    Latex,
    Pod,
    Vim,
    Gedcom,
    Hl7,
}

/// Room for any name, and for an attribute around it.
pub(crate) type Label = ArrayString<64>;

/// What Emacs and Python add to a name.
const LINE_ENDS: [&str; 3] = ["-unix", "-dos", "-mac"];
const VARIANTS: [&str; 6] = ["-sig", "_sig", "-with-signature", "-auto", "-emacs", "-ms"];
const FAMILIES: [&str; 9] =
    ["iso-", "mule-", "prefer-", "chinese-", "cyrillic-", "japanese-", "korean-", "thai-", "vietnamese-"];

// Lists of labels, parted by commas. One that `Encoding` does not know, or knows otherwise, has its meaning after a `=`.

/// Interpreters and editors know these, where they lack the canonical name or mean less by it.
const PROGRAMMERS: &str = "cp437,cp850,cp852,cp858,cp866,cp874,cp932,cp950,cp1250,cp1251,cp1252,cp1253,cp1254,cp1255,\
    cp1256,cp1257,cp1258,macroman,maccyrillic,maccentraleurope,macgreek,maciceland,macturkish,iso-8859-8=ISO-8859-8,\
    iso-8859-8=ISO-8859-8-I";
const EMACS: &str = "latin-0=ISO-8859-15,cyrillic-iso-8bit=ISO-8859-5,greek-iso-8bit=ISO-8859-7,\
    hebrew-iso-8bit=ISO-8859-8,alternativnyj=IBM866,euc-japan=EUC-JP,euc-japan-1990=EUC-JP,japanese-iso-8bit=EUC-JP,\
    junet=ISO-2022-JP,euc-china=GB2312,chinese-iso-8bit=GB2312,euc-taiwan=EUC-TW,euc-korea=EUC-KR,korean-iso-8bit=EUC-KR";
const GETTEXT: &str = "UTF-8,ASCII,ISO-8859-1,ISO-8859-2,ISO-8859-3,ISO-8859-4,ISO-8859-5,ISO-8859-6,ISO-8859-7,\
    ISO-8859-8,ISO-8859-9,ISO-8859-13,ISO-8859-14,ISO-8859-15,KOI8-R,KOI8-U,KOI8-T,CP850,CP866,CP874,CP932,CP949,CP950,\
    CP1250,CP1251,CP1252,CP1253,CP1254,CP1255,CP1256,CP1257,GB2312,EUC-JP,EUC-KR,EUC-TW,BIG5-HKSCS,GBK,GB18030,JOHAB,\
    TIS-620,VISCII,GEORGIAN-PS";
const POSTGRESQL: &str = "UNICODE=UTF-8,WIN=windows-1251,ALT=IBM866";
/// MariaDB lacks GB18030, which stands for these two in MySQL.
const MYSQL: &str = "latin1=windows-1252,gbk,gb2312";
const INPUTENC: &str = "utf8,utf8x=UTF-8,ascii,latin1,latin2,latin3,latin4,latin5,latin9,latin10,cp1250,cp1251,cp1252,\
    cp1257,ansinew=windows-1252,cp437,cp437de=IBM437,cp850,cp852,cp858,cp865,cp866,koi8-r,koi8-u,applemac=macintosh,macce";
const GEDCOM: &str = "UTF-8,ASCII,UNICODE=UTF-16LE,UNICODE=UTF-16BE,ANSI=windows-1252,IBM WINDOWS=windows-1252,\
    IBMPC=IBM437,MACINTOSH,ANSEL";
const HL7: &str = "UNICODE UTF-8=UTF-8,ASCII,8859/1=ISO-8859-1,8859/2=ISO-8859-2,8859/3=ISO-8859-3,8859/4=ISO-8859-4,\
    8859/5=ISO-8859-5,8859/6=ISO-8859-6,8859/7=ISO-8859-7,8859/8=ISO-8859-8,8859/9=ISO-8859-9,8859/15=ISO-8859-15,\
    GB 18030-2000=GB18030,KS X 1001=EUC-KR,CNS 11643-1992=EUC-TW,BIG-5,UNICODE=UTF-8";

/// Each label of a list, with a name that `Encoding` knows for what it means.
fn entries(list: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
    list.split_terminator(',').map(|entry| entry.split_once('=').unwrap_or((entry, entry)))
}

impl Syntax {
    fn is_coding_line(self) -> bool {
        matches!(self, Self::Script | Self::Emacs)
    }

    /// Whether a statement is the document's own, and not one that it quotes. The `first` settles which syntax is.
    pub(super) fn counts_in(self, first: &mut Option<Self>, is_markup: bool) -> bool {
        // A coding line is a comment for an editor in many languages.
        first.take_if(|first| first.is_coding_line());
        self == Self::Emacs || !is_markup && *first.get_or_insert(self) == self
    }

    /// All the labels that its readers take, if they are few.
    fn only_labels(self) -> Option<&'static str> {
        match self {
            Self::Po => Some(GETTEXT),
            Self::Latex => Some(INPUTENC),
            Self::Gedcom => Some(GEDCOM),
            Self::Hl7 => Some(HL7),
            _ => None,
        }
    }

    /// The encoding that a label names exactly.
    pub(super) fn encoding_of(self, label: &[u8]) -> Option<Encoding> {
        Encoding::for_name(&self.name_in(label)?)
    }

    /// The label as a name that `Encoding` knows, if it is one.
    pub(super) fn name_in(self, label: &[u8]) -> Option<Label> {
        let label = str::from_utf8(label).ok()?;
        let own = match self {
            Self::Script | Self::Emacs => EMACS,
            Self::PostgreSql => POSTGRESQL,
            Self::MySql => MYSQL,
            _ => self.only_labels().unwrap_or_default(),
        };
        let lookup = |label: &str| {
            let name = entries(own).find(|(own, _)| own.eq_ignore_ascii_case(label)).map_or(label, |(_, name)| name);
            Encoding::for_name(name).and_then(|_| Label::from(name).ok())
        };
        match self {
            Self::Script | Self::Emacs => {
                let bare = split_suffix(split_suffix(label, &LINE_ENDS).0, &VARIANTS).0;
                let without_family = || FAMILIES.iter().find_map(|family| bare.strip_prefix(family));
                lookup(label).or_else(|| lookup(bare)).or_else(|| lookup(without_family()?))
            }
            // It may go on in the next string.
            Self::Po => {
                let mut joined = Label::new();
                label.split('"').step_by(2).try_for_each(|part| joined.try_push_str(part).ok())?;
                lookup(&joined)
            }
            // It may have a collation after it.
            Self::MySql => lookup(label.split_ascii_whitespace().next()?.trim_matches(['\'', '"'])),
            _ => lookup(label),
        }
    }

    /// Whether `label` says that the document is in something other than `encoding`.
    pub(super) fn contradicts(self, label: &[u8], encoding: Encoding) -> bool {
        let named = self.encoding_of(label);
        let is_signed_utf8 = named == Some(const { Encoding::named("UTF-8-SIG") }) && encoding == Encoding::UTF_8;
        let is_own = self.label(encoding).is_some_and(|own| own.as_bytes().eq_ignore_ascii_case(label));
        match self {
            _ if label.is_empty() || named == Some(encoding) || is_signed_utf8 || is_own => false,
            // Ruby's `binary` is no encoding, and a mere remark can look like a coding line.
            Self::Script | Self::Emacs => named.is_some(),
            Self::Po => label != b"CHARSET",
            Self::PostgreSql | Self::MySql => !matches!(label, b"SQL_ASCII" | b"DEFAULT" | b"default"),
            Self::Gedcom | Self::Hl7 => true,
            // A template such as `${charset}` is not a label.
            _ => label.iter().all(|&byte| byte.is_ascii_alphanumeric() || b"-_.:".contains(&byte)),
        }
    }

    /// What to write in place of `old` so that it names `encoding`. `None` if it does already, or cannot.
    pub(crate) fn relabel(self, old: &[u8], encoding: Encoding) -> Option<Label> {
        // Elsewhere an unknown label is no slip, but an encoding that the text was not read in, as MySQL's `binary`.
        let may_be_unknown = matches!(self, Self::Xml | Self::Jsp | Self::Html | Self::Css | Self::Po);
        if !self.contradicts(old, encoding) || !may_be_unknown && self.name_in(old).is_none() {
            return None;
        }
        let mut new = self.label(encoding)?;
        // Python allows a line end after two names only.
        if self == Self::Emacs || matches!((self, encoding), (Self::Script, Encoding::UTF_8 | Encoding::ISO_8859_1)) {
            new.try_push_str(split_suffix(str::from_utf8(old).ok()?, &LINE_ENDS).1).ok()?;
        }
        Some(new)
    }

    /// The name under which its readers open `encoding`, if they can.
    pub(super) fn label(self, encoding: Encoding) -> Option<Label> {
        let among = |list| entries(list).find(|(_, name)| Encoding::for_name(name) == Some(encoding)).map(|it| it.0);
        let name = match self {
            _ if self.only_labels().is_some() => among(self.only_labels()?)?,
            Self::PostgreSql => encoding.name_in(Runtime::PostgreSql)?,
            Self::MySql => among(MYSQL).or(encoding.name_in(Runtime::MySql))?,
            Self::Emacs if encoding == const { Encoding::named("macintosh") } => "mac-roman",
            Self::Script | Self::Emacs | Self::Pod | Self::Vim => among(PROGRAMMERS).unwrap_or(encoding.name()),
            _ if encoding == Encoding::CP949 => "windows-949",
            _ => encoding.name(),
        };
        let mut label = Label::from(name).ok()?;
        // Emacs minds the case.
        if self.is_coding_line() || self == Self::Vim {
            label.make_ascii_lowercase();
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
