//! Buffers with a margin that must stay untouched, and the pictures read from them.

use std::fmt::Debug;

use bytemuck::Zeroable;
use rastrum_core::format::{ColourFormat, Depth32F, DepthFormat, Format, Rgba8};
use rastrum_core::lanes::Scalar;
use rastrum_core::math::{Rect, Rgba};
use rastrum_core::{Buffer, Clear, Target};

use crate::{AnyDraw, Layer, Way, exact};

/// What every byte holds at first. As a depth it is about one half, in either format.
const UNTOUCHED: [u8; 4] = [0x81, 0x80, 0x00, 0x3f];

/// A target to make, and how to clear it.
#[derive(Clone, Copy, Debug)]
pub struct Canvas<F = Rgba8, D = Depth32F> {
    /// The colour and the depth format.
    pub formats: (F, D),
    /// The frame's width and height.
    pub size: [u32; 2],
    /// The part of the frame that the buffers hold.
    pub window: Rect,
    /// The elements between two rows.
    pub gap: usize,
    /// What is cleared before the draws.
    pub clear: Clear,
}

impl Canvas {
    /// A whole frame, cleared to zeros and the far plane.
    pub fn new(width: u32, height: u32) -> Self {
        Self {
            formats: (Rgba8, Depth32F),
            size: [width, height],
            window: Rect::new(0, 0, width, height),
            gap: 3,
            clear: Clear::to(Rgba::all(0.0)),
        }
    }
}

impl<F: ColourFormat, D: DepthFormat> Canvas<F, D> {
    /// The same canvas in other formats.
    pub fn with_formats<G, E>(self, colour: G, depth: E) -> Canvas<G, E> {
        let Self { size, window, gap, clear, .. } = self;
        Canvas { formats: (colour, depth), size, window, gap, clear }
    }

    /// Draws the layers in the scalar type `S`.
    pub fn render<S: Scalar>(&self, way: Way, layers: &[Layer]) -> Picture {
        let meshes: Vec<_> = layers.iter().map(Layer::to_scalars::<S>).collect();
        let draws: Vec<_> = meshes.iter().map(|mesh| mesh.draw()).collect();
        self.draw(way, &draws.iter().map(Box::as_ref).collect::<Vec<_>>())
    }

    /// Renders in every way, asserts that all agree, and gives their picture.
    #[track_caller]
    pub fn render_all<S: Scalar>(&self, layers: &[Layer]) -> Picture {
        agreed::<S>(|way| self.render::<S>(way, layers))
    }

    /// [`render_all`](Self::render_all) for any draws.
    #[track_caller]
    pub fn draw_all<S: Scalar>(&self, draws: &[&dyn AnyDraw<S, F, D>]) -> Picture {
        agreed::<S>(|way| self.draw(way, draws))
    }

    /// Draws, and asserts that no byte around the buffers or between their rows has changed.
    pub fn draw<S: Scalar>(&self, way: Way, draws: &[&dyn AnyDraw<S, F, D>]) -> Picture {
        let mut colour = Memory::new(self.formats.0, self.window, self.gap);
        let mut depth = Memory::new(self.formats.1, self.window, self.gap / 2);
        let origin = [self.window.left as u32, self.window.top as u32];
        let target = Target::new(colour.buffer()).with_depth(depth.buffer()).unwrap();
        let mut target = target.window_of(self.size, origin).unwrap();
        let touched = way.draw(&mut target, self.clear, draws).unwrap();
        Picture { window: self.window, colour: colour.words(way), depth: depth.words(way), touched }
    }
}

#[track_caller]
fn agreed<S: Scalar>(render: impl Fn(Way) -> Picture) -> Picture {
    let first = render(Way::Scanline);
    for way in Way::all::<S>().into_iter().skip(1) {
        render(way).assert_part_of(&first, way);
    }
    first
}

/// One buffer's memory, with a few rows before it and after it.
struct Memory<F: Format> {
    format: F,
    units: Vec<F::Unit>,
    window: Rect,
    row: usize,
    stride: usize,
}

