//! The state of vertex arrays (section 2.8).

use super::vertex::{COLOUR, COORDINATES, EDGE_FLAG, FOG, INDEX, NORMAL, POSITION, SECONDARY};
use crate::api::{Sink, Source, Type};
use crate::error::{Error, Result, numbered, one_of, size};
use crate::limits::UNITS;
use crate::{Context, gl};

#[derive(Clone, Copy)]
pub struct Array {
    pub is_enabled: bool,
    /// The numbers of each vertex.
    pub size: usize,
    pub kind: Type,
    pub stride: usize,
    pub pointer: Source,
    pub buffer: u32,
}

#[derive(Clone, Copy)]
pub struct Arrays {
    /// One for each attribute.
    pub all: [Array; POSITION + 1],
    pub active_unit: usize,
    /// The bindings of `GL_ARRAY_BUFFER` and `GL_ELEMENT_ARRAY_BUFFER`.
    pub buffers: [u32; 2],
    /// The first vertex and the count of `glLockArraysEXT`.
    pub locked: [i32; 2],
}

impl Default for Arrays {
    fn default() -> Self {
        let mut all = [Array {
            is_enabled: false,
            size: 4,
            kind: Type::Float,
            stride: 0,
            pointer: Source::NULL,
            buffer: 0,
        }; _];
        for (slot, size) in [(NORMAL, 3), (SECONDARY, 3), (FOG, 1), (INDEX, 1), (EDGE_FLAG, 1)] {
            all[slot].size = size;
        }
        all[EDGE_FLAG].kind = Type::UnsignedByte;
        Self { all, active_unit: 0, buffers: [0; 2], locked: [0; 2] }
    }
}

const NONE: u32 = u32::MAX;

/// For each attribute, the names of its switch, size, type, stride, buffer and pointer.
#[rustfmt::skip]
const NAMES: [(usize, [u32; 6]); 8] = {
    use gl::*;
    [
        (self::POSITION, [VERTEX_ARRAY, VERTEX_ARRAY_SIZE, VERTEX_ARRAY_TYPE, VERTEX_ARRAY_STRIDE, VERTEX_ARRAY_BUFFER_BINDING, VERTEX_ARRAY_POINTER]),
        (NORMAL, [NORMAL_ARRAY, self::NONE, NORMAL_ARRAY_TYPE, NORMAL_ARRAY_STRIDE, NORMAL_ARRAY_BUFFER_BINDING, NORMAL_ARRAY_POINTER]),
        (COLOUR, [COLOR_ARRAY, COLOR_ARRAY_SIZE, COLOR_ARRAY_TYPE, COLOR_ARRAY_STRIDE, COLOR_ARRAY_BUFFER_BINDING, COLOR_ARRAY_POINTER]),
        (SECONDARY, [SECONDARY_COLOR_ARRAY, SECONDARY_COLOR_ARRAY_SIZE, SECONDARY_COLOR_ARRAY_TYPE, SECONDARY_COLOR_ARRAY_STRIDE, SECONDARY_COLOR_ARRAY_BUFFER_BINDING, SECONDARY_COLOR_ARRAY_POINTER]),
        (self::FOG, [FOG_COORD_ARRAY, self::NONE, FOG_COORD_ARRAY_TYPE, FOG_COORD_ARRAY_STRIDE, FOG_COORD_ARRAY_BUFFER_BINDING, FOG_COORD_ARRAY_POINTER]),
        (INDEX, [INDEX_ARRAY, self::NONE, INDEX_ARRAY_TYPE, INDEX_ARRAY_STRIDE, INDEX_ARRAY_BUFFER_BINDING, INDEX_ARRAY_POINTER]),
        (self::EDGE_FLAG, [EDGE_FLAG_ARRAY, self::NONE, self::NONE, EDGE_FLAG_ARRAY_STRIDE, EDGE_FLAG_ARRAY_BUFFER_BINDING, EDGE_FLAG_ARRAY_POINTER]),
        (COORDINATES, [TEXTURE_COORD_ARRAY, TEXTURE_COORD_ARRAY_SIZE, TEXTURE_COORD_ARRAY_TYPE, TEXTURE_COORD_ARRAY_STRIDE, TEXTURE_COORD_ARRAY_BUFFER_BINDING, TEXTURE_COORD_ARRAY_POINTER]),
    ]
};
const SWITCH: usize = 0;
const POINTER: usize = 5;

