//! The draws of one frame, in their order.
//!
//! Faces that write depth are drawn in two passes: those that face the camera, and then, a hair
//! farther away, those that face from it. So where a model has a face for each side of a sheet, the
//! one that faces the camera wins. The second pass also lights the backs, at no cost for a pixel.

use bumpalo::Bump;
use bumpalo::collections::Vec;
use rastrum_core::math::Mat4;
use rastrum_core::shading::{MaterialVertex, Vertex};
use rastrum_core::{Assembly, Cluster, Cull, Draw, Drawable, Error, Mesh, Shader, State};

use super::cut_out::CutOut;
use super::data_shader::DataShader;
use super::general::General;
use super::shaders::{AnyMaterial, Small, Uniforms};
use super::states::States;
use super::translucent;
use crate::scene::opacity::AlphaMode;
use crate::scene::surface::{BackVertices, FullVertices, Surface};
use crate::scene::view::View;

type FullMesh<'a> = Mesh<'a, FullVertices<'a>, Assembly>;

/// A surface with its meshes, whose indices are checked only once.
pub(super) struct Item<'a> {
    pub surface: &'a Surface,
    plain: Mesh<'a, &'a [Vertex]>,
    back: Mesh<'a, BackVertices<'a>>,
    /// With colours as they are, and decoded from sRGB.
    full: [FullMesh<'a>; 2],
}

impl<'a> Item<'a> {
    pub fn new(surface: &'a Surface) -> Result<Self, Error> {
        let indices = surface.indices.as_slice();
        let full = |srgb| full_mesh(FullVertices { surface, srgb }, indices);
        let plain = Mesh::indexed(surface.vertices.as_slice(), indices)?;
        let back = Mesh::indexed(BackVertices(&surface.vertices), indices)?;
        Ok(Self { surface, plain, back, full: [full(false)?, full(true)?] })
    }
}

fn full_mesh<'a>(vertices: FullVertices<'a>, indices: &'a [u32]) -> Result<FullMesh<'a>, Error> {
    Ok(Mesh::indexed(vertices, indices)?.with_topology(vertices.surface.topology))
}

/// Some of a surface's faces.
#[derive(Clone, Copy)]
struct Pass {
    /// The faces that it leaves out.
    cull: Cull,
    /// What is taken off clip `z`.
    depth_bias: f32,
}

pub(super) struct DrawList<'f> {
    pub draws: Vec<'f, &'f dyn Drawable>,
    memory: &'f Bump,
    items: &'f [Item<'f>],
    view: View,
    states: States<'f>,
}

