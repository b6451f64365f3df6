//! Display lists (section 5.4). A list keeps each command as the closure that runs it.

#![allow(unsafe_code)]

use alloc::vec::Vec;
use core::mem::MaybeUninit;
use core::slice;

use crate::api::{Source, Type};
use crate::error::{Error, Result, one_of, size};
use crate::limits::LIST_NESTING;
use crate::{Context, gl};

/// The lists that one call may run in all. Without a limit, 64 lists that each call the next twice
/// would never end.
const MAX_CALLS: u32 = 1 << 24;
/// What a list that calls itself, at any remove, counts as.
const RECURSION_COST: u32 = 1 << 12;

type Word = MaybeUninit<u64>;

/// What comes before a command's closure and its data.
#[derive(Clone, Copy)]
struct Header {
    run: unsafe fn(&mut Context, *const Word, &[u8]) -> Result,
    closure_words: usize,
    data_len: usize,
}

const fn words(bytes: usize) -> usize {
    bytes.div_ceil(size_of::<Word>())
}

#[derive(Default)]
pub struct List(Vec<Word>);

impl List {
    #[inline(always)]
    fn push<F: Fn(&mut Context, &[u8]) -> Result + Copy + 'static>(
        &mut self,
        command: F,
        data: &[u8],
    ) -> Result {
        unsafe fn run<F: Fn(&mut Context, &[u8]) -> Result>(
            context: &mut Context,
            closure: *const Word,
            data: &[u8],
        ) -> Result {
            // SAFETY: `push` has put an `F` there, which is `Copy`.
            (unsafe { closure.cast::<F>().read_unaligned() })(context, data)
        }
        let closure = self.append(
            Header { run: run::<F>, closure_words: words(size_of::<F>()), data_len: data.len() },
            data,
        )?;
        // SAFETY: there is room for it.
        unsafe { closure.cast::<F>().write_unaligned(command) };
        Ok(())
    }

    /// Gives the place of the closure.
    #[inline(never)]
    fn append(&mut self, header: Header, data: &[u8]) -> Result<*mut Word> {
        let (start, len) =
            (self.0.len(), words(size_of::<Header>()) + header.closure_words + words(data.len()));
        self.0.try_reserve(len)?;
        self.0.resize(start + len, Word::uninit());
        // SAFETY: those words have just been added.
        unsafe {
            let first = self.0.as_mut_ptr().add(start);
            first.cast::<Header>().write_unaligned(header);
            let closure = first.add(words(size_of::<Header>()));
            data.as_ptr()
                .copy_to_nonoverlapping(closure.add(header.closure_words).cast(), data.len());
            Ok(closure)
        }
    }
}

/// A list that is being made.
struct Compilation {
    name: u32,
    also_runs: bool,
    list: List,
}

#[derive(Default)]
pub struct Lists {
    compilation: Option<Compilation>,
    running: heapless::Vec<u32, LIST_NESTING>,
    calls: u32,
}

impl Lists {
    pub fn is_compiling(&self) -> bool {
        self.compilation.is_some()
    }

    /// The name and the mode of the list that is being made, or zeros.
    pub fn current(&self) -> [u32; 2] {
        self.compilation
            .as_ref()
            .map_or([0; 2], |own| [own.name, gl::COMPILE + u32::from(own.also_runs)])
    }
}

impl Context {
    /// Runs a command, or puts it in the list that is being made, or both. It must not call this again.
    #[inline(always)]
    pub(crate) fn compile(
        &mut self,
        command: impl Fn(&mut Self) -> Result + Copy + 'static,
    ) -> Result {
        self.compile_with(&[], move |context, _| command(context))
    }

    /// The same for a command with data, which the list copies.
    #[inline(always)]
    pub(crate) fn compile_with(
        &mut self,
        data: &[u8],
        command: impl Fn(&mut Self, &[u8]) -> Result + Copy + 'static,
    ) -> Result {
        if let Some(Compilation { also_runs, list, .. }) = &mut self.lists.compilation {
            list.push(command, data)?;
            if !*also_runs {
                return Ok(());
            }
        }
        command(self, data)
    }

    pub(crate) fn new_list(&mut self, name: u32, mode: u32) -> Result {
        Error::InvalidValue.unless(name != 0)?;
        one_of(mode, &[gl::COMPILE, gl::COMPILE_AND_EXECUTE])?;
        Error::InvalidOperation.unless(!self.lists.is_compiling())?;
        self.lists.compilation =
            Some(Compilation { name, also_runs: mode != gl::COMPILE, list: List::default() });
        Ok(())
    }

    pub(crate) fn end_list(&mut self) -> Result {
        let Compilation { name, list, .. } =
            self.lists.compilation.take().ok_or(Error::InvalidOperation)?;
        *self.objects.lists.entry(name)? = Some(list);
        Ok(())
    }

    pub(crate) fn call_list(&mut self, name: u32) -> Result {
        let Some(List(commands)) = self.objects.lists.get(name) else { return Ok(()) };
        let lists = &mut self.lists;
        let cost = if lists.running.contains(&name) { RECURSION_COST } else { 1 };
        lists.calls = if lists.running.is_empty() { 0 } else { lists.calls.saturating_add(cost) };
        Error::OutOfMemory.unless(lists.calls < MAX_CALLS)?;
        if lists.running.push(name).is_err() {
            return Ok(());
        }
        let core::ops::Range { start: mut next, end } = commands.as_ptr_range();
        while next < end {
            // SAFETY: `push` laid out these words. They stay, as no command in a list changes a list.
            let result = unsafe {
                let (header, closure) =
                    (next.cast::<Header>().read_unaligned(), next.add(words(size_of::<Header>())));
                let data = closure.add(header.closure_words);
                next = data.add(words(header.data_len));
                (header.run)(self, closure, slice::from_raw_parts(data.cast(), header.data_len))
            };
            self.note(result);
        }
        self.lists.running.pop();
        Ok(())
    }

    pub(crate) fn call_lists(&mut self, count: i32, kind: u32, names: Source) -> Result {
        let (number, width) = match kind {
            gl::_2_BYTES..=gl::_4_BYTES => (Ok(None), (kind - gl::_2_BYTES) as usize + 2),
            gl::DOUBLE => (Err(Error::InvalidEnum), 0),
            _ => (Type::named(kind).map(Some), Type::named(kind).map_or(0, Type::size)),
        };
        self.compile_with(
            names.bytes(0, width.saturating_mul(count.max(0) as usize)),
            move |context, bytes| {
                let (number, base) = (size(count).and(number)?, context.state.list_base);
                bytes.chunks_exact(width).try_for_each(|bytes| {
                    let big_endian =
                        || bytes.iter().fold(0, |all, &byte| all << 8 | u32::from(byte));
                    context.call_list(base.wrapping_add(
                        number.map_or_else(big_endian, |own| own.read(bytes, 0) as i64 as u32),
                    ))
                })
            },
        )
    }

    pub(crate) fn list_base(&mut self, base: u32) -> Result {
        self.state.list_base = base;
        Ok(())
    }

    pub(crate) fn gen_lists(&mut self, count: i32) -> Result<u32> {
        if size(count)? == 0 { Ok(0) } else { self.objects.lists.reserve(count as usize) }
    }

    pub(crate) fn is_list(&mut self, name: u32) -> Result<bool> {
        Ok(self.objects.lists.is_taken(name))
    }

    pub(crate) fn delete_lists(&mut self, first: u32, count: i32) -> Result {
        self.objects.lists.remove_range(first.into()..u64::from(first) + size(count)? as u64);
        Ok(())
    }
}
