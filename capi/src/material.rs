//! Materials and their maps.

use core::mem::MaybeUninit;

use rastrum_core::shading::{self as rs, AnyTexture, Maps};

use crate::caller::{Caller, Growing, choices};
use crate::status::Result;
use crate::texture::Texture;

/// What a vertex's colour does: it multiplies the material's ambient and diffuse colours and its
/// opacity, or it replaces some, as by `glColorMaterial`.
#[derive(Clone, Copy)]
#[repr(u32)]
#[expect(missing_docs)]
pub enum VertexColour {
    Tint = 0,
    Ignored = 1,
    Ambient = 2,
    Diffuse = 3,
    AmbientAndDiffuse = 4,
    Specular = 5,
    Emission = 6,
}

/// What a relief map holds.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum Relief {
    /// Normals along the mesh's tangents, as Blender bakes them.
    TangentNormals = 0,
    /// Normals in the mesh's space.
    ObjectNormals = 1,
    /// Heights, in red.
    Heights = 2,
}

choices! {
    VertexColour => rs::VertexColour {
        Tint, Ignored, Ambient, Diffuse, AmbientAndDiffuse, Specular, Emission,
    }
    Relief => Relief { TangentNormals, ObjectNormals, Heights }
}

/// How a surface reflects light. Each map is optional, and multiplies what it is named for.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Material {
    /// `sizeof (RastrumMaterial)`.
    pub size: usize,
    /// It also serves for the ambient colour if that has no map. Its alpha multiplies the opacity.
    pub diffuse_map: *const Texture,
    /// Colours.
    pub ambient_map: *const Texture,
    /// Colours.
    pub specular_map: *const Texture,
    /// Colours.
    pub emission_map: *const Texture,
    /// In red.
    pub shininess_map: *const Texture,
    /// In red.
    pub opacity_map: *const Texture,
    /// In red, the share of the ambient light that reaches the surface.
    pub occlusion_map: *const Texture,
    /// Bends the normals.
    pub relief_map: *const Texture,
    /// What that holds.
    pub relief: MaybeUninit<Relief>,
    /// A factor for the slopes of tangent normals, or the height of white. Zero stands for one.
    pub relief_scale: f32,
    /// The colour under ambient light.
    pub ambient: [f32; 3],
    /// The colour under direct light.
    pub diffuse: [f32; 3],
    /// The colour of highlights.
    pub specular: [f32; 3],
    /// The light that it gives off.
    pub emission: [f32; 3],
    /// The exponent of highlights.
    pub shininess: f32,
    /// One less the alpha of its fragments.
    pub transparency: f32,
    /// What the mesh's colours do.
    pub vertex_colour: MaybeUninit<VertexColour>,
}

// SAFETY: it starts with its size, and holds numbers and raw pointers.
unsafe impl Growing for Material {}

impl Material {
    pub(crate) fn colours(&self) -> rs::Material {
        rs::Material::matte(self.diffuse.into())
            .with_ambient(self.ambient.into())
            .with_highlights(self.specular.into(), self.shininess)
            .with_emission(self.emission.into())
            .with_opacity(1.0 - self.transparency)
    }

    pub(crate) fn maps<'a>(&self, caller: Caller<'a>) -> Result<Maps<'a>> {
        let map = |own| caller.texture(own).map(|texture| texture.map(AnyTexture::from));
        let mut maps = Maps::NONE;
        maps.diffuse = map(self.diffuse_map)?;
        maps.ambient = map(self.ambient_map)?;
        maps.specular = map(self.specular_map)?;
        maps.emission = map(self.emission_map)?;
        maps.shininess = map(self.shininess_map)?;
        maps.opacity = map(self.opacity_map)?;
        maps.occlusion = map(self.occlusion_map)?;
        let scale = if self.relief_scale == 0.0 { 1.0 } else { self.relief_scale };
        let kind = caller.choice(self.relief)?;
        maps.relief = map(self.relief_map)?.map(|map| match kind {
            Relief::TangentNormals => rs::Relief::TangentNormals { map, strength: scale },
            Relief::ObjectNormals => rs::Relief::ObjectNormals(map),
            Relief::Heights => rs::Relief::Heights { map, scale },
        });
        Ok(maps)
    }
}
