//! OpenGL's texture functions (3.3 compatibility profile, section 3.9.16).

use crate::lanes::{Lanes, Scalar};
use crate::math::{Rgba, Vec3};

/// How a texel joins the colour so far. Unless it says otherwise, the alphas multiply.
#[doc(alias("glTexEnv", "texture environment"))]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Combine<S = f32> {
    /// The product.
    #[default]
    Modulate,
    /// The texel, and its alpha.
    Replace,
    /// The texel covers the colour as far as its alpha says, and the colour keeps its own alpha.
    Decal,
    /// Each channel of the texel says how far the colour goes towards this one.
    Blend(Vec3<S>),
    /// The sum.
    Add,
}

/// The channels of a texture that count: OpenGL's base format. The others leave the colour alone.
#[doc(alias = "base format")]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Channels {
    /// All four.
    #[default]
    Rgba,
    /// Red, green and blue.
    Rgb,
    /// Alpha.
    Alpha,
}

crate::shader! {
    impl<S: Scalar> Combine<S> {
        /// The new colour, within 0..=1.
        pub fn apply<L: Lanes<Scalar = S>>(
            &self,
            colour: Rgba<L>,
            texel: Rgba<L>,
            channels: Channels,
        ) -> Rgba<L> {
            let (under, over, alpha) = (colour.rgb(), texel.rgb(), colour.a * texel.a);
            let (rgb, alpha) = match (*self, channels) {
                (Self::Modulate, _) => (under * over, alpha),
                (Self::Replace, _) | (Self::Decal, Channels::Rgb) => (over, texel.a),
                (Self::Decal, _) => (under.lerp(over, texel.a), colour.a),
                (Self::Blend(target), _) => (under + (Vec3::splat(target) - under) * over, alpha),
                (Self::Add, _) => (under + over, alpha),
            };
            let combined = match channels {
                Channels::Rgba => Rgba::from_rgb(rgb, alpha),
                Channels::Rgb => Rgba::from_rgb(rgb, colour.a),
                Channels::Alpha => Rgba::from_rgb(under, alpha),
            };
            combined.saturate()
        }
    }
}
