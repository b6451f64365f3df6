//! How pixels are stored.

mod channels;
mod colour;
mod depth;
#[cfg(feature = "embedded-graphics")]
mod display;
mod encoding;
mod half;
pub(crate) mod rgb565_levels;
mod spread565;
mod srgb;
mod unit;
mod unscaled;

pub use channels::ChannelMasks;
pub use colour::{Bgra8, ColourFormat, Grey8, Mono1, Rgb8, Rgb565, Rgb565Swapped, Rgba8, Xrgb8888};
pub use depth::{Depth16, Depth32F, DepthFormat, NoDepth, Stencil8};
pub(crate) use depth::{DepthStep, to_depth};
#[cfg(feature = "embedded-graphics")]
pub use display::DisplayFormat;
pub(crate) use encoding::{Encode, Encoding, Rgba8Like};
pub(crate) use spread565::{Rounding, Spread565};
pub use srgb::Srgba8;
pub(crate) use unit::Unit;
pub(crate) use unscaled::{Content, from_float_bits, to_float_bits};
pub use unscaled::{R32F, R32U, Rgba16F, Rgba32F};

/// A way of storing pixels in a [`Buffer`](crate::Buffer).
pub trait Format: sealed::Sealed + Copy + PartialEq + Send + Sync + 'static {
    /// The element of the slice that holds the pixels.
    type Unit: Unit;
    /// One, or eight for a bit per pixel.
    const PIXELS_PER_UNIT: u32 = 1;
}

mod sealed {
    pub trait Sealed {}
}

/// Declares formats that need no data.
macro_rules! formats {
    ($($(#[$doc:meta])* $name:ident: $unit:ty $(, $constant:ident: $kind:ty = $value:expr)?;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        #[cfg_attr(feature = "defmt", derive(defmt::Format))]
        pub struct $name;

        impl $crate::format::sealed::Sealed for $name {}

        impl $crate::format::Format for $name {
            type Unit = $unit;
            $(const $constant: $kind = $value;)?
        }
    )*};
}
use formats;
