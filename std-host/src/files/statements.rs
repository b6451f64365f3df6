//! Feeds a parser the statements of an OBJ or MTL file, which is never in memory whole.

use std::io::Read;
use std::path::Path;

use bstr::ByteSlice;
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::foreign::foreign_format;
use super::{Cause, FileError, Words, check_size, excerpt, is_lfs_pointer, limits};

/// Bytes read at a time: few enough to be parsed while they are still in the cache.
const BLOCK: usize = 1 << 16;

/// Calls `parse` with the keyword and the other words of each statement, until one fails. Gives
/// the first line, in which exporters sign their work.
pub(crate) fn read_statements(
    path: &Path,
    source: impl Read,
    mut parse: impl FnMut(&[u8], &mut Words<'_>) -> Result<(), Cause>,
) -> Result<String, FileError> {
    let fail = |cause| FileError::new(path, cause);
    let mut text =
        DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
    let (mut block, mut line, mut total) = (Vec::new(), 1, 0);
    let mut heading = String::new();
    loop {
        // Doubling keeps the search for the end of a very long line linear.
        let wanted = block.len().max(BLOCK).min(limits::LINE_BYTES - block.len()) as u64;
        let read =
            text.by_ref().take(wanted).read_to_end(&mut block).map_err(|e| fail(e.into()))?;
        if total == 0 {
            check_is_text(&block).map_err(fail)?;
            heading = excerpt(block.trim_ascii_start().lines().next().unwrap_or_default());
        }
        total += read as u64;
        check_size(total, limits::MODEL_BYTES).map_err(fail)?;

        let end = if read == 0 { block.len() } else { end_of_whole_statements(&block) };
        let mut words = Words::new(&block[..end], line);
        while let Some(keyword) = words.keyword() {
            parse(keyword, &mut words).map_err(|cause| FileError::at(path, words.line(), cause))?;
            words.finish_statement();
        }
        if read == 0 {
            return Ok(heading);
        }
        line = words.line();
        block.drain(..end);
        if block.len() >= limits::LINE_BYTES {
            let cause =
                Cause::TooLarge { limit: limits::LINE_BYTES as u64, unit: "bytes in a line" };
            return Err(FileError::at(path, line, cause));
        }
    }
}

fn check_is_text(start: &[u8]) -> Result<(), Cause> {
    // A program that writes C strings may end a line or its file with one NUL.
    let mut lines = start[..start.len().min(1024)].split(|byte| matches!(byte, b'\n' | b'\r'));
    if let Some(format) = foreign_format(start) {
        Err(Cause::OtherFormat(format))
    } else if lines.any(|line| line.strip_suffix(b"\0").unwrap_or(line).contains(&0)) {
        Err(Cause::Binary)
    } else if is_lfs_pointer(start) {
        Err(Cause::LfsPointer)
    } else {
        Ok(())
    }
}

/// Where to cut `block` so that no statement, and no CR LF pair, is divided.
fn end_of_whole_statements(block: &[u8]) -> usize {
    let mut rest = block.strip_suffix(b"\r").unwrap_or(block);
    while let Some(line_end) = rest.rfind_byteset(b"\r\n") {
        let pair = rest[..=line_end].ends_with(b"\r\n");
        rest = &rest[..line_end - usize::from(pair)];
        if rest.iter().rfind(|byte| !matches!(byte, b' ' | b'\t')) != Some(&b'\\') {
            return line_end + 1;
        }
    }
    0
}
