//! Writing results, so that no file is ever seen half written and no other program's write is lost.

mod backup;
pub mod drafts;
mod output;
mod renames;
mod replacement;
mod update;

pub use backup::is_backup;
pub use output::{Output, Taken};
pub use renames::{Renames, real_path};
pub use update::{Busy, Comparison, Update};
