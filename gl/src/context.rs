//! All that one OpenGL context holds.

use rastrum_core::lanes::Simd;

use crate::api::current::Surfaces;
use crate::backend::{Executor, Recording, Renderer};
use crate::error::{Error, Result};
use crate::fragments::queries::Queries;
use crate::gl;
use crate::objects::Shared;
use crate::operation::arrays::Arrays;
use crate::operation::immediate::Primitive;
use crate::operation::prepared::Prepared;
use crate::operation::transform::Matrices;
use crate::rasterization::pixels::{PixelMaps, PixelStores};
use crate::rasterization::texture::OwnTextures;
use crate::special::evaluators::Maps;
use crate::special::feedback::Feedback;
use crate::special::lists::Lists;
use crate::special::selection::Selection;
use crate::state::{Stacks, State};

/// The state of OpenGL, and the draws that wait to be run.
pub struct Context {
    /// What `glPushAttrib` can save.
    pub(crate) state: State,
    pub(crate) stacks: Stacks,
    pub(crate) matrices: Matrices,
    pub(crate) arrays: Arrays,
    pub(crate) stores: PixelStores,
    pub(crate) pixel_maps: PixelMaps,
    pub(crate) maps: Maps,
    pub(crate) objects: Shared,
    pub(crate) own_textures: OwnTextures,
    pub(crate) queries: Queries,
    pub(crate) lists: Lists,
    pub(crate) render_mode: u32,
    pub(crate) selection: Selection,
    pub(crate) feedback: Feedback,
    pub(crate) error: Option<Error>,

    pub(crate) primitive: Primitive,
    pub(crate) prepared: Prepared,
    pub(crate) recording: Recording,
    pub(crate) renderer: Renderer,
    pub(crate) surfaces: Surfaces,
}

impl Context {
    /// A context in OpenGL's first state.
    pub fn new() -> Result<Self> {
        Self::with_objects(Shared::new()?)
    }

    /// The same, which shares the textures, buffers and display lists of another, if one is given.
    ///
    /// # Safety
    /// The other must live through this call. It may be in use on any thread.
    #[allow(unsafe_code)]
    pub unsafe fn sharing_with(other: Option<core::ptr::NonNull<Self>>) -> Result<Self> {
        let Some(other) = other else { return Self::new() };
        // SAFETY: the caller's promise. No call changes that field, and only it is read.
        Self::with_objects(unsafe { (*other.as_ptr()).objects.clone() })
    }

    fn with_objects(objects: Shared) -> Result<Self> {
        Ok(Self {
            state: State::default(),
            stacks: Stacks::default(),
            matrices: Matrices::default(),
            arrays: Arrays::default(),
            stores: PixelStores::default(),
            pixel_maps: PixelMaps::default(),
            maps: Maps::default(),
            objects,
            own_textures: OwnTextures::default(),
            queries: Queries::default(),
            lists: Lists::default(),
            render_mode: gl::RENDER,
            selection: Selection::default(),
            feedback: Feedback::default(),
            error: None,
            primitive: Primitive::default(),
            prepared: Prepared::default(),
            recording: Recording::default(),
            renderer: Renderer::new(Simd::detect()),
            surfaces: Surfaces::default(),
        })
    }

    /// Uses another instruction set than the fastest. All give the same bytes.
    pub fn set_simd(&mut self, simd: Simd) {
        self.renderer.set_simd(simd);
    }

    /// Shares the drawing among an executor's threads, or with `None` keeps it on the caller's.
    pub fn set_executor(&mut self, executor: Option<Executor>) {
        self.renderer.executor = executor;
    }

    /// Starts each command that is refused between `glBegin` and `glEnd`. Any may change the state.
    #[inline(always)]
    pub(crate) fn outside_primitive(&mut self) -> Result {
        Error::InvalidOperation.unless(self.primitive.mode.is_none())?;
        self.prepared.is_valid = false;
        Ok(())
    }

    /// Keeps the first error until it is asked for.
    #[inline(always)]
    pub(crate) fn note<T: Default>(&mut self, result: Result<T>) -> T {
        result.unwrap_or_else(|error| {
            self.error.get_or_insert(error);
            T::default()
        })
    }

    pub(crate) fn get_error(&mut self) -> Result<u32> {
        Ok(self.error.take().map_or(gl::NO_ERROR, |error| error as u32))
    }
}
