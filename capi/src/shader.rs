//! Choosing a shader, and its uniforms.

use core::ffi::c_void;
use core::mem::MaybeUninit;

use rastrum_core::shading::{MaterialShader, Sunlit};
use rastrum_core::texture::Texture;

use crate::callback::{Callback, FragmentCallback};
use crate::caller::{Caller, Growing, choices};
use crate::light::Lighting;
use crate::material::Material;
use crate::matrix::Matrix;
use crate::status::{Result, Status};

/// The ready-made shaders.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum Shading {
    /// All of the material and the lighting, at each pixel.
    Material = 0,
    /// The same with light worked out at the vertices, where a relief has no effect.
    MaterialPerVertex = 1,
    /// The same with the normal of each triangle's plane.
    MaterialPerFace = 2,
    /// Quicker, at each pixel. It takes one directional light, and reads only that light's ambient
    /// and diffuse colours, the eye, the ambient light, and the material's colours and diffuse map.
    /// The light and the eye are in the mesh's space.
    BlinnPhong = 3,
    /// The same, at each vertex.
    Gouraud = 4,
    /// The callback.
    Callback = 5,
}

choices! {
    Shading => Shading {
        Material, MaterialPerVertex, MaterialPerFace, BlinnPhong, Gouraud, Callback,
    }
}

/// What places a mesh's vertices and colours its fragments.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Shader {
    /// `sizeof (RastrumShader)`.
    pub size: usize,
    /// For all but a callback.
    pub material: *const Material,
    /// Optional: the colours of back faces, under two-sided lighting.
    pub back_material: *const Material,
    /// For all but a callback.
    pub lighting: *const Lighting,
    /// Optional: takes the mesh to the space of the lighting. By default that is the mesh's own.
    pub to_world: *const Matrix,
    /// For `RASTRUM_SHADING_CALLBACK`.
    pub callback: FragmentCallback,
    /// What the callback is given.
    pub user: *mut c_void,
    /// Takes the mesh to clip space.
    pub to_clip: Matrix,
    /// Which shader runs.
    pub shading: MaybeUninit<Shading>,
    /// Not zero to encode a material shader's colours as sRGB.
    pub srgb_output: u32,
}

// SAFETY: it starts with its size, and holds numbers, raw pointers and a function pointer that may
// be null.
unsafe impl Growing for Shader {}

impl Shader {
    pub(crate) fn general<'a>(&self, caller: Caller<'a>) -> Result<MaterialShader<'a>> {
        let (material, lighting) = (caller.read(self.material)?, caller.read(self.lighting)?);
        let mut shader =
            MaterialShader::new(self.to_clip.into(), lighting.convert(caller)?, material.colours())
                .with_maps(material.maps(caller)?)
                .with_vertex_colour(caller.choice(material.vertex_colour)?)
                .with_face_normals(matches!(caller.choice(self.shading)?, Shading::MaterialPerFace))
                .with_srgb_output(self.srgb_output != 0);
        if let Some(back) = caller.read_optional(self.back_material)? {
            shader = shader.with_back(back.colours());
        }
        if let Some(fog) = lighting.fog(caller)? {
            shader = shader.with_fog(fog);
        }
        if !self.to_world.is_null() {
            shader = shader.with_placement(caller.array::<_, 1>(self.to_world)?[0].into());
        }
        Ok(shader)
    }

    pub(crate) fn sunlit<'a>(&self, caller: Caller<'a>) -> Result<(Sunlit, Option<Texture<'a>>)> {
        let (material, lighting) = (caller.read(self.material)?, caller.read(self.lighting)?);
        let sunlit = Sunlit::new(&material.colours(), &lighting.sun(caller)?, lighting.eye.into());
        Ok((sunlit, caller.texture(material.diffuse_map)?))
    }

    pub(crate) fn callback(&self) -> Result<Callback> {
        Ok(Callback { function: self.callback.ok_or(Status::NullPointer)?, user: self.user })
    }
}
