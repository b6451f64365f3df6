//! The draws that wait to be run, with their vertices as the shaders read them.

use alloc::vec::Vec;

use rastrum_core::Clear;
use rastrum_core::math::{Rect, Vec4};

use super::batches::{Kind, Pipeline};
use super::program::Program;
use crate::error::{Error, Result};
use crate::heap;
use crate::limits::{MAX_SIZE, UNITS};
use crate::operation::vertex::{Colours, Vertex};

/// The viewport of what comes in window coordinates. It leaves room for wide points and lines.
pub const WINDOW: Rect =
    Rect::new(-(MAX_SIZE as i32) / 2, -(MAX_SIZE as i32) / 2, 2 * MAX_SIZE, 2 * MAX_SIZE);

/// Beyond these, a recording is run before it takes another draw.
const MAX_WORDS: usize = 1 << 20;
const MAX_BATCHES: usize = 2048;

/// A shader, and so what its vertices hold.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Layout {
    /// One colour for each primitive.
    Solid,
    #[default]
    Untextured,
    OneTexture,
    TwoTextures,
    /// With the secondary colour and fog, as the next two.
    OneTextureAndMore,
    AllTextures,
    General,
}

impl Layout {
    /// The leanest for a program whose textures are all plain.
    pub fn lean(program: &Program) -> Self {
        let has_more = program.fog.is_some() || program.sums_colours && !program.stages.is_empty();
        match (program.stages.len(), has_more) {
            (0, false) => Self::Untextured,
            (1, false) => Self::OneTexture,
            (2, false) => Self::TwoTextures,
            (0 | 1, true) => Self::OneTextureAndMore,
            _ => Self::AllTextures,
        }
    }

    /// The numbers of a vertex.
    pub const fn len(self) -> usize {
        [8, 8, 10, 12, 14, 12 + 2 * UNITS, 20 + 4 * UNITS][self as usize]
    }
}

/// What only the general shader knows of a vertex.
#[derive(Clone, Copy)]
pub struct Shape {
    /// How far it is inside each of a smooth primitive's edges, in pixels.
    pub edges: Vec4,
    /// The stipple counter of a line.
    pub along: f32,
    /// The side of a point.
    pub size: f32,
}

impl Shape {
    pub const WHOLE: Self = Self { edges: Vec4::all(1.0), along: 0.0, size: 1.0 };
}

#[expect(clippy::large_enum_variant, reason = "nearly all are draws")]
pub enum Command {
    Clear(Clear),
    Draw(Pipeline),
}

/// A command, and where its vertices and indices start. They end where the next one's start.
pub struct Batch {
    pub command: Command,
    pub first_word: usize,
    pub first_index: usize,
}

pub struct Recording {
    pub batches: Vec<Batch>,
    pub words: Vec<f32>,
    pub indices: Vec<u32>,
    /// Those of `glDrawPixels`.
    pub texels: Vec<u32>,
    /// It differs from that of each earlier recording, and is never zero.
    pub serial: u64,
    /// The shader that the vertices at hand need, whatever they make.
    pub(super) layout: Layout,
    /// Whether they give every fragment an alpha of one.
    pub(super) is_opaque: bool,
    /// What the last batch was made for, as long as the state has not changed since.
    pub(super) open: Option<(Kind, Layout, bool)>,
}

impl Default for Recording {
    fn default() -> Self {
        Self {
            batches: Vec::new(),
            words: Vec::new(),
            indices: Vec::new(),
            texels: Vec::new(),
            serial: 1,
            layout: Layout::default(),
            is_opaque: false,
            open: None,
        }
    }
}

impl Recording {
    pub fn restart(&mut self) {
        self.batches.clear();
        self.words.clear();
        self.indices.clear();
        self.texels.clear();
        (self.serial, self.open) = (self.serial + 1, None);
    }

    pub fn is_full(&self) -> bool {
        self.words.len() + self.indices.len() + self.texels.len() > MAX_WORDS
            || self.batches.len() > MAX_BATCHES
    }

    pub fn is_general(&self) -> bool {
        self.layout == Layout::General
    }

    /// Whether the core takes each primitive's colour from its last vertex.
    pub fn is_solid(&self) -> bool {
        self.layout == Layout::Solid
    }

    pub fn note_new_state(&mut self) {
        self.open = None;
    }

    pub fn add_clear(&mut self, clear: Clear) -> Result {
        self.open = None;
        self.add(Command::Clear(clear))
    }

