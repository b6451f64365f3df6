//! Turns a model into `static` Rust data, for a program that has no files and no allocator.
//!
//! The output needs only `rastrum-core`, and defines one item: `MODEL`, a [`baked::Model`]. A build
//! script can write it:
//!
//! ```no_run
//! use rastrum::Model;
//! use rastrum::bake::{Baked, Options};
//!
//! let mut options = Options::default();
//! options.fixed = true;
//! options.normalise = true;
//! Baked::new("teapot", &Model::load("teapot.obj")?, &options)?.save("model.rs")?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`baked::Model`]: crate::baked::Model

mod error;
mod geometry;
mod options;
mod palette;
mod source;
mod texture;
mod winding;

use std::path::Path;

pub use error::BakeError;
use geometry::Placement;
pub use options::{Options, Texels};
use rastrum_core::math::Vec3;
use rastrum_core::shading::{self, CompactVertex};
use rastrum_core::texture::Wrap;
use rastrum_core::{Cluster, Mesh};
use texture::BakedTexture;

use crate::scene::lit_material;
use crate::texels::{Alpha, Recipe, Values};
use crate::{Clustered, FileError, Map, Material, Model, Part, write_whole};

/// A model in the form that firmware draws. [`Display`](std::fmt::Display) gives its Rust source.
pub struct Baked {
    name: String,
    options: Options,
    placement: Placement,
    parts: Vec<BakedPart>,
    textures: Vec<BakedTexture>,
    left_out: Vec<&'static str>,
}

struct BakedPart {
    name: String,
    mesh: Clustered,
    material: shading::Material,
    /// An index into the baked textures, and how that wraps.
    texture: Option<(usize, Wrap)>,
}

impl Baked {
    /// Bakes a model's triangles, materials and diffuse maps. `name` may be any text.
    ///
    /// A material or a picture that the model lacks is taken as the default.
    pub fn new(name: &str, model: &Model, options: &Options) -> Result<Self, BakeError> {
        for part in &model.parts {
            Mesh::indexed(model.vertices.as_slice(), part.triangles.as_slice())?;
        }
        let mut baked = Self {
            name: name.to_owned(),
            options: options.clone(),
            placement: Placement::new(model, options)?,
            parts: Vec::new(),
            textures: Vec::new(),
            left_out: left_out(model),
        };
        let default = Material::default();
        for part in model.parts.iter().filter(|part| !part.triangles.is_empty()) {
            baked.add(model, part, model.materials.get(part.material).unwrap_or(&default))?;
        }
        Ok(baked)
    }

    fn add(&mut self, model: &Model, part: &Part, material: &Material) -> Result<(), BakeError> {
        let map = material.diffuse_map.as_ref().filter(|map| map.picture < model.pictures.len());
        let part = BakedPart {
            name: material.name.clone(),
            mesh: geometry::bake(model, part, map, &self.placement, &self.options)?,
            material: lit_material(material).with_opacity(material.opacity),
            texture: map.map(|map| self.texture(model, map, material.diffuse_alpha)).transpose()?,
        };
        let shading::Material { ambient, diffuse, specular, emission, .. } = part.material;
        let colours = [ambient, diffuse, specular, emission].map(Vec3::to_array);
        let rest = [part.material.shininess, part.material.opacity];
        BakeError::check_finite(colours.into_iter().flatten().chain(rest))?;
        self.parts.push(part);
        Ok(())
    }

    /// Bakes a map's picture, unless another map already has.
    fn texture(
        &mut self,
        model: &Model,
        map: &Map,
        has_alpha: bool,
    ) -> Result<(usize, Wrap), BakeError> {
        let has_alpha = has_alpha && Alpha::of(&model.pictures[map.picture]) == Alpha::Shape;
        let recipe = Recipe::colours(map, has_alpha.then(|| Values::alpha(map.picture)));
        let known = self.textures.iter().position(|texture| texture.recipe == recipe);
        let index = known.unwrap_or(self.textures.len());
        if known.is_none() {
            self.textures.push(BakedTexture::new(model, recipe, &self.options)?);
        }
        Ok((index, if map.clamp { Wrap::ClampToEdge } else { Wrap::Repeat }))
    }

    /// Writes the source to a file, whole or not at all.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), FileError> {
        write_whole(path, |out| write!(out, "{self}"))
    }

    /// The bytes that the vertices, indices and clusters take in the program.
    pub fn mesh_bytes(&self) -> usize {
        let compact = self.options.compact;
        let vertex =
            if compact { size_of::<CompactVertex>() } else { size_of::<shading::Vertex>() };
        let bytes = |part: &BakedPart| {
            let triangle = 3 * part.index_bits() / 8;
            let Clustered { vertices, triangles, clusters, .. } = &part.mesh;
            vertices.len() * vertex
                + triangles.len() * triangle
                + clusters.len() * size_of::<Cluster>()
        };
        self.parts.iter().map(bytes).sum()
    }

    /// The bytes that the texels and palettes take in the program.
    pub fn texture_bytes(&self) -> usize {
        self.textures.iter().map(BakedTexture::bytes).sum()
    }

    /// The kinds of thing that the model has and the baked form does not, such as `"lines"`.
    pub fn left_out(&self) -> &[&'static str] {
        &self.left_out
    }
}

impl BakedPart {
    fn index_bits(&self) -> usize {
        if self.mesh.vertices.len() <= 1 << 16 { 16 } else { 32 }
    }
}

fn left_out(model: &Model) -> Vec<&'static str> {
    let geometry = [
        ("lines", model.parts.iter().any(|part| !part.lines.is_empty())),
        ("points", model.parts.iter().any(|part| !part.points.is_empty())),
        ("vertex colours", !model.colours.is_empty()),
    ];
    let mut kinds: Vec<_> = geometry.iter().filter(|kind| kind.1).map(|kind| kind.0).collect();
    for (keyword, _) in model.materials.iter().flat_map(Material::maps) {
        if keyword != "map_Kd" && !kinds.contains(&keyword) {
            kinds.push(keyword);
        }
    }
    kinds
}
