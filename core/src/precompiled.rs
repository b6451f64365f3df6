//! The lane code that is compiled once, in this crate, and not again in each crate that draws.
//!
//! Rust compiles a generic function in the crate that first uses it. If it is `#[inline(never)]`, as
//! all that [`out_of_line!`](crate::out_of_line) makes is, later crates link to that instance. So
//! this module uses each shared function once, for `f32` on every back end, and is never called.
//!
//! What is left out is compiled where it is used: fixed point, and everything on a target without
//! SIMD. Most desktop programs never draw in fixed point, and most firmware has no tiles.

use core::hint::black_box;

use crate::format::{Depth16, Depth32F, Rgba8, Srgba8};
use crate::lanes::{Kernel, Lanes, Scalar, Simd};
use crate::merge::resolve_samples;
use crate::shading::{Environment, Lighting, Relief, ShadowMap, TextureUnit, UnitTexture, noise};
use crate::texture::{CubeTexture, DepthTexture, Texture, Texture1D, Texture3D};
use crate::tiled::{TriangleSetup, bin_primitives, count_primitives, draw_at_once, draw_tile};

/// The compiler visits all that a static refers to. The linker then drops what no program calls.
#[expect(dead_code)]
static INSTANTIATE: fn(Simd) = |simd| {
    if const { Simd::portable().is_some() } {
        instantiate(simd);
    }
};

#[inline(always)]
fn instantiate(simd: Simd) {
    keep(count_primitives::<f32> as *const ());
    keep(bin_primitives::<f32> as *const ());
    keep(draw_tile::<f32> as *const ());
    keep(draw_at_once::<f32> as *const ());
    keep(resolve_samples::<f32> as *const ());
    f32::dispatch(simd, CalledByShaders);
}

/// What the loops of a user's shader call.
struct CalledByShaders;

impl Kernel for CalledByShaders {
    type Output = ();
    const LONG_CHAIN: bool = true;

    fn run<L: Lanes<Scalar = f32>>(self) {
        keep(TriangleSetup::<L>::read as *const ());

        keep(Texture::<Rgba8>::sample_shared::<L> as *const ());
        keep(Texture::<Srgba8>::sample_shared::<L> as *const ());
        keep(Texture1D::<Rgba8>::sample::<L> as *const ());
        keep(Texture3D::<Rgba8>::sample::<L> as *const ());
        keep(CubeTexture::<Rgba8>::sample::<L> as *const ());
        keep(DepthTexture::<Depth16>::compare::<L> as *const ());
        keep(DepthTexture::<Depth16>::depth::<L> as *const ());
        keep(DepthTexture::<Depth32F>::compare::<L> as *const ());
        keep(DepthTexture::<Depth32F>::depth::<L> as *const ());

        keep(Lighting::illuminate::<L> as *const ());
        keep(ShadowMap::visibility::<L> as *const ());
        keep(Environment::sample::<L> as *const ());
        keep(Relief::normal::<L> as *const ());
        keep(UnitTexture::sample::<L> as *const ());
        keep(TextureUnit::locate::<L> as *const ());
        keep(noise::<L> as *const ());
    }
}

fn keep(function: *const ()) {
    black_box(function);
}
