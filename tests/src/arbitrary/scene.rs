//! Any frame and its meshes.

use std::fmt;

use rastrum_core::lanes::Scalar;
use rastrum_core::math::{Rect, Vec4};
use rastrum_core::texture::{Sampler, mipmap_len};
use rastrum_core::{Assembly, Clear, Coordinates, State, Topology};

use super::Chooser;

pub(super) struct Scene<S> {
    pub size: [u32; 2],
    pub window: Rect,
    /// The words between two rows.
    pub gap: usize,
    pub is_multisampled: bool,
    pub clear: Clear,
    /// The arena's words beyond the least.
    pub spare_words: usize,
    pub jobs: usize,
    /// How many of the first parts are counted.
    pub queries: usize,
    pub texture_size: [u32; 2],
    pub texels: Vec<[u8; 4]>,
    pub parts: Vec<Part<S>>,
}

/// One draw.
#[derive(Debug)]
pub(super) struct Part<S> {
    pub state: State,
    pub assembly: Assembly,
    pub sampler: Option<Sampler>,
    pub is_reshaped: bool,
    /// A position and a colour.
    pub vertices: Vec<[Vec4<S>; 2]>,
    pub indices: Vec<u16>,
    /// What each instance adds to the positions.
    pub shifts: Vec<Vec4<S>>,
}

impl<S: Scalar> Scene<S> {
    pub fn new(choose: &mut Chooser<'_>) -> Self {
        let size = [(); 2].map(|()| 1 + (choose.within(0..=139) + 20) % 140);
        let frame = Rect::new(0, 0, size[0], size[1]);
        let window = choose.sometimes(4, Chooser::rect).map(|rect| rect.intersection(frame));
        let texture_size = [(); 2].map(|()| choose.within(1..=17));
        let texels = (0..mipmap_len(texture_size[0], texture_size[1]) as u32)
            .map(|at| (at + 1).wrapping_mul(0x9e37_79b9).to_le_bytes());
        Self {
            size,
            window: window.filter(|window| !window.is_empty()).unwrap_or(frame),
            gap: choose.within(0..=3) as usize,
            is_multisampled: choose.one_in(2),
            clear: choose.clear(),
            spare_words: choose.one_of(&[50_000, 0, 7, 300, 3000]),
            jobs: choose.within(1..=4) as usize,
            queries: choose.one_of(&[0, 0, 1, 9]),
            texture_size,
            texels: texels.collect(),
            parts: (0..choose.within(3..=6)).map(|_| Part::new(choose)).collect(),
        }
    }
}

impl<S: Scalar> Part<S> {
    fn new(choose: &mut Chooser<'_>) -> Self {
        use Topology::*;
        let state = choose.state();
        let topologies = [
            Triangles,
            TriangleStrip,
            TriangleFan,
            Polygon,
            Triangles,
            Lines,
            LineStrip,
            LineLoop,
            Points,
        ];
        let (base, count) = (choose.one_of(&[0, 0, 0, 2, -5]), choose.within(3..=12));
        let assembly = Assembly::new(choose.one_of(&topologies))
            .with_restarts(choose.one_in(3))
            .with_base_vertex(base);
        let reach = choose.one_of(&[1.2, 0.1, 3.0, 200.0]);
        let scale = if state.coordinates == Coordinates::Pixels { 80.0 } else { 1.0 };
        let vertices = (0..count).map(|_| {
            let w = choose.sometimes(2, |choose| choose.number(-0.25..=3.75)).unwrap_or(1.0);
            let [x, y] = [(); 2].map(|()| choose.number(-reach..=reach) * scale);
            let z = choose.number(-1.0..=1.25);
            [Vec4::literal(x * w, y * w, z * w, w), Vec4::from(choose.colour().to_array()).cast()]
        });
        let vertices = vertices.collect();
        let index = |choose: &mut Chooser<'_>| match assembly.restarts && choose.one_in(6) {
            true => u16::MAX,
            false => (choose.within(base.max(0) as u32..=count - 1) as i32 - base) as u16,
        };
        let indices = (0..choose.within(3..=20)).map(|_| index(choose)).collect();
        // So many instances make several batches and several jobs.
        let instances = choose.one_of(&[1, 1, 1, 1, 2, 3, 0, if reach < 1.0 { 150 } else { 1 }]);
        let shift = |number: u8| {
            Vec4::literal(
                f32::from(number % 13) / 9.0 * scale,
                f32::from(number / 13) / -9.0,
                0.0,
                0.0,
            )
        };
        Self {
            state,
            assembly,
            sampler: choose.sometimes(3, Chooser::sampler),
            is_reshaped: choose.one_in(5),
            vertices,
            indices,
            shifts: (0..instances).map(shift).collect(),
        }
    }
}

/// All but the texels.
impl<S: Scalar> fmt::Debug for Scene<S> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { size, window, is_multisampled, clear, spare_words, jobs, parts, .. } = self;
        write!(formatter, "{size:?}, {window:?}, multisampled: {is_multisampled}, {clear:?}, ")?;
        write!(formatter, "{spare_words} spare words, {jobs} jobs")?;
        parts.iter().try_for_each(|part| write!(formatter, "\n{part:?}"))
    }
}
