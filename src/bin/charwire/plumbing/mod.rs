//! What every subcommand shares: inputs, the output, flags, messages and progress.

mod display;
mod flags;
mod input;
mod output;
mod progress;
mod replacement;
mod report;
mod stream;

pub use display::{json_text, visible};
pub use flags::{HintFlags, Source, encoding};
pub use input::{Input, Inputs};
pub use output::Output;
pub use report::{exit_code, note, usage};
pub use stream::{Stream, pump};
