//! Flags that several subcommands take.

use anyhow::{Context, Result};
use charwire::Encoding;

/// Parses the name of an encoding.
pub fn encoding(name: &str) -> Result<Encoding> {
    Encoding::for_name(name).context("unknown encoding; `charwire list` prints the names")
}
