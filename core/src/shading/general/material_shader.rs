//! The uniforms of the material shader.

use super::{Maps, PerVertex};
use crate::lanes::Scalar;
use crate::math::{Mat3, Mat4, Vec3};
use crate::shading::{Environment, Fog, Lighting, Material, VertexColour};

/// A [`Material`] with [`Maps`] under a [`Lighting`], lit at each pixel.
///
/// ```text
/// colour = fog(emission + ambient * ambient light + diffuse * diffuse light
///              + specular * highlights + reflectance * environment)
/// alpha  = opacity
/// ```
///
/// It reads [`MaterialVertex`](super::MaterialVertex)es. It takes a few kilobytes, so a draw may
/// rather hold a reference to it.
///
/// ```
/// use rastrum_core::format::Rgba8;
/// use rastrum_core::math::{Mat4, Vec3};
/// use rastrum_core::shading::{
///     Fog, Light, Lighting, Maps, Material, MaterialShader, Relief, Viewer,
/// };
/// use rastrum_core::texture::Texture;
///
/// # let bricks = Texture::new(Rgba8, &[[200, 90, 60, 255]], 1, 1)?;
/// # let (heights, to_clip, eye) = (bricks, Mat4::IDENTITY, Vec3::new(0.0, 0.0, 3.0));
/// let torch = Light::spot(eye, -eye, 0.4, 8.0);
/// let lighting = Lighting::new(Viewer::Local(eye)).with_lights(&[torch])?;
/// let bumps = Relief::Heights { map: heights.into(), scale: 0.02 };
/// let shader = MaterialShader::new(to_clip, lighting, Material::matte(Vec3::all(1.0)))
///     .with_maps(Maps::NONE.with_diffuse(bricks).with_relief(bumps))
///     .with_fog(Fog::exp(Vec3::all(0.5), 0.1));
/// # Ok::<(), rastrum_core::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct MaterialShader<'a, S = f32> {
    pub(super) to_clip: Mat4<S>,
    /// For positions and for normals.
    pub(super) placement: Option<(Mat4<S>, Mat3<S>)>,
    pub(super) lighting: Lighting<'a, S>,
    pub(super) front: Material<S>,
    pub(super) back: Option<Material<S>>,
    pub(super) vertex_colour: VertexColour,
    pub(super) maps: Maps<'a, S>,
    /// With the reflectance.
    pub(super) environment: Option<(Environment<'a, S>, Vec3<S>)>,
    pub(super) fog: Option<Fog<S>>,
    pub(super) face_normals: bool,
    pub(super) srgb_output: bool,
}

impl<'a, S: Scalar> MaterialShader<'a, S> {
    /// `to_clip` takes the mesh's positions to clip space.
    pub const fn new(to_clip: Mat4<S>, lighting: Lighting<'a, S>, material: Material<S>) -> Self {
        Self {
            to_clip,
            placement: None,
            lighting,
            front: material,
            back: None,
            vertex_colour: VertexColour::Tint,
            maps: Maps::NONE,
            environment: None,
            fog: None,
            face_normals: false,
            srgb_output: false,
        }
    }

    /// Takes the mesh's positions to the space of the lights, the viewer and the environment. By
    /// default those are in the mesh's own. This does not change `to_clip`.
    #[must_use]
    pub fn with_placement(self, to_world: Mat4<S>) -> Self {
        Self { placement: Some((to_world, to_world.normal_matrix())), ..self }
    }

    /// Gives back faces a material of their own, where the lighting is
    /// [two-sided](Lighting::two_sided).
    #[must_use]
    pub const fn with_back(self, material: Material<S>) -> Self {
        Self { back: Some(material), ..self }
    }

    /// Sets what vertices' colours do. By default they [tint](VertexColour::Tint).
    #[must_use]
    pub const fn with_vertex_colour(self, vertex_colour: VertexColour) -> Self {
        Self { vertex_colour, ..self }
    }

    /// Sets the maps.
    #[must_use]
    pub const fn with_maps(self, maps: Maps<'a, S>) -> Self {
        Self { maps, ..self }
    }

    /// Adds the mirror image of an environment, times `reflectance`.
    #[must_use]
    pub const fn with_environment(
        self,
        environment: Environment<'a, S>,
        reflectance: Vec3<S>,
    ) -> Self {
        Self { environment: Some((environment, reflectance)), ..self }
    }

    /// Adds fog, by the [distance to the viewer](crate::shading::Viewer::distance_to).
    #[must_use]
    pub const fn with_fog(self, fog: Fog<S>) -> Self {
        Self { fog: Some(fog), ..self }
    }

    /// Sets whether the colour is encoded as sRGB, for a target that stores what it is given.
    ///
    /// Light adds up correctly with this and with colour maps of [`Srgba8`](crate::format::Srgba8).
    /// All other colours are taken as linear.
    #[must_use]
    pub const fn with_srgb_output(self, srgb_output: bool) -> Self {
        Self { srgb_output, ..self }
    }

    /// Sets whether each triangle is lit with the normal of its plane, which shows the facets. The
    /// mesh then needs no normals.
    #[must_use]
    pub const fn with_face_normals(self, face_normals: bool) -> Self {
        Self { face_normals, ..self }
    }

    /// Lights the vertices, not the pixels.
    pub const fn per_vertex(self) -> PerVertex<'a, S> {
        PerVertex(self)
    }
}
