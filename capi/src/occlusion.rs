//! Occlusion culling.

use core::ffi::c_void;
use core::mem::MaybeUninit;

use rastrum_core::format::Depth32F;
use rastrum_core::occlusion::{self, DepthPyramid, occluder_len, pyramid_len};
use rastrum_core::transfer::Pixels;
use rastrum_core::{self as rs, lanes};

use crate::caller::{Caller, Growing, choices};
use crate::frame::Simd;
use crate::matrix::Matrix;
use crate::mesh::Mesh;
use crate::state::Winding;
use crate::status::{Result, Status};

/// What a projection does with depth.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum ClipDepth {
    /// OpenGL's, as `rastrum_perspective` makes it.
    MinusOneToOne = 0,
    /// Direct3D's, Metal's and Vulkan's.
    ZeroToOne = 1,
    /// 1 is near, and 0 is far.
    Reversed = 2,
}

choices! {
    ClipDepth => occlusion::ClipDepth { MinusOneToOne, ZeroToOne, Reversed }
}

/// A small depth buffer for occlusion culling, and its hierarchy. For each frame: clear it, draw the
/// occluders, finish it, and test boxes.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Occlusion {
    /// `sizeof (RastrumOcclusion)`.
    pub size: usize,
    /// Zeroed before its first use, as by `calloc`. It starts with a `float` for each pixel.
    pub memory: *mut c_void,
    /// Its bytes: see `rastrum_occlusion_memory`.
    pub memory_len: usize,
    /// The columns.
    pub width: u32,
    /// The rows.
    pub height: u32,
    /// That of every `to_clip`.
    pub clip_depth: MaybeUninit<ClipDepth>,
    /// The instruction set.
    pub simd: MaybeUninit<Simd>,
}

/// A mesh that hides what is behind it.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Occluder {
    /// `sizeof (RastrumOccluder)`.
    pub size: usize,
    /// A list of triangles, with no base vertex and no restarts. Only its positions count.
    pub mesh: *const Mesh,
    /// Where `rastrum_link_occluder` keeps each triangle's neighbours.
    pub memory: *mut c_void,
    /// Its bytes: see `rastrum_occluder_memory`.
    pub memory_len: usize,
    /// How a front face is wound.
    pub front_face: MaybeUninit<Winding>,
    /// Not zero if back faces hide things too.
    pub two_sided: u32,
}

// SAFETY: it starts with its size, and holds numbers and raw pointers.
unsafe impl Growing for Occlusion {}
// SAFETY: as above.
unsafe impl Growing for Occluder {}

/// A box whose sides lie along the axes.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Bounds {
    /// The least x, y and z.
    pub min: [f32; 3],
    /// The greatest.
    pub max: [f32; 3],
}

impl Occlusion {
    /// The number of depths, and the pyramid's place after them.
    fn parts(&self) -> Result<(usize, *mut u32, usize)> {
        let sides = 1..=rs::MAX_SIZE;
        if !sides.contains(&self.width) || !sides.contains(&self.height) {
            return Err(Status::SizeOutOfRange);
        } else if self.memory.is_null() {
            return Err(Status::NullPointer);
        } else if self.memory_len < rastrum_occlusion_memory(self.width, self.height) {
            return Err(Status::BufferTooShort);
        }
        let pixels = self.width as usize * self.height as usize;
        let pyramid = self.memory.cast::<u32>().wrapping_add(pixels);
        Ok((pixels, pyramid, pyramid_len(self.width, self.height)))
    }

    fn choices(&self, caller: Caller<'_>) -> Result<(lanes::Simd, occlusion::ClipDepth)> {
        Ok((caller.choice(self.simd)?.ok_or(Status::Unsupported)?, caller.choice(self.clip_depth)?))
    }
}

/// The bytes of memory for a `RastrumOcclusion` of this size.
#[unsafe(no_mangle)]
pub extern "C" fn rastrum_occlusion_memory(width: u32, height: u32) -> usize {
    let pixels = (width as usize).saturating_mul(height as usize);
    pixels.saturating_add(pyramid_len(width, height)).saturating_mul(size_of::<u32>())
}

/// The bytes of memory for a `RastrumOccluder` of so many triangles.
#[unsafe(no_mangle)]
pub extern "C" fn rastrum_occluder_memory(triangles: usize) -> usize {
    occluder_len(triangles).saturating_mul(size_of::<u32>())
}

