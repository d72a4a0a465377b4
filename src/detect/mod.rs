//! Names the encoding and language of unknown bytes. `survey` keeps a bounded record of the input, and `judge` asks
//! the `model` how probable that is under each encoding.

pub(crate) mod declaration;
mod detector;
mod hints;
mod judge;
mod model;
pub(crate) mod price;
mod scripts;
pub(crate) mod signature;
mod survey;
mod text;
mod tuning;
mod whole;

pub use detector::{Candidate, Detector};
pub use hints::Hints;
pub(crate) use judge::Reading;
pub use judge::{Basis, Kind};
pub(crate) use scripts::Scripts;
pub(crate) use survey::UTF8_BOM;
pub use text::Text;
pub(crate) use text::language_of;
pub(crate) use whole::{Verdict, examine, is_binary};
