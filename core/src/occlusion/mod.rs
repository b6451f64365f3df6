//! Occlusion culling that never drops what a frame of any size would show.
//!
//! Draw the large, solid things as [`Occluder`]s into a small depth buffer, make a [`DepthPyramid`]
//! of that, and ask it about the boxes of everything else.
//!
//! ```
//! use rastrum_core::format::Depth32F;
//! use rastrum_core::lanes::Simd;
//! use rastrum_core::math::{Mat4, Vec3};
//! use rastrum_core::occlusion::{Aabb, ClipDepth, DepthPyramid, Occluder, occluder_len, pyramid_len};
//! use rastrum_core::{Buffer, Mesh, Target};
//!
//! // Once, for each mesh.
//! let corners = [[-2.0, -2.0, -5.0], [2.0, -2.0, -5.0], [2.0, 2.0, -5.0], [-2.0, 2.0, -5.0]];
//! let mut links = [0; occluder_len(2)];
//! let wall = Occluder::new(Mesh::indexed(&corners, &[0u16, 1, 2, 0, 2, 3])?, &mut links)?;
//!
//! // For each frame.
//! let (to_clip, clip_depth) = (Mat4::perspective(1.0, 2.0, 0.1, 100.0), ClipDepth::MinusOneToOne);
//! let (mut depths, mut levels) = ([1.0; 128 * 64], [0; pyramid_len(128, 64)]);
//! let mut target = Target::depth_only(Buffer::new(Depth32F, &mut depths, 128, 64)?);
//! target.draw_occluder(&wall, &to_clip, clip_depth);
//! let pyramid = DepthPyramid::new(Simd::detect(), target.depth(), clip_depth, &mut levels)?;
//!
//! let boxes = [0.0, 6.0].map(|x| Aabb::around(Vec3::new(x, 0.0, -9.0), Vec3::all(0.5)));
//! let mut visible = [true; 2];
//! pyramid.test(&to_clip, &boxes, &mut visible)?;
//! assert_eq!(visible, [false, true]);
//! # Ok::<(), rastrum_core::Error>(())
//! ```

mod boxes;
mod clip_depth;
mod draw;
mod face;
mod occluder;
mod pyramid;

pub use boxes::Aabb;
pub use clip_depth::ClipDepth;
pub use occluder::{Occluder, occluder_len};
pub use pyramid::{DepthPyramid, pyramid_len};

/// How far, in pixels, the rounding of another rasterizer may move a vertex.
const SNAP_MARGIN: f32 = 1.0 / 32.0;
