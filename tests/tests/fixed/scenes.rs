//! The scenes on which the scalar types are compared.

use std::f32::consts::TAU;

use rastrum_core::format::Rgb565;
use rastrum_core::lanes::Scalar;
use rastrum_core::math::{Mat4, Vec3};
use rastrum_core::shading::{Material, Sun, Sunlit, Vertex};
use rastrum_core::texture::{generate_mipmaps, mipmap_len};

pub struct Scene {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
    eye: [f32; 3],
    target: [f32; 3],
    near_and_far: [f32; 2],
}

impl Scene {
    /// The benchmark of `examples/firmware`.
    pub fn torus() -> Self {
        let (vertices, indices) = grid([48, 24], |ring, tube| {
            let ((sin, cos), (up, out)) = ((ring * TAU).sin_cos(), (tube * TAU).sin_cos());
            let position = [(1.0 + 0.4 * out) * cos, 0.4 * up, (1.0 + 0.4 * out) * sin];
            Vertex::new(position, [out * cos, up, out * sin], [4.0 * ring, 2.0 * tube])
        });
        Self {
            vertices,
            indices,
            eye: [0.0, 1.8, 2.6],
            target: [0.0; 3],
            near_and_far: [0.5, 20.0],
        }
    }

    /// Two triangles that reach from behind the eye to past the far plane.
    pub fn floor(eye_height: f32) -> Self {
        let (vertices, indices) = grid([1, 1], |x, z| {
            let [x, z] = [x, z].map(|share| 240.0 * share - 120.0);
            Vertex::new([x, 0.0, z], [0.0, 1.0, 0.0], [x / 8.0, z / 8.0])
        });
        let (eye, target) = ([0.3, eye_height, 0.2], [1.5, eye_height - 0.9, 5.0]);
        Self { vertices, indices, eye, target, near_and_far: [0.1, 100.0] }
    }

    pub fn camera_and_light<S: Scalar>(&self) -> (Mat4<S>, Sunlit<S>) {
        let [eye, target, up] =
            [self.eye, self.target, [0.0, 1.0, 0.0]].map(|v| Vec3::from(v).cast());
        let [near, far] = self.near_and_far.map(S::literal);
        let lens = Mat4::perspective(S::literal(TAU / 8.0), S::literal(4.0 / 3.0), near, far);
        let material = Material::matte(Vec3::literal(0.8, 0.6, 0.3))
            .with_highlights(Vec3::literal(0.5, 0.5, 0.5), S::literal(32.0));
        let light = Sun::white(Vec3::literal(0.4, 0.8, 0.45), S::literal(0.2));
        (lens * Mat4::look_at(eye, target, up), Sunlit::new(&material, &light, eye))
    }
}

fn grid([columns, rows]: [u32; 2], vertex: impl Fn(f32, f32) -> Vertex) -> (Vec<Vertex>, Vec<u32>) {
    let cells = |columns, rows| (0..columns).flat_map(move |i| (0..rows).map(move |j| (i, j)));
    let vertices = cells(columns + 1, rows + 1)
        .map(|(i, j)| vertex(i as f32 / columns as f32, j as f32 / rows as f32));
    let indices = cells(columns, rows).flat_map(|(i, j)| {
        let (a, d) = (i * (rows + 1) + j, (i + 1) * (rows + 1) + j);
        [a, a + 1, d + 1, a, d + 1, d]
    });
    (vertices.collect(), indices.collect())
}

/// 64 x 64 texels in checks of 8, white and blue, with their mipmaps.
pub fn checks() -> Vec<u16> {
    let check = |index| if (index / 8 + index / 512) % 2 == 0 { 0xffff } else { 0x4a7f };
    let mut texels: Vec<u16> = (0..mipmap_len(64, 64)).map(check).collect();
    generate_mipmaps(Rgb565, &mut texels, 64, 64).unwrap();
    texels
}
