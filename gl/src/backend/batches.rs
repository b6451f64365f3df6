//! From OpenGL's state to the core's. Draws for which that is the same share one batch.

use rastrum_core::math::Rect;
use rastrum_core::{AlphaTest, Coordinates, Cull, PolygonOffset, State, Topology, Winding};

use super::general::{Effects, Smoothing};
use super::opacity::simplify_for_opaque;
use super::program::{Program, Stage};
use super::recording::{Batch, Command, Layout, OpenBatch, WINDOW};
use crate::error::Result;
use crate::fragments::tests::compare;
use crate::limits::{DEPTH_STEP, MAX_WIDTH};
use crate::operation::vertex::Vertex;
use crate::{Context, PixelFormat, gl};

/// What a batch draws. All but the first come in window coordinates, and have been clipped.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Polygons,
    SmoothPolygons,
    Lines,
    SmoothLines,
    Points {
        size: f32,
    },
    SizedPoints,
    SmoothPoints,
    /// Rectangles of a bitmap, or single pixels.
    Pixels,
    /// A rectangle of the recording's texels. If it is not tested, only the scissor and masks apply.
    Image {
        start: usize,
        size: [u32; 2],
        is_tested: bool,
    },
}

#[derive(PartialEq)]
pub struct Pipeline {
    pub layout: Layout,
    pub topology: Topology,
    pub program: Program,
    pub state: State,
    pub effects: Effects,
}

impl Context {
    /// Comes before the batches of a primitive.
    pub(crate) fn choose_layout(&mut self, vertices: &[Vertex]) {
        let program = &self.prepared.program;
        let is_lean = |stage: &Stage| {
            stage.is_plain() && vertices.iter().all(|own| own.coordinates[stage.unit].w == 1.0)
        };
        self.recording.layout = match Layout::lean(program) {
            _ if !program.stages.iter().all(is_lean) => Layout::General,
            Layout::Untextured if self.state.lighting.shade_model == gl::FLAT => Layout::Solid,
            lean => lean,
        };
        let sides = if self.has_two_sides() { 2 } else { 1 };
        let is_opaque = |own: &Vertex| own.colours[..sides].iter().all(|own| own.primary.a == 1.0);
        self.recording.is_opaque = program.is_opaque(vertices.iter().all(is_opaque));
    }

