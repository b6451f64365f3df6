//! Turns a model into `static` Rust data, for a program that has no files and no allocator.
//!
//! The output needs only `rastrum-core`, and defines one item: `MODEL`, a [`baked::Model`]. A build
//! script can write it:
//!
//! ```no_run
//! use rastrum::Model;
//! use rastrum::bake::{Baked, Options};
//!
//! let model = Model::load("teapot.obj")?;
//! Baked::new("teapot", &model, &Options::firmware())?.save("model.rs")?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`baked::Model`]: crate::baked::Model

mod byte_string;
mod clusters;
mod error;
mod geometry;
mod options;
mod palette;
mod source;
mod texture;
mod winding;

use std::path::Path;

pub use error::BakeError;
use geometry::{BakedMesh, Placement};
pub use options::{Options, Texels};
use rastrum_core::math::Vec3;
use rastrum_core::shading::{self, CompactVertex};
use rastrum_core::texture::Wrap;
use rastrum_core::{Cluster, Mesh};
use texture::{Data, Levels};

use crate::scene::lit_material;
use crate::texels::{Alpha, Recipe, Values};
use crate::{FileError, Map, Material, Model, write_whole};

/// A model in the form that firmware draws. [`Display`](std::fmt::Display) gives its Rust source.
pub struct Baked {
    name: String,
    /// With the format that was chosen, if that was left open.
    options: Options,
    placement: Placement,
    parts: Vec<BakedPart>,
    /// The width, the height and the texels of each.
    textures: Vec<([u32; 2], Data)>,
    left_out: Vec<&'static str>,
}

struct BakedPart {
    name: String,
    mesh: BakedMesh,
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
        let (placement, default) = (Placement::new(model, options)?, Material::default());
        let (mut parts, mut recipes) = (Vec::new(), Vec::new());
        for part in model.parts.iter().filter(|part| !part.triangles.is_empty()) {
            let material = model.materials.get(part.material).unwrap_or(&default);
            let map =
                material.diffuse_map.as_ref().filter(|map| map.picture < model.pictures.len());
            parts.push(BakedPart {
                name: material.name.clone(),
                mesh: BakedMesh::new(model, part, map, &placement, options)?,
                material: finite_material(material)?,
                texture: map.map(|map| texture(&mut recipes, model, map, material.diffuse_alpha)),
            });
        }
        let levels = recipes.into_iter().map(|recipe| Levels::new(model, recipe, options));
        let levels = levels.collect::<Result<Vec<_>, _>>()?;
        let (texels, data) = texture::encode(&levels, options.texels);
        Ok(Self {
            name: name.to_owned(),
            options: Options { texels, ..options.clone() },
            placement,
            parts,
            textures: levels.iter().map(|own| own.size).zip(data).collect(),
            left_out: left_out(model),
        })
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
            let triangle = 3 * part.mesh.index_bits() / 8;
            let BakedMesh { vertices, triangles, clusters } = &part.mesh;
            vertices.len() * vertex
                + triangles.len() * triangle
                + clusters.len() * size_of::<Cluster>()
        };
        self.parts.iter().map(bytes).sum()
    }

    /// The bytes that the texels and palettes take in the program.
    pub fn texture_bytes(&self) -> usize {
        self.textures.iter().map(|(_, data)| data.bytes()).sum()
    }

    /// How the textures are stored. This is never [`Texels::Auto`].
    pub fn texels(&self) -> Texels {
        self.options.texels
    }

    /// The kinds of thing that the model has and the baked form does not, such as `"lines"`.
    pub fn left_out(&self) -> &[&'static str] {
        &self.left_out
    }
}

fn finite_material(material: &Material) -> Result<shading::Material, BakeError> {
    let lit = lit_material(material).with_opacity(material.opacity);
    let colours = [lit.ambient, lit.diffuse, lit.specular, lit.emission].map(Vec3::to_array);
    BakeError::check_finite(colours.into_iter().flatten().chain([lit.shininess, lit.opacity]))?;
    Ok(lit)
}

/// The number of a map's recipe, which is added unless another map has it, and how the map wraps.
fn texture(recipes: &mut Vec<Recipe>, model: &Model, map: &Map, has_alpha: bool) -> (usize, Wrap) {
    let has_alpha = has_alpha && Alpha::of(&model.pictures[map.picture]) == Alpha::Shape;
    let recipe = Recipe::colours(map, has_alpha.then(|| Values::alpha(map.picture)));
    let index = recipes.iter().position(|&known| known == recipe).unwrap_or(recipes.len());
    if index == recipes.len() {
        recipes.push(recipe);
    }
    (index, if map.clamp { Wrap::ClampToEdge } else { Wrap::Repeat })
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
