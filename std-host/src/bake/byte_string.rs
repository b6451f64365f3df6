//! Bytes as a Rust literal.

use std::fmt::{Display, Write, from_fn};

const BYTES_PER_LINE: usize = 32;

/// Every byte is escaped, so that no editor or version control can change the data.
pub(super) fn byte_string(bytes: &[u8]) -> impl Display {
    from_fn(move |out| {
        out.write_str("b\"")?;
        for line in bytes.chunks(BYTES_PER_LINE) {
            out.write_str("\\\n        ")?;
            line.iter().try_for_each(|byte| write!(out, "\\x{byte:02x}"))?;
        }
        out.write_char('"')
    })
}
