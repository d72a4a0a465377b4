//! Flags that several subcommands take.

use anyhow::{Context, Result, ensure};
use charwire::{Encoding, Error, ErrorKind, Hints};

/// Parses the name of an encoding.
pub fn encoding(name: &str) -> Result<Encoding> {
    Encoding::for_name(name).context("unknown encoding; `charwire list` prints the names")
}

pub fn probability(number: &str) -> Result<f64> {
    number.parse().ok().filter(|number| (0.0..=1.).contains(number)).context("it must be a number from 0 to 1")
}

#[derive(Clone)]
struct Named(Option<Encoding>);

fn named_or_auto(name: &str) -> Result<Named> {
    Ok(Named(if name.eq_ignore_ascii_case("auto") { None } else { Some(encoding(name)?) }))
}

#[derive(clap::Args)]
pub struct Source {
    /// The encoding of the input, or auto to detect it
    #[arg(short, long, value_name = "FROM", default_value = "auto", value_parser = named_or_auto)]
    from: Named,
    #[command(flatten)]
    pub hints: HintFlags,
}

impl Source {
    /// `None` is auto.
    pub fn encoding(&self) -> Option<Encoding> {
        self.from.0
    }

    pub fn hints(&self) -> Result<Hints> {
        self.hints.hints()
    }

    pub fn limit(&self) -> Option<u64> {
        self.hints.limit
    }

    /// Binary input is refused unless its encoding is named.
    pub fn admit_binary(&self) -> Result<()> {
        let is_named = self.encoding().or(self.hints.fallback).is_some();
        ensure!(is_named, "{} (name its encoding with --from to read it anyway)", Error::from(ErrorKind::NotText));
        Ok(())
    }

    pub fn first_language(&self) -> Option<&str> {
        self.hints.language.first()?.split([',', ';', ':']).next()
    }
}

const HINTS: &str = "Hints for detection";

#[derive(clap::Args)]
pub struct HintFlags {
    /// The charset label that came with the input; the bytes can overrule it
    #[arg(long, value_name = "LABEL", help_heading = HINTS, value_parser = label)]
    pub declared: Option<String>,
    /// Languages to expect, as a locale (ko_KR) or an Accept-Language value (de,fr;q=0.8)
    #[arg(long, value_name = "LANGUAGES", help_heading = HINTS)]
    pub language: Vec<String>,
    /// Answer only these encodings, separated by commas
    #[arg(long, value_name = "ENCODINGS", help_heading = HINTS, value_parser = encoding, value_delimiter = ',')]
    pub allow: Vec<Encoding>,
    /// Never answer these encodings, separated by commas
    #[arg(long, value_name = "ENCODINGS", help_heading = HINTS, value_parser = encoding, value_delimiter = ',')]
    exclude: Vec<Encoding>,
    /// The encoding to take when the bytes do not tell
    #[arg(long, value_name = "ENCODING", help_heading = HINTS, value_parser = encoding)]
    fallback: Option<Encoding>,
    /// Examine only this many bytes of each input
    #[arg(long, value_name = "BYTES", help_heading = HINTS, value_parser = clap::value_parser!(u64).range(1..))]
    pub limit: Option<u64>,
}

fn label(label: &str) -> Result<String> {
    Hints::default().set_declared(label)?;
    Ok(label.into())
}

impl HintFlags {
    pub fn hints(&self) -> Result<Hints> {
        let mut hints = Hints::default();
        hints.set_declared(self.declared.as_deref().unwrap_or_default())?;
        hints.set_languages(&self.language.join(",")).context("--language")?;
        self.allow.iter().for_each(|&encoding| hints.allow(encoding));
        self.exclude.iter().for_each(|&encoding| hints.exclude(encoding));
        hints.set_fallback(self.fallback);
        hints.set_limit(self.limit);
        Ok(hints)
    }
}
