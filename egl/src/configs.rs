//! The configurations, and the choice among them (EGL 1.4, section 3.4).

use khronos_egl as egl;
use rastrum_gl::{Config, MAX_SIZE, PixelFormat};

use crate::display::Result;

/// Their ids count from one, in the order in which `eglChooseConfig` sorts those of equal colours.
pub const IDS: std::ops::RangeInclusive<egl::Int> = 1..=24;

pub fn config(id: egl::Int) -> Config {
    let [has_stencil, has_depth, has_samples] = [0, 1, 2].map(|bit| (id - 1) >> bit & 1 != 0);
    let format = [PixelFormat::Rgb565, PixelFormat::Bgrx, PixelFormat::Rgba][(id - 1) as usize / 8];
    Config { format, has_depth, has_stencil, has_samples, has_accumulation: false }
}

const COLOUR_SIZES: [egl::Int; 4] =
    [egl::RED_SIZE, egl::GREEN_SIZE, egl::BLUE_SIZE, egl::ALPHA_SIZE];

enum Rule {
    AtLeast,
    Exact,
    Mask,
    Ignored,
}

/// An attribute's value, and how a wish for it is matched.
fn describe(id: egl::Int, name: egl::Int) -> Result<(egl::Int, Rule)> {
    let own = config(id);
    let (bits, when) = (own.format.bits().map(egl::Int::from), |is_there: bool, value| {
        egl::Int::from(is_there) * value
    });
    if let Some(channel) = COLOUR_SIZES.iter().position(|&own| own == name) {
        return Ok((bits[channel], Rule::AtLeast));
    }
    Ok(match name {
        egl::BUFFER_SIZE => (bits.iter().sum(), Rule::AtLeast),
        egl::DEPTH_SIZE => (when(own.has_depth, 24), Rule::AtLeast),
        egl::STENCIL_SIZE => (when(own.has_stencil, 8), Rule::AtLeast),
        egl::SAMPLE_BUFFERS => (when(own.has_samples, 1), Rule::AtLeast),
        egl::SAMPLES => (when(own.has_samples, 4), Rule::AtLeast),
        egl::LUMINANCE_SIZE | egl::ALPHA_MASK_SIZE => (0, Rule::AtLeast),
        egl::CONFIG_ID => (id, Rule::Exact),
        egl::COLOR_BUFFER_TYPE => (egl::RGB_BUFFER, Rule::Exact),
        egl::CONFIG_CAVEAT | egl::TRANSPARENT_TYPE => (egl::NONE, Rule::Exact),
        egl::LEVEL
        | egl::NATIVE_RENDERABLE
        | egl::BIND_TO_TEXTURE_RGB
        | egl::BIND_TO_TEXTURE_RGBA => (0, Rule::Exact),
        egl::MIN_SWAP_INTERVAL | egl::MAX_SWAP_INTERVAL => (0, Rule::Exact),
        egl::SURFACE_TYPE => (egl::PBUFFER_BIT, Rule::Mask),
        egl::RENDERABLE_TYPE => (egl::OPENGL_BIT, Rule::Mask),
        egl::CONFORMANT => (0, Rule::Mask),
        egl::MAX_PBUFFER_WIDTH => (MAX_SIZE as egl::Int, Rule::Ignored),
        egl::MAX_PBUFFER_HEIGHT => (max_height(own), Rule::Ignored),
        egl::MAX_PBUFFER_PIXELS => (MAX_SIZE as egl::Int * max_height(own), Rule::Ignored),
        egl::NATIVE_VISUAL_TYPE => (egl::NONE, Rule::Ignored),
        egl::NATIVE_VISUAL_ID
        | egl::TRANSPARENT_RED_VALUE
        | egl::TRANSPARENT_GREEN_VALUE
        | egl::TRANSPARENT_BLUE_VALUE => (0, Rule::Ignored),
        _ => return Err(egl::BAD_ATTRIBUTE),
    })
}

fn max_height(config: Config) -> egl::Int {
    MAX_SIZE as egl::Int >> u8::from(config.has_samples)
}

pub fn attribute(id: egl::Int, name: egl::Int) -> Result<egl::Int> {
    Ok(describe(id, name)?.0)
}

/// Those that meet the wishes, best first.
pub fn choose(wishes: &[[egl::Int; 2]]) -> Result<Vec<egl::Int>> {
    let wish = |name| wishes.iter().rfind(|wish| wish[0] == name).map(|wish| wish[1]);
    wishes.iter().try_for_each(|&[name, _]| attribute(1, name).map(drop))?;
    if let Some(id) = wish(egl::CONFIG_ID).filter(|&id| id != egl::DONT_CARE) {
        return Ok(IDS.filter(|&own| own == id).collect());
    }
    let defaults =
        [[egl::SURFACE_TYPE, egl::WINDOW_BIT], [egl::RENDERABLE_TYPE, egl::OPENGL_ES_BIT]];
    let meets = |id, name, wanted| match describe(id, name) {
        _ if wanted == egl::DONT_CARE => true,
        Ok((value, Rule::AtLeast)) => value >= wanted,
        Ok((value, Rule::Exact)) => value == wanted,
        Ok((value, Rule::Mask)) => value & wanted == wanted,
        _ => true,
    };
    let all =
        || wishes.iter().chain(&defaults).map(|&[name, value]| (name, wish(name).unwrap_or(value)));
    let mut ids: Vec<_> =
        IDS.filter(|&id| all().all(|(name, wanted)| meets(id, name, wanted))).collect();
    // More bits come first, in the channels that were asked for.
    let asked = || COLOUR_SIZES.into_iter().filter(|&name| wish(name).is_some_and(|bits| bits > 0));
    ids.sort_by_key(|&id| -asked().flat_map(|name| attribute(id, name)).sum::<egl::Int>());
    Ok(ids)
}
