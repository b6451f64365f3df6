//! Cube maps, always filtered across their edges: OpenGL 3.3, section 3.8.10.

use super::faces::{FacePoint, texel_across_edge};
use super::filter::position;
use super::general::Shape;
use super::image::{AnyImage, Image, MipLevel, MipLevels};
use super::taps::{Taps, weigh};
use super::{Filter, Sampler, TexelFormat};
use crate::error::Error;
use crate::format::Rgba8;
use crate::lanes::{Int, Lanes};
use crate::math::{Rgba, Vec3};
use crate::out_of_line;

/// Six square faces around the origin, with a [`Sampler`].
///
/// The faces follow each other in the order +x, -x, +y, -y, +z, -z, each laid out as a
/// [`Texture`](super::Texture) is, with its own levels behind it. They are turned as in OpenGL: on
/// the four sides, the first row is the one towards +y.
#[doc(alias("cube map", "samplerCube"))]
#[derive(Clone, Copy)]
pub struct CubeTexture<'a, F: TexelFormat = Rgba8> {
    image: Image<'a, F>,
    sampler: Sampler,
}

impl<'a, F: TexelFormat> CubeTexture<'a, F> {
    /// A texture of one level.
    pub const fn new(format: F, texels: &'a [F::Texel], side: u32) -> Result<Self, Error> {
        Self::over(Image::new(format, texels, [side, side, 1], MipLevels::First, 6))
    }

    /// A texture with all its levels, as [`generate_cube_mipmaps`](super::generate_cube_mipmaps) leaves them.
    pub const fn mipmapped(format: F, texels: &'a [F::Texel], side: u32) -> Result<Self, Error> {
        Self::over(Image::new(format, texels, [side, side, 1], MipLevels::All, 6))
    }

    /// A texture with only its first so many levels, and at least one, behind each face.
    #[doc(alias = "GL_TEXTURE_MAX_LEVEL")]
    pub const fn with_levels(
        format: F,
        texels: &'a [F::Texel],
        side: u32,
        levels: u32,
    ) -> Result<Self, Error> {
        Self::over(Image::new(format, texels, [side, side, 1], MipLevels::AtMost(levels), 6))
    }

    const fn over(image: Result<Image<'a, F>, Error>) -> Result<Self, Error> {
        match image {
            Ok(image) => Ok(Self { image, sampler: Sampler::TRILINEAR }),
            Err(error) => Err(error),
        }
    }

    /// Replaces [`Sampler::TRILINEAR`]. Its wrapping is ignored: a face goes on in the next.
    #[must_use]
    pub const fn with_sampler(self, sampler: Sampler) -> Self {
        Self { sampler, ..self }
    }

    /// The side of a face on the first level.
    pub const fn size(&self) -> u32 {
        self.image.chain.size[0]
    }

    /// The colour in a `direction` of any length, which changes by `ddx` to the next pixel and by
    /// `ddy` to the next row.
    #[inline(always)]
    pub fn sample<L: Lanes>(&self, direction: Vec3<L>, ddx: Vec3<L>, ddy: Vec3<L>) -> Rgba<L> {
        Cube(&self.image.erase(&self.sampler)).sample(direction, ddx, ddy)
    }

    /// The colour in a `direction` on a given level, where 0 is the full size.
    #[inline(always)]
    pub fn sample_level<L: Lanes>(&self, direction: Vec3<L>, level: L) -> Rgba<L> {
        Cube(&self.image.erase(&self.sampler)).sample_level(direction, level)
    }
}

/// An image of six faces.
#[derive(Clone, Copy)]
struct Cube<'a>(&'a AnyImage<'a>);

impl Cube<'_> {
    /// One texel of a face, which may lie beyond that face's edges.
    #[inline(always)]
    fn texel<L: Lanes>(self, level: &MipLevel<L>, face: Int<L>, [x, y]: [Int<L>; 2]) -> Rgba<L> {
        let last = level.width - 1;
        if !(x | y | (last - x) | (last - y)).less(0).any() {
            return self.texel_inside(level, face, [x, y]);
        }
        out_of_line!(L, move || {
            let (near_x, near_y) = (x.max(0).min(last), y.max(0).min(last));
            let mut colours = [Rgba::all(L::zero()); 3];
            let places = [[x, near_y], [near_x, y], [near_x, near_y]];
            for (colour, &place) in colours.iter_mut().zip(&places) {
                let (face, place) = texel_across_edge(face, place, level.width);
                *colour = self.texel_inside(level, face, place);
            }
            // Only three faces meet at a corner. The fourth texel there is their average.
            let [beside, below, own] = colours;
            let corner = own + ((beside - own) + (below - own)) / L::literal(3.0);
            let past_row = Rgba::select(x.equals(near_x), below, corner);
            Rgba::select(y.equals(near_y), beside, past_row)
        })
    }

    #[inline(always)]
    fn texel_inside<L: Lanes>(
        self,
        level: &MipLevel<L>,
        face: Int<L>,
        [x, y]: [Int<L>; 2],
    ) -> Rgba<L> {
        let start = face * self.0.chain.len() as i32 + level.start;
        self.0.colour(start + y * level.width + x)
    }
}

impl Shape for Cube<'_> {
    #[inline(always)]
    fn image(&self) -> &AnyImage<'_> {
        self.0
    }

    #[inline(always)]
    fn in_texels<L: Lanes>(self, direction: Vec3<L>, change: Vec3<L>) -> Vec3<L> {
        let half_side = L::from_int(Int::splat(self.0.chain.size[0] as i32)) * 0.5;
        FacePoint::towards(direction).moved_by(change, half_side)
    }

    #[inline(always)]
    fn filter_level<L: Lanes>(self, direction: Vec3<L>, level: Int<L>, filter: Filter) -> Rgba<L> {
        let (point, level) = (FacePoint::towards(direction), self.0.chain.level(level));
        let (uv, end) = (point.uv(), (level.width << 8) - 1);
        let along_s = Taps::new(filter, position(uv.x, level.width).min(end));
        let along_t = Taps::new(filter, position(uv.y, level.width).min(end));
        weigh(
            filter,
            &[along_s, along_t],
            #[inline(always)]
            |place| self.texel(&level, point.face, place),
        )
    }
}
