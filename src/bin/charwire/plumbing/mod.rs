//! What every subcommand shares: inputs, the output, flags, messages and progress.

mod display;
mod input;
mod output;
mod progress;
mod replacement;
mod report;

pub use display::{json_text, visible};
pub use input::{Input, Inputs};
pub use output::Output;
pub use report::{exit_code, note};
