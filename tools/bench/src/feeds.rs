//! Tables of names and addresses that several systems wrote, cleaned whole and scored cell by cell.

use crate::ffi::Converter;
use crate::ffi::charwire::{Conversion, Text};
use crate::python::Peer;
use crate::records::Records;
use crate::table::{Better, Table};
use fastrand::Rng;

/// For each shape.
const FEEDS: usize = 100;
const ROWS: usize = 60;
const COLUMNS: usize = 4;
const CLEANERS: [&str; 2] = ["charwire", "chardet and ftfy"];

/// What befell a cell.
#[derive(Clone, Copy, PartialEq)]
enum Fate {
    Sound,
    Legacy,
    /// UTF-8 that was read as windows-1252.
    Mojibake,
    /// UTF-8 that lost the last byte of a character, and all after it.
    Cut,
}
use Fate::{Cut, Legacy, Mojibake, Sound};

/// A feed has four sources, each a language and its legacy encoding. From a cell's row, column and a random number, a
/// shape gives its source and its fate.
type Shape = fn(usize, usize, usize) -> (usize, Fate);

const SHAPES: [(&str, Shape); 7] = [
    ("Two files joined", |row, _, _| (2 * row / ROWS, Legacy)),
    ("Each row in one of three encodings", |row, _, _| from_source(row * row / 5 % 3)),
    ("Each column in its own encoding", |_, column, _| from_source(column)),
    ("Each cell in one of three encodings", |_, _, random| from_source(random % 3)),
    ("One column of mojibake", |_, column, _| (0, if column == 1 { Mojibake } else { Sound })),
    ("One cell in 30 is mojibake", |_, _, random| (0, if random % 30 == 0 { Mojibake } else { Sound })),
    ("One cell in 10 is cut inside a character", |_, _, random| (0, if random % 10 == 0 { Cut } else { Sound })),
];

/// The first source writes UTF-8.
fn from_source(source: usize) -> (usize, Fate) {
    (source, if source == 0 { Sound } else { Legacy })
}

struct Cell {
    bytes: Vec<u8>,
    meant: String,
    fate: Fate,
}

impl Cell {
    fn new(source: &Records, column: usize, fate: Fate, random: &mut Rng) -> Self {
        let list = &source.columns[column];
        let mut meant = list[random.usize(..list.len())].replace([',', ';', '"'], "");
        let mut bytes = meant.clone().into_bytes();
        let convert = |from, to| Conversion::open(from, to).output(meant.as_bytes()).expect("the encoding holds it");
        match (fate, meant.char_indices().rfind(|(_, c)| !c.is_ascii())) {
            (Legacy, _) => bytes = convert(c"UTF-8", source.encoding),
            (Mojibake, _) => bytes = convert(c"windows-1252", c"UTF-8"),
            (Cut, Some((at, last))) => {
                bytes.truncate(at + last.len_utf8() - 1);
                meant.truncate(at);
            }
            _ => {}
        }
        Self { bytes, meant, fate }
    }

    /// What was cut off may be left out, or marked as lost.
    fn is(&self, text: &str) -> bool {
        self.meant == if self.fate == Cut { text.trim_end_matches('\u{fffd}') } else { text }
    }
}

/// The share of damaged cells that come out right, and of the sound ones beside them that change. ASCII does not count.
pub fn tables(records: &[Records]) -> [Table; 2] {
    // windows-1258 writes some letters in two parts, which decoding does not join.
    let records = Vec::from_iter(records.iter().filter(|it| it.encoding != c"windows-1258"));
    let (mut ftfy, mut random) = (Peer::start("ftfy"), Rng::with_seed(0));
    let mut right = Table::new("Damaged cells", "% right", &CLEANERS, Better::Higher, 2);
    let mut changed = Vec::new();
    for (name, shape) in SHAPES {
        let mut trials = Vec::new();
        for feed in 0..FEEDS {
            let sources = [(); COLUMNS].map(|()| records[random.usize(..records.len())]);
            let cells = Vec::from_iter((0..ROWS * COLUMNS).map(|at| {
                let (source, fate) = shape(at / COLUMNS, at % COLUMNS, random.usize(..));
                Cell::new(sources[source], at % COLUMNS, fate, &mut random)
            }));
            for (cell, ours) in cells.iter().zip(clean(&cells, [',', ';', '\t'][feed % 3])) {
                if !cell.bytes.is_ascii() {
                    let outcome = [Some(cell.is(&ours)), ftfy.as_mut().map(|ftfy| cell.is(ftfy.ask(&cell.bytes)))];
                    match cell.fate {
                        Sound => changed.push(outcome.map(|is_kept| Some(!is_kept?))),
                        _ => trials.push(outcome),
                    }
                }
            }
        }
        right.push_shares(name, &trials, 100.);
    }
    let mut harmed = Table::new("Sound cells", "changed in a million", &CLEANERS, Better::Lower, 0);
    harmed.push_shares(format!("{} beside the damaged ones", harmed.format(changed.len() as f64)), &changed, 1e6);
    [right, harmed]
}

/// Each cell after the whole table has been through the cleaner; empty for one that is no longer there.
fn clean(cells: &[Cell], separator: char) -> Vec<String> {
    let mut feed = Vec::new();
    for (number, row) in cells.chunks(COLUMNS).enumerate() {
        feed.extend(number.to_string().bytes());
        feed.extend(row.iter().flat_map(|cell| [separator as u8].into_iter().chain(cell.bytes.iter().copied())));
        feed.push(b'\n');
    }
    let text = Text::clean(&feed).string();
    let cell = |at: usize| text.lines().nth(at / COLUMNS)?.split(separator).nth(1 + at % COLUMNS);
    (0..cells.len()).map(|at| cell(at).unwrap_or_default().into()).collect()
}
