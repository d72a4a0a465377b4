//! Text on the wire. The order of the modules is that of the header.

mod options;

mod header;

mod url;
