//! Generated shapes, textures and materials. They use `libm` and the core's own functions, so every
//! machine makes the same bytes.

mod image;
pub mod paint;
mod shape;
pub mod shapes;
pub mod surroundings;

pub use image::{Bytes, Image};
use rastrum::lanes::Lanes;
use rastrum::math::Vec3;
use rastrum::shading::Material;
pub use shape::Shape;

pub const WHITE: Material = Material::matte(Vec3::all(1.0));
pub const PLASTER: Material = Material::matte(Vec3::new(0.7, 0.68, 0.62));
pub const CORAL: Material = glazed(Vec3::new(0.85, 0.17, 0.08));
pub const TEAL: Material = glazed(Vec3::new(0.03, 0.42, 0.45));
pub const GOLD: Material = glazed(Vec3::new(0.9, 0.52, 0.08));
pub const PORCELAIN: Material = glazed(Vec3::all(0.9));
/// Black but for its highlights and what it reflects.
pub const MIRROR: Material = glazed(Vec3::all(0.0));

const fn glazed(colour: Vec3) -> Material {
    Material::matte(colour).with_highlights(Vec3::all(0.5), 48.0)
}

/// Rises smoothly from zero at `from` to one at `to`.
fn ease(from: f32, to: f32, at: f32) -> f32 {
    let t = ((at - from) / (to - from)).saturate();
    t * t * (3.0 - 2.0 * t)
}

/// The sine and the cosine of so many turns.
fn turn(turns: f32) -> (f32, f32) {
    libm::sincosf(turns * std::f32::consts::TAU)
}
