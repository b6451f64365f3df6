//! Keeping the colour of clear texels out of sight.
//!
//! That colour is mostly black, and a filter mixes it into the visible texels beside it, which gives
//! a cut-out a dark fringe. So each level is averaged with alpha as the weight, and then its visible
//! colours bleed into the clear texels around them. Clear texels farther out take the colour of the
//! next level, since a trilinear filter mixes them with what is visible there.

use std::ops::Range;

use rastrum_core::math::Vec3;

use super::CLEAR;

/// Replaces the colours of a chain of levels whose alphas are already right.
pub(super) fn recolour_by_alpha(chain: &mut [[u8; 4]], size: [u32; 2], srgb: bool) {
    recolour(chain, size.map(|side| side as usize), &Mixer::new(srgb));
}

fn recolour(chain: &mut [[u8; 4]], size @ [width, height]: [usize; 2], mixer: &Mixer) {
    let (level, smaller @ [_, ..]) = chain.split_at_mut(width * height) else { return };
    let halved @ [half_width, half_height] = size.map(|side| (side / 2).max(1));
    for (at, texel) in smaller[..half_width * half_height].iter_mut().enumerate() {
        let (columns, rows) = (under(at % half_width, width), under(at / half_width, height));
        mixer.mix(texel, rows.flat_map(|y| &level[y * width..][columns.clone()]));
    }
    recolour(smaller, halved, mixer);
    for (y, row) in level.chunks_mut(width).enumerate() {
        let parents = &smaller[(y / 2).min(half_height - 1) * half_width..][..half_width];
        for (x, texel) in row.iter_mut().enumerate().filter(|(_, texel)| texel[3] <= CLEAR) {
            texel[..3].copy_from_slice(&parents[(x / 2).min(half_width - 1)][..3]);
        }
    }
    bleed(level, width, mixer);
}

/// The texels along a side that one of the next level covers.
fn under(index: usize, side: usize) -> Range<usize> {
    2 * index..(2 * index + 2 + side % 2).min(side)
}

/// Gives each clear texel the colour of its visible neighbours. A texture may repeat, so those
/// across its edges count.
fn bleed(level: &mut [[u8; 4]], width: usize, mixer: &Mixer) {
    let height = level.len() / width;
    let around = |at: usize, side: usize| {
        [at.checked_sub(1).unwrap_or(side - 1), at, if at + 1 == side { 0 } else { at + 1 }]
    };
    for y in 0..height {
        let rows = around(y, height).map(|y| y * width);
        for x in 0..width {
            let mut texel = level[y * width + x];
            if texel[3] <= CLEAR {
                let neighbours = rows.map(|row| around(x, width).map(|x| level[row + x]));
                mixer
                    .mix(&mut texel, neighbours.as_flattened().iter().filter(|own| own[3] > CLEAR));
                level[y * width + x] = texel;
            }
        }
    }
}

/// Averages colours, as light if they are sRGB.
struct Mixer {
    srgb: bool,
    /// The amount of light for each byte.
    light: [f32; 256],
}

impl Mixer {
    fn new(srgb: bool) -> Self {
        let decode = |value: f32| if srgb { Vec3::all(value).to_linear().x } else { value };
        Self { srgb, light: std::array::from_fn(|byte| decode(byte as f32 / 255.0)) }
    }

    /// Gives `texel` the mean colour of `sources` by their alpha, unless they have none.
    fn mix<'a>(&self, [colour @ .., _]: &mut [u8; 4], sources: impl Iterator<Item = &'a [u8; 4]>) {
        let (mut sum, mut weight) = (Vec3::all(0.0), 0.0);
        sources.for_each(|&[colour @ .., alpha]| {
            let light = Vec3::from(colour.map(|byte| self.light[usize::from(byte)]));
            (sum, weight) = (sum + light * f32::from(alpha), weight + f32::from(alpha));
        });
        if weight > 0.0 {
            let mean = if self.srgb { (sum / weight).to_srgb() } else { sum / weight };
            *colour = mean.to_array().map(|channel| (channel * 255.0 + 0.5) as u8);
        }
    }
}
