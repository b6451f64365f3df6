//! The pixel loop.

use core::hint::cold_path;
use core::ops::Range;

use super::config::{Config, Screen, Shading};
use super::edge::SmallEdge;
use super::modulate::{Thresholds, light_bias, to_colour, to_rgb565};
use super::outline::Outline;
use super::sample::{sample_rgb565, sample_rgba8};
use crate::format::{Rounding, Spread565};
use crate::invariant::present;
use crate::lanes::arithmetic::Plane;
use crate::lanes::{Fixed, Int};
use crate::math::Block;
use crate::merge::dither;
use crate::registers::{loop_barrier, opaque, pinned};
use crate::target::{Place, store_colours};
use crate::texture::{RawLevel, TexelFormat, Texture};

/// What changes linearly along a span, or its change for each pixel. All of it wraps round.
#[derive(Clone, Copy, Default)]
pub(super) struct Interpolants {
    /// In Q31, so that a depth just under zero fails the test as one just over one does.
    pub depth: u32,
    /// In Q32, so that only the fraction is left.
    pub uv: [u32; 2],
    /// In Q25.
    pub light: [u32; 3],
}

impl Interpolants {
    /// These, so many steps further on.
    #[inline(always)]
    pub fn after(&self, step: &Self, count: u32) -> Self {
        let go = |value: u32, step: u32| value.wrapping_add(step.wrapping_mul(count));
        let light = |channel: usize| go(self.light[channel], step.light[channel]);
        Self {
            depth: go(self.depth, step.depth),
            uv: [go(self.uv[0], step.uv[0]), go(self.uv[1], step.uv[1])],
            light: [light(0), light(1), light(2)],
        }
    }

    /// Stores those that a shading uses, and spares the work for the others.
    #[inline(always)]
    pub fn set<S: Shading>(&mut self, values: &Self) {
        (self.depth, self.light[0]) = (values.depth, values.light[0]);
        if S::IS_TEXTURED {
            self.uv = values.uv;
        }
        if !S::IS_GREY {
            self.light = values.light;
        }
    }
}

pub(super) struct Painter<'a, K: Config> {
    pub brush: Brush<'a, K>,
    pub target: Screen<'a, K>,
    pub walk: RowWalk,
    level_number: u32,
}

/// The state of a small triangle's loop over rows, which leaves the registers to the loop over pixels.
#[derive(Default)]
pub(super) struct RowWalk {
    /// Those of the window that are left.
    pub rows: Range<i32>,
    pub outline: Outline<SmallEdge>,
    /// The window's column that the outline counts from.
    pub left: i32,
}

/// What the pixel loop only reads. That is too much for a microcontroller's registers, so it is read
/// from here at each pixel, and not copied for each span.
#[repr(C)]
pub(super) struct Brush<'a, K: Config> {
    /// The pixel loop takes only their step along `x`.
    pub planes: Plane<Interpolants>,
    /// The mip level that is being read, if there is a texture.
    level: Option<RawLevel<'a, K::Texels>>,
    rounding: Rounding,
}

/// Pixels of one row, counted from the window's top left.
pub(super) struct Span {
    pub y: u32,
    pub columns: Range<u32>,
    pub start: Interpolants,
}

impl<'a, K: Config> Painter<'a, K> {
    #[inline(always)]
    pub fn new(target: Screen<'a, K>, texture: Option<&Texture<'a, K::Texels>>) -> Self {
        let planes = Plane::from_array([Interpolants::default(); 3]);
        let level = texture.and_then(|texture| texture.raw_level(0));
        Self {
            brush: Brush { planes, level, rounding: Rounding::NEAREST },
            target,
            walk: RowWalk::default(),
            level_number: 0,
        }
    }

    /// Takes the texture that it was made with.
    #[inline(always)]
    pub fn choose_level(&mut self, texture: &Texture<'a, K::Texels>, number: u32) {
        if number != self.level_number {
            (self.brush.level, self.level_number) = (texture.raw_level(number), number);
        }
    }

