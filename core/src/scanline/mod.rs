//! The scanline engine: one triangle at a time on one lane, for microcontrollers and kernels.
//!
//! The shader, the state and the formats are all compiled into one loop, which visits only covered
//! pixels. A triangle passes through these files:
//!
//! | File | Job |
//! | --- | --- |
//! | `triangles.rs`, `cache.rs` | shades its vertices, and clips it if it must |
//! | `pieces.rs` | does that instead for lines, points, samples, queries and unusual states |
//! | `fill.rs` | culls it, sets it up, and loops over its scanlines and their pixels |
//! | `edge_walker.rs` | finds each scanline's span |
//! | `span.rs`, `plane_table.rs` | interpolates depth and varyings along the span |
//! | `fragment.rs`, `rgb565.rs` | tests, shades and writes each fragment |

mod cache;
mod edge_walker;
mod fill;
mod fragment;
mod pieces;
mod plane_table;
mod rgb565;
mod span;
mod triangles;
mod vertex;

use core::borrow::Borrow;

use crate::error::Error;
use crate::format::DepthFormat;
use crate::geometry::{Assembly, Vertices};
use crate::math::Rect;
use crate::program::{Attributes, Converts, Draw, OutputParts as _, Shader};
use crate::state::{Query, State};
use crate::target::{Colours, Target};
use cache::VertexCache;

impl<C: Colours, D: DepthFormat> Target<'_, C, D> {
    /// Draws at once, on one lane and with no scratch memory, shading three vertices for each
    /// triangle. Gives a rectangle of the frame that holds every pixel it changed.
    ///
    /// With SIMD, a [`Workspace`](crate::Workspace) or a [`Frame`](crate::Frame) gives the same
    /// bytes many times faster.
    #[doc(alias("scanline", "glDrawArrays", "glDrawElements"))]
    pub fn draw<Sh: Shader, V, St, A>(
        &mut self,
        draw: &Draw<'_, Sh, V, St, A, impl Converts<V::Item, Attributes<Sh>>>,
    ) -> Result<Rect, Error>
    where
        V: Vertices,
        St: Borrow<State>,
        A: Borrow<Assembly>,
    {
        self.draw_cached(draw, &mut [])
    }

    /// Like [`draw`](Self::draw), but keeps shaded vertices in `cache` for the triangles that share
    /// them. Any length works; see [`Draw::cache_len`]. Lines, points, samples, clip planes, depth
    /// ranges, polygon offset and geometry shaders do without it.
    #[doc(alias = "post_transform_cache")]
    pub fn draw_cached<Sh: Shader, V, St, A>(
        &mut self,
        draw: &Draw<'_, Sh, V, St, A, impl Converts<V::Item, Attributes<Sh>>>,
        cache: &mut [u32],
    ) -> Result<Rect, Error>
    where
        V: Vertices,
        St: Borrow<State>,
        A: Borrow<Assembly>,
    {
        let state = draw.state.borrow();
        <Sh::Output<Sh::Scalar>>::EFFECTS.check_against(C::COUNT, C::INTEGERS)?;
        if C::SAMPLES > 1
            || !draw.fills_triangles()
            || !state.has_plain_volume()
            || state.polygon_offset.is_some()
        {
            return Ok(pieces::draw::<false, _, _, _, _, _, _, _>(self, draw)?.0);
        }
        triangles::draw(self, draw, cache)
    }

    /// Like [`draw`](Self::draw), but counts the samples that pass.
    #[doc(alias("occlusion_query", "SAMPLES_PASSED"))]
    pub fn query<Sh: Shader, V, St, A>(
        &mut self,
        draw: &Draw<'_, Sh, V, St, A, impl Converts<V::Item, Attributes<Sh>>>,
    ) -> Result<Query, Error>
    where
        V: Vertices,
        St: Borrow<State>,
        A: Borrow<Assembly>,
    {
        <Sh::Output<Sh::Scalar>>::EFFECTS.check_against(C::COUNT, C::INTEGERS)?;
        Ok(pieces::draw::<true, _, _, _, _, _, _, _>(self, draw)?.1)
    }
}

impl<Sh: Shader, V, St, A> Draw<'_, Sh, V, St, A> {
    /// The length of a cache for [`Target::draw_cached`] that holds so many vertices. It uses the
    /// greatest power of two that fits.
    pub const fn cache_len(vertices: usize) -> usize {
        vertices.saturating_mul(VertexCache::<Sh::Scalar, Sh::Varyings<Sh::Scalar>>::LEN_PER_VERTEX)
    }
}
