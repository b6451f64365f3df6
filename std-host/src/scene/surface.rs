//! The triangles, the lines or the points of one material.

use foldhash::HashMap;
use rastrum_core::math::{Rgba, Vec2, Vec4};
use rastrum_core::shading::{MaterialVertex, Vertex};
use rastrum_core::{Cluster, Error, Mesh, Topology, Vertices};

use super::material::SurfaceMaterial;
use super::opacity::OpacityMaps;
use super::textures::{TexturePlan, Textures};
use super::{Clustered, SceneError};
use crate::model::split_by_winding;
use crate::{Material, Model, Part};

/// One batch of the pipeline. Smaller clusters cull more finely, but repeat more vertices.
const CLUSTER_TRIANGLES: usize = 256;

const WHITE: Rgba = Rgba::all(1.0);

pub(super) struct Surface {
    /// The index of its material in the model.
    pub material_index: usize,
    pub material: SurfaceMaterial,
    pub topology: Topology,
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
    pub clusters: Vec<Cluster>,
    /// Whether its normals point to the clockwise side of its triangles.
    pub is_inverted: bool,
    /// Lines and points often have none.
    pub has_normals: bool,
    /// Empty, or one for each vertex.
    tangents: Vec<Vec4>,
    /// Empty if all are white.
    colours: Vec<Rgba>,
}

/// Primitives of one kind, over vertices of their own.
pub(super) struct Shape {
    material: usize,
    topology: Topology,
    is_inverted: bool,
    vertices: Vec<Vertex>,
    /// Where each vertex is in the model.
    sources: Vec<u32>,
    indices: Vec<u32>,
    clusters: Vec<Cluster>,
}

/// Those of a part's triangles, lines and points that it has.
pub(super) fn shapes(model: &Model, part: &Part) -> Result<impl Iterator<Item = Shape>, Error> {
    let material = part.material;
    let faces = |triangles: &[[u32; 3]], is_inverted| {
        let Clustered { vertices, triangles, clusters, sources } =
            Clustered::new(&model.vertices, triangles, CLUSTER_TRIANGLES)?;
        let (topology, indices) = (Topology::Triangles, triangles.into_flattened());
        Ok::<_, Error>(Shape {
            material,
            topology,
            is_inverted,
            vertices,
            sources,
            indices,
            clusters,
        })
    };
    let loose = |topology, indices: &[u32]| {
        Mesh::indexed(model.vertices.as_slice(), indices)?;
        let (mut sources, mut renumbered) = (Vec::new(), HashMap::default());
        let indices = indices.iter().map(|&index| {
            *renumbered.entry(index).or_insert_with(|| {
                sources.push(index);
                sources.len() as u32 - 1
            })
        });
        let indices = indices.collect();
        let vertices = sources.iter().map(|&at| model.vertices[at as usize].into()).collect();
        let (is_inverted, clusters) = (false, Vec::new());
        Ok::<_, Error>(Shape {
            material,
            topology,
            is_inverted,
            vertices,
            sources,
            indices,
            clusters,
        })
    };
    let (plain, inverted) = split_by_winding(&model.vertices, &part.triangles);
    let shapes = [
        faces(&plain, false)?,
        faces(&inverted, true)?,
        loose(Topology::Lines, part.lines.as_flattened())?,
        loose(Topology::Points, &part.points)?,
    ];
    Ok(shapes.into_iter().filter(|shape| !shape.indices.is_empty()))
}