impl<'f> DrawList<'f> {
    pub fn new(memory: &'f Bump, items: &'f [Item<'f>], view: View, states: States<'f>) -> Self {
        let draws = Vec::with_capacity_in(2 * items.len() + 1, memory);
        Self { draws, memory, items, view, states }
    }

    /// The sky, then all that is opaque, then the rest.
    pub fn add_colours(&mut self, uniforms: &Uniforms<'f>) -> Result<(), Error> {
        self.draws.extend(uniforms.sky(self.memory)?);
        // Both passes of a surface share its general shader, which is large.
        let shaders = self.memory.alloc_slice_fill_copy(self.items.len(), None);
        for (number, item, pass) in self.passes() {
            let Item { surface, full, .. } = item;
            let alpha_mode = surface.material.alpha_mode;
            if alpha_mode == AlphaMode::Blend {
                continue;
            }
            let state = self.states.get(surface, alpha_mode, pass.cull);
            match uniforms.small(surface, self.to_clip(pass)) {
                Some(Small::Unlit(shader)) => self.add_small(item, shader, state),
                Some(Small::Gouraud(shader)) => self.add_small(item, shader, state),
                Some(Small::Phong(shader)) => self.add_small(item, shader, state),
                Some(Small::Shadowed(shader)) => self.add_small(item, shader, state),
                None => {
                    let shader = *shaders[number]
                        .get_or_insert_with(|| uniforms.general(surface, self.memory));
                    let mesh = full[usize::from(uniforms.settings.srgb)];
                    self.add_general((mesh, &surface.clusters), shader, pass.depth_bias, state);
                }
            }
        }
        self.add_translucent(uniforms)
    }

    fn add_translucent(&mut self, uniforms: &Uniforms<'f>) -> Result<(), Error> {
        let (memory, srgb, cull) = (self.memory, uniforms.settings.srgb, self.states.cull());
        let mut faces = Vec::new_in(memory);
        for Item { surface, full, .. } in self.items {
            if surface.material.alpha_mode != AlphaMode::Blend {
                continue;
            }
            let shader = uniforms.general(surface, memory);
            let state = self.states.get(surface, AlphaMode::Blend, cull);
            if surface.is_faces() {
                faces.push((*surface, shader, state));
            } else {
                self.add_general((full[usize::from(srgb)], &[]), shader, 0.0, state);
            }
        }
        let surfaces = faces.iter().map(|&(surface, ..)| surface);
        for (number, indices) in translucent::runs(surfaces, &uniforms.settings.camera, memory) {
            let (surface, shader, state) = faces[number];
            let mesh = full_mesh(FullVertices { surface, srgb }, indices)?;
            self.add_general((mesh, &[]), shader, 0.0, state);
        }
        Ok(())
    }

    /// For depths, normals, ids or shadows: each surface that is given a shader for its matrix, where
    /// it is at least half opaque.
    pub fn add_data(&mut self, shader: impl Fn(&'f Surface, Mat4) -> Option<DataShader<'f>>) {
        for (_, Item { surface, full: [mesh, _], .. }, pass) in self.passes() {
            let shader = shader(surface, self.to_clip(pass));
            if let Some(shader) = shader.filter(|_| surface.material.colours.opacity >= 0.5) {
                let alpha_mode =
                    if shader.discards() { AlphaMode::Mask } else { AlphaMode::Opaque };
                let state = self.states.get(surface, alpha_mode, pass.cull);
                self.add((*mesh, &surface.clusters), shader, state);
            }
        }
    }

    /// Each item with its number, for each pass that it is in. Fronts come first, as they hide most backs.
    fn passes(&self) -> impl Iterator<Item = (usize, &'f Item<'f>, Pass)> + use<'f> {
        let (cull, depth_bias) = (self.states.cull(), self.view.back_bias);
        let is_split = cull == Cull::None && depth_bias > 0.0;
        let first = Pass { cull: if is_split { Cull::Back } else { cull }, depth_bias: 0.0 };
        let second = Pass { cull: Cull::Front, depth_bias };
        let items = self.items.iter().enumerate();
        let backs = items.clone().filter(move |(_, item)| is_split && item.surface.is_faces());
        let fronts = items.map(move |(number, item)| (number, item, first));
        fronts.chain(backs.map(move |(number, item)| (number, item, second)))
    }

    fn to_clip(&self, pass: Pass) -> Mat4 {
        let mut to_clip = self.view.to_clip;
        to_clip.columns[3].z -= pass.depth_bias;
        to_clip
    }

    /// These shaders light one side, so the other gets its normals turned round.
    fn add_small<Sh>(&mut self, item: &Item<'f>, shader: Sh, state: &'f State)
    where
        Sh: Shader<Scalar = f32, Attributes<f32> = Vertex> + Sync + 'f,
    {
        let (clusters, to_clip) = (&item.surface.clusters, self.view.to_clip);
        self.draws.push(if state.cull == Cull::Front {
            self.memory.alloc(Draw::new(item.back, shader, state).with_clusters(clusters, to_clip))
        } else {
            self.memory.alloc(Draw::new(item.plain, shader, state).with_clusters(clusters, to_clip))
        });
    }

    fn add_general(
        &mut self,
        mesh: (FullMesh<'f>, &'f [Cluster]),
        (material, cut_out): (AnyMaterial<'f>, Option<CutOut>),
        depth_bias: f32,
        state: &'f State,
    ) {
        match material {
            AnyMaterial::PerPixel(shader) => {
                self.add(mesh, General { shader, depth_bias, cut_out }, state)
            }
            AnyMaterial::PerVertex(shader) => {
                self.add(mesh, General { shader, depth_bias, cut_out }, state)
            }
        }
    }

    fn add<Sh>(
        &mut self,
        (mesh, clusters): (FullMesh<'f>, &'f [Cluster]),
        shader: Sh,
        state: &'f State,
    ) where
        Sh: Shader<Scalar = f32, Attributes<f32> = MaterialVertex> + Sync + 'f,
    {
        let draw = Draw::new(mesh, shader, state).with_clusters(clusters, self.view.to_clip);
        self.draws.push(self.memory.alloc(draw));
    }
}
