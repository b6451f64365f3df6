//! The uniforms of the fixed-function shader.

use crate::lanes::Scalar;
use crate::math::{Mat3, Mat4};
use crate::shading::{Fog, Lighting, Material, TextureUnit, VertexColour};

/// What the distance in [`Fog`] is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum FogSource {
    /// The distance from the eye's plane, which is how most drivers take `GL_FRAGMENT_DEPTH`.
    #[default]
    Depth,
    /// The distance from the eye to each vertex, interpolated.
    Distance,
    /// The vertices' [`fog`](super::FixedFunctionVertex::fog).
    Coordinate,
}

/// OpenGL's fixed-function pipeline, with up to ten texture units.
///
/// A vertex is lit in eye space, and its colours are clamped. A fragment then goes through each
/// [`TextureUnit`] in turn, gets its secondary colour, and is fogged. The rules are those of OpenGL
/// 3.3's compatibility profile, sections 2.12, 2.13 and 3.9 to 3.11.
///
/// It reads [`FixedFunctionVertex`](super::FixedFunctionVertex)es. Each number of units is a type
/// of its own to compile, so a program may rather keep to one and leave some
/// [off](TextureUnit::OFF).
///
/// ```
/// use rastrum_core::math::{Mat4, Vec3};
/// use rastrum_core::shading::{FixedFunction, Highlights, Light, Lighting, Material, Viewer};
///
/// // OpenGL's defaults, with lighting and the first light enabled.
/// let towards_eye = Vec3::new(0.0, 0.0, 1.0);
/// let lighting = Lighting::new(Viewer::Distant(towards_eye))
///     .with_ambient(Vec3::all(0.2))
///     .with_highlights(Highlights::BeforeTexture)
///     .with_lights(&[Light::directional(towards_eye)])?;
/// let material = Material::matte(Vec3::all(0.8)).with_ambient(Vec3::all(0.2));
/// let shader =
///     FixedFunction::new(Mat4::IDENTITY, Mat4::IDENTITY, []).with_lighting(lighting, material);
/// # Ok::<(), rastrum_core::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct FixedFunction<'a, S = f32, const UNITS: usize = 0> {
    pub(super) common: Common<'a, S>,
    pub(super) units: [TextureUnit<'a, S>; UNITS],
}

/// What does not depend on the number of units, and so is compiled once.
#[derive(Clone, Copy)]
pub(super) struct Common<'a, S> {
    pub to_clip: Mat4<S>,
    pub model_view: Mat4<S>,
    pub normal_matrix: Mat3<S>,
    pub normalize: bool,
    /// With the front material.
    pub lighting: Option<(Lighting<'a, S>, Material<S>)>,
    pub back: Option<Material<S>>,
    /// For the front and for the back.
    pub vertex_colour: [VertexColour; 2],
    pub flat: bool,
    pub fog: Option<(Fog<S>, FogSource)>,
}

impl<'a, S: Scalar, const UNITS: usize> FixedFunction<'a, S, UNITS> {
    /// A pipeline with no lighting and no fog, in which a vertex has its own colours.
    pub fn new(
        projection: Mat4<S>,
        model_view: Mat4<S>,
        units: [TextureUnit<'a, S>; UNITS],
    ) -> Self {
        let common = Common {
            to_clip: projection * model_view,
            model_view,
            normal_matrix: model_view.normal_matrix(),
            normalize: false,
            lighting: None,
            back: None,
            vertex_colour: [VertexColour::Ignored; 2],
            flat: false,
            fog: None,
        };
        Self { common, units }
    }

    /// Lights the vertices. The lights are in eye space, where OpenGL's local viewer is at the origin
    /// and its distant one is towards +Z.
    #[must_use]
    pub const fn with_lighting(mut self, lighting: Lighting<'a, S>, material: Material<S>) -> Self {
        self.common.lighting = Some((lighting, material));
        self
    }

    /// Gives back faces a material of their own, where the lighting is
    /// [two-sided](Lighting::two_sided).
    #[must_use]
    pub const fn with_back(mut self, material: Material<S>) -> Self {
        self.common.back = Some(material);
        self
    }

    /// Sets what a vertex's colour does to each side's material: `glColorMaterial`. By default it
    /// does nothing.
    #[must_use]
    pub const fn with_vertex_colour(mut self, front: VertexColour, back: VertexColour) -> Self {
        self.common.vertex_colour = [front, back];
        self
    }

    /// Replaces the inverse transpose of the model-view matrix. A multiple of that is
    /// `GL_RESCALE_NORMAL`.
    #[must_use]
    pub const fn with_normal_matrix(mut self, normal_matrix: Mat3<S>) -> Self {
        self.common.normal_matrix = normal_matrix;
        self
    }

    /// Sets whether normals are brought to length one in eye space: `GL_NORMALIZE`. As in OpenGL,
    /// by default they are not.
    #[must_use]
    pub const fn with_normalize(mut self, normalize: bool) -> Self {
        self.common.normalize = normalize;
        self
    }

    /// Sets whether a primitive has the colours of its provoking vertex all over: `GL_FLAT`.
    #[must_use]
    pub const fn with_flat_shading(mut self, flat: bool) -> Self {
        self.common.flat = flat;
        self
    }

    /// Adds fog.
    #[must_use]
    pub const fn with_fog(mut self, fog: Fog<S>, source: FogSource) -> Self {
        self.common.fog = Some((fog, source));
        self
    }
}
