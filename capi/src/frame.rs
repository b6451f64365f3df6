//! A list of draws, tile by tile.

use core::cell::UnsafeCell;
use core::ffi::c_void;
use core::mem::MaybeUninit;

use rastrum_core::format::DepthFormat;
use rastrum_core::shading::PerVertex;
use rastrum_core::{self as rs, Colours, Drawable, GeometryJob, TileJob, Workspace, lanes};

use crate::caller::{Caller, Growing, choices};
use crate::clear::Clear;
use crate::draw::{AnyShader, CheckedDraw, Draw, DrawTask};
use crate::jobs::{BATCH_LEN, Executor, Threads};
use crate::scratch::Scratch;
use crate::status::{Result, Status};
use crate::target::{Target, TargetTask};

/// Enough for the threads to end at about the same time.
const GEOMETRY_JOBS_PER_THREAD: usize = 8;
const LARGEST_DRAW: usize = Scratch::len_for::<CheckedDraw<'_, PerVertex<'_>>>(1);

/// An instruction set. All give the same bytes.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum Simd {
    /// The fastest that the CPU says it has.
    Fastest = 0,
    /// One pixel at a time.
    Scalar = 1,
    /// SSE2, NEON or WebAssembly SIMD.
    Portable = 2,
    /// AVX2.
    Avx2 = 3,
    /// AVX-512.
    Avx512 = 4,
}

choices! {
    Simd => Option<lanes::Simd> {
        Fastest => Some(lanes::Simd::detect()),
        Scalar => Some(lanes::Simd::SCALAR),
        Portable => lanes::Simd::portable(),
        Avx2 => lanes::Simd::avx2(),
        Avx512 => lanes::Simd::avx512(),
    }
}

/// A list of draws, and the memory and threads to draw it with.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Frame {
    /// `sizeof (RastrumFrame)`.
    pub size: usize,
    /// Optional: each tile is cleared just before it is drawn.
    pub clear: *const Clear,
    /// An array. The result is that of drawing them in order.
    pub draws: *const Draw,
    /// How many there are.
    pub draw_count: usize,
    /// Scratch memory, zeroed before its first use, as by `calloc`. It holds nothing between frames.
    pub memory: *mut c_void,
    /// Its bytes: see `rastrum_frame_memory`.
    pub memory_len: usize,
    /// Optional: shares the jobs among your threads.
    pub executor: Executor,
    /// What the executor is given.
    pub user: *mut c_void,
    /// How many jobs the executor may run at a time. Zero stands for one.
    pub threads: u32,
    /// The instruction set.
    pub simd: MaybeUninit<Simd>,
    /// Not zero if nothing reads the depth buffer afterwards, which saves writing it.
    pub discard_depth: u32,
}

// SAFETY: it starts with its size, and holds numbers, raw pointers and a function pointer that may
// be null.
unsafe impl Growing for Frame {}

impl<'a> DrawTask<'a> for &mut Scratch<'a> {
    type Output = &'a dyn Drawable;

    fn run<Sh: AnyShader + 'a>(self, draw: CheckedDraw<'a, Sh>) -> Result<Self::Output> {
        const { assert!(Scratch::len_for::<CheckedDraw<'a, Sh>>(1) <= LARGEST_DRAW) };
        Ok(self.place(draw)?)
    }
}

struct Prepared<'a> {
    draws: &'a [&'a dyn Drawable],
    clear: rs::Clear,
    discards_depth: bool,
    threads: Threads<'a>,
    arena: &'a mut [u32],
}

impl Frame {
    fn draw(&self, caller: Caller<'_>, target: &Target) -> Result {
        let mut scratch = Scratch::new(caller.slice_mut(self.memory.cast(), self.memory_len)?);
        let result = self.prepare(caller, &mut scratch).and_then(|frame| target.run(caller, frame));
        // The values that were placed have padding, where the next frame's arena may come to lie.
        caller.filled(self.memory.cast(), self.memory_len - scratch.remaining(), 0u8)?;
        result
    }

    fn prepare<'a: 'b, 'b>(
        &self,
        caller: Caller<'a>,
        scratch: &'b mut Scratch<'a>,
    ) -> Result<Prepared<'b>> {
        let simd = caller.choice(self.simd)?.ok_or(Status::Unsupported)?;
        let clear = caller.read_optional(self.clear)?.map(|own| own.convert(caller)).transpose()?;
        let batch = if self.executor.is_some() { scratch.room(BATCH_LEN)? } else { &mut [] };
        let draws = scratch.fill(self.draw_count, |scratch, index| {
            caller.element(self.draws, index)?.run(caller, scratch)
        })?;
        let count = if self.executor.is_some() { self.threads.max(1) as usize } else { 1 };
        let workspaces = scratch.fill(count, |_, _| Ok(UnsafeCell::new(Workspace::new(simd))))?;
        Ok(Prepared {
            draws,
            clear: clear.unwrap_or(rs::Clear::NOTHING),
            discards_depth: self.discard_depth != 0,
            threads: Threads { executor: self.executor, user: self.user, workspaces, batch },
            // SAFETY: the caller zeroed the memory, and each frame zeroes what it placed there.
            arena: unsafe { scratch.rest_as_words() },
        })
    }
}

impl TargetTask for Prepared<'_> {
    fn run<C: Colours, D: DepthFormat>(mut self, target: &mut rs::Target<'_, C, D>) -> Result {
        let mut frame = rs::Frame::new(target, self.draws, self.arena)?
            .with_clear(self.clear)
            .with_geometry_jobs(geometry_jobs(self.threads.workspaces.len()));
        if self.discards_depth {
            frame = frame.discarding_depth();
        }
        while !frame.is_finished() {
            self.threads.run(frame.geometry_jobs(), GeometryJob::run)?;
            self.threads.run(frame.tile_jobs(), TileJob::run)?;
        }
        Ok(())
    }
}

fn geometry_jobs(threads: usize) -> usize {
    if threads > 1 { threads.saturating_mul(GEOMETRY_JOBS_PER_THREAD) } else { 1 }
}

/// The bytes of memory for a frame of so many draws and threads, into a target of this size.
///
/// `triangles` is a guess at their sum. A frame that has more takes several passes, and gives the
/// same bytes.
#[unsafe(no_mangle)]
pub extern "C" fn rastrum_frame_memory(
    width: u32,
    height: u32,
    draws: usize,
    triangles: usize,
    threads: u32,
) -> usize {
    let threads = threads.max(1) as usize;
    let parts = [
        BATCH_LEN,
        Scratch::len_for::<&dyn Drawable>(draws),
        draws.saturating_mul(LARGEST_DRAW),
        Scratch::len_for::<Workspace>(threads),
        Scratch::len_for::<u32>(rs::arena_len(width, height, triangles, geometry_jobs(threads))),
    ];
    parts.into_iter().fold(0, usize::saturating_add)
}

/// Checks all the draws, then draws them in SIMD. This is the fastest way to draw.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rastrum_draw_frame(target: *const Target, frame: *const Frame) -> Status {
    // SAFETY: C keeps the header's rules.
    let caller = unsafe { Caller::vouches() };
    Status::of(|| {
        let target = caller.read(target)?;
        caller.read(frame)?.draw(caller, &target)
    })
}
