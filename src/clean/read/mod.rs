//! Reads bytes into a draft, and finds the text that cannot be cut into cells: UTF-16, EBCDIC, ISO-2022 and binary data.

mod piece;
mod shifted;
pub mod start;
pub mod utf16;

pub use piece::PieceReader;
pub use shifted::Shifted;
