//! Building meshes and models.

use fastrand::Rng;
use rastrum::math::Vec3;
use rastrum::{Map, Material, Model, Part, Picture, Vertex};

/// Half the step of the differences that give a surface's normal.
const STEP: f32 = 1e-3;

/// The triangles of one part.
#[derive(Default)]
pub struct Shape {
    vertices: Vec<Vertex>,
    triangles: Vec<[u32; 3]>,
}

impl Shape {
    /// Adds a grid of `cells` over `point(u, v)`, for `u` and `v` from 0 to 1. Seen from its front,
    /// `v` runs up where `u` runs to the right. A texture covers it `repeats` times.
    pub fn with_surface(
        mut self,
        cells: [u32; 2],
        repeats: [f32; 2],
        point: impl Fn(f32, f32) -> Vec3,
    ) -> Self {
        let (first, stride) = (self.vertices.len() as u32, cells[1] + 1);
        for (i, j) in grid(cells[0] + 1, stride) {
            let (u, v) = (i as f32 / cells[0] as f32, j as f32 / cells[1] as f32);
            let along_u = point(u + STEP, v) - point(u - STEP, v);
            let along_v = point(u, v + STEP) - point(u, v - STEP);
            self.vertices.push(Vertex {
                position: point(u, v).into(),
                normal: along_u.normalize().cross(along_v.normalize()).normalize().into(),
                uv: [u * repeats[0], v * repeats[1]],
            });
        }
        for (i, j) in grid(cells[0], cells[1]) {
            let left = first + i * stride + j;
            let right = left + stride;
            self.triangles.extend([[left, right, right + 1], [left, right + 1, left + 1]]);
        }
        self
    }

    /// Adds a triangle that faces `eye`, with normals that lean at random.
    pub fn with_shard(mut self, [a, b, c]: [Vec3; 3], eye: Vec3, rng: &mut Rng) -> Self {
        let faces_eye = (b - a).cross(c - a).dot(eye - a) > 0.0;
        let first = self.vertices.len() as u32;
        for position in if faces_eye { [a, b, c] } else { [a, c, b] } {
            let normal = (eye - position).normalize() + within(rng, [0.8, 0.8, 0.5]);
            let (position, normal) = (position.into(), normal.normalize().into());
            self.vertices.push(Vertex { position, normal, uv: [0.0; 2] });
        }
        self.triangles.push([first, first + 1, first + 2]);
        self
    }

    /// Adds two triangles that show a whole texture.
    pub fn with_card(self, centre: Vec3, across: Vec3, up: Vec3) -> Self {
        self.with_surface([1, 1], [1.0; 2], |u, v| centre + across * (u - 0.5) + up * (v - 0.5))
    }

    /// Puts the triangles in the order of their centres along a direction.
    pub fn sorted_along(mut self, direction: Vec3) -> Self {
        let place = |corners: &[u32; 3]| {
            let [a, b, c] = corners.map(|at| Vec3::from(self.vertices[at as usize].position));
            (a + b + c).dot(direction)
        };
        self.triangles.sort_by(|a, b| place(a).total_cmp(&place(b)));
        self
    }

    /// Makes it a part of `model`, with a material of its own.
    pub fn add_to(self, model: &mut Model, finish: Finish) {
        let mut material = Material::default();
        material.diffuse = finish.colour;
        material.specular = [finish.gloss; 3];
        material.shininess = finish.shininess;
        material.diffuse_map = finish.picture.is_some().then(|| Map::new(model.pictures.len()));
        model.pictures.extend(finish.picture);

        let first = model.vertices.len() as u32;
        let triangles = self.triangles.into_iter().map(|corners| corners.map(|at| first + at));
        model.parts.push(Part::new(model.materials.len(), triangles.collect()));
        model.materials.push(material);
        model.vertices.extend(self.vertices);
    }

    /// Makes it the only part of a model.
    pub fn into_model(self, finish: Finish) -> Model {
        let mut model = Model::default();
        self.add_to(&mut model, finish);
        model
    }
}

/// How a shape looks. All have highlights, so that no rasterizer can skip those.
pub struct Finish {
    pub colour: [f32; 3],
    pub gloss: f32,
    pub shininess: f32,
    pub picture: Option<Picture>,
}

impl Finish {
    pub fn plain(colour: [f32; 3]) -> Self {
        Self { colour, gloss: 0.6, shininess: 40.0, picture: None }
    }

    pub fn textured(picture: Picture, gloss: f32) -> Self {
        Self { gloss, picture: Some(picture), ..Self::plain([1.0; 3]) }
    }
}

/// Every pair of a column and a row, with the row changing fastest.
pub fn grid(columns: u32, rows: u32) -> impl Iterator<Item = (u32, u32)> {
    (0..columns).flat_map(move |column| (0..rows).map(move |row| (column, row)))
}

/// A random point that is at most `reach` from the origin along each axis.
pub fn within(rng: &mut Rng, reach: [f32; 3]) -> Vec3 {
    reach.map(|reach| reach * (2.0 * rng.f32() - 1.0)).into()
}
