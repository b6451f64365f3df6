//! The ways of drawing, which must all give the same bytes.

use std::borrow::Borrow;
use std::sync::Mutex;
use std::thread;

use rastrum_core::format::{ColourFormat, DepthFormat, NoDepth, Rgba8};
use rastrum_core::lanes::{Fixed, Scalar, Simd};
use rastrum_core::math::Rect;
use rastrum_core::{
    Buffer, Clear, Draw, Drawable, Error, Frame, Shader, State, Target, Vertices, Workspace,
    min_arena_len,
};

/// What scratch memory holds before it is lent.
const RUBBISH: u32 = 0x0000_0123;

type ColourTarget<'a, F, D> = Target<'a, Buffer<'a, F>, D>;

/// A draw that every [`Way`] can take, with its shader's type erased.
pub trait AnyDraw<S: Scalar, F: ColourFormat, D: DepthFormat>: Drawable<S> {
    /// [`Target::draw_cached`], or [`Target::draw`] if there is no cache.
    fn draw_by_scanlines(
        &self,
        target: &mut ColourTarget<'_, F, D>,
        cache: Option<&mut [u32]>,
    ) -> Result<Rect, Error>;
}

impl<Sh, V, St, F, D> AnyDraw<Sh::Scalar, F, D> for Draw<'_, Sh, V, St>
where
    Sh: Shader + Sync,
    V: Vertices<Item: Into<Sh::Attributes<Sh::Scalar>>> + Sync,
    St: Borrow<State> + Sync,
    F: ColourFormat,
    D: DepthFormat,
{
    fn draw_by_scanlines(
        &self,
        target: &mut ColourTarget<'_, F, D>,
        cache: Option<&mut [u32]>,
    ) -> Result<Rect, Error> {
        match cache {
            Some(cache) => target.draw_cached(self, cache),
            None => target.draw(self),
        }
    }
}

/// A way of drawing.
#[derive(Clone, Copy, Debug)]
pub enum Way {
    /// [`Target::draw`].
    Scanline,
    /// [`Target::draw_cached`], with a cache of so many words.
    Cached(usize),
    /// [`Workspace::draw`].
    Batched(Simd),
    /// A [`Frame`].
    Tiled(Simd, Tiling),
}

/// How a [`Frame`]'s work is shared.
#[derive(Clone, Copy, Debug)]
pub struct Tiling {
    /// The threads that run the jobs.
    pub threads: usize,
    /// The most geometry jobs.
    pub jobs: usize,
    /// The arena's words beyond [`min_arena_len`].
    pub spare_words: usize,
    /// Whether the depth buffer is wanted afterwards.
    pub keeps_depth: bool,
}

impl Tiling {
    /// One thread, and room for a test's scene in one pass.
    pub const ROOMY: Self = Self { threads: 1, jobs: 1, spare_words: 1 << 17, keeps_depth: true };
}

impl Way {
    /// Every way, on every back end that this CPU has for `S`.
    pub fn all<S: Scalar>() -> Vec<Self> {
        let in_lanes = |simd| [Self::Batched(simd), Self::Tiled(simd, Tiling::ROOMY)];
        let one_lane = [Self::Scanline, Self::Cached(200)];
        one_lane.into_iter().chain(Self::back_ends::<S>().flat_map(in_lanes)).collect()
    }

    /// The back ends that differ for `S`.
    pub fn back_ends<S: Scalar>() -> impl Iterator<Item = Simd> {
        Simd::available().take(if S::FIXED { 1 } else { usize::MAX })
    }

    /// Clears and draws. Gives the rectangle that the draws say they touched; a frame says none.
    pub fn draw<S: Scalar, F: ColourFormat, D: DepthFormat>(
        self,
        target: &mut ColourTarget<'_, F, D>,
        clear: Clear,
        draws: &[&dyn AnyDraw<S, F, D>],
    ) -> Result<Option<Rect>, Error> {
        let (mut cache, mut workspace) = match self {
            Self::Scanline => (None, None),
            Self::Cached(words) => (Some(vec![RUBBISH; words]), None),
            Self::Batched(simd) => (None, Some(Box::new(Workspace::new(simd)))),
            Self::Tiled(simd, tiling) => {
                return tiling.draw(simd, target, clear, draws).map(|()| None);
            }
        };
        target.clear(clear);
        let mut touched = Rect::EMPTY;
        for draw in draws {
            touched = touched.union(match &mut workspace {
                Some(workspace) => workspace.draw(target, draw)?,
                None => draw.draw_by_scanlines(target, cache.as_deref_mut())?,
            });
        }
        Ok(Some(touched))
    }
}

/// The core leaves its fixed-point kernels to the crate that uses them. This uses them, so that the
/// suites share one copy.
#[expect(dead_code)]
static COMPILE_FIXED_POINT: fn(&mut ColourTarget<'_, Rgba8, NoDepth>) = |target| {
    for way in Way::all::<Fixed>() {
        _ = way.draw::<Fixed, _, _>(target, Clear::NOTHING, &[]);
    }
};

impl Tiling {
    fn draw<S: Scalar, F: ColourFormat, D: DepthFormat>(
        self,
        simd: Simd,
        target: &mut ColourTarget<'_, F, D>,
        clear: Clear,
        draws: &[&dyn AnyDraw<S, F, D>],
    ) -> Result<(), Error> {
        let len = min_arena_len(target.window().width(), target.window().height());
        // The arena starts at any place within a cache line.
        let skipped = self.spare_words % 16;
        let mut arena = vec![RUBBISH; skipped + len + self.spare_words];
        let mut workspaces: Vec<_> = (0..self.threads).map(|_| Workspace::new(simd)).collect();
        let frame = Frame::new(target, draws, &mut arena[skipped..])?;
        let frame = frame.with_clear(clear).with_geometry_jobs(self.jobs);
        let mut frame = if self.keeps_depth { frame } else { frame.discarding_depth() };
        if let [only] = &mut workspaces[..] {
            frame.finish(only);
            return Ok(());
        }
        while !frame.is_finished() {
            share(frame.geometry_jobs().collect(), &mut workspaces, |job, own| job.run(own));
            share(frame.tile_jobs().collect(), &mut workspaces, |job, own| job.run(own));
        }
        Ok(())
    }
}

/// Runs the jobs, last first, on a thread for each workspace.
fn share<Job: Send>(jobs: Vec<Job>, workspaces: &mut [Workspace], run: fn(Job, &mut Workspace)) {
    let jobs = Mutex::new(jobs);
    let next = || jobs.lock().unwrap().pop();
    thread::scope(|scope| {
        for workspace in workspaces {
            scope.spawn(move || {
                while let Some(job) = next() {
                    run(job, workspace);
                }
            });
        }
    });
}
