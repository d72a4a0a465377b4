//! The charwire command.

// A module imports only those above it.
mod reporting;

mod replacing;

mod reading;

mod walking;

mod safety;

mod filter;

mod subcommands;

#[cfg(test)]
mod manual;

use clap::{CommandFactory, FromArgMatches, Parser};
use std::process::ExitCode;
use subcommands::{check, clean, convert, detect, inspect, list, rename, wire};

/// Detect, convert and clean text in unknown encodings
#[derive(Parser)]
#[command(name = "charwire", version, disable_help_subcommand = true, max_term_width = 120)]
#[command(
    after_long_help = "The exit status is 0 on success, 1 if any input or the output failed, was left alone or is not sound, \
    2 for wrong usage."
)]
enum Command {
    Detect(detect::Arguments),
    Check(check::Arguments),
    Convert(convert::Arguments),
    Clean(clean::Arguments),
    Rename(rename::Arguments),
    Inspect(inspect::Arguments),
    Decode(wire::Decode),
    Encode(wire::Encode),
    List(list::Arguments),
}

fn main() -> ExitCode {
    let mut definition = Command::command();
    let parsed = definition.try_get_matches_from_mut(std::env::args_os()).and_then(|matches| {
        reporting::repeat::remember(&definition, &matches);
        Command::from_arg_matches(&matches)
    });
    reporting::exit_code(match parsed.unwrap_or_else(|error| reporting::usage(&error)) {
        Command::Detect(arguments) => arguments.run(),
        Command::Check(arguments) => arguments.run(),
        Command::Convert(arguments) => arguments.run(),
        Command::Clean(arguments) => arguments.run(),
        Command::Rename(arguments) => arguments.run(),
        Command::Inspect(arguments) => arguments.run(),
        Command::Decode(arguments) => arguments.run(),
        Command::Encode(arguments) => arguments.run(),
        Command::List(arguments) => arguments.run(),
    })
}
