//! Cleans dirty feeds. A `stream` holds `input` until `decode` has cut it into cells and chosen who wrote each. It is then
//! `read` into a `draft` line by line, goes through the steps of `transform`, and waits as `output`.

mod adapter;
mod change;
mod cleaner;
mod column;
mod controls;
mod decode;
mod draft;
mod escapes;
mod fold;
mod format;
mod hash;
mod input;
mod lines;
mod map;
mod normal;
mod options;
mod output;
mod read;
mod references;
mod repair;
mod screen;
mod stream;
mod target;
mod tidy;
mod transform;
mod tuning;
mod whole;

pub use change::{Accident, Change, ChangeKind, Observer};
pub use cleaner::Cleaner;
pub use column::Cleaned;
pub use map::{MapError, Substitutions};
pub use options::{CleanOptions, Controls, FileFormat, LineEnds, Normalization, Repertoire};
pub use whole::clean;
pub(crate) use whole::plain_text;
