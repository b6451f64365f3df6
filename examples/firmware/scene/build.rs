//! Generates the torus and its texture as `static` data. For a model in a file, `rastrum bake` does
//! the same.

use std::f64::consts::TAU;
use std::path::Path;
use std::{env, fs, io};

use rastrum_core::Cluster;
use rastrum_core::lanes::Fixed;
use rastrum_core::math::Vec3;
use rastrum_core::shading::Vertex;

/// Quads around the ring and around the tube.
const QUADS: [usize; 2] = [48, 24];
/// The quads of one cluster.
const PATCH: [usize; 2] = [3, 2];
const RADII: [f64; 2] = [1.0, 0.4];

fn vertex([i, j]: [usize; 2]) -> Vertex<Fixed> {
    let (ring, tube) = (i as f64 / QUADS[0] as f64, j as f64 / QUADS[1] as f64);
    let ((ring_sin, ring_cos), (tube_sin, tube_cos)) =
        ((ring * TAU).sin_cos(), (tube * TAU).sin_cos());
    let radius = RADII[0] + RADII[1] * tube_cos;
    let fixed = |value: f64| Fixed::from_f32(value as f32);
    Vertex::new(
        [radius * ring_cos, RADII[1] * tube_sin, radius * ring_sin].map(fixed),
        [tube_cos * ring_cos, tube_sin, tube_cos * ring_sin].map(fixed),
        [4.0 * ring, 2.0 * tube].map(fixed),
    )
}

/// The cells of a grid, with the second coordinate changing fastest.
fn grid([columns, rows]: [usize; 2]) -> impl Iterator<Item = [usize; 2]> {
    (0..columns).flat_map(move |i| (0..rows).map(move |j| [i, j]))
}

fn patch_triangles([column, row]: [usize; 2]) -> Vec<[usize; 3]> {
    let index = |i, j| (column * PATCH[0] + i) * (QUADS[1] + 1) + row * PATCH[1] + j;
    let quad = |[i, j]: [usize; 2]| {
        let [a, b, c, d] = [index(i, j), index(i, j + 1), index(i + 1, j + 1), index(i + 1, j)];
        [[a, b, c], [a, c, d]]
    };
    grid(PATCH).flat_map(quad).collect()
}

fn array(name: &str, kind: &str, items: impl Iterator<Item = String>) -> String {
    let items: Vec<_> = items.collect();
    format!("pub static {name}: [{kind}; {}] = [\n{}\n];\n", items.len(), items.join(",\n"))
}

fn numbers(values: &[Fixed]) -> String {
    let values: Vec<_> = values.iter().map(|v| format!("Fixed::from_raw({})", v.raw())).collect();
    values.join(", ")
}

fn main() -> io::Result<()> {
    let vertices: Vec<_> = grid(QUADS.map(|quads| quads + 1)).map(vertex).collect();
    let (mut triangles, mut clusters) = (Vec::new(), Vec::new());
    for patch in grid([QUADS[0] / PATCH[0], QUADS[1] / PATCH[1]]).map(patch_triangles) {
        triangles.extend_from_slice(&patch);
        let corners = patch.iter().map(|triangle| triangle.map(|index| vertices[index].position));
        clusters.push(Cluster::around(corners, triangles.len() as u32));
    }

    let vertices = vertices.iter().map(|Vertex { position, normal, uv }| {
        let [position, normal] = [position, normal].map(|vector| numbers(&vector.to_array()));
        format!("Vertex::new([{position}], [{normal}], [{}])", numbers(&uv.to_array()))
    });
    let clusters = clusters.iter().map(|&Cluster { end, centre, extent, axis, spread, .. }| {
        let vector = |vector: Vec3<Fixed>| format!("Vec3::new({})", numbers(&vector.to_array()));
        let vectors = [centre, extent, axis].map(vector).join(", ");
        format!("Cluster::new({end}, {vectors}, {})", numbers(&[spread]))
    });
    let check = |[y, x]: [usize; 2]| if (x / 8 + y / 8) % 2 == 0 { "0xffff" } else { "0x4a7f" };
    let source = [
        array("VERTICES", "Vertex<Fixed>", vertices),
        array("TRIANGLES", "[u16; 3]", triangles.iter().map(|indices| format!("{indices:?}"))),
        array("CLUSTERS", "Cluster<Fixed>", clusters),
        array("CHECKS", "u16", grid([64, 64]).map(check).map(String::from)),
    ];
    println!("cargo::rerun-if-changed=build.rs");
    let folder = env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR");
    fs::write(Path::new(&folder).join("torus.rs"), source.concat())
}
