//! Cleans dirty feeds. `cleaner` cuts the stream into lines, `screen` lets the sound ones pass, and `steps` takes each
//! of the others through the rest of these modules.

mod ascii;
mod change;
mod cleaner;
mod decode;
mod draft;
mod format;
mod intake;
mod judge;
mod lines;
mod map;
mod options;
mod references;
mod repair;
mod screen;
mod steps;
mod tidy;

pub use change::{Change, ChangeKind};
pub use cleaner::{Cleaner, Observer, clean};
pub use map::{MapError, Substitutions};
pub use options::{CleanOptions, Controls, FileFormat, LineEnds, Normalization, Repertoire};
