//! Pixel storage modes (section 3.6.1): where each pixel lies in the caller's memory.

use super::image::Arrangement;
use super::layout::Layout;
use crate::api::{Parameters, Sink};
use crate::error::{Error, Result, size};
use crate::{Context, gl};

/// The values of the modes, in the order of [`NAMES`].
#[derive(Clone, Copy)]
pub struct PixelStore([usize; 8]);

#[derive(Clone, Copy, Default)]
pub struct PixelStores {
    pub unpack: PixelStore,
    pub pack: PixelStore,
}

const NAMES: [[u32; 2]; 8] = [
    [gl::UNPACK_SWAP_BYTES, gl::PACK_SWAP_BYTES],
    [gl::UNPACK_LSB_FIRST, gl::PACK_LSB_FIRST],
    [gl::UNPACK_ALIGNMENT, gl::PACK_ALIGNMENT],
    [gl::UNPACK_ROW_LENGTH, gl::PACK_ROW_LENGTH],
    [gl::UNPACK_IMAGE_HEIGHT, gl::PACK_IMAGE_HEIGHT],
    [gl::UNPACK_SKIP_PIXELS, gl::PACK_SKIP_PIXELS],
    [gl::UNPACK_SKIP_ROWS, gl::PACK_SKIP_ROWS],
    [gl::UNPACK_SKIP_IMAGES, gl::PACK_SKIP_IMAGES],
];
const ALIGNMENT: usize = 2;

impl Default for PixelStore {
    fn default() -> Self {
        Self([0, 0, 4, 0, 0, 0, 0, 0])
    }
}

impl PixelStore {
    pub const TIGHT: Self = Self([0, 0, 1, 0, 0, 0, 0, 0]);

    /// Where the pixels of an image of so many dimensions lie.
    pub fn arrange(
        &self,
        size: [usize; 3],
        dimensions: usize,
        layout: [u32; 2],
    ) -> Result<Arrangement> {
        let layout = Layout::new(layout)?;
        // In 128 bits, nothing here can overflow.
        let [
            swaps_bytes,
            is_lsb_first,
            alignment,
            row_length,
            image_height,
            skip_pixels,
            skip_rows,
            skip_images,
        ] = self.0.map(|own| own as u128);
        let ([width, height, depth], bits) = (size.map(|side| side as u128), layout.bits() as u128);
        let or = |given, own| if given > 0 { given } else { own };
        let row_stride = (or(row_length, width) * bits).div_ceil(8).next_multiple_of(alignment);
        let image_stride = if dimensions == 3 { row_stride * or(image_height, height) } else { 0 };
        let (start, first_bit) = (
            skip_images * image_stride + skip_rows * row_stride + skip_pixels * bits / 8,
            skip_pixels * bits % 8,
        );
        let len = match width * height * depth {
            0 => 0,
            _ => {
                (depth - 1) * image_stride
                    + (height - 1) * row_stride
                    + (first_bit + width * bits).div_ceil(8)
            }
        };
        Error::InvalidValue
            .unless((start + len).max(image_stride).max(row_stride) <= isize::MAX as u128)?;
        Ok(Arrangement {
            layout,
            size,
            start: start as usize,
            len: len as usize,
            strides: [row_stride as usize, image_stride as usize],
            first_bit: first_bit as usize,
            swaps_bytes: swaps_bytes != 0,
            is_lsb_first: is_lsb_first != 0,
        })
    }
}

impl PixelStores {
    /// A mode's place among the names, and its value.
    fn mode(&mut self, name: u32) -> Result<(usize, &mut usize)> {
        let place = NAMES.iter().position(|pair| pair.contains(&name)).ok_or(Error::InvalidEnum)?;
        Ok((
            place,
            &mut if NAMES[place][0] == name { &mut self.unpack } else { &mut self.pack }.0[place],
        ))
    }

    pub fn get(&mut self, name: u32, out: Sink) -> Result {
        out.count(*self.mode(name)?.1)
    }
}

impl Context {
    pub(crate) fn pixel_store(&mut self, name: u32, value: Parameters) -> Result {
        let (place, mode) = self.stores.mode(name)?;
        Error::InvalidValue
            .unless(place != ALIGNMENT || [1, 2, 4, 8].contains(&value.integer()))?;
        *mode = if place < ALIGNMENT { value.boolean().into() } else { size(value.integer())? };
        Ok(())
    }
}
