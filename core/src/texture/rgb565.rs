//! RGB565 textures of one level in fixed point, which is how small chips have them.
//!
//! The fields are weighed as they are, and never widened to 8 bits.

use core::borrow::Borrow;

use super::sampler::Route;
use super::{Filter, Sampler, TexelFormat, Texture, Wrap};
use crate::format::Unit;
use crate::lanes::{Int, Lanes};
use crate::math::{Vec2, Vec3};

/// The shift and the mask of red, green and blue.
const FIELDS: [[u32; 2]; 3] = [[11, 31], [5, 63], [0, 31]];

/// A coordinate in 256ths of a texel.
#[inline(always)]
fn position<L: Lanes>(wrap: Wrap, coordinate: L, size: u32) -> u32 {
    (wrap.fold(coordinate).to_bits().lane(0) as u32).wrapping_mul(size) >> 8
}

/// The texels on either side of a position, and the weight of the second in 256ths.
#[inline(always)]
fn neighbours<L: Lanes>(wrap: Wrap, position: u32, size: u32) -> ([u32; 2], u32) {
    let from_centre = position.wrapping_sub(128);
    let first = from_centre as i32 >> 8;
    let texels = if wrap == Wrap::Repeat && size.is_power_of_two() {
        [first, first + 1].map(|texel| texel as u32 & (size - 1))
    } else {
        let texels = wrap.neighbours::<L>(Int::splat(first), Int::splat(size as i32));
        texels.map(|texel| texel.lane(0) as u32)
    };
    (texels, from_centre & 0xff)
}

impl<F: TexelFormat, S: Borrow<Sampler>> Texture<'_, F, S> {
    /// The colour at `uv` times `light / 256`, in levels with 24 fraction bits, if the texture is such.
    #[inline(always)]
    pub(crate) fn lit_rgb565<L: Lanes>(&self, uv: Vec2<L>, light: Vec3<L>) -> Option<[i32; 3]> {
        let sampler = self.sampler.borrow();
        if !L::FIXED || F::RGB565_SWAPPED.is_none() || sampler.route != Route::OneLevel {
            return None;
        }
        let light = light.to_array().map(|channel| channel.to_bits().lane(0));
        let Sampler { magnify, wrap, .. } = *sampler;
        let [width, height] = self.size();
        let (x, y) = (position(wrap[0], uv.x, width), position(wrap[1], uv.y, height));
        if magnify == Filter::Nearest {
            let texel = self.rgb565((x >> 8).min(width - 1), (y >> 8).min(height - 1));
            let lit = |channel: usize| {
                let [shift, mask] = FIELDS[channel];
                light[channel].wrapping_mul((texel >> shift & mask) as i32)
            };
            return Some([lit(0), lit(1), lit(2)]);
        }
        let ([left, right], across) = neighbours::<L>(wrap[0], x, width);
        let ([top, bottom], down) = neighbours::<L>(wrap[1], y, height);
        // With a row in each half of a word, one multiplication weighs both.
        let left = self.rgb565(left, top) | self.rgb565(left, bottom) << 16;
        let right = self.rgb565(right, top) | self.rgb565(right, bottom) << 16;
        let lit = |channel: usize| {
            let [shift, mask] = FIELDS[channel];
            let fields = |column: u32| column >> shift & (mask << 16 | mask);
            let rows = fields(left) * (256 - across) + fields(right) * across;
            let field = (rows & 0xffff) * (256 - down) + (rows >> 16) * down;
            (light[channel] >> 8).wrapping_mul(field as i32 >> 8)
        };
        Some([lit(0), lit(1), lit(2)])
    }

    #[inline(always)]
    fn rgb565(&self, x: u32, y: u32) -> u32 {
        let index = y.wrapping_mul(self.image.size[0]).wrapping_add(x);
        let word = self.image.texels.get(index as usize).map_or(0, |texel| texel.word());
        if F::RGB565_SWAPPED == Some(true) { (word as u16).swap_bytes().into() } else { word }
    }
}