impl Surface {
    pub fn new(
        mut shape: Shape,
        model: &Model,
        material: &Material,
        plan: &mut TexturePlan<'_>,
        opacity_maps: &mut OpacityMaps,
    ) -> Result<Self, SceneError> {
        if let Some((_, map)) = material.surface_maps().next() {
            for vertex in &mut shape.vertices {
                vertex.uv = vertex.uv * Vec2::from(map.scale) + Vec2::from(map.offset);
            }
        }
        let prepared = SurfaceMaterial::new(material, plan, opacity_maps, || shape.uv_scale())?;

        let sources = shape.sources.iter().map(|&index| index as usize);
        let tangents = sources.clone().filter(|_| material.normal_map.is_some());
        let tangents = tangents.map_while(|at| model.tangents.get(at)).map(|&own| own.into());
        let colours = sources.map_while(|at| model.colours.get(at));
        let colours = colours.map(|&own| Rgba::opaque(own.into()));
        let is_coloured = colours.clone().any(|colour| colour != WHITE);
        let has_normals = shape.topology == Topology::Triangles
            || shape.vertices.iter().all(|vertex| vertex.normal.length() > 0.0);
        Ok(Self {
            material_index: shape.material,
            material: prepared,
            topology: shape.topology,
            is_inverted: shape.is_inverted,
            has_normals,
            tangents: tangents.collect(),
            colours: if is_coloured { colours.collect() } else { Vec::new() },
            vertices: shape.vertices,
            indices: shape.indices,
            clusters: shape.clusters,
        })
    }

    /// Done once and not in a shader, so that framing and shadows see the moved vertices too.
    pub fn displace(&mut self, textures: &Textures) {
        let Some(displacement) = self.material.displacement(textures) else { return };
        for Vertex { position, normal, uv } in &mut self.vertices {
            *position = displacement.apply(*position, normal.normalize(), *uv);
        }
        // Their bounds no longer hold.
        self.clusters = Vec::new();
    }

    pub fn is_faces(&self) -> bool {
        self.topology == Topology::Triangles
    }

    pub fn triangles(&self) -> &[[u32; 3]] {
        if self.is_faces() { self.indices.as_chunks().0 } else { &[] }
    }

    pub fn has_colours(&self) -> bool {
        !self.colours.is_empty()
    }
}

impl Shape {
    /// The mean length in the scene of one unit of `uv`; zero if the faces have no area in `uv`.
    fn uv_scale(&self) -> f32 {
        let (mut world_area, mut uv_area) = (0.0, 0.0);
        let faces = self.indices.as_chunks().0.iter();
        for face in faces.filter(|_| self.topology == Topology::Triangles) {
            let [a, b, c]: [Vertex; 3] = face.map(|index| self.vertices[index as usize]);
            let cross = (b.position - a.position).cross(c.position - a.position);
            world_area +=
                cross.to_array().map(|own| f64::from(own).powi(2)).iter().sum::<f64>().sqrt();
            let (u, v) = (b.uv - a.uv, c.uv - a.uv);
            uv_area += f64::from(u.x * v.y - u.y * v.x).abs();
        }
        if uv_area > 0.0 { (world_area / uv_area).sqrt() as f32 } else { 0.0 }
    }
}

/// A surface's vertices with all that they have.
#[derive(Clone, Copy)]
pub(super) struct FullVertices<'a> {
    pub surface: &'a Surface,
    /// Whether their colours are decoded to linear light.
    pub srgb: bool,
}

impl Vertices for FullVertices<'_> {
    type Item = MaterialVertex;

    fn count(&self) -> usize {
        self.surface.vertices.len()
    }

    #[inline]
    fn vertex(&self, index: usize) -> Option<MaterialVertex> {
        let Surface { vertices, tangents, colours, .. } = self.surface;
        let decode = |&colour: &Rgba| if self.srgb { colour.to_linear() } else { colour };
        let tangent = tangents.get(index).copied().unwrap_or(Vec4::all(0.0));
        Some((*vertices.get(index)?, tangent, colours.get(index).map_or(WHITE, decode)).into())
    }
}

/// A surface's vertices as their back sees them: with the normals turned round.
#[derive(Clone, Copy)]
pub(super) struct BackVertices<'a>(pub &'a [Vertex]);

impl Vertices for BackVertices<'_> {
    type Item = Vertex;

    fn count(&self) -> usize {
        self.0.len()
    }

    #[inline]
    fn vertex(&self, index: usize) -> Option<Vertex> {
        self.0.get(index).map(|vertex| Vertex { normal: -vertex.normal, ..*vertex })
    }
}
