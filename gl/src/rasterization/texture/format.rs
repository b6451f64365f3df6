//! Internal formats (tables 3.15 to 3.20).
//!
//! Every texel is a word: the bytes of what a combiner would read of it, or the bits of a float.

use crate::gl;

#[derive(Clone, Copy, PartialEq)]
#[repr(u32)]
pub enum Base {
    Alpha = gl::ALPHA,
    Luminance = gl::LUMINANCE,
    LuminanceAlpha = gl::LUMINANCE_ALPHA,
    Intensity = gl::INTENSITY,
    Rgb = gl::RGB,
    Rgba = gl::RGBA,
    Depth = gl::DEPTH_COMPONENT,
}

impl Base {
    /// The generic compressed formats are among these, and are not compressed.
    pub fn of(internal_format: u32) -> Option<Self> {
        Some(match internal_format {
            gl::ALPHA | gl::ALPHA4..=gl::ALPHA16 | gl::COMPRESSED_ALPHA => Self::Alpha,
            1 | gl::LUMINANCE | gl::LUMINANCE4..=gl::LUMINANCE16 | gl::COMPRESSED_LUMINANCE => {
                Self::Luminance
            }
            2
            | gl::LUMINANCE_ALPHA
            | gl::LUMINANCE4_ALPHA4..=gl::LUMINANCE16_ALPHA16
            | gl::COMPRESSED_LUMINANCE_ALPHA => Self::LuminanceAlpha,
            gl::INTENSITY..=gl::INTENSITY16 | gl::COMPRESSED_INTENSITY => Self::Intensity,
            3 | gl::RGB | gl::R3_G3_B2 | gl::RGB4..=gl::RGB16 | gl::COMPRESSED_RGB => Self::Rgb,
            4 | gl::RGBA | gl::RGBA2..=gl::RGBA16 | gl::COMPRESSED_RGBA => Self::Rgba,
            gl::DEPTH_COMPONENT | gl::DEPTH_COMPONENT16..=gl::DEPTH_COMPONENT32 => Self::Depth,
            // Nothing can sample the stencil, and it is not kept.
            gl::DEPTH_STENCIL_EXT | gl::DEPTH24_STENCIL8_EXT => Self::Depth,
            _ => return None,
        })
    }

    pub fn has_colour(self) -> bool {
        self != Self::Alpha
    }

    pub fn has_alpha(self) -> bool {
        !matches!(self, Self::Luminance | Self::Rgb)
    }

    /// What the format keeps of a colour, as a combiner reads it.
    #[inline(always)]
    pub fn keep<T: Copy>(self, [r, g, b, a]: [T; 4], [zero, one]: [T; 2]) -> [T; 4] {
        match self {
            Self::Alpha => [zero, zero, zero, a],
            Self::Luminance => [r, r, r, one],
            Self::LuminanceAlpha => [r, r, r, a],
            Self::Intensity => [r; 4],
            Self::Rgb => [r, g, b, one],
            Self::Rgba | Self::Depth => [r, g, b, a],
        }
    }

    pub fn keep_each(self, words: &mut [u32]) {
        match self {
            Self::Rgba | Self::Depth => {}
            Self::Rgb => {
                words.iter_mut().for_each(|word| *word |= u32::from_ne_bytes([0, 0, 0, 255]))
            }
            _ => words.iter_mut().for_each(|word| {
                *word = u32::from_ne_bytes(self.keep(word.to_ne_bytes(), [0, 255]))
            }),
        }
    }

    /// A texel as `glGetTexImage` gives it (table 6.1). There, luminance is red alone.
    pub fn for_reading(self, word: u32, as_luminance: bool) -> u32 {
        let [r, _, _, a] = word.to_ne_bytes();
        match self {
            Self::Depth => word,
            Self::Intensity => u32::from_ne_bytes([r, 0, 0, 255]),
            Self::Rgb | Self::Rgba if !as_luminance => word,
            _ => u32::from_ne_bytes([r, 0, 0, a]),
        }
    }

    /// The bits of the component that a name such as `GL_TEXTURE_RED_SIZE` asks for.
    pub fn bits(self, name: u32) -> u32 {
        match (self, name) {
            (Self::Depth, gl::TEXTURE_DEPTH_SIZE) => 24,
            (Self::Rgb | Self::Rgba, gl::TEXTURE_RED_SIZE..=gl::TEXTURE_BLUE_SIZE)
            | (Self::Alpha | Self::LuminanceAlpha | Self::Rgba, gl::TEXTURE_ALPHA_SIZE)
            | (Self::Luminance | Self::LuminanceAlpha, gl::TEXTURE_LUMINANCE_SIZE)
            | (Self::Intensity, gl::TEXTURE_INTENSITY_SIZE) => 8,
            _ => 0,
        }
    }
}
