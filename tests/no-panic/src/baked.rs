//! Drawing baked models.

use rastrum_core::baked::{Model, ModelDraw};
use rastrum_core::format::{ColourFormat, Depth16, Rgb565, Rgb565Swapped, Rgba8};
use rastrum_core::lanes::{Fixed, Scalar};
use rastrum_core::shading::{CompactVertex, Vertex};
use rastrum_core::texture::{Paletted, Rgb565Palette, TexelFormat};
use rastrum_core::{Buffer, Target};

use crate::keep;

pub fn keep_all() {
    keep_for::<Rgb565, Fixed, CompactVertex, &Rgb565Palette, false, false>();
    keep_for::<Rgb565Swapped, Fixed, CompactVertex, Rgb565, true, true>();
    keep_for::<Rgba8, f32, Vertex, Paletted<'_>, true, true>();
}

fn keep_for<C, S, V, F, const DITHER: bool, const BILINEAR: bool>()
where
    C: ColourFormat,
    S: Scalar,
    V: Copy + Into<Vertex<S>>,
    F: TexelFormat,
{
    keep! {
        ModelDraw::<S, V, F>::new => (_, _, _, _);
        Model::<S, V, F>::bounds => (_, _, _);
        Model::<S, V, F>::cache_len => (_);
        Target::<Buffer<'_, C>, Depth16>::draw_model::<S, V, F, DITHER, BILINEAR> => (_, _);
    }
}
