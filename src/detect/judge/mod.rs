//! Ranks the readings of a surveyed input by one question: how probable are these bytes?
//!
//! `plain` answers for ASCII and UTF-8. For legacy text the `prefilter` asks the classifier, and `candidates` asks the
//! character model about close calls. The encodings that do not share ASCII are weighed in `non_ascii`.

mod candidates;
mod chars;
mod claims;
mod confidence;
mod ebcdic;
mod evidence;
mod extension;
mod fit;
mod kind;
mod language;
mod mixed;
mod non_ascii;
mod plain;
mod prefilter;
mod rank;
mod ranking;
mod rivals;

pub use claims::has_bom;
pub use confidence::confidence;
pub use evidence::Evidence;
pub use kind::Kind;
pub use language::language;
pub use mixed::is_mixed;
pub use rank::{kind, rank};
pub use ranking::{Basis, Ranking, Reading};
pub use rivals::telling_words;
