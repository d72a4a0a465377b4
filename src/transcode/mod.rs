//! Detects, then converts.

mod auto;
mod source;
mod whole;

pub use auto::AutoConverter;
pub use whole::decode;
pub(crate) use whole::decode_with_room;
