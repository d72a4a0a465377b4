//! URLs and their parts: percent-encoding, forms and host names.

mod form;
mod host;
mod percent;
mod sections;
mod spoof;
mod whole;

pub(crate) use form::check_field_count;
pub use form::{Form, decode_form, encode_form};
pub use host::{decode_host, display_host, encode_host};
pub use percent::{Part, decode_percent, encode_percent};
pub(super) use percent::{hex_byte, unescape};
pub use spoof::Suspicion;
pub use whole::{decode_url, encode_url};
