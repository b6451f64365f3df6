//! Small pictures, mostly of the square from -1 to 1 in the plane `z = 0`.

use glam::{DMat4, DVec2, DVec3, DVec4};
use rastrum_core::format::{Depth32F, Rgba8};
use rastrum_core::lanes::{Scalar, Simd};
use rastrum_core::math::Rgba;
use rastrum_core::shading::Vertex;
use rastrum_core::texture::{Sampler, Texture, Wrap};
use rastrum_core::{Buffer, Clear, Compare, Draw, Mesh, Shader, State, Target, Workspace};
use rastrum_tests::{Way, nearest};

use crate::numbers::assert_all_near;

pub const SIZE: u32 = 64;
/// One step of a byte.
pub const STEP: f64 = 1.0 / 255.0;
/// The square's corners, as two counter-clockwise triangles.
const CORNERS: [[f64; 2]; 6] =
    [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];

#[derive(PartialEq)]
pub struct Picture(pub Vec<[u8; 4]>);

/// Draws on every back end, and asserts that all agree.
pub fn draw<S: Scalar, Sh: Shader<Scalar = S> + Sync>(
    shader: Sh,
    vertices: &[Sh::Attributes<S>],
) -> Picture
where
    Sh::Attributes<S>: Sync,
{
    let state = State::new().with_depth_test(Compare::LessEqual);
    let draw = Draw::new(Mesh::new(vertices).unwrap(), shader, state);
    let on = |simd| render(|target| Workspace::new(simd).draw(target, &draw).map(drop).unwrap());
    let picture = on(Simd::SCALAR);
    for simd in Way::back_ends::<S>().skip(1) {
        assert!(on(simd) == picture, "{simd:?} differs from one lane");
    }
    picture
}

fn render(draw: impl FnOnce(&mut Target<Buffer<Rgba8>, Depth32F>)) -> Picture {
    let len = (SIZE * SIZE) as usize;
    let (mut pixels, mut depths) = (vec![[0; 4]; len], vec![0.0; len]);
    let mut target = Target::new(Buffer::new(Rgba8, &mut pixels, SIZE, SIZE).unwrap())
        .with_depth(Buffer::new(Depth32F, &mut depths, SIZE, SIZE).unwrap())
        .unwrap();
    target.clear(Clear::to(Rgba::all(0.0)));
    draw(&mut target);
    Picture(pixels)
}

impl Picture {
    /// Each pixel's centre in normalised device coordinates, and its colour.
    pub fn pixels(&self) -> impl Iterator<Item = (DVec2, DVec4)> {
        (0..).zip(&self.0).map(|(i, pixel)| {
            let at = (DVec2::new((i % SIZE).into(), (i / SIZE).into()) + 0.5) / f64::from(SIZE);
            (DVec2::new(2.0 * at.x - 1.0, 1.0 - 2.0 * at.y), from_bytes(*pixel))
        })
    }

    /// Asserts the colour of each pixel that shows the inside of the square.
    #[track_caller]
    pub fn assert_square(
        &self,
        to_clip: DMat4,
        steps: f64,
        context: &str,
        wanted: impl Fn(DVec3) -> DVec4,
    ) {
        let mut checked = 0;
        for (pixel, colour) in self.pixels() {
            let point = on_plane(to_clip, pixel);
            if point.abs().max_element() < 0.97 {
                let (wanted, context) = (saturate(wanted(point)), format!("{context} at {point}"));
                assert_all_near(&colour.to_array(), &wanted.to_array(), steps * STEP, &context);
                checked += 1;
            }
        }
        assert!(checked > 500, "the square is hardly in view: {context}");
    }
}

/// The point of the plane `z = 0` that a pixel shows.
pub fn on_plane(to_clip: DMat4, pixel: DVec2) -> DVec3 {
    let [near, far] = [-1.0, 1.0].map(|z| to_clip.inverse().project_point3(pixel.extend(z)));
    near.lerp(far, near.z / (near.z - far.z))
}

/// Looks down -Z, so that the square fills the picture.
pub fn from_above() -> DMat4 {
    DMat4::from_scale(DVec3::new(1.0, 1.0, -0.25))
}

pub fn perspective() -> DMat4 {
    DMat4::from_cols_array_2d(&[
        [2.2, 0.0, 0.0, 0.0],
        [0.0, 2.2, 0.0, 0.0],
        [0.0, 0.0, -1.25, -1.0],
        [0.0, 0.0, -2.25, 0.0],
    ])
}

/// The view from `eye` towards the origin.
pub fn view_from(eye: DVec3) -> DMat4 {
    let back = eye.normalize();
    let right = DVec3::Y.cross(back).normalize();
    let [x, y, z] = [right, back.cross(right), back].map(|axis| axis.extend(0.0));
    DMat4::from_cols(x, y, z, eye.extend(1.0)).inverse()
}

/// The square's vertices, each made from its position.
pub fn square<V>(vertex: impl Fn(DVec3) -> V) -> [V; 6] {
    CORNERS.map(|[x, y]| vertex(DVec3::new(x, y, 0.0)))
}

/// Interpolates across the square what `value` gives at its corners.
pub fn interpolate(point: DVec3, value: impl Fn(DVec3) -> DVec4) -> DVec4 {
    let DVec2 { x, y } = uv_of(point);
    let between = if x > y { DVec3::new(1.0, -1.0, 0.0) } else { DVec3::new(-1.0, 1.0, 0.0) };
    value(DVec3::new(-1.0, -1.0, 0.0)) * (1.0 - x.max(y))
        + value(between) * (x - y).abs()
        + value(DVec3::new(1.0, 1.0, 0.0)) * x.min(y)
}

pub fn uv_of(point: DVec3) -> DVec2 {
    point.truncate() * 0.5 + 0.5
}

pub fn vertex<S: Scalar>(position: DVec3, normal: DVec3) -> Vertex<S> {
    let uv = uv_of(position).to_array().map(nearest);
    Vertex::new(position.to_array().map(nearest), normal.to_array().map(nearest), uv)
}

pub fn saturate(colour: DVec4) -> DVec4 {
    colour.clamp(DVec4::ZERO, DVec4::ONE)
}

pub fn to_bytes(colour: DVec4) -> [u8; 4] {
    colour.to_array().map(|channel| (channel * 255.0).round() as u8)
}

pub fn from_bytes(colour: [u8; 4]) -> DVec4 {
    DVec4::from(colour.map(f64::from)) / 255.0
}

/// A square texture that holds a function of `uv`.
pub struct Baked(pub Vec<[u8; 4]>);

impl Baked {
    pub const SIDE: u32 = 128;

    pub fn new(colour: impl Fn(DVec2) -> DVec4) -> Self {
        let uv = |i: u32| DVec2::new((i % Self::SIDE).into(), (i / Self::SIDE).into()) + 0.5;
        let texel = |i| to_bytes(colour(uv(i) / f64::from(Self::SIDE)));
        Self((0..Self::SIDE * Self::SIDE).map(texel).collect())
    }

    pub fn texture(&self) -> Texture<'_> {
        let sampler = Sampler::BILINEAR.with_wrap(Wrap::ClampToEdge, Wrap::ClampToEdge);
        Texture::new(Rgba8, &self.0, Self::SIDE, Self::SIDE).unwrap().with_sampler(sampler)
    }
}
