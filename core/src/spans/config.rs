//! What the pixel loops are compiled for.

use core::any::TypeId;
use core::marker::PhantomData;

use crate::format::{ColourFormat, Depth16, Rgb565, Rgb565Swapped};
use crate::target::{Buffer, Target};
use crate::texture::TexelFormat;

/// What is the same for a whole model. A program holds code only for those that it uses.
pub(crate) trait Config {
    type Colour: ColourFormat;
    type Texels: TexelFormat;
    const DITHER: bool;
    const BILINEAR: bool;

    #[inline(always)]
    fn swaps_bytes() -> bool {
        TypeId::of::<Self::Colour>() == TypeId::of::<Rgb565Swapped>()
    }

    /// Whether colours are worked out in RGB565's own steps, and not as eight bits or more.
    #[inline(always)]
    fn is_rgb565() -> bool {
        let is_plain = TypeId::of::<Self::Colour>() == TypeId::of::<Rgb565>();
        (is_plain || Self::swaps_bytes()) && !Self::Texels::SRGB
    }
}

pub(crate) struct Choices<C, F, const DITHER: bool, const BILINEAR: bool>(PhantomData<(C, F)>);

impl<C: ColourFormat, F: TexelFormat, const DITHER: bool, const BILINEAR: bool> Config
    for Choices<C, F, DITHER, BILINEAR>
{
    type Colour = C;
    type Texels = F;
    const DITHER: bool = DITHER;
    const BILINEAR: bool = BILINEAR;
}

pub(super) type Screen<'a, K> = Target<'a, Buffer<'a, <K as Config>::Colour>, Depth16>;

/// What differs between a model's parts. Each has pixel loops of its own.
pub(super) trait Shading {
    const IS_TEXTURED: bool = true;
    /// Whether the light's first channel stands for all three.
    const IS_GREY: bool = false;
}

pub(super) enum Untextured {}
pub(super) enum ColouredLight {}
pub(super) enum GreyLight {}

impl Shading for Untextured {
    const IS_TEXTURED: bool = false;
}

impl Shading for ColouredLight {}

impl Shading for GreyLight {
    const IS_GREY: bool = true;
}
