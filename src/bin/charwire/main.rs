//! The charwire command.

use clap::Parser;

/// Detects, converts and cleans text in unknown encodings.
#[derive(Parser)]
#[command(version, arg_required_else_help = true)]
struct Arguments {}

fn main() {
    Arguments::parse();
}
