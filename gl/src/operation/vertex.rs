//! From a vertex's attributes to its place, colours and texture coordinates (figure 2.2).

use rastrum_core::lanes::Lanes;
use rastrum_core::math::{Mat4, Rgba, Vec3, Vec4};

use super::prepared::Prepared;
use super::transform::Matrices;
use crate::gl;
use crate::limits::UNITS;
use crate::state::State;

pub const NORMAL: usize = 0;
pub const COLOUR: usize = 1;
pub const SECONDARY: usize = 2;
pub const FOG: usize = 3;
pub const INDEX: usize = 4;
pub const EDGE_FLAG: usize = 5;
/// Of the first texture unit.
pub const COORDINATES: usize = 6;
/// It comes last, as giving it makes the vertex.
pub const POSITION: usize = COORDINATES + UNITS;

pub type Attributes = [Vec4; POSITION + 1];

pub const FIRST_ATTRIBUTES: Attributes = {
    let mut all = [Vec4::new(0.0, 0.0, 0.0, 1.0); _];
    (all[NORMAL].z, all[COLOUR], all[INDEX].x, all[EDGE_FLAG].x) = (1.0, Vec4::all(1.0), 1.0, 1.0);
    all
};

#[derive(Clone, Copy)]
pub struct Colours {
    pub primary: Rgba,
    pub secondary: Vec3,
}

/// A processed vertex. What the state has no use for is left as it was.
#[derive(Clone, Copy)]
pub struct Vertex {
    pub clip: Vec4,
    pub eye: Vec4,
    /// For the front, and with two-sided lighting for the back.
    pub colours: [Colours; 2],
    pub fog: f32,
    /// Whether a polygon's edge from here is on its outline.
    pub is_edge: bool,
    pub coordinates: [Vec4; UNITS],
}

impl Vertex {
    pub const ZERO: Self = Self {
        clip: Vec4::all(0.0),
        eye: Vec4::all(0.0),
        colours: [Colours { primary: Rgba::all(0.0), secondary: Vec3::all(0.0) }; 2],
        fog: 0.0,
        is_edge: false,
        coordinates: [Vec4::new(0.0, 0.0, 0.0, 1.0); _],
    };

    /// A point on the line to another. Only the front colours count.
    pub fn lerp(&self, other: &Self, t: f32) -> Self {
        let ([own, _], [theirs, _]) = (self.colours, other.colours);
        let colours = Colours {
            primary: own.primary.lerp(theirs.primary, t),
            secondary: own.secondary.lerp(theirs.secondary, t),
        };
        Self {
            clip: self.clip.lerp(other.clip, t),
            eye: self.eye.lerp(other.eye, t),
            colours: [colours; 2],
            fog: Lanes::lerp(self.fog, other.fog, t),
            is_edge: self.is_edge,
            coordinates: core::array::from_fn(|unit| {
                self.coordinates[unit].lerp(other.coordinates[unit], t)
            }),
        }
    }
}

/// A product by columns, which the compiler turns into four-lane operations.
#[inline(always)]
pub fn transform(Mat4 { columns: [x, y, z, w] }: &Mat4, point: Vec4) -> Vec4 {
    *x * point.x + *y * point.y + *z * point.z + *w * point.w
}

impl Prepared {
    pub fn process(
        &self,
        state: &State,
        matrices: &Matrices,
        given: &Attributes,
        vertex: &mut Vertex,
    ) {
        vertex.clip = transform(&self.to_clip, given[POSITION]);
        vertex.is_edge = given[EDGE_FLAG].x != 0.0;
        if self.needs_eye {
            vertex.eye = transform(&self.to_eye, given[POSITION]);
            vertex.fog =
                if state.fog.source == gl::FOG_COORD { given[FOG].x } else { vertex.eye.z };
        }
        let mut normal = given[NORMAL].xyz();
        if self.needs_normal {
            normal = transform(&self.normal_to_eye, given[NORMAL]).xyz();
            if state.enabled.has(gl::NORMALIZE) {
                normal = normal.normalize();
            }
        }

        let colour = Rgba::from(given[COLOUR].to_array());
        if state.enabled.has(gl::LIGHTING) {
            vertex.colours[0] = self.lights.shine(state, 0, colour, vertex.eye, normal);
            if state.lighting.is_two_sided {
                vertex.colours[1] = self.lights.shine(state, 1, colour, vertex.eye, -normal);
            }
        } else {
            vertex.colours[0] = Colours {
                primary: colour.saturate(),
                secondary: given[SECONDARY].xyz().saturate(),
            };
        }

        for &unit in &self.units {
            let mut coordinates = given[COORDINATES + unit];
            let generators = &state.texturing.units[unit].generators;
            if generators.any() {
                coordinates = generators.apply(coordinates, given[POSITION], vertex.eye, normal);
            }
            if self.has_texture_matrix[unit] {
                coordinates = transform(&matrices.texture[unit].top(), coordinates);
            }
            vertex.coordinates[unit] = coordinates;
        }
    }
}
