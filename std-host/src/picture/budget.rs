//! The limit on all of a job's pictures together. A file of some kilobytes can hold a gigabyte.

use super::Picture;
use super::decode::{decode, size_in};
use crate::{Cause, limits};

/// Counts the pixels that have been decoded.
#[derive(Default)]
pub(crate) struct PixelBudget {
    used: u64,
}

impl PixelBudget {
    pub const SPENT: Cause =
        Cause::TooLarge { limit: limits::TOTAL_PIXELS, unit: "pixels in all pictures together" };

    /// Decodes a file, if its header shows that it fits.
    pub fn decode(&mut self, bytes: &[u8]) -> Result<Picture, Cause> {
        let [width, height] = size_in(bytes)?.map(u64::from);
        let used = self.used + width * height;
        if used > limits::TOTAL_PIXELS {
            return Err(Self::SPENT);
        }
        decode(bytes).inspect(|_| self.used = used)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::PictureFormat;

    #[test]
    fn the_picture_that_would_pass_the_limit_is_refused() {
        let mut file = Vec::new();
        Picture::new(3, 2).unwrap().encode(PictureFormat::Png, &mut file).unwrap();
        let mut budget = PixelBudget { used: limits::TOTAL_PIXELS - 12 };
        let outcomes = [(); 3].map(|()| budget.decode(&file).err());
        assert_eq!(outcomes, [None, None, Some(PixelBudget::SPENT)]);
    }
}
