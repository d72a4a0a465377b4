//! The user's command again, for one file whose encoding is named.

use super::display::shell_word;
use charwire::Encoding;
use clap::parser::ValueSource;
use clap::{ArgMatches, Command};
use std::path::Path;
use std::sync::OnceLock;

/// Those that choose the files and the encoding, or only show what would happen.
const LEFT_OUT: &str =
    "files recursive glob from declared allow exclude fallback limit min_confidence dry_run help json output";

static START: OnceLock<String> = OnceLock::new();

/// Notes the subcommand and the flags that shape its result.
pub fn remember(command: &Command, matches: &ArgMatches) {
    let Some((name, matches)) = matches.subcommand() else { return };
    let mut words = vec![format!("charwire {name}")];
    for flag in command.find_subcommand(name).into_iter().flat_map(Command::get_arguments) {
        let id = flag.get_id().as_str();
        if LEFT_OUT.split(' ').any(|other| other == id) || matches.value_source(id) != Some(ValueSource::CommandLine) {
            continue;
        }
        let long = if id == "diff" { "in-place" } else { flag.get_long().unwrap_or(id) };
        match matches.get_raw(id).filter(|_| flag.get_action().takes_values()) {
            Some(values) => words.extend(values.map(|value| format!("--{long}={}", shell_word(value)))),
            None => words.push(format!("--{long}")),
        }
    }
    words.dedup();
    _ = START.set(words.join(" "));
}

pub fn command_for(path: &Path, encoding: Encoding) -> String {
    // Such a name would pass for a flag.
    let is_like_flag = matches!(path.as_os_str().as_encoded_bytes(), [b'-', _, ..]);
    let path = if is_like_flag { Path::new(".").join(path) } else { path.into() };
    format!("{} --from {encoding} {}", START.get().map_or("charwire", String::as_str), shell_word(path))
}
