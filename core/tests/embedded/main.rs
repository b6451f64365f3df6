//! What the core has for small machines: baked models, strips, the painter's sort, compact vertices
//! and displays.

mod baked;
mod compact;
#[cfg(feature = "embedded-graphics")]
mod display;
mod multiply;
mod painter;
mod strips;

use fastrand::Rng;
use rastrum_core::lanes::Scalar;
use rastrum_core::math::{Mat4, Vec3};
use rastrum_core::shading::{Gouraud, Material, Sun, Sunlit, Untextured, Vertex};

/// A number within `±limit`.
fn within(rng: &mut Rng, limit: f32) -> f32 {
    (rng.f32() * 2.0 - 1.0) * limit
}

/// A vertex at `position` that faces anywhere, so that each triangle has colours of its own.
fn vertex<S: Scalar>(rng: &mut Rng, position: [f32; 3]) -> Vertex<S> {
    Vertex::new(position, [(); 3].map(|()| within(rng, 1.0)), [0.0; 2]).cast()
}

/// Looks down -Z from the origin.
fn camera<S: Scalar>() -> Mat4<S> {
    Mat4::perspective(S::ONE, S::ONE, S::ONE, S::literal(20.0))
}

fn shader<S: Scalar>() -> Gouraud<S> {
    let material = Material::matte(Vec3::literal(1.0, 0.8, 0.5));
    let light = Sun::white(Vec3::literal(0.3, 0.5, 1.0), S::literal(0.2));
    Gouraud::new(camera(), Sunlit::new(&material, &light, Vec3::all(S::ZERO)), Untextured)
}

/// The compiler is the judge of this one.
#[cfg(feature = "defmt")]
const _: () = {
    use rastrum_core::lanes::Fixed;
    use rastrum_core::{Clear, Cluster, Error, State, Strip, format, texture};

    const fn can_be_logged<T: defmt::Format>() {}
    can_be_logged::<(Error, State, Clear, Strip, texture::Sampler, format::ChannelMasks)>();
    can_be_logged::<(Mat4<Fixed>, Vertex<Fixed>, Material, Sun, Cluster, format::Rgb565)>();
};
