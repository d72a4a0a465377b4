//! What the detector keeps of its input: counts, and bounded samples. Nothing is judged here.

mod blocks;
mod controls;
mod prose;
mod record;
pub mod table;
mod tally;
mod utf8;
mod words;

pub use blocks::{Blocks, cut_blocks};
pub use controls::EBCDIC_SPACE;
pub use prose::Prose;
pub use record::{HEAD, Survey, sample_room};
pub use tally::{Tally, UTF8_BOM, without_bom};
pub use utf8::CONTINUATIONS;
pub use words::{MOST_WORDS, Seen, Words, in_word, word_around};
