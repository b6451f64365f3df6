//! The draws of one frame: their order and their state.

use bumpalo::Bump;
use bumpalo::collections::Vec;
use rastrum_core::math::Mat4;
use rastrum_core::shading::{MaterialVertex, Vertex};
use rastrum_core::{
    AlphaTest, Assembly, Blend, Cluster, Compare, Draw, Drawable, Error, Mesh, PolygonMode,
    PolygonOffset, Shader, State,
};

use super::data_shader::DataShader;
use super::shaders::{General, Small, Uniforms};
use super::translucent;
use crate::scene::surface::{FullVertices, Surface};
use crate::scene::textures::AlphaMode;
use crate::{Scene, Settings};

/// Passes only what is wholly opaque.
const OPAQUE: AlphaTest = AlphaTest::new(Compare::GreaterEqual, 1.0);
/// Leaves colours premultiplied, and alpha as the coverage.
const OVER: Blend = Blend::ALPHA.with_alpha(Blend::PREMULTIPLIED.alpha);

type FullMesh<'a> = Mesh<'a, FullVertices<'a>, Assembly>;

/// A surface with its meshes, whose indices are checked only once.
pub(super) struct Item<'a> {
    pub surface: &'a Surface,
    plain: Mesh<'a, &'a [Vertex]>,
    /// With colours as they are, and decoded from sRGB.
    full: [FullMesh<'a>; 2],
}

impl<'a> Item<'a> {
    pub fn new(surface: &'a Surface) -> Result<Self, Error> {
        let indices = surface.indices.as_slice();
        let full = |srgb| full_mesh(FullVertices { surface, srgb }, indices);
        let plain = Mesh::indexed(surface.vertices.as_slice(), indices)?;
        Ok(Self { surface, plain, full: [full(false)?, full(true)?] })
    }
}

fn full_mesh<'a>(vertices: FullVertices<'a>, indices: &'a [u32]) -> Result<FullMesh<'a>, Error> {
    Ok(Mesh::indexed(vertices, indices)?.with_topology(vertices.surface.topology))
}

pub(super) struct DrawList<'f> {
    pub draws: Vec<'f, &'f dyn Drawable>,
    memory: &'f Bump,
    items: &'f [Item<'f>],
    to_clip: Mat4,
}

impl<'f> DrawList<'f> {
    pub fn new(memory: &'f Bump, items: &'f [Item<'f>], to_clip: Mat4) -> Self {
        Self { draws: Vec::with_capacity_in(items.len() + 1, memory), memory, items, to_clip }
    }

    /// The sky, then all that is opaque, then the rest.
    pub fn add_colours(&mut self, uniforms: &Uniforms<'f>) -> Result<(), Error> {
        let (memory, items, srgb) = (self.memory, self.items, uniforms.settings.srgb);
        self.draws.extend(uniforms.sky(memory)?);
        let opaque = self.state(uniforms.settings);
        let masked = &*memory.alloc(opaque.with_alpha_test(OPAQUE));
        let blended = &*memory.alloc(opaque.with_blend(OVER).with_depth_write(false));
        let is_translucent =
            |item: &&Item<'_>| item.surface.material.alpha_mode == AlphaMode::Blend;

        for item in items.iter().filter(|item| !is_translucent(item)) {
            let Item { surface, full, .. } = item;
            match uniforms.small(surface) {
                Some(Small::Unlit(shader)) => self.add_small(item, shader, opaque),
                Some(Small::Gouraud(shader)) => self.add_small(item, shader, opaque),
                Some(Small::Phong(shader)) => self.add_small(item, shader, opaque),
                None => {
                    let state = if surface.material.alpha_mode == AlphaMode::Mask {
                        masked
                    } else {
                        opaque
                    };
                    let shader = uniforms.general(surface, memory);
                    self.add_general(full[usize::from(srgb)], &surface.clusters, shader, state);
                }
            }
        }

        let mut faces = Vec::new_in(memory);
        for Item { surface, full, .. } in items.iter().filter(is_translucent) {
            let shader = uniforms.general(surface, memory);
            if surface.is_faces() {
                faces.push((*surface, shader));
            } else {
                self.add_general(full[usize::from(srgb)], &[], shader, blended);
            }
        }
        let surfaces = faces.iter().map(|&(surface, _)| surface);
        for (number, indices) in translucent::runs(surfaces, &uniforms.settings.camera, memory) {
            let (surface, shader) = faces[number];
            let mesh = full_mesh(FullVertices { surface, srgb }, indices)?;
            self.add_general(mesh, &[], shader, blended);
        }
        Ok(())
    }

    /// For a picture of depths, normals or ids.
    pub fn add_data(&mut self, scene: &'f Scene, settings: &Settings) {
        let (state, to_clip) = (self.state(settings), self.to_clip);
        self.add_alpha_tested(state, |surface| {
            Some(DataShader::new(scene, surface, settings, to_clip))
        });
    }

    /// Each surface that is given a shader, where it is at least half opaque.
    pub fn add_alpha_tested(
        &mut self,
        opaque: &'f State,
        shader: impl Fn(&'f Surface) -> Option<DataShader<'f>>,
    ) {
        let masked = &*self.memory.alloc(opaque.with_alpha_test(OPAQUE));
        for Item { surface, full: [mesh, _], .. } in self.items {
            if let Some(shader) =
                shader(surface).filter(|_| surface.material.colours.opacity >= 0.5)
            {
                let state = if surface.material.opacity.is_some() { masked } else { opaque };
                self.add(*mesh, &surface.clusters, shader, state);
            }
        }
    }

    fn state(&self, settings: &Settings) -> &'f State {
        let mode = if settings.wireframe { PolygonMode::Line } else { PolygonMode::Fill };
        let mut state = State::new()
            .with_polygon_mode(mode)
            .with_cull(settings.cull)
            .with_line_width(settings.line_width)
            .with_point_size(settings.point_size)
            .with_depth_test(Compare::Less);
        if !self.items.iter().all(|item| item.surface.is_faces()) {
            // Faces step back, so that the lines and points that lie on them show.
            let reach = settings.line_width.max(settings.point_size);
            state = state.with_polygon_offset(PolygonOffset::new(reach + 1.0, 4.0));
        }
        self.memory.alloc(state)
    }

    fn add_small<Sh>(&mut self, item: &Item<'f>, shader: Sh, state: &'f State)
    where
        Sh: Shader<Scalar = f32, Attributes<f32> = Vertex> + Sync + 'f,
    {
        let draw = Draw::new(item.plain, shader, state);
        self.draws
            .push(self.memory.alloc(draw.with_clusters(&item.surface.clusters, self.to_clip)));
    }

    fn add_general(
        &mut self,
        mesh: FullMesh<'f>,
        clusters: &'f [Cluster],
        shader: General<'f>,
        state: &'f State,
    ) {
        match shader {
            General::PerPixel(shader) => self.add(mesh, clusters, shader, state),
            General::PerVertex(shader) => self.add(mesh, clusters, shader, state),
        }
    }

    fn add<Sh>(&mut self, mesh: FullMesh<'f>, clusters: &'f [Cluster], shader: Sh, state: &'f State)
    where
        Sh: Shader<Scalar = f32, Attributes<f32> = MaterialVertex> + Sync + 'f,
    {
        let draw = Draw::new(mesh, shader, state).with_clusters(clusters, self.to_clip);
        self.draws.push(self.memory.alloc(draw));
    }
}
