//! `charwire decode` and `charwire encode`

use crate::reading::{Source, encoding};
use crate::replacing::Output;
use crate::reporting::{json_text, note, visible};
use anyhow::{Context, Result, bail};
use charwire::text::{self, Style};
use charwire::wire::{self, Part, ReadOptions, Suspicion, WriteOptions};
use charwire::{Basis, Encoding, ErrorKind, Text};
use clap::ValueEnum;
use serde_json::{Value, json};
use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};

#[derive(Clone, Copy, ValueEnum)]
enum Kind {
    /// Header text, with RFC 2047's encoded words
    Header,
    /// A file name in a Content-Disposition value
    Filename,
    /// Percent-encoded text
    Percent,
    /// A form or query string
    Form,
    /// A whole URL
    Url,
    /// A host name, with Punycode
    Host,
    /// U+30C4, \u30C4 or &#x30C4;
    Escape,
}

/// Read text as it comes in a header, form, URL or escape
#[derive(clap::Args)]
pub struct Decode {
    /// What the value is
    kind: Kind,
    /// The value as it came
    value: OsString,
    /// Print JSON, which also says how the encoding was decided
    #[arg(long)]
    json: bool,
    /// Follow labels whatever the bytes say, and hold hosts to all the rules of UTS #46
    #[arg(long)]
    strict: bool,
    /// Write U+FFFD for malformed input, and do not stop
    #[arg(long)]
    replace: bool,
    /// header, filename: keep CR, LF and NUL
    #[arg(long)]
    keep_breaks: bool,
    /// filename: give a name that is safe to create in a folder
    #[arg(long)]
    base_name: bool,
    /// form, percent, filename: undo &#26085;
    #[arg(long)]
    references: bool,
    /// form, percent: undo %u65E5
    #[arg(long)]
    percent_u: bool,
    /// percent: read + as a space
    #[arg(long)]
    plus: bool,
    /// header, filename: follow the rules of mail, where UTF-7 counts and an unknown charset is an error
    #[arg(long)]
    mail: bool,
    /// header: it holds addresses, so put a decoded name in quotes if it has punctuation
    #[arg(long)]
    phrase: bool,
    /// host: keep Punycode if the name could fool a reader of --language
    #[arg(long)]
    display: bool,
    #[command(flatten)]
    source: Source,
}

impl Decode {
    pub fn run(self) -> Result<()> {
        let mut options = ReadOptions::default();
        (options.encoding, options.hints) = (self.source.encoding(), self.source.hints()?);
        (options.strict, options.replace, options.keep_breaks) = (self.strict, self.replace, self.keep_breaks);
        (options.base_name, options.references) = (self.base_name, self.references);
        (options.percent_u, options.plus) = (self.percent_u, self.plus);
        (options.mail, options.phrase) = (self.mail, self.phrase);
        let value = self.value.as_encoded_bytes();
        let mut reason = None;
        let Text { text, encoding, basis, replaced, .. } = match self.kind {
            Kind::Header => wire::decode_header(value, &options)?,
            Kind::Filename => wire::decode_filename(value, &options)?,
            Kind::Percent => wire::decode_percent(value, &options)?,
            Kind::Form => return self.print_form(&wire::decode_form(value, &options)?),
            Kind::Url => wire::decode_url(value, &options)?,
            Kind::Host if self.display => {
                let (text, suspicion) = wire::display_host(value, &options)?;
                reason = suspicion.map(describe);
                text
            }
            Kind::Host => wire::decode_host(value, &options)?,
            Kind::Escape => {
                let text = text::unescape(self.value.to_str().context("the value is not UTF-8")?)?;
                return if self.json { print_json(&json!({ "text": text })) } else { print(&for_screen(text)) };
            }
        };
        if self.json {
            let mut object = summary(("text", text.into()), encoding, basis, replaced);
            if self.display {
                object["reason"] = json!(reason);
            }
            return print_json(&object);
        }
        reason.inspect(|reason| note(format_args!("shown in Punycode: {reason}")));
        report(replaced);
        print(&for_screen(text))
    }

    fn print_form(&self, form: &wire::Form) -> Result<()> {
        if self.json {
            let fields = form.fields().map(|(name, value)| json!({ "name": name, "value": value })).collect();
            return print_json(&summary(("fields", fields), Some(form.encoding()), form.basis(), form.replaced()));
        }
        report(form.replaced());
        let mut output = Output::stdout();
        for (name, value) in form.fields() {
            writeln!(output, "{}\t{}", visible(name), visible(value))?;
        }
        output.commit()
    }
}

fn summary((key, result): (&str, Value), encoding: Option<Encoding>, basis: Basis, replaced: u64) -> Value {
    let basis = format!("{basis:?}").to_lowercase();
    json!({ key: result, "encoding": encoding.map(Encoding::name), "basis": basis, "replaced": replaced })
}

