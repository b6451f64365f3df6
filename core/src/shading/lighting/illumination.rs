//! The light at a point, before a material colours it.

use crate::lanes::{Lanes, Mask};
use crate::math::Vec3;
use crate::shading::Material;

crate::components! {
    /// The light that each of a [`Material`]'s colours multiplies. It can be a varying.
    pub struct Illumination<L> {
        /// For the ambient colour.
        pub ambient: Vec3<L>,
        /// For the diffuse colour.
        pub diffuse: Vec3<L>,
        /// For the specular colour.
        pub specular: Vec3<L>,
    }
}

crate::shader! {
    impl<L: Lanes> Illumination<L> {
        /// Takes each lane from `if_true` or from `if_false`.
        pub fn select(mask: Mask<L>, if_true: &Self, if_false: &Self) -> Self {
            Self {
                ambient: Vec3::select(mask, if_true.ambient, if_false.ambient),
                diffuse: Vec3::select(mask, if_true.diffuse, if_false.diffuse),
                specular: Vec3::select(mask, if_true.specular, if_false.specular),
            }
        }

        /// The colour of a material but for its highlights. It is not clamped.
        pub fn matte(&self, material: &Material<L>) -> Vec3<L> {
            material.emission + material.ambient * self.ambient + material.diffuse * self.diffuse
        }

        /// The colour of a material's highlights.
        pub fn highlights(&self, material: &Material<L>) -> Vec3<L> {
            material.specular * self.specular
        }

        /// The whole colour of a material.
        pub fn colour(&self, material: &Material<L>) -> Vec3<L> {
            self.matte(material) + self.highlights(material)
        }
    }
}
