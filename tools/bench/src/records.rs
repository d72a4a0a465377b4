//! Exports of names and addresses, made from the lists of the Python package mimesis.

use crate::corpus::{Sample, is_damaged};
use crate::ffi::Converter;
use crate::ffi::charwire::Conversion;
use crate::snippets::Set;
use anyhow::Result;
use fastrand::Rng;
use serde_json::Value;
use std::ffi::CStr;
use std::fs;
use std::path::Path;

/// For each language, encoding and shape.
const EXPORTS: usize = 40;
/// Given name, surname, street and town: the file and the place of each list.
const LISTS: [(&str, &str); 4] =
    [("person", "/names"), ("person", "/surnames"), ("address", "/street/name"), ("address", "/city")];

#[derive(Clone, Copy)]
pub enum Shape {
    Cell,
    Rows(usize),
    /// Rows that differ only in their numbers.
    Repeated(usize),
}

pub const SHAPES: [(&str, Shape); 5] = [
    ("One cell", Shape::Cell),
    ("1 row", Shape::Rows(1)),
    ("5 rows", Shape::Rows(5)),
    ("50 rows", Shape::Rows(50)),
    ("One cell in 200 rows", Shape::Repeated(200)),
];

/// One language in one encoding.
pub struct Records {
    pub encoding: &'static CStr,
    /// What the encoding can hold of each of `LISTS`.
    pub columns: Vec<Vec<String>>,
}

impl Records {
    /// Those pairs of the set for which there are lists, with cells that are not ASCII.
    pub fn all(folder: &Path, set: Set) -> Result<Vec<Self>> {
        let mut all = Vec::new();
        for (tag, encoding) in set.iter().flat_map(|&(encoding, tags)| tags.split(' ').map(move |tag| (tag, encoding)))
        {
            let locale = folder.join(match tag {
                "nb" => "no",
                "ar" => "ar-sa",
                "zh-Hans" => "zh",
                _ => tag,
            });
            if locale.exists() {
                let records = Self::read(&locale, encoding)?;
                let is_full = records.columns.iter().all(|column| column.len() >= 10);
                all.extend((is_full && records.marked_cells().len() >= EXPORTS).then_some(records));
            }
        }
        Ok(all)
    }

    fn read(locale: &Path, encoding: &'static CStr) -> Result<Self> {
        let mut encoder = Conversion::open(c"UTF-8", encoding);
        let mut columns = Vec::new();
        for (file, place) in LISTS {
            let lists: Value = serde_json::from_slice(&fs::read(locale.join(file).with_extension("json"))?)?;
            let mut cells = lists.pointer(place).map(strings).unwrap_or_default();
            cells.retain(|cell| !is_damaged(cell, "") && encoder.output(cell.as_bytes()).is_some());
            columns.push(cells);
        }
        Ok(Self { encoding, columns })
    }

    fn marked_cells(&self) -> Vec<&String> {
        self.columns.iter().flatten().filter(|cell| !cell.is_ascii()).collect()
    }

    /// Each has something to detect. One in four is in capitals, where the encoding has them.
    pub fn exports(&self, shape: Shape) -> Vec<Sample> {
        let (mut rng, marked) = (Rng::with_seed(0), self.marked_cells());
        let mut encoder = Conversion::open(c"UTF-8", self.encoding);
        let export = |number: usize| {
            let (cell, separator) = (rng.choice(&marked)?.as_str(), [",", ";", "\t", "|", ";"][number % 5]);
            let row = |rng: &mut Rng, cells: &[&str]| {
                format!("{}{separator}{}{separator}{}\r\n", rng.u32(..100_000), cells.join(separator), rng.u32(..1000))
            };
            let text: String = match shape {
                Shape::Cell => cell.into(),
                Shape::Repeated(rows) => (0..rows).map(|_| row(&mut rng, &[cell])).collect(),
                Shape::Rows(rows) => (0..rows)
                    .map(|_| {
                        let cells = self.columns.iter().map(|column| column[rng.usize(..column.len())].as_str());
                        let cells = Vec::from_iter(cells);
                        row(&mut rng, &cells)
                    })
                    .collect(),
            };
            let text = if number % 4 == 3 { text.to_uppercase() } else { text };
            let bytes = encoder.output(text.as_bytes()).filter(|_| !text.is_ascii())?;
            Some(Sample { bytes, encoding: self.encoding })
        };
        (0..100 * EXPORTS).filter_map(export).take(EXPORTS).collect()
    }
}

fn strings(value: &Value) -> Vec<String> {
    match value {
        Value::Array(values) => values.iter().flat_map(strings).collect(),
        Value::Object(values) => values.values().flat_map(strings).collect(),
        _ => Vec::from_iter(value.as_str().map(String::from)),
    }
}
