//! Whether two pictures show the same thing.

use std::fmt;

use rastrum::Picture;

/// Decibels. A picture drawn without its mipmaps falls short of this.
const MIN_PSNR: f64 = 42.0;
/// A pixel strays if a channel is more than this many levels away.
const STRAY_LEVELS: u8 = 8;
/// A small object that is missing hardly moves the PSNR, so stray pixels are limited too.
const MAX_STRAY_SHARE: f64 = 0.001;

/// How close the red, green and blue of two pictures are.
#[derive(Clone, Copy)]
pub struct Likeness {
    /// The peak signal-to-noise ratio in decibels; infinite for equal pictures.
    pub psnr: f64,
    stray_share: f64,
}

impl Likeness {
    /// Compares two pictures of one size.
    pub fn of(a: &Picture, b: &Picture) -> Self {
        assert_eq!([a.width(), a.height()], [b.width(), b.height()]);
        let (mut squares, mut strays) = (0, 0);
        for (a, b) in a.pixels().iter().zip(b.pixels()) {
            let gaps = [0, 1, 2].map(|channel| a[channel].abs_diff(b[channel]));
            squares += gaps.iter().map(|&gap| u64::from(gap).pow(2)).sum::<u64>();
            strays += u32::from(gaps.iter().any(|&gap| gap > STRAY_LEVELS));
        }
        let pixels = a.pixels().len() as f64;
        let mean_square = squares as f64 / (3.0 * pixels);
        let psnr = 10.0 * (255.0 * 255.0 / mean_square).log10();
        Self { psnr, stray_share: f64::from(strays) / pixels }
    }

    /// Whether they differ by no more than two correct rasterizers may.
    pub fn is_match(self) -> bool {
        self.psnr >= MIN_PSNR && self.stray_share <= MAX_STRAY_SHARE
    }
}

impl fmt::Display for Likeness {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (psnr, percent) = (self.psnr, 100.0 * self.stray_share);
        write!(formatter, "{psnr:.1} dB, {percent:.3}% of pixels over {STRAY_LEVELS} levels apart")
    }
}
