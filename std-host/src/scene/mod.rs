//! A model made ready to draw, and pictures of it.

mod bands;
mod camera;
mod cluster;
mod extent;
mod render;
mod settings;

pub use camera::{Camera, Projection};
pub use cluster::Clustered;
pub use extent::Extent;
use rastrum_core::format::Rgba8;
use rastrum_core::math::Vec2;
use rastrum_core::texture::{Sampler, Texture, Wrap, generate_mipmaps, mipmap_len};
use rastrum_core::{Error, shading};
pub use render::SceneRenderer;
pub use settings::{Settings, Shading};

use crate::{Material, Model, Part, Picture};

/// One batch of the pipeline. Smaller clusters cull more finely, but repeat more vertices.
const CLUSTER_TRIANGLES: usize = 256;

/// A model with its triangles in clusters and its pictures mipmapped: all the work that does not
/// depend on the camera or the light.
pub struct Scene {
    surfaces: Vec<Surface>,
    textures: Vec<Option<Mipmaps>>,
}

/// What is drawn with one material.
struct Surface {
    mesh: Clustered,
    material: shading::Material,
    /// An index into the scene's textures, and how that wraps.
    texture: Option<(usize, Wrap)>,
}

struct Mipmaps {
    texels: Vec<[u8; 4]>,
    width: u32,
    height: u32,
}

impl Scene {
    /// Prepares a model's triangles. A material or a picture that it lacks is taken as the default.
    pub fn new(model: &Model) -> Result<Self, Error> {
        let mut scene = Self { surfaces: Vec::new(), textures: Vec::new() };
        scene.textures.resize_with(model.pictures.len(), || None);
        let default = Material::default();
        for part in &model.parts {
            scene.add(model, part, model.materials.get(part.material).unwrap_or(&default))?;
        }
        Ok(scene)
    }

    fn add(&mut self, model: &Model, part: &Part, material: &Material) -> Result<(), Error> {
        let mut mesh = Clustered::new(&model.vertices, &part.triangles, CLUSTER_TRIANGLES)?;
        let mut texture = None;
        if let Some(map) = &material.diffuse_map
            && let Some(picture) = model.pictures.get(map.picture)
        {
            if self.textures[map.picture].is_none() {
                self.textures[map.picture] = Some(Mipmaps::new(picture)?);
            }
            texture = Some((map.picture, if map.clamp { Wrap::ClampToEdge } else { Wrap::Repeat }));
            for vertex in &mut mesh.vertices {
                vertex.uv = vertex.uv * Vec2::from(map.scale) + Vec2::from(map.offset);
            }
        }
        self.surfaces.push(Surface { mesh, material: lit_material(material), texture });
        Ok(())
    }

    /// The number of triangles.
    pub fn triangle_count(&self) -> usize {
        self.surfaces.iter().map(|surface| surface.mesh.triangles.len()).sum()
    }

    fn texture(&self, surface: &Surface, sampler: Sampler) -> Option<Texture<'_>> {
        let (index, wrap) = surface.texture?;
        let Mipmaps { texels, width, height } = self.textures.get(index)?.as_ref()?;
        let texture = Texture::mipmapped(Rgba8, texels, *width, *height).ok()?;
        Some(texture.with_sampler(sampler.with_wrap(wrap, wrap)))
    }
}

pub(crate) fn lit_material(material: &Material) -> shading::Material {
    let mut lit = shading::Material::matte(material.diffuse.into());
    lit.emission = material.emission.into();
    match material.illum {
        0 | 1 => lit,
        _ => lit.with_highlights(material.specular.into(), material.shininess),
    }
}

impl Mipmaps {
    /// Turns the picture over, as `v = 0` is its bottom row, and makes it opaque.
    fn new(picture: &Picture) -> Result<Self, Error> {
        let (width, height) = (picture.width(), picture.height());
        let mut texels = Vec::with_capacity(mipmap_len(width, height));
        let rows = picture.pixels().chunks(width as usize).rev();
        texels.extend(rows.flatten().map(|&[red, green, blue, _]| [red, green, blue, 255]));
        texels.resize(mipmap_len(width, height), [0; 4]);
        generate_mipmaps(Rgba8, &mut texels, width, height)?;
        Ok(Self { texels, width, height })
    }
}
