//! The lights of a scene, summed as in OpenGL 3.3 (compatibility profile, section 2.13.1).

use super::{Illumination, Light, LightModel, MAX_LIGHTS};
use crate::Error;
use crate::lanes::{Lanes, Scalar};
use crate::math::Vec3;
use crate::out_of_line;

/// From where a scene is seen.
#[doc(alias = "GL_LIGHT_MODEL_LOCAL_VIEWER")]
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Viewer<S = f32> {
    /// From this point.
    Local(Vec3<S>),
    /// From infinitely far away along this unit vector, as by a parallel projection.
    Distant(Vec3<S>),
}

crate::shader! {
    impl<S: Scalar> Viewer<S> {
        /// The unit vector from a point to the viewer.
        pub fn direction_from<L: Lanes<Scalar = S>>(&self, point: Vec3<L>) -> Vec3<L> {
            match *self {
                Self::Local(eye) => (Vec3::splat(eye) - point).normalize(),
                Self::Distant(direction) => Vec3::splat(direction),
            }
        }

        /// How far a point is from a local viewer. For a distant one, how far it is behind the
        /// plane through the origin.
        pub fn distance_to<L: Lanes<Scalar = S>>(&self, point: Vec3<L>) -> L {
            let offset = match *self {
                Self::Local(eye) => Vec3::splat(eye) - point,
                Self::Distant(_) => -point,
            };
            self.direction_from(point).dot(offset)
        }
    }
}

/// When highlights join the rest of a surface's colour.
#[doc(alias("GL_LIGHT_MODEL_COLOR_CONTROL", "separate specular"))]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Highlights {
    /// The texture tints them: OpenGL's `GL_SINGLE_COLOR`.
    BeforeTexture,
    /// They keep their colour: OpenGL's `GL_SEPARATE_SPECULAR_COLOR`.
    #[default]
    AfterTexture,
}

/// Up to eight lights, a viewer and a [`LightModel`], all in one space of your choice.
///
/// ```
/// use rastrum_core::math::Vec3;
/// use rastrum_core::shading::{Light, Lighting, Material, Viewer};
///
/// let lamp = Light::point(Vec3::new(0.0, 2.0, 0.0)).with_attenuation(0.0, 0.0, 1.0);
/// let lighting = Lighting::new(Viewer::Local(Vec3::new(0.0, 1.0, 5.0))).with_lights(&[lamp])?;
///
/// let (floor, up) = (Material::matte(Vec3::all(1.0)), Vec3::new(0.0, 1.0, 0.0));
/// let light = lighting.illuminate(Vec3::all(0.0), up, floor.highlight_exponent());
/// assert_eq!(light.colour(&floor), Vec3::all(0.25));
/// # Ok::<(), rastrum_core::Error>(())
/// ```
#[doc(alias = "glLightModel")]
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Lighting<'a, S = f32> {
    /// From where highlights, reflections and fog are seen.
    pub viewer: Viewer<S>,
    /// The ambient light that belongs to no light. Black by default.
    pub ambient: Vec3<S>,
    /// How angles become brightness. Blinn-Phong by default.
    pub model: LightModel,
    /// Whether shaders light back faces with the normal reversed, and with the back material. By
    /// default a back face looks like its front.
    pub two_sided: bool,
    /// When shaders add highlights. After the texture by default.
    pub highlights: Highlights,
    lights: [Light<'a, S>; MAX_LIGHTS],
    count: usize,
}

impl<'a, S: Scalar> Lighting<'a, S> {
    /// Darkness.
    pub const fn new(viewer: Viewer<S>) -> Self {
        Self {
            viewer,
            ambient: Vec3::all(S::ZERO),
            model: LightModel::BlinnPhong,
            two_sided: false,
            highlights: Highlights::AfterTexture,
            lights: [Light::point(Vec3::all(S::ZERO)); MAX_LIGHTS],
            count: 0,
        }
    }

    /// Adds lights to those that it has.
    pub fn with_lights(mut self, lights: &[Light<'a, S>]) -> Result<Self, Error> {
        for light in lights {
            *self.lights.get_mut(self.count).ok_or(Error::TooManyLights)? = *light;
            self.count += 1;
        }
        Ok(self)
    }

    crate::setters::setters! {
        with_viewer(viewer: Viewer<S>) = viewer;
        with_ambient(ambient: Vec3<S>) = ambient;
        with_model(model: LightModel) = model;
        with_two_sided(two_sided: bool) = two_sided;
        with_highlights(highlights: Highlights) = highlights;
    }

    crate::shader! {
        /// The lights, in the order that they were added.
        pub fn lights(&self) -> &[Light<'a, S>] {
            debug_assert!(self.count <= self.lights.len());
            self.lights.get(..self.count).unwrap_or(&[])
        }

        /// The light at a point with a unit normal. Without a shininess there are no highlights,
        /// which saves most of the work.
        pub fn illuminate<L: Lanes<Scalar = S>>(
            &self,
            point: Vec3<L>,
            normal: Vec3<L>,
            shininess: Option<L>,
        ) -> Illumination<L> {
            out_of_line!(L, || self.sum(point, normal, shininess))
        }

        fn sum<L: Lanes<Scalar = S>>(
            &self,
            point: Vec3<L>,
            normal: Vec3<L>,
            shininess: Option<L>,
        ) -> Illumination<L> {
            let black = Vec3::all(L::zero());
            if matches!(self.model, LightModel::Unlit) {
                return Illumination {
                    ambient: black,
                    diffuse: Vec3::all(L::one()),
                    specular: black,
                };
            }
            let shininess = if self.model.has_highlights() { shininess } else { None };
            let to_viewer =
                if shininess.is_some() { self.viewer.direction_from(point) } else { black };
            let mut sum = Illumination {
                ambient: Vec3::splat(self.ambient),
                diffuse: black,
                specular: black,
            };
            for light in self.lights() {
                let (to_light, mut attenuation) = light.reaching(point);
                sum.ambient += Vec3::splat(light.ambient) * attenuation;
                let diffuse = self.model.diffuse(normal.dot(to_light));
                // Where there is no diffuse light there is no highlight, so a shadow changes nothing.
                if !light.shadows.is_empty()
                    && (diffuse.greater(L::zero()) & attenuation.greater(L::zero())).any()
                {
                    attenuation *= light.visibility(point, normal);
                }
                sum.diffuse += Vec3::splat(light.diffuse) * (diffuse * attenuation);
                if let Some(shininess) = shininess {
                    let highlight = self.model.highlight(normal, to_light, to_viewer, shininess);
                    sum.specular += Vec3::splat(light.specular) * (highlight * attenuation);
                }
            }
            sum
        }
    }
}
