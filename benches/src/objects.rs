//! A workload as a list of the core's draws, with any shader.

use anyhow::Result;
use rastrum::format::Rgba8;
use rastrum::math::{Mat4, Vec3};
use rastrum::shading::{BlinnPhong, Material, Sun, Sunlit, Vertex};
use rastrum::texture::{Texture, generate_mipmaps, mipmap_len};
use rastrum::{
    AlphaTest, Blend, BlendFactor, Cluster, Clustered, Compare, Draw, Error, Mesh, Part, Shader,
    State,
};

use crate::Workload;
use crate::workload::Technique;

/// As in [`rastrum::Scene`].
const CLUSTER_TRIANGLES: usize = 256;

/// What a draw's shaders need. The eye and the light are in the space of its mesh.
#[derive(Clone, Copy)]
pub struct Uniforms {
    /// From the mesh to clip space.
    pub to_clip: Mat4,
    /// Where the camera stands.
    pub eye: Vec3,
    /// A white light.
    pub light: Sun,
    /// A material whose ambient colour is its diffuse one.
    pub material: Material,
}

impl Uniforms {
    /// The uniforms of the ready-made shaders.
    pub fn lighting(&self) -> Sunlit {
        Sunlit::new(&self.material, &self.light, self.eye)
    }

    pub(crate) fn placed(mut self, placement: Mat4) -> Self {
        // The inverse of a rotation and a uniform scale is the transpose over the scale squared.
        let (back, [axis, _, _, origin]) = (placement.linear().transpose(), placement.columns);
        self.to_clip *= placement;
        self.eye = back * (self.eye - origin.xyz()) / axis.dot(axis);
        self.light.direction = back * self.light.direction;
        self
    }
}

/// The ready-made shader that lights each pixel.
pub fn blinn_phong(
    uniforms: Uniforms,
    texture: Option<Texture<'_>>,
) -> BlinnPhong<f32, Option<Texture<'_>>> {
    BlinnPhong::new(uniforms.to_clip, uniforms.lighting(), texture)
}

/// A workload's meshes in clusters, and its mipmap chains.
pub(crate) struct Assets {
    meshes: Vec<Clustered>,
    chains: Vec<Vec<[u8; 4]>>,
}

impl Assets {
    pub(crate) fn new(workload: &Workload) -> Result<Self, Error> {
        let model = &workload.model;
        let meshes = model.parts.iter().enumerate().map(|(number, Part { triangles, .. })| {
            // Only within one cluster do triangles keep their order.
            let is_ordered = workload.technique_of(number) == Technique::Blended;
            let size = if is_ordered { triangles.len() } else { CLUSTER_TRIANGLES };
            Clustered::new(&model.vertices, triangles, size)
        });
        let chains = model.pictures.iter().enumerate().map(|(number, picture)| {
            let (width, height) = (picture.width(), picture.height());
            let mut chain = workload.texels(number);
            chain.resize(mipmap_len(width, height), [0; 4]);
            generate_mipmaps(Rgba8, &mut chain, width, height).map(|()| chain)
        });
        let (meshes, chains) = (meshes.collect::<Result<_, _>>(), chains.collect::<Result<_, _>>());
        Ok(Self { meshes: meshes?, chains: chains? })
    }
}

/// A draw of one of the [`Objects`].
pub type ObjectDraw<'a, Sh> = Draw<'a, Sh, &'a [Vertex]>;

/// The parts of a workload, with all that does not depend on the camera or the light prepared.
pub struct Objects<'a> {
    workload: &'a Workload,
    objects: Vec<Object<'a>>,
}

struct Object<'a> {
    mesh: Mesh<'a, &'a [Vertex]>,
    /// A mesh of one cluster is drawn without.
    clusters: Option<&'a [Cluster]>,
    texture: Option<Texture<'a>>,
}

impl<'a> Objects<'a> {
    /// Prepares the workload's parts.
    pub fn new(workload: &'a Workload) -> Result<Self> {
        let Assets { meshes, chains } = workload.assets()?;
        let texture = |number: usize| {
            let picture = &workload.model.pictures[number];
            Texture::mipmapped(Rgba8, &chains[number], picture.width(), picture.height())
        };
        let objects = meshes.iter().zip(workload.pictures()).map(|(mesh, picture)| {
            let clusters = (mesh.clusters.len() > 1).then_some(mesh.clusters.as_slice());
            Ok(Object { mesh: mesh.mesh()?, clusters, texture: picture.map(texture).transpose()? })
        });
        Ok(Self { workload, objects: objects.collect::<Result<_>>()? })
    }

    /// Lets no triangle be culled before its vertices are shaded.
    #[must_use]
    pub fn without_clusters(mut self) -> Self {
        self.objects.iter_mut().for_each(|object| object.clusters = None);
        self
    }

    /// Builds a frame's draws.
    pub fn draws<Sh: Shader<Scalar = f32, Attributes<f32> = Vertex>>(
        &self,
        shader: impl Fn(Uniforms, Option<Texture<'a>>) -> Sh,
    ) -> impl Iterator<Item = ObjectDraw<'a, Sh>> {
        let opaque =
            State::new().with_cull(self.workload.settings.cull).with_depth_test(Compare::Less);
        let objects = self.objects.iter().zip(self.workload.uniforms()).enumerate();
        objects.map(move |(number, (object, uniforms))| {
            let technique = self.workload.technique_of(number);
            let state = opaque.with_depth_write(technique.writes_depth());
            let state = match technique {
                Technique::Opaque | Technique::Multisampled => state,
                Technique::Blended | Technique::Glass => state.with_blend(Blend::ALPHA),
                Technique::CutOut => {
                    state.with_alpha_test(AlphaTest::new(Compare::GreaterEqual, 0.5))
                }
                Technique::Additive => {
                    state.with_blend(Blend::new(BlendFactor::SourceAlpha, BlendFactor::One))
                }
            };
            let draw = Draw::new(object.mesh, shader(uniforms, object.texture), state);
            match object.clusters {
                Some(clusters) => draw.with_clusters(clusters, uniforms.to_clip),
                None => draw,
            }
        })
    }
}
