//! Objects that have names, and their sharing among contexts.

#![allow(unsafe_code)]

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::cell::UnsafeCell;
use core::ops::{Deref, DerefMut, Range};
use core::ptr::NonNull;
use core::sync::atomic::{AtomicUsize, Ordering};

use spin::mutex::SpinMutex;

use crate::api::Sink;
use crate::error::{Error, Result, size};
use crate::heap;
use crate::operation::buffers::Buffer;
use crate::rasterization::texture::Texture;
use crate::special::lists::List;

/// Objects in the order of their names. A name may be taken and have no object yet.
pub struct Table<T>(Vec<(u32, Option<T>)>);

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Table<T> {
    fn place(&self, name: u32) -> core::result::Result<usize, usize> {
        self.0.binary_search_by_key(&name, |entry| entry.0)
    }

    pub fn is_taken(&self, name: u32) -> bool {
        self.place(name).is_ok()
    }

    pub fn get(&self, name: u32) -> Option<&T> {
        self.0[self.place(name).ok()?].1.as_ref()
    }

    pub fn get_mut(&mut self, name: u32) -> Option<&mut T> {
        let place = self.place(name).ok()?;
        self.0[place].1.as_mut()
    }

    /// Takes the name, and gives the place for its object.
    pub fn entry(&mut self, name: u32) -> Result<&mut Option<T>> {
        let place = match self.place(name) {
            Ok(place) => place,
            Err(place) => {
                self.0.try_reserve(1)?;
                self.0.insert(place, (name, None));
                place
            }
        };
        Ok(&mut self.0[place].1)
    }

    /// Takes so many names in a row, and gives the first.
    pub fn reserve(&mut self, count: usize) -> Result<u32> {
        let before = |place: usize| place.checked_sub(1).map_or(0, |place| self.0[place].0);
        let last_free = |place: usize| self.0.get(place).map_or(u32::MAX, |entry| entry.0 - 1);
        let fits = |&place: &usize| (last_free(place) - before(place)) as usize >= count.max(1);
        let place = (0..=self.0.len()).rev().find(fits).ok_or(Error::OutOfMemory)?;
        let first = before(place) + 1;
        self.0.try_reserve(count)?;
        self.0.extend((0..count).map(|step| (first + step as u32, None)));
        self.0[place..].rotate_right(count);
        Ok(first)
    }

    /// What `glGenTextures` and its kin do.
    pub fn generate(&mut self, count: i32, names: Sink) -> Result {
        let first = self.reserve(size(count)?)?;
        names.integers((0..count).map(|step| first + step as u32))
    }

    pub fn remove(&mut self, name: u32) {
        self.remove_range(name.into()..u64::from(name) + 1);
    }

    pub fn remove_range(&mut self, names: Range<u64>) {
        let place = |name| self.0.partition_point(|entry| u64::from(entry.0) < name);
        self.0.drain(place(names.start)..place(names.end));
    }
}

#[derive(Default)]
pub struct Objects {
    pub textures: Table<Texture>,
    pub buffers: Table<Buffer>,
    pub lists: Table<List>,
}

struct Group {
    contexts: AtomicUsize,
    lock: SpinMutex<()>,
    objects: UnsafeCell<Objects>,
}

/// A context's share of the objects. It is read only within a call, which holds [its lock](Self::lock).
///
/// It is an `Arc` but for the allocation, which may fail.
pub struct Shared(NonNull<[Group; 1]>);

impl Shared {
    pub fn new() -> Result<Self> {
        let group =
            Group { contexts: 1.into(), lock: SpinMutex::new(()), objects: UnsafeCell::default() };
        Ok(Self(Box::leak(heap::boxed(group)?).into()))
    }

    fn group(&self) -> &Group {
        // SAFETY: the group lives until its last share is dropped.
        unsafe { &self.0.as_ref()[0] }
    }

    /// # Safety
    /// The guard must be dropped before this is.
    #[inline(always)]
    pub unsafe fn lock<'a>(&self) -> impl Drop + use<'a> {
        // SAFETY: the caller's promise.
        let [group]: &'a [Group; 1] = unsafe { self.0.as_ref() };
        group.lock.lock()
    }
}

impl Clone for Shared {
    fn clone(&self) -> Self {
        self.group().contexts.fetch_add(1, Ordering::Relaxed);
        Self(self.0)
    }
}

impl Drop for Shared {
    fn drop(&mut self) {
        if self.group().contexts.fetch_sub(1, Ordering::AcqRel) == 1 {
            // SAFETY: this was the last share of what `new` leaked.
            drop(unsafe { Box::from_raw(self.0.as_ptr()) });
        }
    }
}

impl Deref for Shared {
    type Target = Objects;

    fn deref(&self) -> &Objects {
        // SAFETY: the call holds the lock, so no other share is in use.
        unsafe { &*self.group().objects.get() }
    }
}

impl DerefMut for Shared {
    fn deref_mut(&mut self) -> &mut Objects {
        // SAFETY: as above.
        unsafe { &mut *self.group().objects.get() }
    }
}
