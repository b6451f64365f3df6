//! Lit texels in the units of an RGB565 display.
//!
//! Small chips have RGB565 textures of one mip level, and work in fixed point. For those, a texel's
//! fields are filtered and lit as they are, and never widened to 8 bits.

use core::borrow::Borrow;

use super::sampler::Route;
use super::{Filter, Sampler, TexelFormat, Texture, Wrap};
use crate::format::Unit;
use crate::format::rgb565_levels::Rgb565Levels;
use crate::lanes::arithmetic::Conversion;
use crate::lanes::{Fixed, Int, Lanes};
use crate::math::{Vec2, Vec3};

/// The shift and the mask of red, green and blue.
const FIELDS: [[u32; 2]; 3] = [[11, 31], [5, 63], [0, 31]];

/// A coordinate in 256ths of a texel.
#[inline(always)]
fn position(wrap: Wrap, coordinate: Fixed, size: u32) -> u32 {
    (wrap.fold(coordinate).raw() as u32).wrapping_mul(size) >> 8
}

/// The texels on either side of a position, and the weight of the second in 256ths.
#[inline(always)]
fn neighbours(wrap: Wrap, position: u32, size: u32) -> ([u32; 2], u32) {
    let from_centre = position.wrapping_sub(128);
    let first = from_centre as i32 >> 8;
    let texels = if wrap == Wrap::Repeat && size.is_power_of_two() {
        [first, first + 1].map(|texel| texel as u32 & (size - 1))
    } else {
        let texels = wrap.neighbours::<Fixed>(Int::splat(first), Int::splat(size as i32));
        texels.map(|texel| texel.lane(0) as u32)
    };
    (texels, from_centre & 0xff)
}

impl<F: TexelFormat, S: Borrow<Sampler>> Texture<'_, F, S> {
    /// What [`sample`](Self::sample) gives, times a `light` whose channels run from 0 to 256.
    ///
    /// It suits any texture and any lanes. In fixed point, an RGB565 texture with a nearest or a
    /// bilinear sampler and no mipmaps takes far fewer instructions this way, since its texels are in
    /// the result's units already.
    #[doc(alias("modulate", "GL_MODULATE"))]
    #[inline(always)]
    pub fn sample_lit<L: Lanes>(
        &self,
        uv: Vec2<L>,
        ddx: Vec2<L>,
        ddy: Vec2<L>,
        light: Vec3<L>,
    ) -> Rgb565Levels<L> {
        if F::RGB565_SWAPPED.is_some()
            && self.sampler.borrow().route == Route::OneLevel
            && let Some(uv) = L::Arithmetic::as_fixed(uv.to_array())
            && let Some(light) = L::Arithmetic::as_fixed(light.to_array())
        {
            return Rgb565Levels::from_steps_q24(self.lit_steps(uv, light.map(Fixed::raw)));
        }
        let texel = self.sample(uv, ddx, ddy);
        let lit = texel.rgb() * light * L::literal(1.0 / 256.0);
        Rgb565Levels::new(Rgb565Levels::scale(lit), texel.a)
    }

    /// Each channel's UNORM steps times the light, in Q8.24. The light is 256 in Q16.16 at full
    /// strength, which is one in Q8.24.
    #[inline(always)]
    fn lit_steps(&self, [u, v]: [Fixed; 2], light: [i32; 3]) -> [i32; 3] {
        let Sampler { magnify, wrap, .. } = *self.sampler.borrow();
        let [width, height] = self.size();
        let (x, y) = (position(wrap[0], u, width), position(wrap[1], v, height));
        if magnify == Filter::Nearest {
            let texel = self.rgb565((x >> 8).min(width - 1), (y >> 8).min(height - 1));
            let lit = |channel: usize| {
                let [shift, mask] = FIELDS[channel];
                light[channel].wrapping_mul((texel >> shift & mask) as i32)
            };
            return [lit(0), lit(1), lit(2)];
        }
        let ([left, right], weight_x) = neighbours(wrap[0], x, width);
        let ([top, bottom], weight_y) = neighbours(wrap[1], y, height);
        // With a row in each half of a word, one multiplication weighs both.
        let left = self.rgb565(left, top) | self.rgb565(left, bottom) << 16;
        let right = self.rgb565(right, top) | self.rgb565(right, bottom) << 16;
        let lit = |channel: usize| {
            let [shift, mask] = FIELDS[channel];
            let fields = |column: u32| column >> shift & (mask << 16 | mask);
            let rows = fields(left) * (256 - weight_x) + fields(right) * weight_x;
            let steps_q16 = (rows & 0xffff) * (256 - weight_y) + (rows >> 16) * weight_y;
            (light[channel] >> 8).wrapping_mul(steps_q16 as i32 >> 8)
        };
        [lit(0), lit(1), lit(2)]
    }

    /// The texel in a column and a row of the texture, with red in its high bits.
    #[inline(always)]
    fn rgb565(&self, x: u32, y: u32) -> u32 {
        let index = y.wrapping_mul(self.image.chain.size[0]).wrapping_add(x) as usize;
        debug_assert!(
            index < self.image.texels.slice.len(),
            "wrapping keeps a texel in its texture"
        );
        let word = self.image.texels.slice.get(index).map_or(0, |texel| texel.word());
        if F::RGB565_SWAPPED == Some(true) { (word as u16).swap_bytes().into() } else { word }
    }
}
