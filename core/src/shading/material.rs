//! The colours of a surface.

use crate::lanes::{Lanes, Mask, Scalar};
use crate::math::{Rgba, Vec3};

/// How a surface reflects light. As a uniform it holds scalars; in a shader it may hold lanes.
#[doc(alias = "glMaterial")]
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Material<S = f32> {
    /// The colour under ambient light.
    pub ambient: Vec3<S>,
    /// The colour under direct light.
    pub diffuse: Vec3<S>,
    /// The colour of highlights.
    pub specular: Vec3<S>,
    /// The light that the surface gives off.
    pub emission: Vec3<S>,
    /// The exponent of highlights: the greater, the tighter.
    pub shininess: S,
    /// The alpha of its fragments.
    pub opacity: S,
}

impl<S: Scalar> Material<S> {
    /// An opaque surface of one colour, with no highlights.
    #[doc(alias("diffuse", "Lambert"))]
    pub const fn matte(colour: Vec3<S>) -> Self {
        let black = Vec3::all(S::ZERO);
        Self {
            ambient: colour,
            diffuse: colour,
            specular: black,
            emission: black,
            shininess: S::ONE,
            opacity: S::ONE,
        }
    }

    /// Adds highlights.
    #[doc(alias = "specular")]
    #[must_use]
    pub const fn with_highlights(self, specular: Vec3<S>, shininess: S) -> Self {
        Self { specular, shininess, ..self }
    }

    crate::setters::setters! {
        with_ambient(ambient: Vec3<S>) = ambient;
        with_emission(emission: Vec3<S>) = emission;
        with_opacity(opacity: S) = opacity;
    }
}

/// What a vertex's colour does to a [`Material`]. Those that replace a colour are the modes of
/// OpenGL's `glColorMaterial`.
#[doc(alias = "glColorMaterial")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum VertexColour {
    /// Nothing.
    Ignored,
    /// It multiplies the ambient and diffuse colours and the opacity.
    Tint,
    /// It replaces the ambient colour.
    Ambient,
    /// It replaces the diffuse colour and the opacity.
    Diffuse,
    /// It replaces the ambient and diffuse colours and the opacity.
    AmbientAndDiffuse,
    /// It replaces the specular colour.
    Specular,
    /// It replaces the emission.
    Emission,
}

crate::shader! {
    impl<L: Lanes> Material<L> {
        /// Puts a uniform in every lane.
        pub fn splat(material: &Material<L::Scalar>) -> Self {
            Self {
                ambient: Vec3::splat(material.ambient),
                diffuse: Vec3::splat(material.diffuse),
                specular: Vec3::splat(material.specular),
                emission: Vec3::splat(material.emission),
                shininess: L::splat(material.shininess),
                opacity: L::splat(material.opacity),
            }
        }

        /// Takes each lane from `if_true` or from `if_false`.
        pub fn select(mask: Mask<L>, if_true: &Self, if_false: &Self) -> Self {
            Self {
                ambient: Vec3::select(mask, if_true.ambient, if_false.ambient),
                diffuse: Vec3::select(mask, if_true.diffuse, if_false.diffuse),
                specular: Vec3::select(mask, if_true.specular, if_false.specular),
                emission: Vec3::select(mask, if_true.emission, if_false.emission),
                shininess: mask.select(if_true.shininess, if_false.shininess),
                opacity: mask.select(if_true.opacity, if_false.opacity),
            }
        }

        /// The material at a vertex of that colour.
        #[must_use]
        pub fn coloured(self, role: VertexColour, colour: Rgba<L>) -> Self {
            let (rgb, opacity) = (colour.rgb(), colour.a);
            match role {
                VertexColour::Ignored => self,
                VertexColour::Tint => Self {
                    ambient: self.ambient * rgb,
                    diffuse: self.diffuse * rgb,
                    opacity: self.opacity * opacity,
                    ..self
                },
                VertexColour::Ambient => Self { ambient: rgb, ..self },
                VertexColour::Diffuse => Self { diffuse: rgb, opacity, ..self },
                VertexColour::AmbientAndDiffuse => {
                    Self { ambient: rgb, diffuse: rgb, opacity, ..self }
                }
                VertexColour::Specular => Self { specular: rgb, ..self },
                VertexColour::Emission => Self { emission: rgb, ..self },
            }
        }

        /// The shininess, unless the specular colour is black in every lane: what
        /// [`Lighting::illuminate`](super::Lighting::illuminate) takes.
        pub fn highlight_exponent(&self) -> Option<L> {
            let Vec3 { x, y, z } = self.specular.abs();
            if (x + y + z).greater(L::zero()).any() { Some(self.shininess) } else { None }
        }
    }
}
