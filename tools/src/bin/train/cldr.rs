//! What Unicode's locale data says of some 250 languages: their letters, their names for things, and their units.

use anyhow::{Context, Result};
use roxmltree::{Document, ParsingOptions};
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

#[derive(Default)]
pub struct Locale {
    /// The letters that the language needs.
    pub letters: BTreeSet<char>,
    /// Of places, languages, months, currencies and units.
    pub names: BTreeSet<String>,
    /// Their symbols, such as `zł`.
    pub currencies: BTreeSet<String>,
    /// Such as `12 m²`.
    pub measures: BTreeSet<String>,
}

/// By BCP 47 tag.
pub type Locales = BTreeMap<String, Locale>;

pub fn read(common: &Path) -> Result<Locales> {
    let mut locales = Locales::new();
    for folder in ["main", "subdivisions"] {
        for entry in fs::read_dir(common.join(folder)).with_context(|| common.display().to_string())? {
            let path = entry?.path();
            let name = path.file_stem().unwrap_or_default().to_string_lossy();
            // A region's file only amends its language's.
            if name.split('_').skip(1).all(|script| script.len() == 4) {
                add(locales.entry(tag(&name)).or_default(), &fs::read_to_string(&path)?)?;
            }
        }
    }
    Ok(locales)
}

fn tag(file: &str) -> String {
    match file {
        "zh" => "zh-Hans".into(),
        "no" => "nb".into(),
        "fil" => "tl".into(),
        _ => file.replace('_', "-"),
    }
}

fn add(locale: &mut Locale, xml: &str) -> Result<()> {
    let document = Document::parse_with_options(xml, ParsingOptions { allow_dtd: true, ..Default::default() })?;
    for node in document.descendants().filter(|node| node.is_element()) {
        let text = node.text().unwrap_or_default();
        match node.tag_name().name() {
            "exemplarCharacters" if !node.has_attribute("type") => {
                locale.letters.extend(text.chars().filter(|char| char.is_alphabetic()));
            }
            // A currency's name as it stands after a sum.
            "displayName" if node.has_attribute("count") && text.chars().count() == 1 => {
                locale.measures.extend([format!("7{text}"), format!("7 {text}")]);
            }
            "language" | "territory" | "script" | "month" | "day" | "exemplarCity" | "displayName" | "subdivision" => {
                locale.names.insert(text.into());
            }
            "symbol" => {
                locale.currencies.insert(text.into());
            }
            // Legacy encodings have the micro sign, not the Greek letter.
            "unitPattern" if text.len() <= 10 && !text.contains("{1}") => {
                let measure = text.replace("{0}", ["7", "12"][locale.measures.len() / 2 % 2]).replace('μ', "µ");
                locale.names.insert(measure.clone());
                locale.measures.extend([measure.replace(' ', ""), measure]);
            }
            _ => {}
        }
    }
    Ok(())
}
