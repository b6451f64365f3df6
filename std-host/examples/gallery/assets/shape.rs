//! Meshes made from formulas.

use rastrum::math::{Mat4, Rgba, Vec2, Vec3};
use rastrum::shading::MaterialVertex;
use rastrum::{Error, Mesh};

#[derive(Clone, Default)]
pub struct Shape {
    vertices: Vec<MaterialVertex<f32>>,
    triangles: Vec<[u32; 3]>,
}

impl Shape {
    /// A grid over a surface, on whose front `u` runs to the right and `v` downwards.
    pub fn surface([columns, rows]: [u32; 2], point: impl Fn(Vec2) -> Vec3) -> Self {
        let mut shape = Self::default();
        for (row, column) in (0..=rows).flat_map(|row| (0..=columns).map(move |at| (row, at))) {
            let uv = Vec2::new(column as f32 / columns as f32, row as f32 / rows as f32);
            let (tangent, normal) = frame(&point, uv);
            let (position, tangent, colour) = (point(uv), tangent.extend(-1.0), Rgba::all(1.0));
            shape.vertices.push(MaterialVertex { position, normal, uv, tangent, colour });
            if row < rows && column < columns {
                let (upper, lower) =
                    (row * (columns + 1) + column, (row + 1) * (columns + 1) + column);
                shape.triangles.extend([[upper, lower, lower + 1], [upper, lower + 1, upper + 1]]);
            }
        }
        shape
    }

    pub fn mesh(&self) -> Result<Mesh<'_, &[MaterialVertex<f32>]>, Error> {
        Mesh::indexed(self.vertices.as_slice(), self.triangles.as_slice())
    }

    /// Scales it about the origin, and then moves it.
    pub fn placed(self, scale: f32, offset: [f32; 3]) -> Self {
        self.changed(|vertex| vertex.position = vertex.position * scale + Vec3::from(offset))
    }

    pub fn turned(self, axis: [f32; 3], radians: f32) -> Self {
        let rotation = Mat4::rotation(Vec3::from(axis).normalize(), radians).linear();
        self.changed(|vertex| {
            vertex.position = rotation * vertex.position;
            vertex.normal = rotation * vertex.normal;
            vertex.tangent = (rotation * vertex.tangent.xyz()).extend(vertex.tangent.w);
        })
    }

    /// Repeats its texture so many times across and down.
    pub fn tiled(self, across: f32, down: f32) -> Self {
        self.changed(|vertex| vertex.uv *= Vec2::new(across, down))
    }

    pub fn changed(mut self, change: impl FnMut(&mut MaterialVertex<f32>)) -> Self {
        self.vertices.iter_mut().for_each(change);
        self
    }

    pub fn and(mut self, other: Self) -> Self {
        let first = self.vertices.len() as u32;
        self.triangles.extend(other.triangles.iter().map(|corners| corners.map(|i| first + i)));
        self.vertices.extend(other.vertices);
        self
    }
}

/// A surface's unit tangent and normal.
pub fn frame(point: impl Fn(Vec2) -> Vec3, uv: Vec2) -> (Vec3, Vec3) {
    const STEP: f32 = 1.0 / 2048.0;
    // At a pole there is no tangent.
    let uv = Vec2::new(uv.x, uv.y.clamp(STEP, 1.0 - STEP));
    let along = |step: Vec2| (point(uv + step) - point(uv - step)).normalize();
    let (right, down) = (along(Vec2::new(STEP, 0.0)), along(Vec2::new(0.0, STEP)));
    (right, down.cross(right).normalize())
}
