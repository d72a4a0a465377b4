//! One input: opening it, passing it through the library, and what the detector says of it.

mod declared;
mod flags;
mod input;
mod live;
mod parts;
mod rivals;
mod stream;
mod verdict;

pub use declared::{Declaration, first_declaration};
pub use flags::{HintFlags, Source, encoding, probability};
pub use input::{BOM, Entry, Input, STANDARD_INPUT, is_standard_input, name_of, size_of_input};
pub use parts::{Part, Parts};
pub use rivals::{Rival, rivals};
pub use stream::{chunks, convert_all, encode, pump, without_bom};
pub use verdict::{SURE, Verdict, Watched, examine, examine_whole};
