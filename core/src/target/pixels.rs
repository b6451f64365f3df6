//! Reading and writing a buffer's pixels as colours.

use super::Buffer;
use crate::format::{ColourFormat, Content, from_float_bits, to_float_bits};
use crate::lanes::{Int, Lanes, MAX_WIDTH, Mask, SetBits};
use crate::math::{Block, Rgba};

/// Where the lanes' colours go, counted from the buffer's top left.
#[derive(Clone, Copy)]
pub(crate) enum Place<L: Lanes> {
    /// All the pixels of a block.
    Whole(Block),
    /// Some of the pixels of a block.
    Part(Block, Mask<L>),
    /// A pixel for each lane that has its bit set. Only for writes of all channels.
    Scattered([Int<L>; 2], u32),
}

impl<L: Lanes> Place<L> {
    #[inline(always)]
    pub fn pixels(self) -> [Int<L>; 2] {
        match self {
            Self::Whole(block) | Self::Part(block, _) => block.pixels(),
            Self::Scattered(pixels, _) => pixels,
        }
    }

    #[inline(always)]
    fn lanes(self) -> SetBits {
        SetBits(u64::from(match self {
            Self::Whole(_) => Mask::<L>::ALL_BITS,
            Self::Part(_, live) => live.bits(),
            Self::Scattered(_, lanes) => lanes,
        }))
    }
}

impl<F: ColourFormat> Buffer<'_, F> {
    #[inline(always)]
    pub(crate) fn load_colours<L: Lanes>(&mut self, block: Block) -> Rgba<L> {
        if F::CONTENT != Content::FourFloats {
            return self.format().unpack(self.load(block));
        }
        let mut words = [[0; 4]; MAX_WIDTH];
        for (lane, words) in words[..L::WIDTH].iter_mut().enumerate() {
            let (x, y) = block.pixel(lane);
            *words = self.four_words(x, y).map_or([0; 4], |pixel| *pixel);
        }
        let [r, g, b, a] = Int::load_interleaved(words.as_flattened(), 0, 4);
        Rgba::new(from_float_bits(r), from_float_bits(g), from_float_bits(b), from_float_bits(a))
    }

    /// `dither` is within ±½ of a level.
    #[inline(always)]
    pub(crate) fn store_colours<L: Lanes>(
        &mut self,
        place: Place<L>,
        colours: Rgba<L>,
        dither: Option<L>,
        channels: [bool; 4],
    ) {
        if F::CONTENT == Content::FourFloats {
            return self.store_four_floats(place, colours, channels);
        }
        let mut words = self.format().pack(colours, dither);
        if let Place::Whole(block) | Place::Part(block, _) = place
            && channels != [true; 4]
        {
            let written = self.format().bits_of(channels) as i32;
            words = words & written | self.load::<L>(block) & !written;
        }
        match place {
            Place::Whole(block) => self.store(block, words),
            Place::Part(block, live) => self.store_where(block, live, words),
            Place::Scattered([x, y], lanes) => {
                let (x, y, words) = (x.to_words(), y.to_words(), words.to_words());
                if lanes == Mask::<L>::ALL_BITS {
                    for lane in 0..L::WIDTH {
                        self.set_word(x[lane], y[lane], words[lane]);
                    }
                } else {
                    for lane in place.lanes().map(|lane| lane % MAX_WIDTH) {
                        self.set_word(x[lane], y[lane], words[lane]);
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn store_four_floats<L: Lanes>(
        &mut self,
        place: Place<L>,
        Rgba { r, g, b, a }: Rgba<L>,
        channels: [bool; 4],
    ) {
        let ([x, y], mut words) = (place.pixels(), [[0; 4]; MAX_WIDTH]);
        let bits = [to_float_bits(r), to_float_bits(g), to_float_bits(b), to_float_bits(a)];
        Int::store_interleaved(bits, words.as_flattened_mut(), 0, 4);
        let (x, y) = (x.to_words(), y.to_words());
        for lane in place.lanes().map(|lane| lane % MAX_WIDTH) {
            let Some(pixel) = self.four_words(x[lane], y[lane]) else { continue };
            for channel in (0..4).filter(|&channel| channels[channel]) {
                pixel[channel] = words[lane][channel];
            }
        }
    }

    fn four_words(&mut self, x: u32, y: u32) -> Option<&mut [u32; 4]> {
        bytemuck::try_cast_mut(self.row_mut(y).get_mut(x as usize)?).ok()
    }
}
