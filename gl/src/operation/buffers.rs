//! Buffer objects (section 2.9). A draw reads them at once, so changing one never has to wait.

use alloc::vec::Vec;
use core::ffi::c_void;
use core::ops::Range;

use crate::api::{Sink, Source};
use crate::error::{Error, Result, numbered, one_of, size};
use crate::{Context, gl, heap};

pub struct Buffer {
    /// A program may store any type through a mapping, so the bytes are aligned for all.
    words: Vec<u128>,
    len: usize,
    usage: u32,
    access: u32,
    is_mapped: bool,
}

impl Buffer {
    const EMPTY: Self = Self {
        words: Vec::new(),
        len: 0,
        usage: gl::STATIC_DRAW,
        access: gl::READ_WRITE,
        is_mapped: false,
    };

    pub fn unmapped(&self) -> Result<&[u8]> {
        Error::InvalidOperation.unless(!self.is_mapped)?;
        Ok(&bytemuck::cast_slice(&self.words)[..self.len])
    }

    fn range(&self, offset: isize, len: isize) -> Result<Range<usize>> {
        let range = size(offset)?..size(offset)? + size(len)?;
        Error::InvalidValue.unless(range.end <= self.len)?;
        self.unmapped().map(|_| range)
    }

    fn write(&mut self, start: usize, bytes: &[u8]) {
        bytemuck::cast_slice_mut(&mut self.words)[start..][..bytes.len()].copy_from_slice(bytes);
    }

    fn mapping(&mut self) -> *mut c_void {
        if self.is_mapped { self.words.as_mut_ptr().cast() } else { core::ptr::null_mut() }
    }
}

impl Context {
    fn bound_buffer(&mut self, target: u32) -> Result<&mut Buffer> {
        let name = self.arrays.buffers[numbered(target, gl::ARRAY_BUFFER, 2)?];
        self.objects.buffers.get_mut(name).ok_or(Error::InvalidOperation)
    }

    pub(crate) fn gen_buffers(&mut self, count: i32, names: Sink) -> Result {
        self.objects.buffers.generate(count, names)
    }

    pub(crate) fn bind_buffer(&mut self, target: u32, name: u32) -> Result {
        let target = numbered(target, gl::ARRAY_BUFFER, 2)?;
        if name != 0 {
            self.objects.buffers.entry(name)?.get_or_insert(Buffer::EMPTY);
        }
        self.arrays.buffers[target] = name;
        Ok(())
    }

    pub(crate) fn delete_buffers(&mut self, count: i32, names: Source) -> Result {
        for name in names.names(size(count)?) {
            self.objects.buffers.remove(name);
            self.arrays.forget_deleted(&self.objects);
        }
        Ok(())
    }

    pub(crate) fn is_buffer(&mut self, name: u32) -> Result<bool> {
        Ok(self.objects.buffers.get(name).is_some())
    }

    pub(crate) fn buffer_data(
        &mut self,
        target: u32,
        len: isize,
        data: Source,
        usage: u32,
    ) -> Result {
        let (buffer, len) = (self.bound_buffer(target)?, size(len)?);
        // Three frequencies, four apart, each with three uses.
        Error::InvalidEnum.unless(numbered(usage, gl::STREAM_DRAW, 11)? % 4 != 3)?;
        *buffer = Buffer {
            words: heap::filled(0, len.div_ceil(size_of::<u128>()))?,
            len,
            usage,
            ..Buffer::EMPTY
        };
        buffer.write(0, data.bytes(0, len));
        Ok(())
    }

    pub(crate) fn buffer_sub_data(
        &mut self,
        target: u32,
        offset: isize,
        len: isize,
        data: Source,
    ) -> Result {
        let buffer = self.bound_buffer(target)?;
        let range = buffer.range(offset, len)?;
        buffer.write(range.start, data.bytes(0, range.len()));
        Ok(())
    }

    pub(crate) fn get_buffer_sub_data(
        &mut self,
        target: u32,
        offset: isize,
        len: isize,
        out: Sink,
    ) -> Result {
        let buffer = self.bound_buffer(target)?;
        let range = buffer.range(offset, len)?;
        out.write(0, &buffer.unmapped()?[range]);
        Ok(())
    }

    pub(crate) fn map_buffer(&mut self, target: u32, access: u32) -> Result<*mut c_void> {
        one_of(access, &[gl::READ_ONLY, gl::WRITE_ONLY, gl::READ_WRITE])?;
        let buffer = self.bound_buffer(target)?;
        buffer.unmapped()?;
        (buffer.access, buffer.is_mapped) = (access, true);
        Ok(buffer.mapping())
    }

    pub(crate) fn unmap_buffer(&mut self, target: u32) -> Result<bool> {
        Error::InvalidOperation
            .unless(core::mem::take(&mut self.bound_buffer(target)?.is_mapped))
            .map(|()| true)
    }

    pub(crate) fn get_buffer_parameter(&mut self, target: u32, name: u32, out: Sink) -> Result {
        let buffer = self.bound_buffer(target)?;
        match name {
            gl::BUFFER_SIZE => out.count(buffer.len),
            gl::BUFFER_USAGE => out.integer(buffer.usage),
            gl::BUFFER_ACCESS => out.integer(buffer.access),
            gl::BUFFER_MAPPED => out.integer(buffer.is_mapped),
            _ => Err(Error::InvalidEnum),
        }
    }

    pub(crate) fn get_buffer_pointerv(&mut self, target: u32, name: u32, out: Sink) -> Result {
        one_of(name, &[gl::BUFFER_MAP_POINTER])?;
        out.pointer(self.bound_buffer(target)?.mapping())
    }
}

impl super::arrays::Arrays {
    /// Unbinds the buffers that are gone. An offset into one must not be taken for an address.
    pub fn forget_deleted(&mut self, objects: &crate::objects::Objects) {
        let is_gone = |name: u32| name != 0 && objects.buffers.get(name).is_none();
        self.buffers.iter_mut().filter(|name| is_gone(**name)).for_each(|name| *name = 0);
        for array in self.all.iter_mut().filter(|array| is_gone(array.buffer)) {
            (array.buffer, array.pointer) = (0, Source::NULL);
        }
    }
}
