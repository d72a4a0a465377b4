//! Lengths, truncation, validation, escapes and inspection.
//!
//! ```
//! use charwire::text::{Unit, length, truncate};
//!
//! assert_eq!(length("🤔", Unit::Utf16), 2);
//! assert_eq!(truncate("e\u{301}te\u{301}", Unit::CodePoints, 4), "e\u{301}t");
//! ```

mod escape;
mod inspect;
mod length;

pub use escape::{Style, escape, unescape};
pub use inspect::{Inspector, Piece, inspect, validate};
pub use length::{Unit, fit, length, truncate};
