//! Pixel rectangles and bitmaps (sections 3.6 and 3.7).

mod draw;
mod image;
mod layout;
mod store;
mod transfer;

pub use image::Image;
pub use layout::{Content, Layout};
pub use store::PixelStores;
pub use transfer::{PixelMaps, PixelMode, Transfer};