/// Finds the triangles that share an edge, by their positions. Do this once, before it is drawn.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rastrum_link_occluder(occluder: *const Occluder) -> Status {
    // SAFETY: C keeps the header's rules.
    let caller = unsafe { Caller::vouches() };
    Status::of(|| {
        let own = caller.read(occluder)?;
        let mesh = caller.read(own.mesh)?.triangles(caller)?;
        occlusion::Occluder::new(mesh, caller.filled(own.memory.cast(), own.memory_len / 4, 0)?)?;
        Ok(())
    })
}

/// Removes all occluders.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rastrum_clear_occlusion(occlusion: *const Occlusion) -> Status {
    // SAFETY: C keeps the header's rules.
    let caller = unsafe { Caller::vouches() };
    Status::of(|| {
        let own = caller.read(occlusion)?;
        let is_reversed = caller.choice(own.clip_depth)? == occlusion::ClipDepth::Reversed;
        caller.filled(own.memory.cast(), own.parts()?.0, if is_reversed { 0f32 } else { 1.0 })?;
        Ok(())
    })
}

/// Draws an occluder so that it hides no more than it would in a frame of any size.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rastrum_draw_occluder(
    occlusion: *const Occlusion,
    occluder: *const Occluder,
    to_clip: Matrix,
) -> Status {
    // SAFETY: C keeps the header's rules.
    let caller = unsafe { Caller::vouches() };
    Status::of(|| {
        let (own, occluder) = (caller.read(occlusion)?, caller.read(occluder)?);
        let cull = match caller.choice(occluder.front_face)? {
            _ if occluder.two_sided != 0 => rs::Cull::None,
            rs::Winding::CounterClockwise => rs::Cull::Back,
            rs::Winding::Clockwise => rs::Cull::Front,
        };
        let mesh = caller.read(occluder.mesh)?.triangles(caller)?;
        let links = caller.slice(occluder.memory.cast(), occluder.memory_len / 4)?;
        let occluder = occlusion::Occluder::from_memory(mesh, links)?.with_cull(cull);
        let depths = caller.slice_mut(own.memory.cast(), own.parts()?.0)?;
        rs::Target::depth_only(rs::Buffer::new(Depth32F, depths, own.width, own.height)?)
            .draw_occluder(&occluder, &to_clip.into(), caller.choice(own.clip_depth)?);
        Ok(())
    })
}

/// Builds the hierarchy, after the last occluder.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rastrum_finish_occlusion(occlusion: *const Occlusion) -> Status {
    // SAFETY: C keeps the header's rules.
    let caller = unsafe { Caller::vouches() };
    Status::of(|| {
        let own = caller.read(occlusion)?;
        let ((pixels, pyramid, len), (simd, clip_depth)) = (own.parts()?, own.choices(caller)?);
        let depths = caller.slice(own.memory.cast(), pixels)?;
        let depths = Pixels::new(Depth32F, depths, own.width, own.height)?;
        DepthPyramid::new(simd, &depths, clip_depth, caller.slice_mut(pyramid, len)?)?;
        Ok(())
    })
}

/// Sets `visible[i]` to 1 if any of `boxes[i]` may be seen, and to 0 if it is hidden or out of view.
/// Any number of threads may do this at once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rastrum_test_boxes(
    occlusion: *const Occlusion,
    to_clip: Matrix,
    boxes: *const Bounds,
    count: usize,
    visible: *mut u8,
) -> Status {
    // SAFETY: C keeps the header's rules.
    let caller = unsafe { Caller::vouches() };
    Status::of(|| {
        const { assert!(size_of::<Bounds>() == size_of::<occlusion::Aabb>()) };
        let own = caller.read(occlusion)?;
        let ((_, pyramid, len), (simd, clip_depth)) = (own.parts()?, own.choices(caller)?);
        let (levels, boxes) = (caller.slice(pyramid, len)?, caller.slice(boxes.cast(), count)?);
        let pyramid = DepthPyramid::from_memory(simd, [own.width, own.height], clip_depth, levels)?;
        Ok(pyramid.test(&to_clip.into(), boxes, caller.filled(visible.cast(), count, true)?)?)
    })
}
