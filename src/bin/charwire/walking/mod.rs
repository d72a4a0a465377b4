//! Many inputs: finding them in folders, and working through them.

mod batch;
mod names;
mod tree;

pub use batch::{Batch, Job};
pub use names::{Named, history, read_names};
pub use tree::Inputs;