    pub(super) fn add(&mut self, command: Command) -> Result {
        heap::push(
            &mut self.batches,
            Batch { command, first_word: self.words.len(), first_index: self.indices.len() },
        )
    }

    /// The last batch, which must be a draw.
    pub(super) fn last(&mut self) -> Result<OpenBatch<'_>> {
        let Some(Batch { command: Command::Draw(pipeline), first_word, .. }) = self.batches.last()
        else {
            return Err(Error::InvalidOperation);
        };
        Ok(OpenBatch {
            pipeline,
            first_word: *first_word,
            words: &mut self.words,
            indices: &mut self.indices,
        })
    }
}

/// A batch that is taking vertices.
pub struct OpenBatch<'a> {
    pipeline: &'a Pipeline,
    first_word: usize,
    words: &'a mut Vec<f32>,
    pub indices: &'a mut Vec<u32>,
}

impl OpenBatch<'_> {
    pub fn add_indices(&mut self, indices: &[u32]) -> Result {
        self.indices.try_reserve(indices.len())?;
        self.indices.extend_from_slice(indices);
        Ok(())
    }

    /// Makes room for so many vertices, and gives the index of the first.
    #[inline(always)]
    fn reserve(&mut self, count: usize) -> Result<u32> {
        let len = self.pipeline.layout.len();
        self.words.try_reserve(count.saturating_mul(len))?;
        Ok(((self.words.len() - self.first_word) / len) as u32)
    }

    pub fn add_vertices(&mut self, vertices: &[Vertex]) -> Result<u32> {
        let first = self.reserve(vertices.len())?;
        for vertex in vertices {
            self.write(
                Vec4 { y: -vertex.clip.y, ..vertex.clip },
                vertex,
                &vertex.colours[0],
                Shape::WHOLE,
            );
        }
        Ok(first)
    }

    pub fn add(&mut self, vertex: &Vertex, colours: &Colours) -> Result<u32> {
        let index = self.reserve(1)?;
        self.write(Vec4 { y: -vertex.clip.y, ..vertex.clip }, vertex, colours, Shape::WHOLE);
        Ok(index)
    }

    /// For a kind that comes in window coordinates.
    pub fn add_in_window(
        &mut self,
        place: Vec4,
        vertex: &Vertex,
        colours: &Colours,
        shape: Shape,
    ) -> Result<u32> {
        let (index, half) = (self.reserve(1)?, MAX_SIZE as f32);
        let (x, y) = ((place.x - half / 2.0) / half, (half / 2.0 - place.y) / half);
        self.write(
            Vec4::new(x, y, rastrum_core::lanes::Lanes::saturate(place.z), 1.0) * place.w,
            vertex,
            colours,
            shape,
        );
        Ok(index)
    }

    #[inline(always)]
    fn write(&mut self, position: Vec4, vertex: &Vertex, colours: &Colours, shape: Shape) {
        let (Pipeline { layout, program, .. }, words) = (self.pipeline, &mut *self.words);
        let secondary = if program.sums_colours { colours.secondary } else { Default::default() };
        let coordinates = |at: usize| {
            program.stages.get(at).map_or(Vec4::all(1.0), |stage| vertex.coordinates[stage.unit])
        };
        words.extend_from_slice(&position.to_array());
        if matches!(layout, Layout::Solid | Layout::Untextured) {
            // With no texture between them, the sum is the same at the vertex.
            return words.extend_from_slice(
                &(colours.primary.rgb() + secondary).extend(colours.primary.a).to_array(),
            );
        }
        words.extend_from_slice(&colours.primary.to_array());
        if !matches!(layout, Layout::OneTexture | Layout::TwoTextures) {
            words.extend_from_slice(&secondary.extend(vertex.fog).to_array());
        }
        match layout {
            Layout::General => {
                (0..UNITS).for_each(|at| words.extend_from_slice(&coordinates(at).to_array()));
                words.extend_from_slice(
                    [shape.edges.to_array(), [shape.along, shape.size, 0.0, 0.0]].as_flattened(),
                );
            }
            Layout::AllTextures => {
                (0..UNITS).for_each(|at| words.extend_from_slice(&coordinates(at).xy().to_array()))
            }
            Layout::TwoTextures => words
                .extend_from_slice([0, 1].map(|at| coordinates(at).xy().to_array()).as_flattened()),
            _ => words.extend_from_slice(&coordinates(0).xy().to_array()),
        }
    }
}
