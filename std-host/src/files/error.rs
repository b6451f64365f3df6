//! What went wrong with a file, and where.

use std::fmt::{self, Write};
use std::io;
use std::path::{Path, PathBuf};

use super::limits;

/// A fault in a file, or a failure to read or write it.
///
/// It prints as `path:line: cause`, on one line and with control characters escaped.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct FileError {
    /// The file.
    pub path: PathBuf,
    /// The line, counted from 1, if one line is at fault.
    pub line: Option<u32>,
    /// What is wrong.
    pub cause: Cause,
}

/// A fault that a model was loaded in spite of. A strict caller returns it as the error.
pub type Warning = FileError;

impl FileError {
    pub(crate) fn new(path: &Path, cause: impl Into<Cause>) -> Self {
        Self { path: path.to_owned(), line: None, cause: cause.into() }
    }

    pub(crate) fn at(path: &Path, line: u32, cause: Cause) -> Self {
        Self { path: path.to_owned(), line: Some(line), cause }
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        let message = format!("{}{line}: {}", self.path.display(), self.cause);
        // Names come from files, and must not be able to drive a terminal.
        message.chars().try_for_each(|c| match c {
            '\\' | '\'' | '"' => out.write_char(c),
            _ => write!(out, "{}", c.escape_debug()),
        })
    }
}

/// The kinds of [`FileError`]. A `String` holds the file's own words, cut short if they are long.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    /// The system could not read or write the file: the kind of failure, and its description.
    #[error("{1}")]
    Io(io::ErrorKind, String),
    /// One of the [`limits`] is passed.
    #[error("more than the limit of {limit} {unit}")]
    TooLarge {
        /// The most that is allowed.
        limit: u64,
        /// What is counted.
        unit: &'static str,
    },
    /// The file only stands in for one that Git has not fetched.
    #[error("this is a Git LFS pointer, not the file itself; fetch it with `git lfs pull`")]
    LfsPointer,
    /// The file is not text.
    #[error("this is a binary file, not OBJ or MTL text")]
    Binary,
    /// The file is a model or an archive in the format named.
    #[error("this is {0} data; convert or unpack it to OBJ first")]
    OtherFormat(&'static str),
    /// The model has nothing to draw.
    #[error("no geometry: the file has no OBJ faces, lines or points")]
    NoGeometry,

    /// A statement has too few numbers.
    #[error("expected {expected} numbers, found {found}")]
    MissingNumbers {
        /// How many it needs.
        expected: usize,
        /// How many it has.
        found: usize,
    },
    /// A word stands where a number should.
    #[error("`{0}` is not a number")]
    NotANumber(String),
    /// A number has a comma in it.
    #[error("`{0}` has a comma; write decimals with a point, and blanks between numbers")]
    DecimalComma(String),
    /// A number is NaN, infinite, or too large for an `f32`.
    #[error("a number is not finite, or is too large")]
    NotFinite,
    /// A corner is not in one of the forms `v`, `v/vt`, `v//vn` and `v/vt/vn`.
    #[error("`{0}` is not a corner; expected v, v/vt, v//vn or v/vt/vn in whole numbers")]
    NotACorner(String),
    /// An index is zero.
    #[error("index 0; indices start at 1")]
    ZeroIndex,
    /// An index refers to nothing.
    #[error("there is no {of} {index}: the file has {count}")]
    IndexOutOfRange {
        /// What it counts: vertices, texture coordinates or normals.
        of: &'static str,
        /// The index as written.
        index: i64,
        /// How many there are; for a negative index, before its line.
        count: usize,
    },
    /// Corners refer to texture coordinates or to normals, and the file has none at all.
    #[error("there is no {0} in the file; such indices are ignored")]
    DanglingIndices(&'static str),
    /// A face has fewer than three corners, or a line fewer than two.
    #[error("too few corners; skipped")]
    TooFewCorners,
    /// A statement is unknown, or describes free-form geometry.
    #[error("`{0}` statements are not read; skipped")]
    SkippedStatement(String),

    /// A material library or a map is nowhere to be found.
    #[error("cannot find `{0}`")]
    MissingFile(String),
    /// No library defines a material that the model uses.
    #[error("material `{0}` is not defined; using the default")]
    UndefinedMaterial(String),
    /// `Tr 1` would hide the material. Some exporters write it for an opaque one.
    #[error("`Tr 1` would be invisible; taken as opaque")]
    InvisibleMaterial,
    /// Every material has `d 0`. Some exporters write it for an opaque one.
    #[error("every material has `d 0`, and would be invisible; taken as opaque")]
    InvisibleModel,
    /// A cube map lacks the face that this statement would give.
    #[error("the cube map has no `{0}`; skipped")]
    IncompleteCube(&'static str),
    /// This many warnings are left out of the list.
    #[error("{0} more warnings")]
    MoreWarnings(usize),

    /// The file is in no picture format.
    #[error("not a picture in any known format")]
    NotAPicture,
    /// The picture is in a format that is not read, or only with the feature `picture-formats`.
    #[error("this build does not read {0} pictures; convert it to PNG")]
    UnreadPictureFormat(String),
    /// The picture is damaged, in the way described.
    #[error("broken picture: {0}")]
    BrokenPicture(String),
    /// A picture's width or height is zero, or above [`limits::PICTURE_SIDE`].
    #[error("a picture of {0} x {1} pixels; each side must be from 1 to {max}", max = limits::PICTURE_SIDE)]
    PictureSize(u32, u32),
    /// An output's name does not say which format to write.
    #[error("unknown picture format; end the name in .tga, .png or .jpg")]
    UnknownExtension,
    /// An output would replace a file that has been read.
    #[error("this file is one of the inputs; choose another name for the output")]
    OutputIsInput,
}

impl Cause {
    pub(crate) fn out_of_memory() -> Self {
        io::Error::from(io::ErrorKind::OutOfMemory).into()
    }
}

impl From<io::Error> for Cause {
    fn from(error: io::Error) -> Self {
        error.downcast().unwrap_or_else(|error| Self::Io(error.kind(), error.to_string()))
    }
}

/// A file's own words, as text short enough for a message.
pub(crate) fn excerpt(bytes: &[u8]) -> String {
    const LONGEST: usize = 200;
    let ellipsis = if bytes.len() > LONGEST { "…" } else { "" };
    String::from_utf8_lossy(&bytes[..bytes.len().min(LONGEST)]).into_owned() + ellipsis
}

/// The warnings of one load. A fault that a file repeats is listed at its first line only.
#[derive(Default)]
pub(crate) struct Warnings {
    listed: Vec<Warning>,
    unlisted: usize,
}

impl Warnings {
    pub fn push(&mut self, warning: Warning) {
        if self.listed.iter().any(|old| old.cause == warning.cause && old.path == warning.path) {
            return;
        }
        if self.listed.len() < limits::WARNINGS {
            self.listed.push(warning);
        } else {
            self.unlisted += 1;
        }
    }

    pub fn finish(mut self, model: &Path) -> Vec<Warning> {
        if self.unlisted > 0 {
            self.listed.push(Warning::new(model, Cause::MoreWarnings(self.unlisted)));
        }
        self.listed
    }
}
