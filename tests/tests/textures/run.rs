//! Runs lane code on every back end, without drawing.

use rastrum_core::format::Rgba8;
use rastrum_core::lanes::{Fixed, Kernel, Lanes, Scalar, Simd};
use rastrum_core::math::{Vec2, Vec3};
use rastrum_core::texture::{CubeTexture, Sampler, Texture, Texture1D, Texture3D};
use rastrum_tests::{Way, exact, nearest};

/// A coordinate, its change with `x`, and its change with `y`.
pub type Lookup = [[f64; 3]; 3];

pub trait Job {
    fn run<L: Lanes>(&self, lookup: [Vec3<L>; 3]) -> [L; 4];
}

struct Run<'a, J, const LONG_CHAIN: bool>(&'a J, &'a [Lookup]);

impl<S: Scalar, J: Job, const LONG_CHAIN: bool> Kernel<S> for Run<'_, J, LONG_CHAIN> {
    type Output = Vec<[f64; 4]>;
    const LONG_CHAIN: bool = LONG_CHAIN;

    #[inline(always)]
    fn run<L: Lanes<Scalar = S>>(self) -> Self::Output {
        let (Self(job, lookups), mut results) = (self, Vec::new());
        for lookups in lookups.chunks(L::WIDTH) {
            let load = |vector: usize, axis: usize| {
                L::from_lanes(|lane| nearest(lookups[lane % lookups.len()][vector][axis]))
            };
            let result = job.run([0, 1, 2].map(|at| [0, 1, 2].map(|axis| load(at, axis)).into()));
            results.extend((0..lookups.len()).map(|at| result.map(|own| exact(own.lane(at)))));
        }
        results
    }
}

/// The results, on which all back ends agree to the bit. None is NaN.
pub fn in_floats(job: &impl Job, lookups: &[Lookup]) -> Vec<[f64; 4]> {
    let results = Simd::SCALAR.run::<f32, _>(Run::<_, false>(job, lookups));
    for simd in Way::back_ends::<f32>() {
        assert_eq!(simd.run::<f32, _>(Run::<_, false>(job, lookups)), results, "{simd:?}");
        assert_eq!(simd.run::<f32, _>(Run::<_, true>(job, lookups)), results, "{simd:?}, long");
    }
    results
}

/// The results in floating point, and then in fixed point.
pub fn in_both(job: &impl Job, lookups: &[Lookup]) -> [Vec<[f64; 4]>; 2] {
    [in_floats(job, lookups), Simd::SCALAR.run::<Fixed, _>(Run::<_, false>(job, lookups))]
}

#[derive(Clone, Copy)]
pub enum Any<'a> {
    Line(Texture1D<'a>),
    Plane(Texture<'a>),
    Volume(Texture3D<'a>),
    Cube(CubeTexture<'a>),
}

impl<'a> Any<'a> {
    /// A texture of as many dimensions as `size` has sides.
    pub fn grid(texels: &'a [[u8; 4]], size: &[u32], mipmapped: bool, sampler: Sampler) -> Self {
        match *size {
            [width] => {
                let make = if mipmapped { Texture1D::mipmapped } else { Texture1D::new };
                Self::Line(make(Rgba8, texels, width).unwrap().with_sampler(sampler))
            }
            [width, height] => {
                let make = if mipmapped { Texture::mipmapped } else { Texture::new };
                Self::Plane(make(Rgba8, texels, width, height).unwrap().with_sampler(sampler))
            }
            _ => {
                let make = if mipmapped { Texture3D::mipmapped } else { Texture3D::new };
                let texture = make(Rgba8, texels, size[0], size[1], size[2]).unwrap();
                Self::Volume(texture.with_sampler(sampler))
            }
        }
    }

    pub fn cube(texels: &'a [[u8; 4]], side: u32, sampler: Sampler) -> Self {
        Self::Cube(CubeTexture::mipmapped(Rgba8, texels, side).unwrap().with_sampler(sampler))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Call {
    Sample,
    /// Where a texture has no such call, this is [`Sample`](Self::Sample).
    Shared,
    /// The level is the first number after the coordinate.
    Level,
}

impl Job for (Any<'_>, Call) {
    #[inline(always)]
    fn run<L: Lanes>(&self, [at, ddx, ddy]: [Vec3<L>; 3]) -> [L; 4] {
        match self {
            (Any::Line(texture), Call::Level) => texture.sample_level(at.x, ddx.x),
            (Any::Line(texture), _) => texture.sample(at.x, ddx.x, ddy.x),
            (Any::Plane(texture), Call::Level) => texture.sample_level(xy(at), ddx.x),
            (Any::Plane(texture), Call::Sample) => texture.sample(xy(at), xy(ddx), xy(ddy)),
            (Any::Plane(texture), Call::Shared) => texture.sample_shared(xy(at), xy(ddx), xy(ddy)),
            (Any::Volume(texture), Call::Level) => texture.sample_level(at, ddx.x),
            (Any::Volume(texture), _) => texture.sample(at, ddx, ddy),
            (Any::Cube(texture), Call::Level) => texture.sample_level(at, ddx.x),
            (Any::Cube(texture), _) => texture.sample(at, ddx, ddy),
        }
        .to_array()
    }
}

#[inline(always)]
pub fn xy<L: Lanes>(vector: Vec3<L>) -> Vec2<L> {
    Vec2::new(vector.x, vector.y)
}

/// Channels from 0 to 255, in floating point and in fixed point.
pub fn sample(texture: Any<'_>, call: Call, lookups: &[Lookup]) -> [Vec<[f64; 4]>; 2] {
    let scaled = |colour: &[f64; 4]| colour.map(|channel| 255.0 * channel);
    in_both(&(texture, call), lookups).map(|colours| colours.iter().map(scaled).collect())
}

/// A lookup for [`Call::Level`].
pub fn on_level(at: [f64; 3], level: f64) -> Lookup {
    [at, [level, 0.0, 0.0], [0.0; 3]]
}
