//! An RGB565 colour with room to multiply all its channels at once.

/// Blue in bits 0 to 4, red in 11 to 15 and green in 21 to 26. Each has five free bits above it.
#[derive(Clone, Copy)]
pub(crate) struct Spread565(pub u32);

impl Spread565 {
    const CHANNELS: u32 = 0x07e0_f81f;
    pub const WHITE: Self = Self(Self::CHANNELS);

    #[inline(always)]
    pub const fn of(pixel: u16) -> Self {
        Self((pixel as u32 | (pixel as u32) << 16) & Self::CHANNELS)
    }

    /// Keeps each byte's high bits, which undoes a widening exactly.
    #[inline(always)]
    pub const fn of_rgba8(word: u32) -> Self {
        Self((word & 0xf8) << 8 | (word & 0xfc00) << 11 | word >> 19 & 0x1f)
    }

    /// Rounds a sum of colours times weights. The weights are in 32nds, and add up to one at most.
    #[inline(always)]
    pub const fn of_weighted_sum(sum: u32, rounding: &Rounding) -> Self {
        Self(sum.wrapping_add(rounding.halves) >> 5 & rounding.channels)
    }

    #[inline(always)]
    pub const fn packed(self) -> u16 {
        (self.0 | self.0 >> 16) as u16
    }

    /// Red, green and blue.
    #[inline(always)]
    pub const fn channels(self) -> [u32; 3] {
        [self.0 >> 11 & 0x1f, self.0 >> 21, self.0 & 0x1f]
    }

    /// Red and blue in their places, without green.
    #[inline(always)]
    pub const fn red_and_blue(self) -> u32 {
        self.0 & 0xffff
    }
}

/// Two constants that Arm takes four instructions to make, and one to load.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Rounding {
    halves: u32,
    channels: u32,
}

impl Rounding {
    pub const NEAREST: Self =
        Self { halves: 16 << 21 | 16 << 11 | 16, channels: Spread565::CHANNELS };
}
