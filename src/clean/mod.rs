//! Cleans dirty feeds. A `stream` cuts its input into `lines`. The `mender` decodes and repairs each that is not sound
//! into a `draft`, the `adapter` brings that into the form asked for, and the `outbox` writes it.

mod adapter;
mod change;
mod cleaner;
mod decode;
mod draft;
mod fold;
mod format;
mod intake;
mod judge;
mod lines;
mod map;
mod mender;
mod normal;
mod options;
mod outbox;
mod references;
mod repair;
mod screen;
mod spelling;
mod stream;
mod target;
mod tidy;

pub use change::{Change, ChangeKind, Observer};
pub use cleaner::{Cleaner, clean};
pub use map::{MapError, Substitutions};
pub use options::{CleanOptions, Controls, FileFormat, LineEnds, Normalization, Repertoire};
pub(crate) use spelling::spell;
