//! `charwire list`

use crate::plumbing::{Output, json_text};
use anyhow::Result;
use charwire::Encoding;
use serde_json::json;
use std::io::Write;

/// List the encodings, each with its aliases
#[derive(clap::Args)]
pub struct Arguments {
    /// Print a JSON object a line, with name, aliases and iconv_name
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let mut output = Output::stdout();
        let width = Encoding::all().map(|encoding| encoding.name().len()).max().unwrap_or(0);
        for encoding in Encoding::all() {
            let (name, aliases) = (encoding.name(), encoding.aliases().collect::<Vec<_>>());
            let line = if self.json {
                json_text(&json!({ "name": name, "aliases": aliases, "iconv_name": encoding.iconv_name() }))
            } else {
                format!("{name:width$}  {}", aliases.join(" "))
            };
            writeln!(output, "{}", line.trim_end())?;
        }
        output.commit()
    }
}
