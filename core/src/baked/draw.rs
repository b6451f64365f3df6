//! The call that draws a baked model.

use super::cache::Cache;
use super::lighting::{Daylight, Lighting};
use super::model::{Model, Part};
use super::part_draw::{PartDraw, View};
use super::to_fixed::ToFixed;
use super::transform::Transform;
use crate::error::Error;
use crate::format::{ColourFormat, Content, Depth16};
use crate::geometry::{Frustum, Viewport};
use crate::lanes::{Fixed, Lanes, Scalar};
use crate::math::{Mat4, Rect, Vec3, Vec4};
use crate::shading::{Sun, Vertex};
use crate::spans::{Choices, Rasterizer, Surface};
use crate::state::{Cull, State, Winding};
use crate::target::{Buffer, Target};
use crate::texture::TexelFormat;

/// One frame of a baked [`Model`], for [`Target::draw_model`]. Give the same one to each strip.
/// They may come in any order, but take the least work from top to bottom.
///
/// Vertices are lit by Blinn-Phong, and that light, limited to one as in OpenGL, multiplies the
/// texture. Mipmaps are read if the model has them. Texels that are less than half opaque are cut
/// out, and a translucent material leaves out a pattern of pixels.
pub struct ModelDraw<
    'a,
    S,
    V,
    F: TexelFormat,
    const DITHER: bool = false,
    const BILINEAR: bool = false,
> {
    parts: &'a [Part<'a, S, V, F>],
    frame: FrameState<'a>,
}

/// What depends on none of a draw's types.
struct FrameState<'a> {
    to_clip: Mat4<Fixed>,
    light: Daylight,
    cull: Cull,
    /// For culling back faces.
    eye: Option<Vec4<Fixed>>,
    cache: Cache<'a>,
    /// The frame that the cache is for, which is empty until the first strip.
    cached_for: Rect,
    /// The row after the last strip. The cache has dropped the triangles that end above it.
    drawn_to: i32,
}

impl<'a, S: Scalar, V, F: TexelFormat> ModelDraw<'a, S, V, F> {
    /// `to_clip` takes the model's positions to clip space, and the sun is in the model's own space.
    /// Back faces are culled, and each pixel takes the nearest texel.
    ///
    /// `cache` keeps lit vertices for other triangles and strips. Any length works, and more than
    /// [`Model::cache_len`] is not used.
    ///
    /// Drawing is in fixed point, also for a model in `f32`. It is an error if the model's box goes
    /// beyond that range in clip space.
    #[inline(always)]
    pub fn new(
        model: &Model<'a, S, V, F>,
        to_clip: Mat4<S>,
        sun: Sun<S>,
        cache: &'a mut [u32],
    ) -> Result<Self, Error> {
        // What can fail is done apart, so that the result is built where it is to stay.
        let to_clip = to_clip.to_fixed();
        check_range(&to_clip, &model.centre.to_fixed(), &model.extent.to_fixed())?;
        let [clusters, vertices] = model.clusters_and_vertices();
        u32::try_from(vertices).map_err(|_| Error::MeshTooLarge)?;
        let cache = Cache::new(cache, clusters, vertices);
        Ok(Self { parts: model.parts, frame: FrameState::new(&to_clip, &sun, cache) })
    }
}

impl<'a, S, V, F: TexelFormat, const DITHER: bool, const BILINEAR: bool>
    ModelDraw<'a, S, V, F, DITHER, BILINEAR>
{
    /// Adds an ordered dither, which hides the bands of a format with few colours.
    #[must_use]
    pub fn dithered(self) -> ModelDraw<'a, S, V, F, true, BILINEAR> {
        ModelDraw { parts: self.parts, frame: self.frame }
    }

    /// Mixes the four texels around each pixel.
    #[must_use]
    pub fn bilinear(self) -> ModelDraw<'a, S, V, F, DITHER, true> {
        ModelDraw { parts: self.parts, frame: self.frame }
    }

    /// Chooses the faces to leave out. One that is seen from behind has the light of its front.
    #[must_use]
    pub fn with_cull(mut self, cull: Cull) -> Self {
        (self.frame.cull, self.frame.drawn_to) = (cull, i32::MAX);
        self
    }
}

