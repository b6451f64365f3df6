//! Drawing from vertex arrays (section 2.8).

use alloc::vec::Vec;
use core::ops::RangeInclusive;

use rastrum_core::math::Vec4;

use super::arrays::Arrays;
use super::immediate::{Primitive, check_mode};
use super::vertex::{Attributes, COLOUR, NORMAL, POSITION, SECONDARY, Vertex};
use crate::api::{Source, Type};
use crate::error::{Error, Result, one_of, size};
use crate::objects::Objects;
use crate::{Context, gl, heap};

/// An enabled array, from one vertex on.
struct Reader<'a> {
    slot: usize,
    bytes: &'a [u8],
    stride: usize,
    size: usize,
    kind: Type,
}

type Readers<'a> = heapless::Vec<Reader<'a>, { POSITION + 1 }>;

impl Reader<'_> {
    #[inline(always)]
    fn read(&self, vertex: usize) -> Vec4 {
        let bytes = &self.bytes[vertex * self.stride..];
        let float = |at: usize| f32::from_ne_bytes(bytes.as_chunks().0[at]);
        match (self.kind, self.size) {
            (Type::Float, 2) => Vec4::new(float(0), float(1), 0.0, 1.0),
            (Type::Float, 3) => Vec4::new(float(0), float(1), float(2), 1.0),
            (Type::UnsignedByte, 4) => {
                Vec4::from(bytes.as_chunks::<4>().0[0].map(f32::from)) / 255.0
            }
            _ => self.read_any(bytes),
        }
    }

    #[inline(never)]
    fn read_any(&self, bytes: &[u8]) -> Vec4 {
        let mut values = [0.0, 0.0, 0.0, 1.0];
        for (at, value) in values.iter_mut().enumerate().take(self.size) {
            let number = self.kind.read(bytes, at);
            *value = if matches!(self.slot, NORMAL | COLOUR | SECONDARY) {
                self.kind.to_fraction(number)
            } else {
                number
            } as f32;
        }
        values.into()
    }
}

/// Bytes of the caller's memory or of a buffer object, which must have them all.
fn bytes(
    objects: &Objects,
    buffer: u32,
    pointer: Source,
    start: usize,
    len: usize,
) -> Result<&[u8]> {
    let found = match buffer {
        0 => pointer.bytes(start, len),
        _ => {
            let all = objects.buffers.get(buffer).ok_or(Error::InvalidOperation)?.unmapped()?;
            let rest = all.get(pointer.address().addr().saturating_add(start)..);
            rest.and_then(|rest| rest.get(..len)).unwrap_or_default()
        }
    };
    Error::InvalidOperation.unless(found.len() == len).map(|()| found)
}

fn readers<'a>(
    arrays: &Arrays,
    objects: &'a Objects,
    vertices: RangeInclusive<usize>,
) -> Result<Readers<'a>> {
    let mut readers = Readers::new();
    for (slot, array) in arrays.all.iter().enumerate().filter(|own| own.1.is_enabled) {
        let element = array.size * array.kind.size();
        let stride = if array.stride == 0 { element } else { array.stride };
        let len =
            (vertices.end() - vertices.start()).saturating_mul(stride).saturating_add(element);
        let bytes = bytes(
            objects,
            array.buffer,
            array.pointer,
            vertices.start().saturating_mul(stride),
            len,
        )?;
        _ = readers.push(Reader { slot, bytes, stride, size: array.size, kind: array.kind });
    }
    Ok(readers)
}

/// Which vertices a draw uses.
#[derive(Clone, Copy)]
enum Elements {
    From(usize),
    Indexed(Type, Source),
}

impl Context {
    pub(crate) fn array_element(&mut self, index: i32) -> Result {
        let index = size(index)?;
        let readers = readers(&self.arrays, &self.objects, index..=index)?;
        let values: heapless::Vec<_, { POSITION + 1 }> =
            readers.iter().map(|own| (own.slot, own.read(0))).collect();
        drop(readers);
        values.into_iter().try_for_each(|(slot, value)| {
            self.compile(move |context| context.attribute(slot, value))
        })
    }

    pub(crate) fn draw_arrays(&mut self, mode: u32, first: i32, count: i32) -> Result {
        self.draw_checked(mode, count, size(first).map(Elements::From))
    }

    pub(crate) fn draw_elements(
        &mut self,
        mode: u32,
        count: i32,
        kind: u32,
        indices: Source,
    ) -> Result {
        let kind = one_of(kind, &[gl::UNSIGNED_SHORT, gl::UNSIGNED_INT, gl::UNSIGNED_BYTE])
            .and_then(Type::named);
        self.draw_checked(mode, count, kind.map(|kind| Elements::Indexed(kind, indices)))
    }

    /// The range is not trusted.
    pub(crate) fn draw_range_elements(
        &mut self,
        mode: u32,
        start: u32,
        end: u32,
        count: i32,
        kind: u32,
        indices: Source,
    ) -> Result {
        self.draw_elements(mode, if end < start { -1 } else { count }, kind, indices)
    }

    pub(crate) fn multi_draw_arrays(
        &mut self,
        mode: u32,
        firsts: Source,
        counts: Source,
        draws: i32,
    ) -> Result {
        self.draw_arrays(mode, 0, least_count(counts, draws))?;
        (0..checked_draws(counts, draws)).try_for_each(|at| {
            self.draw_arrays(mode, firsts.number(at) as i32, counts.number(at) as i32)
        })
    }

