//! A fragment shader in C.

use core::ffi::c_void;

use rastrum_core::math::{Mat4, Rgba};
use rastrum_core::shading::MaterialVertex;
use rastrum_core::{self as rs, PerPixel, Shader};

use crate::caller::Caller;
use crate::status::Status;
use crate::texture::Texture;

/// A mesh's attributes, interpolated to a pixel's centre. Later versions may add fields.
#[repr(C)]
pub struct Fragment {
    /// The pixel's centre from the frame's top left, its depth, and one over clip w.
    pub pixel: [f32; 4],
    /// In the mesh's space.
    pub position: [f32; 3],
    /// In the mesh's space, and not normalised.
    pub normal: [f32; 3],
    /// In the mesh's space, and not normalised.
    pub tangent: [f32; 4],
    /// Red, green, blue and alpha.
    pub colour: [f32; 4],
    /// The texture coordinate.
    pub uv: [f32; 2],
    /// Its change towards the next pixel to the right.
    pub uv_dx: [f32; 2],
    /// Its change towards the next row down.
    pub uv_dy: [f32; 2],
    /// One if the primitive faces the viewer, and else zero.
    pub front_facing: u32,
}

/// Writes a fragment's red, green, blue and alpha to `colour`, and returns zero to discard it.
///
/// It must depend on its input alone, and must return. It runs in any order, on all of a frame's
/// threads, and also for pixels that are not drawn, whose numbers may be out of range or NaN.
pub type FragmentCallback = Option<
    unsafe extern "C" fn(user: *mut c_void, fragment: *const Fragment, colour: *mut f32) -> u32,
>;

pub(crate) struct Callback {
    pub function: unsafe extern "C" fn(*mut c_void, *const Fragment, *mut f32) -> u32,
    pub user: *mut c_void,
}

// SAFETY: the header says that a callback runs on all of a frame's threads.
unsafe impl Sync for Callback {}

impl Callback {
    pub fn shader(
        self,
        to_clip: Mat4,
    ) -> impl Shader<Scalar = f32, Attributes<f32> = MaterialVertex> + Sync {
        PerPixel::new(
            move |vertex: MaterialVertex| (to_clip.transform_point(vertex.position), vertex),
            move |fragment| self.call(fragment),
        )
    }

    #[inline(always)]
    fn call(&self, fragment: &rs::Fragment<f32, MaterialVertex>) -> Option<Rgba> {
        let MaterialVertex { position, normal, uv, tangent, colour } = fragment.varyings;
        let fragment = Fragment {
            pixel: fragment.position.into(),
            position: position.into(),
            normal: normal.into(),
            tangent: tangent.into(),
            colour: colour.into(),
            uv: uv.into(),
            uv_dx: fragment.ddx.uv.into(),
            uv_dy: fragment.ddy.uv.into(),
            front_facing: fragment.front_facing.any().into(),
        };
        let mut colour = [0.0, 0.0, 0.0, 1.0];
        // SAFETY: the caller vouched for the function, and both pointers are to locals.
        let keeps = unsafe { (self.function)(self.user, &fragment, colour.as_mut_ptr()) };
        (keeps != 0).then_some(colour.into())
    }
}

/// Writes a texture's red, green, blue and alpha at `uv` to `colour`. The two changes of `uv`, as a
/// fragment has them, choose the level.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rastrum_sample(
    texture: *const Texture,
    uv: *const f32,
    uv_dx: *const f32,
    uv_dy: *const f32,
    colour: *mut f32,
) -> Status {
    // SAFETY: C keeps the header's rules.
    let caller = unsafe { Caller::vouches() };
    Status::of(|| {
        let texture = caller.texture(texture)?.ok_or(Status::NullPointer)?;
        let pair = |own| caller.array::<f32, 2>(own).map(Into::into);
        let texel: Rgba = texture.sample_shared(pair(uv)?, pair(uv_dx)?, pair(uv_dy)?);
        caller.slice_mut(colour, 4)?.copy_from_slice(&texel.to_array());
        Ok(())
    })
}
