//! How the angles at a surface become brightness.

use crate::lanes::Lanes;
use crate::math::Vec3;

/// A model of reflection. Below, `n` is the normal, and `l` and `v` point to the light and to the
/// viewer. No model has highlights on the side that faces away from the light.
#[doc(alias("BRDF", "reflection model"))]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum LightModel {
    /// Lambert, with highlights of `(n.h)^shininess`, where `h` is halfway between `l` and `v`.
    /// This is OpenGL's.
    #[default]
    BlinnPhong,
    /// Lambert, with highlights of `(r.v)^shininess`, where `r` is `l` mirrored about `n`.
    Phong,
    /// `max(n.l, 0)`, and no highlights.
    Lambert,
    /// `(n.l / 2 + 1/2)²`, which reaches round to the far side, and no highlights.
    HalfLambert,
    /// Blinn-Phong in steps: a highlight is full where it would be over a half, and else absent.
    Toon {
        /// The diffuse light is rounded up to one of so many levels above darkness. Zero counts as
        /// one.
        bands: u8,
    },
    /// The lights are ignored, and the diffuse colour shows in full. That needs no normals, so it
    /// suits lines and points.
    Unlit,
}

crate::shader! {
    impl LightModel {
        /// The strength of the diffuse light, given `n.l`.
        pub fn diffuse<L: Lanes>(self, facing: L) -> L {
            match self {
                Self::BlinnPhong | Self::Phong | Self::Lambert => facing.max(L::zero()),
                Self::HalfLambert => {
                    let wrapped = facing * 0.5 + 0.5;
                    wrapped * wrapped
                }
                Self::Toon { bands } => {
                    let bands = L::from_int(i32::from(bands.max(1)).into());
                    (-(-facing * bands).floor() / bands).saturate()
                }
                Self::Unlit => L::one(),
            }
        }

        /// Whether [`highlight`](Self::highlight) can be more than zero.
        pub const fn has_highlights(self) -> bool {
            matches!(self, Self::BlinnPhong | Self::Phong | Self::Toon { .. })
        }

        /// The strength of the highlight, given unit vectors.
        #[doc(alias = "specular")]
        pub fn highlight<L: Lanes>(
            self,
            normal: Vec3<L>,
            to_light: Vec3<L>,
            to_viewer: Vec3<L>,
            shininess: L,
        ) -> L {
            let (facing, zero) = (normal.dot(to_light), L::zero());
            let lit = facing.greater(zero);
            if !self.has_highlights() || !lit.any() {
                return zero;
            }
            let half = to_light + to_viewer;
            let (base, exponent) = if matches!(self, Self::Phong) {
                ((facing + facing) * normal.dot(to_viewer) - to_light.dot(to_viewer), shininess)
            } else if L::FIXED {
                (normal.dot(half.normalize()), shininess)
            } else {
                // The power takes the root, which saves one here.
                let n_dot_h = normal.dot(half);
                (n_dot_h * n_dot_h.abs() / half.dot(half), shininess * 0.5)
            };
            // A normal that is too long could make this infinite, and a black material then NaN.
            let strength = lit.select(base.pow(exponent).min(L::literal(16384.0)), zero);
            match self {
                Self::Toon { .. } => strength.greater(L::literal(0.5)).select(L::one(), zero),
                _ => strength,
            }
        }
    }
}
