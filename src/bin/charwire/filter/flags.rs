//! The flags that say where the results go.

use crate::reading::{BOM, Input, SURE, probability};
use anyhow::{Result, ensure};
use clap::{ArgGroup, ValueHint};
use std::ffi::OsString;
use std::path::{self, PathBuf};

const IN_PLACE: &str = "In place";

#[derive(clap::Args)]
#[command(group(ArgGroup::new("replacing").args(["in_place", "diff"]).multiple(true).requires("files")))]
#[command(group(ArgGroup::new("overwriting").args(["in_place", "diff", "output"]).multiple(true)))]
#[command(group(ArgGroup::new("elsewhere").args(["in_place", "output"])))]
pub struct Destination {
    /// Write to this file, which may be an input; it is replaced only if all goes well
    #[arg(short, long, value_name = "OUT", value_hint = ValueHint::FilePath, conflicts_with = "diff")]
    pub(super) output: Option<PathBuf>,
    /// Make the output's XML declaration, HTML <meta>, SET NAMES, coding line and the like name its encoding
    #[arg(long)]
    pub(super) rewrite_declaration: bool,
    /// With --in-place or -o, print a JSON object for each file, with path, encoding, confidence, action, reason and counts
    #[arg(long, requires = "elsewhere", conflicts_with = "diff")]
    pub(super) json: bool,
    /// Replace each file by its result, declarations included, unless that is the same, in doubt or would break the file
    #[arg(long, conflicts_with = "limit", help_heading = IN_PLACE)]
    in_place: bool,
    /// Change nothing, and list the files that would change or be left alone
    #[arg(long, requires = "replacing", help_heading = IN_PLACE)]
    pub(super) dry_run: bool,
    /// With --dry-run, print the lines that would change as a unified diff
    #[arg(long, requires = "dry_run", conflicts_with = "limit", help_heading = IN_PLACE)]
    pub(super) diff: bool,
    /// Keep the old content of a changed file, under its name with this suffix
    #[arg(long, value_name = "SUFFIX", requires = "replacing", help_heading = IN_PLACE, value_parser = suffix)]
    pub(super) backup: Option<OsString>,
    /// Leave a file alone if its detected encoding is less likely than this, from 0 to 1
    #[arg(long, value_name = "PROBABILITY", default_value_t = SURE, requires = "overwriting", help_heading = IN_PLACE)]
    #[arg(value_parser = probability)]
    pub(super) min_confidence: f64,
    /// Also change a file that counts its bytes, fixes its encoding or would still name its old one
    #[arg(long, requires = "overwriting", help_heading = IN_PLACE)]
    pub(super) force: bool,
    /// Leave declarations as they are, even if they become false
    #[arg(long, requires = "replacing", conflicts_with = "rewrite_declaration", help_heading = IN_PLACE)]
    pub(super) keep_declaration: bool,
}

fn suffix(suffix: &str) -> Result<OsString> {
    ensure!(
        !suffix.is_empty() && !suffix.contains(path::is_separator),
        "it must be the end of a file name, as .bak is"
    );
    Ok(suffix.into())
}

impl Destination {
    pub fn is_in_place(&self) -> bool {
        self.in_place || self.diff
    }

    /// Excel and PowerShell tell a file of UTF-8 by its byte order mark.
    pub fn keeps_bom_of(&self, input: &Input) -> bool {
        self.is_in_place() && input.head().starts_with(BOM)
    }
}
