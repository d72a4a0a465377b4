//! Many inputs: finding them in folders, and working through them.

mod batch;
mod tree;

pub use batch::{Batch, Job};
pub use tree::Inputs;
