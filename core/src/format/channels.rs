//! Colours as bit fields of a word.

use crate::lanes::{Int, Lanes};
use crate::math::Rgba;

/// A 32-bit format that is known only at run time, as firmware describes a framebuffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct ChannelMasks([Channel; 4]);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
struct Channel {
    shift: u8,
    bits: u8,
}

impl Channel {
    const fn from_mask(mask: u32) -> Self {
        let shift = mask.trailing_zeros() % 32;
        Self { shift: shift as u8, bits: (mask >> shift).trailing_ones() as u8 }
    }

    #[inline(always)]
    const fn max(self) -> i32 {
        (1 << (self.bits % 32)) - 1
    }

    #[inline(always)]
    const fn mask(self) -> u32 {
        (self.max() as u32) << (self.shift % 32)
    }

    #[inline(always)]
    fn pack<L: Lanes>(self, value: L, dither: Option<L>) -> Int<L> {
        if self.bits == 0 {
            return Int::splat(0);
        }
        quantise(value, self.max(), dither) << self.shift.into()
    }

    #[inline(always)]
    fn field<L: Lanes>(self, word: Int<L>) -> Int<L> {
        word.unsigned_shr(self.shift.into()) & self.max()
    }

    #[inline(always)]
    fn unpack<L: Lanes>(self, word: Int<L>, missing: L) -> L {
        if self.bits == 0 { missing } else { L::from_unorm(self.field(word), self.max()) }
    }

    /// Repeats the field's high bits below it, which is how 5 or 6 bits become 8.
    #[inline(always)]
    fn widen<L: Lanes>(self, word: Int<L>, missing: i32) -> Int<L> {
        let (field, bits) = (self.field(word), u32::from(self.bits));
        match bits {
            0 => Int::splat(missing),
            1..4 => field * (255 / self.max().max(1)),
            4..8 => field << (8 - bits) | field >> (2 * bits - 8),
            _ => field >> (bits - 8),
        }
    }
}

/// Rounds to one of `0..=max`, after adding `dither`, which is within ±½ of a UNORM step.
#[inline(always)]
pub(super) fn quantise<L: Lanes>(value: L, max: i32, dither: Option<L>) -> Int<L> {
    match dither {
        Some(dither) => value.saturate() + dither * L::from_unorm(Int::splat(1), max),
        None => value,
    }
    .to_unorm(max)
}

impl ChannelMasks {
    /// Takes the bits of red, green, blue and alpha. A channel that is missing has none.
    ///
    /// Gives `None` if masks overlap, or one has a gap or more than 15 bits.
    pub const fn new(red: u32, green: u32, blue: u32, alpha: u32) -> Option<Self> {
        let masks = [red, green, blue, alpha];
        let this = Self::known(masks);
        let (mut taken, mut i) = (0, 0);
        while i < 4 {
            if this.0[i].bits > 15 || this.0[i].mask() != masks[i] || taken & masks[i] != 0 {
                return None;
            }
            taken |= masks[i];
            i += 1;
        }
        Some(this)
    }

    pub(super) const fn known([r, g, b, a]: [u32; 4]) -> Self {
        Self([
            Channel::from_mask(r),
            Channel::from_mask(g),
            Channel::from_mask(b),
            Channel::from_mask(a),
        ])
    }

    #[inline(always)]
    pub(super) fn pack_fields<L: Lanes>(self, colour: Rgba<L>, dither: Option<L>) -> Int<L> {
        let [r, g, b, a] = self.0;
        r.pack(colour.r, dither)
            | g.pack(colour.g, dither)
            | b.pack(colour.b, dither)
            | a.pack(colour.a, dither)
    }

    #[inline(always)]
    pub(super) fn unpack_fields<L: Lanes>(self, word: Int<L>) -> Rgba<L> {
        let ([r, g, b, a], zero) = (self.0, L::zero());
        Rgba::new(
            r.unpack(word, zero),
            g.unpack(word, zero),
            b.unpack(word, zero),
            a.unpack(word, L::one()),
        )
    }

    #[inline(always)]
    pub(super) fn widen_fields<L: Lanes>(self, word: Int<L>) -> Int<L> {
        let [r, g, b, a] = self.0;
        r.widen(word, 0) | g.widen(word, 0) << 8 | b.widen(word, 0) << 16 | a.widen(word, 255) << 24
    }

    #[inline(always)]
    pub(super) fn field_bits(self, wanted: [bool; 4]) -> u32 {
        let mask = |i: usize| if wanted[i] { self.0[i].mask() } else { 0 };
        mask(0) | mask(1) | mask(2) | mask(3)
    }
}
