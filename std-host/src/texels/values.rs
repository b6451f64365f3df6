//! Reading one value from each pixel of a picture.

use crate::{Channel, Map, Picture};

/// The base and the gain of a map's `-mm`, as bits so that they can be a key.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Range([u32; 2]);

impl Range {
    pub const WHOLE: Self = Self([0f32.to_bits(), 1f32.to_bits()]);

    pub fn of(map: &Map) -> Self {
        Self([map.base.to_bits(), map.gain.to_bits()])
    }

    /// What each byte becomes.
    pub(super) fn table(self) -> [u8; 256] {
        let [base, gain] = self.0.map(f32::from_bits);
        std::array::from_fn(|byte| (base * 255.0 + gain * byte as f32 + 0.5) as u8)
    }
}

/// One channel of one of a model's pictures.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Values {
    pub picture: usize,
    pub channel: Channel,
    pub range: Range,
}

impl Values {
    /// The channel that a map names, or else the `usual` one.
    pub fn of(map: &Map, usual: Channel) -> Self {
        Self { picture: map.picture, channel: map.channel.unwrap_or(usual), range: Range::of(map) }
    }

    pub fn alpha(picture: usize) -> Self {
        Self { picture, channel: Channel::Alpha, range: Range::WHOLE }
    }

    /// Gives the value of a pixel.
    pub fn reader(self) -> impl Fn([u8; 4]) -> u8 {
        let table = self.range.table();
        move |pixel| {
            let [red, green, blue, alpha] = pixel.map(usize::from);
            table[match self.channel {
                Channel::Red => red,
                Channel::Green => green,
                Channel::Blue => blue,
                Channel::Alpha => alpha,
                // The weights of Rec. 709 in 256ths, which leave a grey as it is.
                Channel::Luminance => (54 * red + 183 * green + 19 * blue) >> 8,
            }]
        }
    }
}

/// What a picture's alpha holds.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Alpha {
    Full,
    /// Zero throughout, as programs leave it that do not use it.
    Zero,
    Shape,
}

impl Alpha {
    pub fn of(picture: &Picture) -> Self {
        if picture.is_opaque() {
            Self::Full
        } else if picture.pixels().iter().all(|&[.., alpha]| alpha == 0) {
            Self::Zero
        } else {
            Self::Shape
        }
    }
}
