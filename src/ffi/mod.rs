//! The C API, one file a handle. Doc comments here are the text of `include/charwire.h`, in this order.
//!
//! Every exported function trusts its caller for what it cannot check, as the header's preamble says: a pointer that
//! is not NULL points to what its type and length claim. That contract is the reason for each `unsafe` block that
//! passes an argument on to `boundary`.
#![allow(non_camel_case_types, clippy::undocumented_unsafe_blocks)]

mod boundary;

mod status;

mod encoding;

mod hints;

mod detector;

mod converter;

mod auto;

mod text;

mod convert_all;

mod cleaner;

mod column;

mod wire;

mod string;

mod iconv;
