//! Allocation that fails with an error. Nothing here allocates in any other way.

use alloc::boxed::Box;
use alloc::vec::Vec;

use crate::error::{Error, Result};

pub fn filled<T: Clone>(value: T, len: usize) -> Result<Vec<T>> {
    let mut list = Vec::new();
    list.try_reserve_exact(len)?;
    list.resize(len, value);
    Ok(list)
}

pub fn collected<T>(items: impl ExactSizeIterator<Item = T>) -> Result<Vec<T>> {
    let mut list = Vec::new();
    list.try_reserve_exact(items.len())?;
    list.extend(items);
    Ok(list)
}

pub fn boxed<T>(value: T) -> Result<Box<[T; 1]>> {
    collected([value].into_iter())?.try_into().map_err(|_| Error::OutOfMemory)
}

#[inline(always)]
pub fn push<T>(list: &mut Vec<T>, value: T) -> Result {
    list.try_reserve(1)?;
    list.push(value);
    Ok(())
}

/// Makes a list at least so long.
#[inline(always)]
pub fn grow<T: Clone>(list: &mut Vec<T>, len: usize, value: T) -> Result {
    if list.len() < len {
        list.try_reserve(len - list.len())?;
        list.resize(len, value);
    }
    Ok(())
}
