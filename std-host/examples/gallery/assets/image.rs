//! Textures that own their texels.

use rastrum::format::{ColourFormat, Rgba8};
use rastrum::lanes::Lanes;
use rastrum::math::{Rgba, Vec2, Vec3};
use rastrum::texture::{TexelFormat, Texture, generate_mipmaps, mipmap_len};

/// A format with a byte for each channel.
pub trait Bytes: TexelFormat<Texel = [u8; 4]> + ColourFormat<Unit = [u8; 4]> {}

impl<F: TexelFormat<Texel = [u8; 4]> + ColourFormat<Unit = [u8; 4]>> Bytes for F {}

pub struct Image<F = Rgba8> {
    format: F,
    size: [u32; 2],
    texels: Vec<[u8; 4]>,
}

impl<F: Bytes> Image<F> {
    /// Stores what `paint` gives at the centre of each texel, as it is.
    pub fn new(format: F, size @ [width, height]: [u32; 2], paint: impl Fn(Vec2) -> Rgba) -> Self {
        let uv = |i| Vec2::new(centre(i % width, width), centre(i / width, height));
        let mut texels: Vec<_> = (0..width * height).map(|i| to_bytes(paint(uv(i)))).collect();
        texels.resize(mipmap_len(width, height), [0; 4]);
        generate_mipmaps(format, &mut texels, width, height).expect("there is room for mipmaps");
        Self { format, size, texels }
    }

    pub fn texture(&self) -> Texture<'_, F> {
        let [width, height] = self.size;
        Texture::mipmapped(self.format, &self.texels, width, height).expect("it has all its texels")
    }
}

impl Image {
    pub fn grey(size: [u32; 2], paint: impl Fn(Vec2) -> f32) -> Self {
        Self::new(Rgba8, size, |uv| Rgba::opaque(Vec3::all(paint(uv))))
    }

    pub fn normals(size: [u32; 2], paint: impl Fn(Vec2) -> Vec3) -> Self {
        Self::new(Rgba8, size, |uv| Rgba::opaque(paint(uv).normalize() * 0.5 + 0.5))
    }
}

/// The coordinate of the middle of one of so many texels.
pub fn centre(texel: u32, count: u32) -> f32 {
    (texel as f32 + 0.5) / count as f32
}

pub fn to_bytes(colour: Rgba) -> [u8; 4] {
    colour.to_array().map(|channel| channel.to_unorm(255).lane(0) as u8)
}
