//! The textures that no draw here samples, and what prepares them.

use rastrum_core::format::{Depth16, Depth32F, Rgba8, Rgba16F, Srgba8};
use rastrum_core::lanes::{Fixed, Int, Scalar};
use rastrum_core::texture::{
    CubeTexture, DepthTexture, Texture, Texture1D, Texture3D, generate_cube_mipmaps,
    update_mipmaps, update_texels,
};

use crate::keep;

pub fn keep_all() {
    keep_for::<f32>();
    keep_for::<Fixed>();
    keep! {
        Texture3D::<Rgba8>::mipmapped => (_, _, _, _, _);
        CubeTexture::<Rgba8>::mipmapped => (_, _, _);
        DepthTexture::<Depth16>::new => (_, _, _, _);
        generate_cube_mipmaps::<Srgba8> => (_, _, _);
        generate_cube_mipmaps::<Rgba16F> => (_, _, _);
        update_mipmaps::<Rgba8, 3> => (_, _, _, _);
        update_texels::<u16, 3> => (_, _, _, _);
    }
}

fn keep_for<S: Scalar>() {
    keep! {
        Texture1D::<Rgba8>::sample::<S> => (_, _, _, _);
        Texture::<Rgba16F>::sample::<S> => (_, _, _, _);
        |texture: &Texture<'_, Rgba16F>, at, level: Int<S>| texture.fetch(at, level) => (_, _, _);
        Texture3D::<Rgba8>::sample::<S> => (_, _, _, _);
        CubeTexture::<Srgba8>::sample::<S> => (_, _, _, _);
        DepthTexture::<Depth16>::compare::<S> => (_, _, _);
        DepthTexture::<Depth32F>::depth::<S> => (_, _);
    }
}
