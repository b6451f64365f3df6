//! What both sides draw, described apart from either.

use rastrum_core::math::{Rect, Rgba, Vec4};
use rastrum_core::{Assembly, Clear, Coordinates, SAMPLES, State, Topology};

/// With these, a frame has one whole tile and three ragged ones.
pub const WIDTH: u32 = 80;
pub const HEIGHT: u32 = 72;
pub const PIXELS: usize = (WIDTH * HEIGHT) as usize;
pub const FRAME: Rect = Rect::new(0, 0, WIDTH, HEIGHT);

/// The index that restarts a primitive. It is cut to the width of the others.
pub const RESTART: u32 = u32::MAX;

/// The buffers of a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    /// `Rgba8`, `Depth32F` and stencil.
    Plain,
    /// The same with four samples.
    Multisampled,
    /// `Rgb565` and `Depth16`.
    Small,
    /// `Rgba8`, `Rgba32F`, `R32F` and `R32U` at once, `Depth32F` and stencil.
    Layered,
}

impl Surface {
    pub const BOTH: [Self; 2] = [Self::Plain, Self::Multisampled];

    pub fn samples(self) -> u32 {
        if self == Self::Multisampled { SAMPLES } else { 1 }
    }
}

#[derive(Clone, Debug)]
pub struct Scene {
    pub surface: Surface,
    pub passes: Vec<Pass>,
    /// How many samples may differ, where OpenGL does not say just which are covered.
    pub strays: usize,
}

impl Scene {
    pub const CLEAR: Clear = Clear::to(Rgba::new(0.2, 0.4, 0.6, 0.8));

    /// Clears, and draws the parts.
    pub fn new(surface: Surface, parts: impl IntoIterator<Item = Part>) -> Self {
        Self { surface, passes: Vec::new(), strays: 0 }.then(Self::CLEAR, parts)
    }

    pub fn then(mut self, clear: Clear, parts: impl IntoIterator<Item = Part>) -> Self {
        self.passes.push(Pass { clear, parts: parts.into_iter().collect(), counts: false });
        self
    }

    /// Counts the samples of each part of the last pass.
    pub fn counted(mut self) -> Self {
        self.passes.last_mut().unwrap().counts = true;
        self
    }

    pub fn with_strays(self, strays: usize) -> Self {
        Self { strays, ..self }
    }
}

/// What one `Frame` does.
#[derive(Clone, Debug)]
pub struct Pass {
    pub clear: Clear,
    pub parts: Vec<Part>,
    pub counts: bool,
}

#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Vertex {
    pub position: Vec4,
    pub colour: Rgba,
}

/// What a fragment's colour is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Show {
    Smooth,
    ScreenLinear,
    Flat,
    /// The flat colour, which is inverted on a back face.
    Facing,
    /// The place among four columns and four rows, the depth, and `1 / w`.
    Position,
    /// How the screen-linear red and green change along each axis.
    Slopes,
}

/// What else the shaders do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    None,
    /// Discards every fourth diagonal of pixels, and gives red as the depth.
    Cutout,
    /// A geometry shader emits a point at each corner of a square around each vertex.
    Dots,
    /// It emits those corners as a line strip.
    Zigzags,
    /// It emits them as a triangle strip.
    Squares,
}

/// One draw.
#[derive(Clone, Debug)]
pub struct Part {
    pub state: State,
    pub assembly: Assembly,
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
    pub has_short_indices: bool,
    /// What each instance adds to the positions.
    pub shifts: Vec<Vec4>,
    pub show: Show,
    pub effect: Effect,
    /// Which of the counts of earlier passes must not be zero.
    pub condition: Option<usize>,
}

impl Part {
    /// The vertices in order, with flat colours.
    pub fn new(topology: Topology, vertices: Vec<Vertex>, state: State) -> Self {
        Self {
            state,
            assembly: Assembly::new(topology),
            indices: (0..vertices.len() as u32).collect(),
            has_short_indices: false,
            vertices,
            shifts: vec![Vec4::all(0.0)],
            show: Show::Flat,
            effect: Effect::None,
            condition: None,
        }
    }

    pub fn triangles(vertices: Vec<Vertex>, state: State) -> Self {
        Self::new(Topology::Triangles, vertices, state)
    }

    pub fn showing(self, show: Show) -> Self {
        Self { show, ..self }
    }

    pub fn with_effect(self, effect: Effect) -> Self {
        Self { effect, ..self }
    }

    pub fn viewport(&self) -> Rect {
        self.state.viewport.unwrap_or(FRAME)
    }

    pub fn short_indices(&self) -> Vec<u16> {
        self.indices.iter().map(|&index| index as u16).collect()
    }

    /// The same places in the picture, given in other coordinates than clip space.
    pub fn in_coordinates(mut self, coordinates: Coordinates) -> Self {
        let (width, height) = (self.viewport().width() as f32, self.viewport().height() as f32);
        let scale = Vec4::new(width / 2.0, -height / 2.0, 0.5, 0.0);
        for Vertex { position, .. } in &mut self.vertices {
            match coordinates {
                Coordinates::ClipDepthFromZero => position.z = (position.z + position.w) / 2.0,
                // The `w` is one that must be ignored.
                Coordinates::Pixels => {
                    *position = (*position / position.w + Vec4::new(1.0, -1.0, 1.0, 0.0)) * scale;
                }
                _ => {}
            }
        }
        if coordinates == Coordinates::Pixels {
            self.shifts.iter_mut().for_each(|shift| *shift *= scale);
        }
        self.state.coordinates = coordinates;
        self
    }
}