    pub(crate) fn batch(&mut self, kind: Kind) -> Result<OpenBatch<'_>> {
        if self.recording.open != Some((kind, self.recording.layout, self.recording.is_opaque)) {
            self.open_batch(kind)?;
        }
        self.recording.last()
    }

    fn open_batch(&mut self, kind: Kind) -> Result {
        let (mut program, mut layout, effects) =
            (self.prepared.program.clone(), self.recording.layout, self.effects(kind));
        if let Kind::Image { start, size, is_tested } = kind {
            program = Program {
                stages: [Stage::of_image(start, size)].into_iter().collect(),
                ..if is_tested { program } else { Program::default() }
            };
            layout = Layout::lean(&program);
        } else if effects != Effects::default() {
            layout = Layout::General;
        }
        let topology = match kind {
            Kind::Lines => Topology::Lines,
            Kind::Points { .. } | Kind::SizedPoints | Kind::SmoothPoints => Topology::Points,
            _ => Topology::Triangles,
        };
        let mut state = self.core_state(kind)?;
        if self.recording.is_opaque && kind == Kind::Polygons {
            simplify_for_opaque(&mut state);
        }
        // A flat colour is interpolated too, and that can fail outside the triangle.
        state.centroid = self.state.lighting.shade_model == gl::FLAT
            && layout != Layout::Solid
            && self.surfaces.config().has_samples;
        let pipeline = Pipeline { layout, topology, program, state, effects };
        if !matches!(self.recording.batches.last(), Some(Batch { command: Command::Draw(last), .. }) if *last == pipeline)
        {
            self.recording.add(Command::Draw(pipeline))?;
        }
        self.recording.open = Some((kind, self.recording.layout, self.recording.is_opaque));
        Ok(())
    }

    fn effects(&self, kind: Kind) -> Effects {
        let (state, line) = (&self.state, &self.state.line);
        let has_polygon_stipple = matches!(kind, Kind::Polygons | Kind::SmoothPolygons)
            && state.enabled.has(gl::POLYGON_STIPPLE);
        let has_line_stipple =
            matches!(kind, Kind::Lines | Kind::SmoothLines) && state.enabled.has(gl::LINE_STIPPLE);
        Effects {
            polygon_stipple: has_polygon_stipple.then_some(state.stipple),
            line_stipple: has_line_stipple
                .then_some((line.stipple_pattern, line.stipple_factor as f32)),
            smoothing: match kind {
                Kind::SmoothPolygons | Kind::SmoothLines => Some(Smoothing::Edges),
                Kind::SmoothPoints => Some(Smoothing::Disc),
                _ => None,
            },
            has_sizes: matches!(kind, Kind::SizedPoints | Kind::SmoothPoints),
        }
    }

    fn core_state(&self, kind: Kind) -> Result<State> {
        let (own, is_on) = (&self.state, |name| self.state.enabled.has(name));
        let mut state = match kind {
            Kind::Polygons => self.polygon_state(),
            _ => {
                State::new().with_viewport(WINDOW).with_coordinates(Coordinates::ClipDepthFromZero)
            }
        };
        match kind {
            Kind::Lines => state.line_width = own.line.width.min(MAX_WIDTH),
            Kind::Points { size } => state.point_size = size,
            _ => {}
        }
        state.scissor = Some(self.drawable_area());
        state.colour_write = own.colour.written();
        state.dither = is_on(gl::DITHER) && self.surfaces.config().format == PixelFormat::Rgb565;
        if matches!(kind, Kind::Image { is_tested: false, .. }) {
            return Ok(state);
        }

        state.multisample = is_on(gl::MULTISAMPLE);
        (state.alpha_to_coverage, state.alpha_to_one) =
            (is_on(gl::SAMPLE_ALPHA_TO_COVERAGE), is_on(gl::SAMPLE_ALPHA_TO_ONE));
        if is_on(gl::SAMPLE_COVERAGE) {
            state.sample_mask = own.coverage.mask();
        }
        if is_on(gl::ALPHA_TEST) && own.colour.alpha_function != gl::ALWAYS {
            state.alpha_test = Some(AlphaTest::new(
                compare(own.colour.alpha_function)?,
                own.colour.alpha_reference,
            ));
        }
        if is_on(gl::STENCIL_TEST) {
            state = state.with_stencil(own.stencil.to_core()?);
        }
        if is_on(gl::DEPTH_TEST) {
            (state.depth_test, state.depth_write) =
                (Some(compare(own.depth.function)?), own.depth.is_written);
        }
        if is_on(gl::COLOR_LOGIC_OP) || is_on(gl::BLEND) && own.colour.equations[0] == gl::LOGIC_OP
        {
            state.logic = Some(own.colour.logic()?);
        } else if is_on(gl::BLEND) {
            state.blend = own.colour.blend()?;
        }
        Ok(state)
    }

    fn polygon_state(&self) -> State {
        let (own, mut state) = (&self.state, State::new());
        let [x, y, width, height] = own.viewport.area;
        // One that starts beyond the core's limit misses the framebuffer, and still does so there.
        let limit = rastrum_core::MAX_SIZE as i32;
        state.viewport = Some(Rect::new(
            x.clamp(-limit, limit),
            y.clamp(-limit, limit),
            width as u32,
            height as u32,
        ));
        state.depth_range = Some(own.viewport.depth_range).filter(|range| *range != [0.0, 1.0]);
        state.front_face = if own.polygon.front_face == gl::CCW {
            Winding::Clockwise
        } else {
            Winding::CounterClockwise
        };
        state.cull = match own.polygon.cull_face {
            _ if !own.enabled.has(gl::CULL_FACE) => Cull::None,
            gl::FRONT => Cull::Front,
            gl::BACK => Cull::Back,
            _ => Cull::FrontAndBack,
        };
        if own.enabled.has(gl::POLYGON_OFFSET_FILL) {
            state.polygon_offset = Some(
                PolygonOffset::new(own.polygon.offset[0], 0.0)
                    .with_bias(own.polygon.offset[1] * DEPTH_STEP),
            );
        }
        state
    }
}
