//! One file a subcommand: its flags, and what it does with each input.

pub mod check;
pub mod clean;
pub mod convert;
pub mod detect;
pub mod inspect;
pub mod list;
pub mod rename;
pub mod wire;