    /// The change from each pixel of a span to the next.
    #[inline(always)]
    pub fn step(&mut self) -> &mut Interpolants {
        &mut self.brush.planes.per_x
    }

    /// Paints a span, and leaves its start at the pixel after it.
    #[inline(never)]
    pub fn paint_span<S: Shading>(&mut self, span: &mut Span) {
        let Self { brush, target, .. } = pinned(self);
        let Some(level) = brush.level_for::<S>() else { return };
        let end = brush.paint::<S>(level, target, span.y, span.columns.clone(), span.start);
        span.start.set::<S>(&end);
    }
}

/// The texels for a pixel loop, or none for one without a texture.
type Level<'s, 'a, K> = Option<&'s RawLevel<'a, <K as Config>::Texels>>;

impl<'a, K: Config> Brush<'a, K> {
    /// Asked ahead of the loop, so that the compiler knows the answer within it.
    #[inline(always)]
    pub fn level_for<S: Shading>(&self) -> Option<Level<'_, 'a, K>> {
        if S::IS_TEXTURED { present(self.level.as_ref()).map(Some) } else { Some(None) }
    }

    /// Gives the interpolants of the pixel after the last.
    #[inline(always)]
    pub fn paint<S: Shading>(
        &self,
        level: Level<'_, 'a, K>,
        target: &mut Screen<'_, K>,
        y: u32,
        columns: Range<u32>,
        mut at: Interpolants,
    ) -> Interpolants {
        // Without a texture, there are registers for the step.
        let step = if S::IS_TEXTURED { &self.planes.per_x } else { &{ self.planes.per_x } };
        at.light[0] = at.light[0].wrapping_add(light_bias::<K, S>());
        target.with_row(
            y,
            columns.end,
            #[inline(always)]
            |row| {
                let (left, top) = (row.window().left as u32, row.window().top as u32);
                let mut thresholds = Thresholds::at::<K>([left.wrapping_add(columns.start), top]);
                let mut x = columns.start;
                while x < columns.end {
                    let threshold = thresholds.next();
                    if at.depth >> 15 < row.depth.word(x, 0) {
                        self.shade::<S>(level, row, x, &at, threshold);
                    } else {
                        cold_path();
                    }
                    loop_barrier();
                    (x, at) = (opaque(x + 1), at.after(step, 1));
                }
            },
        );
        at.light[0] = at.light[0].wrapping_sub(light_bias::<K, S>());
        at
    }

    /// Writes a pixel's depth and colour, unless its texel is cut out.
    #[inline(always)]
    fn shade<S: Shading>(
        &self,
        level: Level<'_, 'a, K>,
        row: &mut Screen<'_, K>,
        x: u32,
        at: &Interpolants,
        threshold: u32,
    ) -> Option<()> {
        // Depth is written as early as it can be, which frees its register.
        let can_cut_out = S::IS_TEXTURED && K::Texels::HAS_ALPHA;
        if !can_cut_out {
            row.depth.set_word(x, 0, at.depth >> 15);
        }
        if K::is_rgb565() {
            let texel = match level {
                Some(level) => sample_rgb565::<K>(level, at.uv, &self.rounding)?,
                None => Spread565::WHITE,
            };
            let pixel = to_rgb565::<K, S>(texel, at.light, threshold, &self.rounding);
            row.colours.set_word(
                x,
                0,
                if K::swaps_bytes() { pixel.swap_bytes() } else { pixel }.into(),
            );
        } else {
            let texel = match level {
                Some(level) => sample_rgba8::<K>(level, at.uv)?,
                None => u32::MAX,
            };
            let in_frame =
                [row.window().left + x as i32, row.window().top].map(Int::<Fixed>::splat);
            let (format, place) = (row.colours.format(), Place::Whole(Block { x: x as i32, y: 0 }));
            let (colour, dither) =
                (to_colour::<K>(texel, at.light), K::DITHER.then(|| dither(in_frame)));
            store_colours(&mut row.colours, format, place, colour, dither, [true; 4]);
        }
        if can_cut_out {
            row.depth.set_word(x, 0, at.depth >> 15);
        }
        Some(())
    }
}
