//! Cleans dirty feeds. A `stream` cuts its input into `lines`. Each that is not sound is read into a `draft` by `decode`,
//! the `mender` repairs that, the `adapter` brings it into the form asked for, and the `outbox` writes it.

mod adapter;
mod change;
mod cleaner;
mod controls;
mod credit;
mod decode;
mod draft;
mod fold;
mod format;
mod guesser;
mod intake;
mod lines;
mod map;
mod mender;
mod normal;
mod options;
mod outbox;
mod references;
mod repair;
mod screen;
mod stream;
mod target;
mod tidy;
mod tuning;
mod words;

pub use change::{Accident, Change, ChangeKind, Observer};
pub use cleaner::{Cleaner, clean};
pub use map::{MapError, Substitutions};
pub use options::{CleanOptions, Controls, FileFormat, LineEnds, Normalization, Repertoire};
