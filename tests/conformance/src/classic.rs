//! A draw of the fixed-function pipeline, described apart from either side.

use rastrum_core::math::{Mat4, Rgba, Vec3, Vec4};
use rastrum_core::shading::{
    Channels, Combine, Coordinate, FixedFunctionVertex, FogSource, Material, VertexColour,
};
use rastrum_core::texture::{Sampler, mipmap_len_3d};

use crate::dice::Dice;
use crate::scene::{HEIGHT, WIDTH};

pub const UNITS: usize = 2;
pub type ClassicVertex = FixedFunctionVertex<f32, UNITS>;

/// No diagonal of a cell of this size comes near a pixel's centre.
const CELL: [u32; 2] = [16, 18];

#[derive(Clone, Debug)]
pub struct Classic {
    pub projection: Mat4,
    pub model_view: Mat4,
    /// A list of triangles.
    pub vertices: Vec<ClassicVertex>,
    pub normalizes: bool,
    pub is_flat: bool,
    pub lit: Option<Lit>,
    pub mist: Option<Mist>,
    pub units: Vec<Unit>,
}

#[derive(Clone, Debug)]
pub struct Lit {
    pub lamps: Vec<Lamp>,
    pub ambient: Vec3,
    pub has_local_viewer: bool,
    pub is_two_sided: bool,
    pub separates_specular: bool,
    /// For the front and the back.
    pub materials: [Material; 2],
    pub vertex_colour: Option<VertexColour>,
}

#[derive(Clone, Copy, Debug)]
pub struct Lamp {
    /// In eye space. With a `w` of zero it is a direction.
    pub position: Vec4,
    /// Ambient, diffuse and specular.
    pub colours: [Vec3; 3],
    pub attenuation: [f32; 3],
    /// The direction, the cut-off in radians, and the exponent.
    pub cone: Option<(Vec3, f32, f32)>,
}

#[derive(Clone, Copy, Debug)]
pub struct Mist {
    pub colour: Vec3,
    pub falloff: Falloff,
    pub source: FogSource,
}

#[derive(Clone, Copy, Debug)]
pub enum Falloff {
    Linear(f32, f32),
    Exp(f32),
    Exp2(f32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Line,
    Plane,
    Volume,
    Cube,
    /// The texels' reds, as depths to compare with.
    Depth,
}

#[derive(Clone, Debug)]
pub struct Unit {
    pub shape: Shape,
    pub size: [u32; 3],
    /// Every level of every face.
    pub texels: Vec<[u8; 4]>,
    pub sampler: Sampler,
    pub combine: Combine,
    pub channels: Channels,
    pub coordinates: [Coordinate; 4],
    pub matrix: Mat4,
}

impl Unit {
    /// Each texel of each level has a colour of its own.
    pub fn noise(dice: &mut Dice, shape: Shape, size: [u32; 3], sampler: Sampler) -> Self {
        let faces = if shape == Shape::Cube { 6 } else { 1 };
        let len = faces * mipmap_len_3d(size[0], size[1], size[2]);
        Self {
            shape,
            size,
            texels: (0..len).map(|_| [(); 4].map(|()| dice.byte())).collect(),
            sampler,
            combine: Combine::Replace,
            channels: Channels::Rgba,
            coordinates: [Coordinate::Attribute; 4],
            matrix: Mat4::IDENTITY,
        }
    }

    pub fn depths(&self) -> Vec<f32> {
        self.texels.iter().map(|texel| f32::from(texel[0]) / 255.0).collect()
    }
}

impl Classic {
    /// Triangles of both windings that tile the frame, at 3 to `3 + relief` units from the eye.
    /// Their texture coordinates run from zero to one across the frame.
    pub fn sheet(dice: &mut Dice, relief: f32) -> Self {
        let [columns, rows] = [WIDTH / CELL[0], HEIGHT / CELL[1]];
        let model_view = Mat4::translation(dice.vector(-1.0..1.0))
            * Mat4::rotation(dice.vector(0.1..1.0), dice.number(-3.0..3.0))
            * Mat4::scaling(dice.vector(0.8..1.25));
        let to_object = model_view.inverse().unwrap();
        let mut corner = |number: u32| {
            let s = (number % (columns + 1)) as f32 / columns as f32;
            let t = (number / (columns + 1)) as f32 / rows as f32;
            let eye = Vec3::new(s - 0.5, 0.5 - t, -1.0) * (3.0 + dice.number(0.0..relief));
            let normal = (Vec3::new(0.0, 0.0, 0.6) + dice.vector(-1.0..1.0)).normalize();
            ClassicVertex {
                position: to_object.transform_point(eye),
                normal: (model_view.linear().transpose() * normal).normalize(),
                colour: dice.colour(),
                secondary_colour: Vec3::all(0.0),
                fog: dice.number(0.0..8.0),
                coordinates: [Vec4::new(s, t, 0.0, 1.0); UNITS],
            }
        };
        let corners: Vec<_> = (0..(columns + 1) * (rows + 1)).map(&mut corner).collect();
        let mut vertices = Vec::new();
        for cell in 0..columns * rows {
            let (top, bottom) = (cell + cell / columns, cell + cell / columns + columns + 1);
            let indices = [top, bottom, bottom + 1, top, top + 1, bottom + 1];
            vertices.extend(indices.map(|index| corners[index as usize]));
        }
        Self {
            projection: Mat4::frustum(-0.5, 0.5, -0.5, 0.5, 1.0, 20.0),
            model_view,
            vertices,
            normalizes: true,
            is_flat: false,
            lit: None,
            mist: None,
            units: Vec::new(),
        }
    }
}

/// What OpenGL takes for a colour that has no alpha.
pub fn opaque(colour: Vec3) -> [f32; 4] {
    Rgba::opaque(colour).to_array()
}
