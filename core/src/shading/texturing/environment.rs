//! Pictures of all that is around a point.

use core::f32::consts::{FRAC_1_PI, PI};

use super::{AnyTexture, Map, sphere_coordinates};
use crate::format::Srgba8;
use crate::lanes::{Lanes, Scalar};
use crate::math::{Mat3, Rgba, Vec2, Vec3};
use crate::out_of_line;
use crate::texture::CubeTexture;

/// A colour for each direction, for reflections and for a [`Skybox`](crate::shading::Skybox).
#[doc(alias("environment map", "reflection map"))]
#[derive(Clone, Copy)]
pub struct Environment<'a, S = f32> {
    projection: Projection<'a>,
    rotation: Mat3<S>,
}

#[derive(Clone, Copy)]
enum Projection<'a> {
    Sphere(AnyTexture<'a>),
    Equirectangular(AnyTexture<'a>),
    Cube(CubeTexture<'a>),
    SrgbCube(CubeTexture<'a, Srgba8>),
}

impl<'a, S: Scalar> Environment<'a, S> {
    /// A picture of a mirror ball, seen from +Z with +Y towards the first row. To keep it facing the
    /// camera, give it the view's [rotation](Self::with_rotation).
    pub fn sphere(map: impl Into<AnyTexture<'a>>) -> Self {
        Self::new(Projection::Sphere(map.into()))
    }

    /// A panorama of longitude and latitude: +Y is the first row, -Z the centre, and +X to the
    /// right of that. Its sampler should repeat `u` and clamp `v`.
    pub fn equirectangular(map: impl Into<AnyTexture<'a>>) -> Self {
        Self::new(Projection::Equirectangular(map.into()))
    }

    /// The six faces of a cube.
    pub const fn cube(texture: CubeTexture<'a>) -> Self {
        Self::new(Projection::Cube(texture))
    }

    /// A cube of sRGB colours, which are decoded to linear light.
    pub const fn srgb_cube(texture: CubeTexture<'a, Srgba8>) -> Self {
        Self::new(Projection::SrgbCube(texture))
    }

    const fn new(projection: Projection<'a>) -> Self {
        Self { projection, rotation: Mat3::IDENTITY }
    }

    /// Turns each direction before it is looked up.
    #[must_use]
    pub const fn with_rotation(self, rotation: Mat3<S>) -> Self {
        Self { rotation, ..self }
    }

    crate::shader! {
        /// The colour in a direction of any length, which changes by `ddx` to the next pixel and by
        /// `ddy` to the next row.
        pub fn sample<L: Lanes<Scalar = S>>(
            &self,
            direction: Vec3<L>,
            ddx: Vec3<L>,
            ddy: Vec3<L>,
        ) -> Rgba<L> {
            out_of_line!(L, || {
                let rotation = Mat3::splat(&self.rotation);
                self.projection.sample([rotation * direction, rotation * ddx, rotation * ddy])
            })
        }
    }
}

crate::shader! {
    impl Projection<'_> {
        fn sample<L: Lanes>(&self, directions @ [direction, ddx, ddy]: [Vec3<L>; 3]) -> Rgba<L> {
            let (map, [uv, ddx, ddy]) = match self {
                Self::Sphere(map) => (map, on_ball(normalized(directions))),
                Self::Equirectangular(map) => (map, on_panorama(normalized(directions))),
                Self::Cube(texture) => return texture.sample(direction, ddx, ddy),
                Self::SrgbCube(texture) => return texture.sample(direction, ddx, ddy),
            };
            map.sample(uv, ddx, ddy)
        }
    }

    /// Normalizes a direction, and takes its derivatives along.
    fn normalized<L: Lanes>([direction, ddx, ddy]: [Vec3<L>; 3]) -> [Vec3<L>; 3] {
        let unit = direction.normalize();
        let shrink = L::one() / unit.dot(direction);
        [unit, (ddx - unit * unit.dot(ddx)) * shrink, (ddy - unit * unit.dot(ddy)) * shrink]
    }

    fn on_ball<L: Lanes>([unit, ddx, ddy]: [Vec3<L>; 3]) -> [Vec2<L>; 3] {
        let uv = sphere_coordinates(unit);
        [
            Vec2::new(uv.x, L::one() - uv.y),
            sphere_coordinates(unit + ddx) - uv,
            sphere_coordinates(unit + ddy) - uv,
        ]
    }

    fn on_panorama<L: Lanes>([unit, ddx, ddy]: [Vec3<L>; 3]) -> [Vec2<L>; 3] {
        let outwards = Vec3 { y: L::zero(), ..unit }.normalize();
        let radius = outwards.dot(unit);
        let uv = Vec2::new(half_turns(unit.x, -unit.z) * 0.5 + 0.5, half_turns(radius, unit.y));
        // Derivatives come from the direction, which does not jump where `u` wraps. They are angles on
        // the sphere: `u` itself races round the poles, and would blur them.
        let east = Vec3::new(-outwards.z, L::zero(), outwards.x) * L::literal(0.5 * FRAC_1_PI);
        let south = Vec3 { y: -radius, ..outwards * unit.y } * L::literal(FRAC_1_PI);
        [uv, Vec2::new(east.dot(ddx), south.dot(ddx)), Vec2::new(east.dot(ddy), south.dot(ddy))]
    }

    /// `atan2(y, x) / π`, good to five digits.
    fn half_turns<L: Lanes>(y: L, x: L) -> L {
        // Abramowitz and Stegun, formula 4.4.47: `atan(t) / t` as a polynomial in `t²`.
        const SERIES: [f32; 5] =
            [0.999_866 / PI, -0.330_299_5 / PI, 0.180_141 / PI, -0.085_133 / PI, 0.020_835_1 / PI];
        let t = (x.abs().min(y.abs()) / x.abs().max(y.abs())).saturate();
        let ([a, b, c, d, e], square) = (SERIES, t * t);
        let octant = t * ((((square * e + d) * square + c) * square + b) * square + a);
        let quadrant = y.abs().greater(x.abs()).select(-octant + 0.5, octant);
        let half = x.less(L::zero()).select(-quadrant + 1.0, quadrant);
        y.less(L::zero()).select(-half, half)
    }
}