impl Arrays {
    /// The array that has a name in one column of [`NAMES`].
    fn slot(&self, column: usize, name: u32) -> Result<usize> {
        let &(slot, _) = NAMES
            .iter()
            .find(|row| row.1[column] == name && name != NONE)
            .ok_or(Error::InvalidEnum)?;
        Ok(if slot == COORDINATES { slot + self.active_unit } else { slot })
    }

    pub fn is_enabled(&self, name: u32) -> Result<bool> {
        Ok(self.all[self.slot(SWITCH, name)?].is_enabled)
    }

    pub fn get(&self, name: u32, out: Sink) -> Result {
        let found = (0..POINTER).find_map(|column| Some((column, self.slot(column, name).ok()?)));
        let (column, slot) = found.ok_or(Error::InvalidEnum)?;
        let Array { is_enabled, size, kind, stride, buffer, .. } = self.all[slot];
        out.integer([is_enabled.into(), size as u32, kind as u32, stride as u32, buffer][column])
    }
}

const SIGNED: [u32; 5] = [gl::FLOAT, gl::DOUBLE, gl::SHORT, gl::INT, gl::BYTE];
const ANY: [u32; 8] = [
    gl::FLOAT,
    gl::UNSIGNED_BYTE,
    gl::DOUBLE,
    gl::SHORT,
    gl::INT,
    gl::BYTE,
    gl::UNSIGNED_SHORT,
    gl::UNSIGNED_INT,
];

impl Context {
    fn set_array(
        &mut self,
        slot: usize,
        len: i32,
        kind: u32,
        stride: i32,
        pointer: Source,
    ) -> Result {
        let (sizes, kinds) = match slot {
            POSITION => (2..=4, &SIGNED[..4]),
            NORMAL => (3..=3, &SIGNED[..]),
            COLOUR => (3..=4, &ANY[..]),
            SECONDARY => (3..=3, &ANY[..]),
            FOG => (1..=1, &SIGNED[..2]),
            INDEX | EDGE_FLAG => (1..=1, &ANY[..5]),
            _ => (1..=4, &SIGNED[..4]),
        };
        let kind = Type::named(one_of(kind, kinds)?)?;
        Error::InvalidValue.unless(sizes.contains(&len))?;
        let (array, buffer) = (&mut self.arrays.all[slot], self.arrays.buffers[0]);
        *array =
            Array { size: len as usize, kind, stride: size(stride)?, pointer, buffer, ..*array };
        Ok(())
    }

    pub(crate) fn vertex_pointer(
        &mut self,
        size: i32,
        kind: u32,
        stride: i32,
        pointer: Source,
    ) -> Result {
        self.set_array(POSITION, size, kind, stride, pointer)
    }

    pub(crate) fn normal_pointer(&mut self, kind: u32, stride: i32, pointer: Source) -> Result {
        self.set_array(NORMAL, 3, kind, stride, pointer)
    }

    pub(crate) fn color_pointer(
        &mut self,
        size: i32,
        kind: u32,
        stride: i32,
        pointer: Source,
    ) -> Result {
        self.set_array(COLOUR, size, kind, stride, pointer)
    }

    pub(crate) fn secondary_color_pointer(
        &mut self,
        size: i32,
        kind: u32,
        stride: i32,
        pointer: Source,
    ) -> Result {
        self.set_array(SECONDARY, size, kind, stride, pointer)
    }

    pub(crate) fn fog_coord_pointer(&mut self, kind: u32, stride: i32, pointer: Source) -> Result {
        self.set_array(FOG, 1, kind, stride, pointer)
    }

