//! The corners of elements: `v`, `v/vt`, `v//vn` or `v/vt/vn`.
//!
//! A positive index counts from 1 at the top of the file, and may point past its own line. A
//! negative one counts back from its line.

use super::mesh::{ABSENT, Corner, Mesh};
use crate::Cause;
use crate::files::{Words, excerpt};

/// Reads corners, and remembers those that the rest of the file has yet to make good.
pub(super) struct CornerReader {
    positions: Indices,
    uvs: Indices,
    normals: Indices,
}

impl CornerReader {
    pub fn new() -> Self {
        let [positions, uvs, normals] =
            ["vertex", "texture coordinate", "normal"].map(Indices::new);
        Self { positions, uvs, normals }
    }

    #[inline(always)]
    pub fn read(&mut self, words: &mut Words<'_>, mesh: &Mesh) -> Result<Corner, Cause> {
        let (position, uv, normal) =
            words.accept(corner(words.ahead())).map_err(|word| Cause::NotACorner(excerpt(word)))?;
        let line = words.line();
        // Exporters that have no attribute to refer to leave its place empty, or write 0 there.
        let optional = |indices: &mut Indices, index, count| match index {
            None => Ok(ABSENT),
            Some(0) if count == 0 => Ok(ABSENT),
            Some(index @ ..0) if count == 0 => {
                indices.before_any.get_or_insert((index, line));
                Ok(ABSENT)
            }
            Some(index) => indices.resolve(index, count, line),
        };
        Ok(Corner {
            position: self.positions.resolve(position, mesh.positions.len(), line)?,
            uv: optional(&mut self.uvs, uv, mesh.uvs.len())?,
            normal: optional(&mut self.normals, normal, mesh.normals.len())?,
        })
    }

    /// Checks the indices against the finished mesh. Those of a kind that it lacks altogether are
    /// dropped, with a warning. Faults come with their line.
    pub fn finish(
        &self,
        mesh: &mut Mesh,
        mut warn: impl FnMut(u32, Cause),
    ) -> Result<(), (u32, Cause)> {
        let mut faults = Vec::from_iter(self.positions.first_fault(mesh.positions.len()));
        let kinds: [(_, _, fn(&mut Corner)); 2] = [
            (&self.uvs, mesh.uvs.len(), |corner| corner.uv = ABSENT),
            (&self.normals, mesh.normals.len(), |corner| corner.normal = ABSENT),
        ];
        for (indices, count, drop_index) in kinds {
            match indices.first_fault(count) {
                Some((line, _)) if count == 0 => {
                    warn(line, Cause::DanglingIndices(indices.of));
                    mesh.corners.iter_mut().for_each(drop_index);
                }
                fault => faults.extend(fault),
            }
        }
        faults.into_iter().min_by_key(|&(line, _)| line).map_or(Ok(()), Err)
    }
}

/// The indices into one list of attributes.
struct Indices {
    of: &'static str,
    /// Each index that pointed further ahead than any before it, with its line.
    ahead: Vec<(i64, u32)>,
    /// The first index that counted back while the list was empty, with its line.
    before_any: Option<(i64, u32)>,
}

impl Indices {
    fn new(of: &'static str) -> Self {
        Self { of, ahead: Vec::new(), before_any: None }
    }

    /// The index from zero, when the list so far has `count` entries.
    #[inline(always)]
    fn resolve(&mut self, index: i64, count: usize, line: u32) -> Result<u32, Cause> {
        let from_zero = if index < 0 { count as i64 + index } else { index - 1 };
        if !(0..count as i64).contains(&from_zero) {
            self.defer(index, count, line)?;
        }
        Ok(from_zero as u32)
    }

    #[cold]
    fn defer(&mut self, index: i64, count: usize, line: u32) -> Result<(), Cause> {
        match index {
            ..0 => return Err(Cause::IndexOutOfRange { of: self.of, index, count }),
            0 => return Err(Cause::ZeroIndex),
            _ if self.ahead.last().is_some_and(|&(furthest, _)| index <= furthest) => {}
            _ => self.ahead.push((index, line)),
        }
        Ok(())
    }

    /// The first index that refers to nothing, now that the list has all its `count` entries.
    fn first_fault(&self, count: usize) -> Option<(u32, Cause)> {
        let past = self.ahead.iter().find(|&&(index, _)| index > count as i64);
        let faults = [self.before_any.map(|fault| (fault, 0)), past.map(|&fault| (fault, count))];
        let ((index, line), count) =
            faults.into_iter().flatten().min_by_key(|((_, line), _)| *line)?;
        Some((line, Cause::IndexOutOfRange { of: self.of, index, count }))
    }
}

/// The indices of a position, texture coordinates and a normal, as they are written.
type Written = (i64, Option<i64>, Option<i64>);

#[inline(always)]
fn corner(text: &[u8]) -> Option<(Written, &[u8])> {
    let (position, rest) = integer(text)?;
    let (uv, rest) = after_slash(rest);
    let (normal, rest) = after_slash(rest);
    Some(((position, uv, normal), rest))
}

#[inline(always)]
fn after_slash(text: &[u8]) -> (Option<i64>, &[u8]) {
    let [b'/', text @ ..] = text else { return (None, text) };
    integer(text).map_or((None, text), |(index, rest)| (Some(index), rest))
}

#[inline(always)]
fn integer(text: &[u8]) -> Option<(i64, &[u8])> {
    // `atoi_simd` can skip a plus, but then leaves it out of the length.
    let text = text.strip_prefix(b"+").unwrap_or(text);
    let (index, length) = atoi_simd::parse_prefix::<i64, false, false>(text).ok()?;
    Some((index, &text[length..]))
}