    pub(crate) fn multi_draw_elements(
        &mut self,
        mode: u32,
        counts: Source,
        kind: u32,
        indices: Source,
        draws: i32,
    ) -> Result {
        self.draw_elements(mode, least_count(counts, draws), kind, Source::NULL)?;
        (0..checked_draws(counts, draws)).try_for_each(|at| {
            self.draw_elements(mode, counts.number(at) as i32, kind, indices.pointer(at))
        })
    }

    fn draw_checked(&mut self, mode: u32, count: i32, elements: Result<Elements>) -> Result {
        let checked = check_mode(mode).and(size(count)).and(elements);
        let elements = match checked {
            Ok(elements) if count > 0 && self.arrays.all[POSITION].is_enabled => elements,
            _ => {
                return self
                    .compile(move |context| context.outside_primitive().and(checked.map(drop)));
            }
        };
        let count = count as usize;
        if self.lists.is_compiling() {
            return self.compile_elements(mode, count, elements);
        }
        Error::InvalidOperation.unless(self.primitive.mode.is_none())?;
        self.prepare()?;
        let is_indexed = self.process_elements(count, elements)?;
        self.assemble(mode, is_indexed)
    }

    /// Puts the indices in the primitive's list, and gives the range of their vertices.
    fn read_elements(&mut self, count: usize, elements: Elements) -> Result<RangeInclusive<usize>> {
        let (kind, pointer) = match elements {
            Elements::From(first) => return Ok(first..=first + (count - 1)),
            Elements::Indexed(kind, pointer) => (kind, pointer),
        };
        let bytes = bytes(
            &self.objects,
            self.arrays.buffers[1],
            pointer,
            0,
            count.saturating_mul(kind.size()),
        )?;
        let indices = &mut self.primitive.indices;
        indices.clear();
        indices.try_reserve(count)?;
        match kind {
            Type::UnsignedInt => {
                indices.extend(bytes.as_chunks().0.iter().map(|&own| u32::from_ne_bytes(own)))
            }
            Type::UnsignedShort => indices
                .extend(bytes.as_chunks().0.iter().map(|&own| u32::from(u16::from_ne_bytes(own)))),
            _ => indices.extend(bytes.iter().map(|&own| u32::from(own))),
        }
        let (least, greatest) = indices
            .iter()
            .fold((u32::MAX, 0), |(least, greatest), &own| (least.min(own), greatest.max(own)));
        Ok(least as usize..=greatest as usize)
    }

    /// Fills the primitive with vertices, and says whether it has indices.
    fn process_elements(&mut self, count: usize, elements: Elements) -> Result<bool> {
        let range = self.read_elements(count, elements)?;
        let (first, span) = (*range.start(), range.end() - range.start());
        let readers = readers(&self.arrays, &self.objects, range)?;
        let Primitive { vertices, indices, len, .. } = &mut self.primitive;
        let has_indices = matches!(elements, Elements::Indexed(..));
        // Where the indices are far apart, each gets a vertex of its own.
        let is_sparse = span >= count;
        let needed = if is_sparse { count } else { span + 1 };
        heap::grow(vertices, needed, Vertex::ZERO)?;
        *len = needed;
        if has_indices {
            indices.iter_mut().for_each(|index| *index -= first as u32);
        }
        let mut attributes: Attributes = self.state.current;
        for (at, vertex) in vertices[..needed].iter_mut().enumerate() {
            let source = if is_sparse { indices[at] as usize } else { at };
            for reader in &readers {
                attributes[reader.slot] = reader.read(source);
            }
            self.prepared.process(&self.state, &self.matrices, &attributes, vertex);
        }
        Ok(has_indices && !is_sparse)
    }

    /// A display list takes the values that the arrays have now.
    fn compile_elements(&mut self, mode: u32, count: usize, elements: Elements) -> Result {
        let range = self.read_elements(count, elements)?;
        let (first, readers) = (*range.start(), readers(&self.arrays, &self.objects, range)?);
        let slots = readers.iter().fold(0u16, |slots, reader| slots | 1 << reader.slot);
        let mut values = Vec::new();
        values.try_reserve_exact(count.saturating_mul(readers.len()))?;
        for at in 0..count {
            let source = if matches!(elements, Elements::From(_)) {
                at
            } else {
                self.primitive.indices[at] as usize - first
            };
            values.extend(readers.iter().map(|reader| reader.read(source).to_array()));
        }
        drop(readers);
        self.compile_with(bytemuck::cast_slice(&values), move |context, bytes| {
            context.within(mode, &|context| {
                let mut attributes = context.state.current;
                let order = (0..=POSITION).filter(|slot| slots >> slot & 1 != 0).cycle();
                bytes.as_chunks::<16>().0.iter().zip(order).try_for_each(|(&bytes, slot)| {
                    attributes[slot] = bytemuck::cast::<_, [f32; 4]>(bytes).into();
                    if slot == POSITION { context.add_vertex(&attributes) } else { Ok(()) }
                })
            })
        })
    }
}

/// Below zero if any count is, so that one draw of it checks the arguments of all.
fn least_count(counts: Source, draws: i32) -> i32 {
    let draws_read = if counts.is_null() { 0 } else { draws.max(0) as usize };
    (0..draws_read).map(|at| counts.number(at) as i32).fold(draws.min(0), i32::min)
}

fn checked_draws(counts: Source, draws: i32) -> usize {
    if least_count(counts, draws) < 0 || counts.is_null() { 0 } else { draws as usize }
}
