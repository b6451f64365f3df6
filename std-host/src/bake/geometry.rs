//! Fitting vertices into the numbers that will hold them.

use rastrum_core::Cluster;
use rastrum_core::lanes::{Fixed, Scalar};
use rastrum_core::math::{Vec2, Vec3};
use rastrum_core::shading::{CompactVertex, Vertex};

use super::clusters::{in_cluster_order, narrow_cone};
use super::winding::facing_outwards;
use super::{BakeError, Options};
use crate::{Bounds, Map, Model, Part};

/// An eighth of fixed point's range: the camera and the far plane stand some way outside the model.
const FIXED_REACH: f32 = 4096.0;
/// What Q16.16 and compact vertices can store.
const STORED_REACH: f32 = 32767.0;
/// Beyond this, the square of a length overflows.
const FLOAT_REACH: f32 = 1e18;
/// Rounding may move a vertex by this fraction of the model's size: half a pixel in 1,024.
const TOLERANCE: f32 = 1.0 / 2048.0;
const FIXED_STEP: f32 = 1.0 / 65536.0;

/// Where the model goes: `(position - centre) * scale`, rounded as it will be stored.
pub(super) struct Placement {
    centre: [f64; 3],
    pub scale: f64,
    /// The point in the file's coordinates that becomes zero.
    pub origin: [f64; 3],
    /// Around the placed vertices.
    pub bounds: Bounds,
}

impl Placement {
    /// The model's indices must be in range.
    pub fn new(model: &Model, options: &Options) -> Result<Self, BakeError> {
        let corners = model.parts.iter().flat_map(|part| part.triangles.as_flattened());
        let positions = corners.map(|&index| model.vertices[index as usize].position);
        BakeError::check_finite(positions.clone().flatten())?;

        let bounds = around(positions.clone())?;
        let mut this = Self { centre: [0.0; 3], scale: 1.0, origin: model.origin, bounds };
        if options.normalise {
            let middle =
                |axis: usize| f64::from(bounds.min[axis]).midpoint(bounds.max[axis].into());
            this.centre = [0, 1, 2].map(middle);
            this.origin = [0, 1, 2].map(|axis| model.origin[axis] + middle(axis));
            this.scale = if size(bounds) > 0.0 { 2.0 / size(bounds) } else { 1.0 };
        }

        let exact = positions.map(|position| this.place(position));
        check_fit(exact.clone(), options)?;
        Ok(Self { bounds: around(exact.map(|position| round(position, options)))?, ..this })
    }

    fn place(&self, position: [f32; 3]) -> [f32; 3] {
        [0, 1, 2].map(|axis| ((f64::from(position[axis]) - self.centre[axis]) * self.scale) as f32)
    }
}

fn around(positions: impl Iterator<Item = [f32; 3]>) -> Result<Bounds, BakeError> {
    let boxes = positions.map(|position| Bounds { min: position, max: position });
    boxes.reduce(Bounds::union).ok_or(BakeError::NoTriangles)
}

/// The longest side.
fn size(Bounds { min, max }: Bounds) -> f64 {
    (0..3).map(|axis| f64::from(max[axis]) - f64::from(min[axis])).fold(0.0, f64::max)
}

fn greatest_magnitude(values: impl Iterator<Item = f32>) -> f32 {
    values.map(f32::abs).fold(0.0, f32::max)
}

fn check_fit(
    positions: impl Iterator<Item = [f32; 3]> + Clone,
    options: &Options,
) -> Result<(), BakeError> {
    let limit = match options {
        Options { fixed: true, .. } => FIXED_REACH,
        Options { compact: true, .. } => STORED_REACH,
        _ => FLOAT_REACH,
    };
    let reach = greatest_magnitude(positions.clone().flatten());
    if reach > limit {
        return Err(BakeError::TooLarge { reach, limit });
    }
    let size = size(around(positions.clone())?) as f32;
    let shifts = positions.map(|exact| Vec3::from(round(exact, options)) - Vec3::from(exact));
    let shift = greatest_magnitude(shifts.flat_map(Vec3::to_array));
    if shift > size * TOLERANCE {
        return Err(BakeError::TooFine { size, shift });
    }
    Ok(())
}

/// The position that the program will have.
fn round(position: [f32; 3], options: &Options) -> [f32; 3] {
    if options.compact {
        Vertex::from(CompactVertex::new(position, [0.0; 3], [0.0; 2])).position.into()
    } else if options.fixed {
        position.map(|value| Fixed::from_f32(value).to_f32())
    } else {
        position
    }
}

/// A part's vertices in their place, with the map's transform applied, in clusters.
pub(super) struct BakedMesh {
    pub vertices: Vec<Vertex>,
    pub triangles: Vec<[u32; 3]>,
    pub clusters: Vec<Cluster>,
}

impl BakedMesh {
    pub fn new(
        model: &Model,
        part: &Part,
        map: Option<&Map>,
        placement: &Placement,
        options: &Options,
    ) -> Result<Self, BakeError> {
        let (vertices, triangles) = facing_outwards(&model.vertices, &part.triangles);
        let (vertices, triangles) =
            in_cluster_order(&vertices, &triangles, options.cluster_size.get());
        let mut vertices: Vec<Vertex> = vertices.into_iter().map(Vertex::from).collect();
        for vertex in &mut vertices {
            vertex.position = round(placement.place(vertex.position.into()), options).into();
            if let Some(map) = map {
                vertex.uv = vertex.uv * Vec2::from(map.scale) + Vec2::from(map.offset);
            }
            BakeError::check_finite(
                vertex.normal.to_array().into_iter().chain(vertex.uv.to_array()),
            )?;
            // Adding zero turns -0 into 0, so that equal models bake to equal files.
            vertex.normal = vertex.normal.normalize() + 0.0;
        }
        let reach = greatest_magnitude(vertices.iter().flat_map(|vertex| vertex.uv.to_array()));
        if map.is_some() && (options.fixed || options.compact) && reach > STORED_REACH {
            return Err(BakeError::TextureCoordinate { reach, limit: STORED_REACH });
        }
        let clusters = measure_clusters(&vertices, &triangles, options);
        Ok(Self { vertices, triangles, clusters })
    }

    pub fn index_bits(&self) -> usize {
        if self.vertices.len() <= 1 << 16 { 16 } else { 32 }
    }
}

/// Bounds and normal cones must hold for the vertices as they are stored, not as they were loaded.
fn measure_clusters(
    vertices: &[Vertex],
    triangles: &[[u32; 3]],
    options: &Options,
) -> Vec<Cluster> {
    let position = |index: u32| vertices[index as usize].position;
    let mut end = 0;
    let measure = |members: &[[u32; 3]]| {
        end += members.len() as u32;
        let mut cluster = Cluster::around(members.iter().map(|corners| corners.map(position)), end);
        narrow_cone(&mut cluster, members.iter().map(|corners| corners.map(position)));
        if options.fixed {
            // The centre and the extent are each rounded by up to half a step.
            cluster.extent += FIXED_STEP;
        }
        cluster
    };
    triangles.chunks(options.cluster_size.get()).map(measure).collect()
}