    pub(crate) fn index_pointer(&mut self, kind: u32, stride: i32, pointer: Source) -> Result {
        self.set_array(INDEX, 1, kind, stride, pointer)
    }

    pub(crate) fn edge_flag_pointer(&mut self, stride: i32, pointer: Source) -> Result {
        self.set_array(EDGE_FLAG, 1, gl::UNSIGNED_BYTE, stride, pointer)
    }

    pub(crate) fn tex_coord_pointer(
        &mut self,
        size: i32,
        kind: u32,
        stride: i32,
        pointer: Source,
    ) -> Result {
        self.set_array(COORDINATES + self.arrays.active_unit, size, kind, stride, pointer)
    }

    pub(crate) fn interleaved_arrays(
        &mut self,
        format: u32,
        stride: i32,
        mut pointer: Source,
    ) -> Result {
        // The sizes of coordinates, colour, normal and position (table 2.5). Four bytes are -4.
        #[rustfmt::skip]
        const FORMATS: [[i32; 4]; 14] = [
            [0, 0, 0, 2], [0, 0, 0, 3], [0, -4, 0, 2], [0, -4, 0, 3], [0, 3, 0, 3], [0, 0, 3, 3], [0, 4, 3, 3],
            [2, 0, 0, 3], [4, 0, 0, 4], [2, -4, 0, 3], [2, 3, 0, 3], [2, 0, 3, 3], [2, 4, 3, 3], [4, 4, 3, 4],
        ];
        size(stride)?;
        let sizes = FORMATS[numbered(format, gl::V2F, FORMATS.len())?];
        let bytes = |size: i32| if size < 0 { -size } else { 4 * size };
        let stride = if stride == 0 { sizes.map(bytes).iter().sum() } else { stride };
        for slot in [SECONDARY, FOG, INDEX, EDGE_FLAG] {
            self.arrays.all[slot].is_enabled = false;
        }
        for (slot, size) in
            [COORDINATES + self.arrays.active_unit, COLOUR, NORMAL, POSITION].into_iter().zip(sizes)
        {
            self.arrays.all[slot].is_enabled = size != 0;
            if size != 0 {
                self.set_array(
                    slot,
                    size.abs(),
                    if size < 0 { gl::UNSIGNED_BYTE } else { gl::FLOAT },
                    stride,
                    pointer,
                )?;
            }
            pointer = pointer.offset(bytes(size) as usize);
        }
        Ok(())
    }

    pub(crate) fn switch_array(&mut self, name: u32, is_on: bool) -> Result {
        self.arrays.all[self.arrays.slot(SWITCH, name)?].is_enabled = is_on;
        Ok(())
    }

    pub(crate) fn enable_client_state(&mut self, name: u32) -> Result {
        self.switch_array(name, true)
    }

    pub(crate) fn disable_client_state(&mut self, name: u32) -> Result {
        self.switch_array(name, false)
    }

    pub(crate) fn client_active_texture(&mut self, unit: u32) -> Result {
        self.arrays.active_unit = numbered(unit, gl::TEXTURE0, UNITS)?;
        Ok(())
    }

    /// The lock is a promise that the arrays stay as they are. Nothing relies on it.
    pub(crate) fn lock_arrays(&mut self, first: i32, count: i32) -> Result {
        Error::InvalidValue.unless(first >= 0 && count > 0)?;
        Error::InvalidOperation.unless(self.arrays.locked[1] == 0)?;
        self.arrays.locked = [first, count];
        Ok(())
    }

    pub(crate) fn unlock_arrays(&mut self) -> Result {
        Error::InvalidOperation.unless(core::mem::take(&mut self.arrays.locked)[1] != 0)
    }

    pub(crate) fn get_pointerv(&mut self, name: u32, out: Sink) -> Result {
        out.pointer(match name {
            gl::FEEDBACK_BUFFER_POINTER => self.feedback.output.sink.address(),
            gl::SELECTION_BUFFER_POINTER => self.selection.output.sink.address(),
            _ => self.arrays.all[self.arrays.slot(POINTER, name)?].pointer.address(),
        })
    }
}
