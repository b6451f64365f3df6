//! What all file formats share: errors, limits, finding and writing files, and reading text.

mod error;
mod find;
mod foreign;
pub mod limits;
mod source;
mod statements;
mod words;
mod write;

pub use error::{Cause, FileError, Warning};
pub(crate) use error::{Warnings, excerpt};
pub(crate) use find::{Finder, Found};
pub(crate) use source::{Disk, check_size, is_lfs_pointer};
pub use source::{MemoryFiles, SideFiles};
pub(crate) use statements::read_statements;
pub(crate) use words::{Words, unquote};
pub(crate) use write::destination;
pub use write::{Draft, write_whole};
