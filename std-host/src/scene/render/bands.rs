//! Cutting a large picture into bands of rows, so that scratch buffers need not be as large.

/// Bands are whole rows of the pipeline's tiles.
const ROW_STEP: u32 = 64;

/// The rows in each band but the last, for at most `pixels` pixels in a band if one step allows it.
pub(super) fn band_rows(width: u32, height: u32, pixels: usize) -> u32 {
    match u32::try_from(pixels / width as usize) {
        Ok(rows) if rows < height => (rows - rows % ROW_STEP).max(ROW_STEP).min(height),
        _ => height,
    }
}

#[cfg(test)]
mod tests {
    use super::band_rows;
    use crate::SceneRenderer;

    #[test]
    fn only_a_picture_beyond_4k_is_cut() {
        let rows = |width, height| band_rows(width, height, SceneRenderer::DEFAULT_BAND_PIXELS);
        assert_eq!([rows(1920, 1080), rows(3840, 2160), rows(1, 16384)], [1080, 2160, 16384]);
        assert_eq!([rows(16384, 16384), rows(7680, 4320)], [512, 1088]);
        assert_eq!([band_rows(100, 100, 0), band_rows(100, 10, 0)], [64, 10]);
    }
}
