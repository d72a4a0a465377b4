//! What the subcommands share. A module imports only those above it.

mod display;

mod progress;

mod report;

mod flags;

mod stream;

mod drafts;

mod replacement;

mod output;

mod tree;

mod input;

mod verdict;

mod summary;

mod batch;

mod declaration;

mod update;

mod filter;

pub use batch::{Batch, Job};
pub use declaration::Declarations;
pub use display::{json_text, visible};
pub use filter::{Destination, Filter};
pub use flags::{HintFlags, Source, encoding};
pub use input::Input;
pub use output::Output;
pub use report::{exit_code, note, usage};
pub use stream::{chunks, pump};
pub use summary::Fate;
pub use tree::Inputs;
pub use verdict::{Verdict, Watched, examine};