impl<F: Format> Memory<F> {
    const MARGIN_ROWS: usize = 4;

    fn new(format: F, window: Rect, gap: usize) -> Self {
        let row = Buffer::<F>::len_for(window.width(), 1);
        let len = (row + gap) * (window.height() as usize + 2 * Self::MARGIN_ROWS);
        Self { format, units: vec![Self::untouched(); len], window, row, stride: row + gap }
    }

    fn untouched() -> F::Unit {
        let mut unit = F::Unit::zeroed();
        bytemuck::bytes_of_mut(&mut unit).copy_from_slice(&UNTOUCHED[..size_of::<F::Unit>()]);
        unit
    }

    fn buffer(&mut self) -> Buffer<'_, F> {
        let rows = &mut self.units[Self::MARGIN_ROWS * self.stride..];
        let (width, height) = (self.window.width(), self.window.height());
        Buffer::with_stride(self.format, rows, width, height, self.stride).unwrap()
    }

    /// The buffer's elements, each read as a little-endian number.
    fn words(&self, way: Way) -> Vec<u32> {
        let word = |unit: &F::Unit| {
            bytemuck::bytes_of(unit).iter().rfold(0, |word, &byte| word << 8 | u32::from(byte))
        };
        let rows = Self::MARGIN_ROWS..Self::MARGIN_ROWS + self.window.height() as usize;
        let (mut words, untouched) = (Vec::new(), word(&Self::untouched()));
        for (y, row) in self.units.chunks(self.stride).enumerate() {
            let (inside, outside) = row.split_at(if rows.contains(&y) { self.row } else { 0 });
            words.extend(inside.iter().map(word));
            assert!(outside.iter().all(|unit| word(unit) == untouched), "{way:?} wrote outside");
        }
        words
    }
}

/// What a [`Canvas`] holds after its draws.
#[derive(Clone)]
pub struct Picture {
    /// The pixels of the frame that it holds.
    pub window: Rect,
    /// The colour buffer's elements, row by row, each read as a little-endian number.
    pub colour: Vec<u32>,
    /// The same for depth.
    pub depth: Vec<u32>,
    /// What [`Way::draw`] gave.
    pub touched: Option<Rect>,
}

impl Picture {
    /// Each pixel's place in the frame, row by row.
    pub fn pixels(&self) -> impl Iterator<Item = [i32; 2]> + use<> {
        let Rect { left, top, right, bottom } = self.window;
        (top..bottom).flat_map(move |y| (left..right).map(move |x| [x, y]))
    }

    /// The colour and the depth at a pixel of the frame.
    pub fn at(&self, [x, y]: [i32; 2]) -> [u32; 2] {
        let Rect { left, top, right, .. } = self.window;
        let index = ((y - top) * (right - left) + x - left) as usize;
        [self.colour[index], self.depth[index]]
    }

    /// The number that a [`Probe`](crate::Probe) showed at a pixel.
    pub fn shown<S: Scalar>(&self, pixel: [i32; 2]) -> f64 {
        exact(S::from_word(self.at(pixel)[0]))
    }

    /// Asserts that `whole` has the same colour and depth wherever this picture has pixels.
    #[track_caller]
    pub fn assert_part_of(&self, whole: &Self, context: impl Debug) {
        if (self.window, &self.colour, &self.depth) == (whole.window, &whole.colour, &whole.depth) {
            return;
        }
        let one_word_a_pixel = self.colour.len() == self.depth.len();
        assert!(one_word_a_pixel, "{context:?}: {:02x?} is not {:02x?}", self.colour, whole.colour);
        let mut wrong = self.pixels().filter(|&pixel| self.at(pixel) != whole.at(pixel));
        if let Some(pixel) = wrong.next() {
            let (found, wanted, more) = (self.at(pixel), whole.at(pixel), wrong.count());
            panic!("{context:?}: {pixel:?} is {found:08x?}, not {wanted:08x?}; {more} more differ");
        }
    }
}
