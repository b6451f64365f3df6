//! Sorting triangles into clusters for firmware.
//!
//! [`Clustered`](crate::Clustered) gives each cluster vertices of its own, which suits SIMD. Here
//! they are shared, which saves flash and shading. Facing counts as well as place, so that more
//! clusters can be culled whole.

use std::array::from_fn;

use foldhash::HashMap;
use rastrum_core::Cluster;
use rastrum_core::math::Vec3;

use crate::Vertex;
use crate::vector::{Vector, add, cross, dot, scale, sub, widen};

/// Normals that are 60° apart count as far apart as the two ends of so many clusters in a row.
const WEIGHT_OF_FACING: f64 = 2.0;

type Features = [f64; 6];

struct Candidate {
    /// The triangle's centroid, and then its weighted normal.
    features: Features,
    number: usize,
}

/// Orders triangles so that each `size` in a row make a cluster, and numbers the vertices by their
/// first use. The indices must be in range.
pub(super) fn in_cluster_order(
    vertices: &[Vertex],
    triangles: &[[u32; 3]],
    size: usize,
) -> (Vec<Vertex>, Vec<[u32; 3]>) {
    let corners = |triangle: &[u32; 3]| triangle.map(|at| widen(vertices[at as usize].position));
    let normal = |[a, b, c]: [Vector; 3]| cross(sub(b, a), sub(c, a));
    let length = |vector: Vector| dot(vector, vector).sqrt();
    let area: f64 = triangles.iter().map(|own| length(normal(corners(own))) / 2.0).sum();
    let cluster_width = (area * size as f64 / triangles.len() as f64).sqrt();

    let candidate = |(number, triangle)| {
        let corners @ [a, b, c] = corners(triangle);
        let ([x, y, z], normal) = (scale(add(add(a, b), c), 1.0 / 3.0), normal(corners));
        let weight = WEIGHT_OF_FACING * cluster_width / length(normal);
        let [i, j, k] = if weight.is_finite() { scale(normal, weight) } else { [0.0; 3] };
        Candidate { features: [x, y, z, i, j, k], number }
    };
    let mut candidates: Vec<_> = triangles.iter().enumerate().map(candidate).collect();
    halve(&mut candidates, size);

    let (mut used, mut numbers) = (Vec::new(), HashMap::default());
    let mut renumber = |index: u32| {
        *numbers.entry(index).or_insert_with(|| {
            used.push(vertices[index as usize]);
            used.len() as u32 - 1
        })
    };
    let triangles = candidates.iter().map(|own| triangles[own.number].map(&mut renumber)).collect();
    (used, triangles)
}

/// Splits across the direction in which the features vary most, again and again.
fn halve(candidates: &mut [Candidate], size: usize) {
    if candidates.len() <= size {
        return candidates.sort_unstable_by_key(|own| own.number);
    }
    let axis = principal_axis(candidates);
    // A full sort, with ties by number, makes the next sums the same with any compiler.
    candidates.sort_unstable_by(|a, b| {
        project(&a.features, &axis)
            .total_cmp(&project(&b.features, &axis))
            .then(a.number.cmp(&b.number))
    });
    let (near, far) = candidates.split_at_mut(candidates.len().div_ceil(size) / 2 * size);
    halve(near, size);
    halve(far, size);
}

/// The first eigenvector of the features' covariance, by power iteration.
fn principal_axis(candidates: &[Candidate]) -> Features {
    let count = candidates.len() as f64;
    let mean: Features =
        from_fn(|i| candidates.iter().map(|own| own.features[i]).sum::<f64>() / count);
    let covariance: [Features; 6] = from_fn(|i| {
        let product =
            |own: &Candidate, j: usize| (own.features[i] - mean[i]) * (own.features[j] - mean[j]);
        from_fn(|j| candidates.iter().map(|own| product(own, j)).sum())
    });
    let widest = (0..6).max_by(|&i, &j| covariance[i][i].total_cmp(&covariance[j][j])).unwrap_or(0);
    (0..8).fold(covariance[widest], |axis, _| {
        let length = project(&axis, &axis).sqrt().max(f64::MIN_POSITIVE);
        covariance.map(|row| project(&row, &axis.map(|own| own / length)))
    })
}

fn project(features: &Features, axis: &Features) -> f64 {
    features.iter().zip(axis).map(|(feature, weight)| feature * weight).sum()
}

/// Moves a cluster's axis from the mean normal towards that of the narrowest cone, by ever smaller
/// steps towards the farthest normal (Bădoiu and Clarkson).
pub(super) fn narrow_cone(cluster: &mut Cluster, triangles: impl Iterator<Item = [Vec3; 3]>) {
    let normals =
        triangles.map(|[a, b, c]| (b - a).normalize().cross((c - a).normalize()).normalize());
    let normals: Vec<_> = normals.filter(|&normal| normal != Vec3::all(0.0)).collect();
    let mut axis = cluster.axis;
    for step in 4..36 {
        let farthest = normals.iter().min_by(|a, b| a.dot(axis).total_cmp(&b.dot(axis)));
        let Some(&farthest) = farthest else { return };
        let cosine = farthest.dot(axis).clamp(0.0, 1.0);
        let spread = (1.0 - cosine * cosine).sqrt();
        if spread < cluster.spread {
            (cluster.axis, cluster.spread) = (axis, spread);
        }
        axis = axis.lerp(farthest, 1.0 / step as f32).normalize();
    }
}
