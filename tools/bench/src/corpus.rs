//! The text and the files that are measured on.

use crate::ffi::charwire;
use anyhow::{Context, Result, ensure};
use regex::bytes::{Captures, Regex};
use serde_json::Value;
use std::collections::BTreeMap;
use std::ffi::{CStr, CString};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// Sentences by language tag.
pub type Sentences = BTreeMap<String, Vec<String>>;

/// Bytes, and the encoding that they are in.
pub struct Sample {
    pub bytes: Vec<u8>,
    pub encoding: &'static CStr,
}

pub fn sentences(cache: &Path) -> Result<Sentences> {
    if !cache.exists() {
        let partial = cache.with_extension("partial");
        fetch(&partial)?;
        fs::rename(partial, cache)?;
    }
    let mut sentences = Sentences::new();
    for path in entries(cache)? {
        let (tag, text) = (file_name(&path), fs::read_to_string(&path)?);
        sentences.insert(tag.to_owned(), text.lines().filter(|line| !is_damaged(line, tag)).map(Into::into).collect());
    }
    Ok(sentences)
}

/// Copies the sentences out of the crates that Cargo.toml names by language tag.
fn fetch(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder)?;
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["metadata", "--locked", "--format-version=1", "--manifest-path", env!("CARGO_MANIFEST_PATH")]);
    let metadata: Value = serde_json::from_slice(&output(&mut cargo)?)?;
    let packages = metadata["packages"].as_array().context("cargo lists no packages")?;
    let package = |name: &Value| packages.iter().find(|it| it["name"] == *name).context(format!("no package {name}"));
    for dependency in package(&env!("CARGO_PKG_NAME").into())?["dependencies"].as_array().into_iter().flatten() {
        if let Some(tag) = dependency["rename"].as_str() {
            let manifest = package(&dependency["name"])?["manifest_path"].as_str().context("no manifest")?;
            fs::copy(Path::new(manifest).with_file_name("testdata/sentences.txt"), folder.join(tag))?;
        }
    }
    // No crate has traditional Chinese.
    let mut uconv = Command::new("uconv");
    uconv.args(["-f", "UTF-8", "-t", "UTF-8", "-x", "Hans-Hant"]).arg(folder.join("zh-Hans"));
    Ok(fs::write(folder.join("zh-Hant"), output(&mut uconv)?)?)
}

fn output(command: &mut Command) -> Result<Vec<u8>> {
    let output = command.stderr(Stdio::inherit()).output().with_context(|| format!("cannot run {command:?}"))?;
    ensure!(output.status.success(), "{command:?} failed");
    Ok(output.stdout)
}

/// Whether the line was read in a wrong encoding before it was published.
pub fn is_damaged(line: &str, tag: &str) -> bool {
    let strays = match tag {
        "cs" => "ľąĂĹ",
        "eo" => "øýæùÙÆþ",
        "hu" => "õûôÕ",
        "ro" => "ďżïãþº",
        "sl" => "èÈ¹¾",
        "tr" => "ýþðÝÞÐ",
        _ => "",
    };
    let is_misread_utf8 = |(lead, trail)| "ÂÃÄÅ".contains(lead) && ('\u{a0}'..='\u{bf}').contains(&trail);
    line.contains(|c| ('\u{80}'..='\u{9f}').contains(&c) || c == '\u{feff}' || strays.contains(c))
        || line.contains("â€")
        || line.chars().zip(line.chars().skip(1)).any(is_misread_utf8)
}

/// The files in `folder/ENCODING[-language]/`, with any declaration of their encoding blanked.
pub fn files(folder: &Path) -> Result<Vec<Sample>> {
    let declaration = Regex::new(r#"(?i-u)(charset|encoding)\s*=\s*['"]?[-\w.:]+"#)?;
    let mut files = Vec::new();
    for folder in entries(folder)?.iter().filter(|path| path.is_dir()) {
        let label = file_name(folder);
        // Files named ISO-8859-1 hold windows-1252, but those named UTF-16 have either byte order.
        let meaning = if label == "UTF-16" { charwire::for_name } else { charwire::for_label };
        let encoding = [label, label.rsplit_once('-').map_or(label, |(label, _)| label)]
            .into_iter()
            .find_map(|label| meaning(&CString::new(label).ok()?))
            .with_context(|| format!("{} names no encoding", folder.display()))?;
        for path in entries(folder)? {
            let bytes = declaration.replace_all(&fs::read(path)?, |it: &Captures| vec![b' '; it[0].len()]).into_owned();
            files.push(Sample { bytes, encoding });
        }
    }
    Ok(files)
}

fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?;
    let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

fn file_name(path: &Path) -> &str {
    path.file_name().and_then(|name| name.to_str()).unwrap_or_default()
}
