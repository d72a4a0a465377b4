//! Puts figures into the pages, between `<!-- name -->` and the next `<!-- end -->`.

use crate::table::Table;
use anyhow::{Context, Result};
use std::fs;

pub const BENCHMARKS: &str = "docs/benchmarks.md";
pub const README: &str = "README.md";

/// A name in the page, and the tables that stand there.
pub type Section = (&'static str, Vec<Table>);

pub fn write_tables(sections: &[Section]) -> Result<()> {
    sections.iter().try_for_each(|(name, tables)| {
        replace(BENCHMARKS, name, &Vec::from_iter(tables.iter().map(Table::markdown)).join("\n"))
    })
}

pub fn replace(path: &str, name: &str, text: &str) -> Result<()> {
    println!("{text}");
    let mut page = fs::read_to_string(path).with_context(|| format!("cannot read {path}"))?;
    let marker = format!("<!-- {name} -->");
    let start = page.find(&marker).with_context(|| format!("{path} lacks {marker}"))? + marker.len();
    let length = page[start..].find("<!-- end -->").with_context(|| format!("{marker} has no end"))?;
    page.replace_range(start..start + length, &format!("\n\n{text}\n"));
    Ok(fs::write(path, page)?)
}

/// charwire beside the best peer. Each row is a label, a table's title, part of the name of its row, and a unit.
pub fn summary(heading: &str, sections: &[Section], rows: &[(&str, &str, &str, &str)]) -> Result<String> {
    let mut text = format!("| {heading} | charwire | Best peer |\n|---|---:|---:|\n");
    for &(label, title, name, unit) in rows {
        let find = || {
            let table = sections.iter().flat_map(|(_, tables)| tables).find(|table| table.title == title)?;
            let row = table.rows.iter().find(|row| row.name.contains(name))?;
            let (peer, theirs) = table.best_peer(row)?;
            Some((table.format(row.figures[0]?), table.format(theirs), peer))
        };
        let (ours, theirs, peer) = find().with_context(|| format!("no figures for {title}, {name}"))?;
        text += &format!("| {label} | {ours}{unit} | {theirs}{unit}, {peer} |\n");
    }
    Ok(text)
}
