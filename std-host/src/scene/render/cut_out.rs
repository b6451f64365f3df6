//! How many of a pixel's samples a cut-out covers.
//!
//! A test of alpha against one half is right only from close by. From afar, alpha is the mean of
//! many texels, so a wire fence would vanish and a sieve close up. There alpha is the share of the
//! samples to keep, and a dither spreads the remainder over neighbouring pixels.

use rastrum_core::lanes::Lanes;
use rastrum_core::math::Vec2;
use rastrum_core::texture::Texture;

#[derive(Clone, Copy)]
pub(super) struct CutOut {
    /// The size of the texture that alpha comes from.
    texels: Vec2,
    samples: f32,
}

impl CutOut {
    pub fn new(opacities: &Texture<'_>, samples: u32) -> Self {
        Self { texels: opacities.size().map(|side| side as f32).into(), samples: samples as f32 }
    }
}

rastrum_core::shader! {
    impl CutOut {
        /// The share of the samples that are covered: a whole number of them. It takes the filtered
        /// alpha, the pixel's centre, and how `uv` changes to the next pixel and to the next row.
        pub fn coverage<L: Lanes<Scalar = f32>>(&self, alpha: L, pixel: Vec2<L>, [ddx, ddy]: [Vec2<L>; 2]) -> L {
            let (ddx, ddy) = (ddx * Vec2::splat(self.texels), ddy * Vec2::splat(self.texels));
            let texels_per_pixel = ddx.dot(ddx).max(ddy.dot(ddy)).sqrt();
            // Magnified, alpha ramps over a texel. This narrows the ramp to a pixel.
            let ramp = texels_per_pixel.clamp(L::literal(1e-3), L::one());
            let share = ((alpha - 0.5) / ramp + 0.5).saturate();
            let dither = (gradient_noise(pixel) - 0.5) * (texels_per_pixel - 1.0).saturate();
            let samples = L::splat(self.samples);
            (share * samples + dither * 0.98 + 0.5).floor() / samples
        }
    }

    /// Jimenez's interleaved gradient noise, from 0 to 1. Any 3 x 3 pixels span that range evenly.
    fn gradient_noise<L: Lanes>(pixel: Vec2<L>) -> L {
        (pixel.dot(Vec2::literal(0.067_110_56, 0.005_837_15)).fract() * 52.982_918).fract()
    }
}
