//! `charwire list`

use crate::replacing::Output;
use crate::reporting::json_text;
use anyhow::Result;
use charwire::{Encoding, Runtime};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde_json::json;
use std::io::Write;

/// List the encodings, each with its aliases
#[derive(clap::Args)]
pub struct Arguments {
    /// Print a JSON object a line, with name, aliases and iconv_name
    #[arg(long)]
    json: bool,
    /// Print, in place of the aliases, the name under which this runtime reads it alike, or "-"; in JSON, add runtime_name
    #[arg(long, value_name = "RUNTIME", value_parser = runtime_parser(), ignore_case = true)]
    name_for: Option<Runtime>,
}

pub fn runtime_parser() -> impl TypedValueParser<Value = Runtime> {
    PossibleValuesParser::new(Runtime::ALL.iter().map(|runtime| runtime.name())).try_map(|name| name.parse())
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let mut output = Output::stdout();
        let width = Encoding::all().map(|encoding| encoding.name().len()).max().unwrap_or(0);
        for encoding in Encoding::all() {
            let (name, aliases) = (encoding.name(), encoding.aliases().collect::<Vec<_>>());
            let runtime_name = self.name_for.map(|runtime| encoding.name_in(runtime));
            let line = if self.json {
                let mut object = json!({ "name": name, "aliases": aliases, "iconv_name": encoding.iconv_name() });
                if let Some(runtime_name) = runtime_name {
                    object["runtime_name"] = runtime_name.into();
                }
                json_text(&object)
            } else {
                let others = runtime_name.map_or_else(|| aliases.join(" "), |name| name.unwrap_or("-").into());
                format!("{name:width$}  {others}")
            };
            writeln!(output, "{}", line.trim_end())?;
        }
        output.commit()
    }
}