/// Takes the model's box. All sums here saturate.
#[inline(never)]
fn check_range(
    to_clip: &Mat4<Fixed>,
    centre: &Vec3<Fixed>,
    extent: &Vec3<Fixed>,
) -> Result<(), Error> {
    let reach = centre.abs() + *extent;
    let greatest = |row: &Vec4<Fixed>| row.xyz().abs().dot_out_of_line(&reach) + row.w.abs();
    let fits = reach.x.max(reach.y).max(reach.z) < Fixed::MAX
        && to_clip.rows().iter().all(|row| greatest(row) < Fixed::MAX);
    if fits { Ok(()) } else { Err(Error::BeyondFixedPoint) }
}

impl<'a> FrameState<'a> {
    #[inline(never)]
    fn new<S: Scalar>(to_clip: &Mat4<Fixed>, sun: &Sun<S>, cache: Cache<'a>) -> Self {
        Self {
            to_clip: *to_clip,
            light: Daylight::new(sun, to_clip),
            cull: Cull::Back,
            eye: Frustum::eye(to_clip, Winding::CounterClockwise, Cull::Back),
            cache,
            cached_for: Rect::EMPTY,
            drawn_to: i32::MAX,
        }
    }

    /// Drops what the cache holds for another frame, or for strips further down.
    #[inline(never)]
    fn begin_strip(&mut self, frame: Rect, window: Rect) -> Result<Viewport<Fixed>, Error> {
        if self.cached_for != frame {
            self.cache.forget_vertices();
        }
        if self.cached_for != frame || window.top < self.drawn_to {
            self.cache.forget_clusters();
        }
        (self.cached_for, self.drawn_to) = (frame, window.bottom);
        Viewport::new(&const { State::new() }, frame, window)
    }

    /// Apart from what can fail, since taking it out of a `Result` would double it on the stack.
    #[inline(never)]
    fn view(&self, viewport: Viewport<Fixed>) -> View {
        let eye = match self.cull {
            Cull::Back => self.eye,
            Cull::Front => self.eye.map(|eye| -eye),
            _ => None,
        };
        let frustum = Frustum::new(&self.to_clip, &viewport, eye);
        View { to_clip: Transform::new(&self.to_clip), viewport, frustum }
    }
}

impl<C: ColourFormat> Target<'_, Buffer<'_, C>, Depth16> {
    /// Draws a baked model where it is nearer than what is there.
    ///
    /// It covers the pixels that [`draw`](Self::draw) would, with a fraction of the instructions. In
    /// return a texel may be off by up to a quarter of a pixel. Targets in RGB565 are the quickest.
    pub fn draw_model<S, V, F, const DITHER: bool, const BILINEAR: bool>(
        &mut self,
        ModelDraw { parts, frame }: &mut ModelDraw<'_, S, V, F, DITHER, BILINEAR>,
    ) -> Result<(), Error>
    where
        S: Scalar,
        V: Copy + Into<Vertex<S>>,
        F: TexelFormat,
    {
        if C::CONTENT == Content::Integer {
            return Err(Error::OutputMismatch);
        }
        let viewport = frame.begin_strip(self.frame(), self.window())?;
        let view = &frame.view(viewport);
        let (mut first_cluster, mut first_vertex) = (0, 0);
        for Part { mesh, clusters, material, texture, wrap, .. } in *parts {
            let lighting = Lighting::new(material, &frame.light);
            let opacity = material.opacity.to_fixed();
            let surface = Surface::new(texture.as_ref(), *wrap, opacity, lighting.is_grey);
            let mut rasterizer = Rasterizer::<Choices<C, F, DITHER, BILINEAR>>::new(
                self.reborrow(),
                surface,
                frame.cull,
            );
            PartDraw { view, mesh: *mesh, clusters, lighting, first_cluster, first_vertex }
                .draw(&mut rasterizer, &mut frame.cache);
            first_cluster += clusters.len();
            first_vertex += mesh.vertices.len() as u32;
        }
        Ok(())
    }
}
