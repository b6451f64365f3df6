//! Textures and their samplers.

use core::ffi::c_void;
use core::mem::MaybeUninit;

use rastrum_core::format::{Rgba8, Srgba8};
use rastrum_core::texture::{self as rs, Sampler};

use crate::caller::{Caller, Growing, choices};
use crate::status::{Result, Status};

/// How the texels of one level are combined.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum Filter {
    /// Two on each axis.
    Linear = 0,
    /// One.
    Nearest = 1,
    /// Four on each axis, by a Catmull-Rom spline.
    Cubic = 2,
}

/// Which levels a texture has, and how they are read.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum Mipmaps {
    /// It has only the full size.
    Off = 0,
    /// It has all, and the closest is read.
    Nearest = 1,
    /// It has all, and the two closest are mixed.
    Linear = 2,
}

/// What a coordinate outside 0 to 1 reads, as in OpenGL.
#[derive(Clone, Copy)]
#[repr(u32)]
#[expect(missing_docs)]
pub enum Wrap {
    Repeat = 0,
    Mirror = 1,
    ClampToEdge = 2,
    ClampToBorder = 3,
}

choices! {
    Filter => rs::Filter { Linear, Nearest, Cubic }
    Mipmaps => rs::Mipmaps { Off, Nearest, Linear }
    Wrap => rs::Wrap { Repeat, Mirror, ClampToEdge, ClampToBorder }
}

/// A picture that is read in place. v = 0 is its first row.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Texture {
    /// `sizeof (RastrumTexture)`.
    pub size: usize,
    /// The bytes red, green, blue and alpha of each texel, with no gap between rows or levels.
    pub texels: *const c_void,
    /// How many bytes there are.
    pub len: usize,
    /// That of the first level.
    pub width: u32,
    /// That of the first level.
    pub height: u32,
    /// Where a texel is larger than a pixel.
    pub magnify: MaybeUninit<Filter>,
    /// Where a texel is smaller than a pixel.
    pub minify: MaybeUninit<Filter>,
    /// See `rastrum_generate_mipmaps`.
    pub mipmaps: MaybeUninit<Mipmaps>,
    /// Across.
    pub wrap_u: MaybeUninit<Wrap>,
    /// Down.
    pub wrap_v: MaybeUninit<Wrap>,
    /// What is added to the level of detail.
    pub level_bias: f32,
    /// Red, green, blue and alpha outside a texture that is clamped to its border.
    pub border: [f32; 4],
    /// The most samples that are averaged along a slanted surface, up to 16.
    pub anisotropy: u8,
    /// Not zero to decode colours from sRGB before they are filtered.
    pub srgb: u8,
}

// SAFETY: it starts with its size, and holds numbers and raw pointers.
unsafe impl Growing for Texture {}

impl<'a> Caller<'a> {
    /// Null gives `None`.
    pub(crate) fn texture(self, own: *const Texture) -> Result<Option<rs::Texture<'a>>> {
        let Some(own) = self.read_optional(own)? else { return Ok(None) };
        let sampler = Sampler::NEAREST
            .with_filters(self.choice(own.magnify)?, self.choice(own.minify)?)
            .with_mipmaps(self.choice(own.mipmaps)?)
            .with_wrap(self.choice(own.wrap_u)?, self.choice(own.wrap_v)?)
            .with_level_bias(own.level_bias)
            .with_border(own.border.into())
            .with_anisotropy(own.anisotropy.max(1))
            .with_srgb(own.srgb != 0);
        let texels = self.slice(own.texels.cast(), own.len / 4)?;
        let texture = match sampler.mipmaps() {
            rs::Mipmaps::Off => rs::Texture::new(Rgba8, texels, own.width, own.height),
            _ => rs::Texture::mipmapped(Rgba8, texels, own.width, own.height),
        };
        Ok(Some(texture?.with_sampler(sampler)))
    }
}

/// The bytes that all levels of a texture take, about a third more than the first.
#[unsafe(no_mangle)]
pub extern "C" fn rastrum_mipmap_len(width: u32, height: u32) -> usize {
    rs::mipmap_len(width, height).saturating_mul(4)
}

/// Fills in the smaller levels behind the first, which is at the start of `len` bytes. If `srgb` is
/// not zero, it averages light and not bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rastrum_generate_mipmaps(
    texels: *mut c_void,
    len: usize,
    width: u32,
    height: u32,
    srgb: u32,
) -> Status {
    // SAFETY: C keeps the header's rules.
    let caller = unsafe { Caller::vouches() };
    Status::of(|| {
        let texels = caller.slice_mut(texels.cast(), len / 4)?;
        Ok(match srgb {
            0 => rs::generate_mipmaps(Rgba8, texels, width, height),
            _ => rs::generate_mipmaps(Srgba8, texels, width, height),
        }?)
    })
}