fn describe(suspicion: Suspicion) -> &'static str {
    match suspicion {
        Suspicion::MixedScripts => "mixed-scripts",
        Suspicion::LookAlike => "look-alike",
        Suspicion::UnusualCharacter => "unusual-character",
        Suspicion::UnfamiliarScript => "unfamiliar-script",
        _ => "invalid",
    }
}

fn report(replaced: u64) {
    if replaced > 0 {
        note(format_args!(
            "replaced {replaced} {}",
            if replaced == 1 { "character or unknown charset" } else { "characters or unknown charsets" }
        ));
    }
}

/// A pipe gets the text as it is; a terminal must not act on it.
fn for_screen(text: String) -> String {
    if io::stdout().is_terminal() { visible(text) } else { text }
}

fn print(line: &str) -> Result<()> {
    let mut output = Output::stdout();
    writeln!(output, "{line}")?;
    output.commit()
}

fn print_json(value: &Value) -> Result<()> {
    print(&json_text(value))
}

/// Write text for a header, form or URL, or as escapes
#[derive(clap::Args)]
pub struct Encode {
    /// What to write
    kind: Kind,
    /// The text; for a form, one name<TAB>value a line, or name=value
    value: String,
    /// The encoding under the escapes
    #[arg(short, long, value_name = "TO", default_value = "UTF-8", value_parser = encoding)]
    to: Encoding,
    /// form: the value is JSON, as `decode form --json` prints it or an object of strings
    #[arg(long)]
    json: bool,
    /// percent: where the result will stand
    #[arg(long, default_value = "component")]
    part: PartName,
    /// escape: how to spell a character
    #[arg(long, default_value = "backslash")]
    style: StyleName,
    /// form, percent, url: write what the encoding lacks as &#26085;
    #[arg(long)]
    references: bool,
    /// header, and filename with --mail: fold it into lines
    #[arg(long)]
    fold: bool,
    /// header: encode punctuation too, for a name in an address
    #[arg(long)]
    phrase: bool,
    /// filename: offer it as inline, not as an attachment
    #[arg(long)]
    inline: bool,
    /// filename: write filename* alone, as mail needs
    #[arg(long)]
    mail: bool,
    /// host, url: hold hosts to all the rules of UTS #46
    #[arg(long)]
    strict: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum PartName {
    Component,
    Path,
    Query,
    Form,
}

#[derive(Clone, Copy, ValueEnum)]
enum StyleName {
    /// U+30C4
    CodePoint,
    /// \u30C4
    Backslash,
    /// &#x30C4;
    Reference,
}

impl Encode {
    pub fn run(self) -> Result<()> {
        let mut options = WriteOptions::default();
        (options.encoding, options.strict, options.references) = (self.to, self.strict, self.references);
        (options.fold, options.phrase, options.inline, options.mail) = (self.fold, self.phrase, self.inline, self.mail);
        let part = match self.part {
            PartName::Component => Part::Component,
            PartName::Path => Part::Path,
            PartName::Query => Part::Query,
            PartName::Form => Part::Form,
        };
        let style = match self.style {
            StyleName::CodePoint => Style::CodePoint,
            StyleName::Backslash => Style::Backslash,
            StyleName::Reference => Style::Reference,
        };
        let encoded = match self.kind {
            Kind::Header => wire::encode_header(&self.value, &options),
            Kind::Filename => wire::encode_filename(&self.value, &options),
            Kind::Percent => wire::encode_percent(&self.value, part, &options),
            Kind::Form if self.json => {
                let form = serde_json::from_str(&self.value).context("the value is not JSON")?;
                wire::encode_form(json_fields(&form).context("the JSON is not a form of strings")?, &options)
            }
            Kind::Form => wire::encode_form(self.value.lines().filter(|line| !line.is_empty()).map(field), &options),
            Kind::Url => wire::encode_url(&self.value, &options),
            Kind::Host => wire::encode_host(&self.value, &options),
            Kind::Escape => text::escape(&self.value, style),
        };
        match encoded {
            Err(error) if error.kind() == ErrorKind::Unmappable => bail!("{error} (writing {})", self.to),
            encoded => print(&encoded?),
        }
    }
}

fn field(line: &str) -> (&str, &str) {
    line.split_once('\t').or_else(|| line.split_once('=')).unwrap_or((line, ""))
}

fn json_fields(form: &Value) -> Option<Vec<(&str, &str)>> {
    match form.as_array().or_else(|| form["fields"].as_array()) {
        Some(fields) => fields.iter().map(|field| Some((field["name"].as_str()?, field["value"].as_str()?))).collect(),
        None => form.as_object()?.iter().map(|(name, value)| Some((&**name, value.as_str()?))).collect(),
    }
}
