//! What the user is told: messages, progress, the summary, the manifest and diffs.

mod diff;
mod display;
mod messages;
pub mod progress;
mod record;
pub mod repeat;
mod summary;

pub use diff::write_diff;
pub use display::{as_text, json_text, visible};
pub use messages::{Reported, WriteError, exit_code, is_closed_pipe, note, usage, write_failure};
pub use record::{Fate, Record};
pub use summary::Summary;
