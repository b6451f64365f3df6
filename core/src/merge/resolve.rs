//! From a pixel's samples to its colour (OpenGL 3.3, section 4.1.11).

use crate::format::{Content, DepthFormat, Encode, Rgba8};
use crate::lanes::{Int, Kernel, Lanes, Scalar, Simd};
use crate::math::{Block, Rgba};
use crate::out_of_line;
use crate::target::AnyPixels::Bits32;
use crate::target::{
    AnyColours, AnyPixels, AnyTarget, Blocks, Buffer, Buffers, Multisampled, Place, Target,
    load_colours, store_colours,
};

impl<C: Buffers, D: DepthFormat> Target<'_, Multisampled<C>, D> {
    /// Gives each pixel of the picture the mean of its samples, or the first if they are integers.
    /// `S` is the type to work in: that of the shaders gives what a [`Frame`](crate::Frame) gives.
    pub fn resolve<S: Scalar>(&mut self, simd: Simd) {
        resolve_samples::<S>(simd, &mut self.erase());
    }
}

/// Does nothing to a target of one sample.
#[inline(never)]
pub(crate) fn resolve_samples<S: Scalar>(simd: Simd, target: &mut AnyTarget<'_>) {
    let [a, b, c, d] = target.samples.as_mut_slice() else { return };
    let buffers = a.colours.iter_mut().zip(&mut b.colours).zip(&mut c.colours).zip(&mut d.colours);
    for ((((a, b), c), d), picture) in buffers.zip(&mut target.resolved) {
        let samples = [&mut a.pixels, &mut b.pixels, &mut c.pixels, &mut d.pixels];
        S::dispatch(simd, Resolve { samples, picture });
    }
}

struct Resolve<'r, 'a> {
    samples: [&'r mut AnyPixels<'a>; 4],
    picture: &'r mut AnyColours<'a>,
}

impl<S: Scalar> Kernel<S> for Resolve<'_, '_> {
    type Output = ();
    // The pixels are then moved by the same functions as in a draw.
    const LONG_CHAIN: bool = true;

    #[inline(always)]
    fn run<L: Lanes<Scalar = S>>(mut self) {
        out_of_line!(L, move || {
            if let ([Bits32(a), Bits32(b), Bits32(c), Bits32(d)], Bits32(picture), Some(_)) =
                (&self.samples, &mut self.picture.pixels, self.picture.format.as_rgba8())
            {
                return average_bytes([a, b, c, d], picture);
            }
            let bounds = self.picture.pixels.bounds();
            let (width, height) = (Block::width::<L>(), Block::height::<L>());
            for row in 0..bounds.height().div_ceil(height as u32) as i32 {
                for column in 0..bounds.width().div_ceil(width as u32) as i32 {
                    self.block::<L>(Block { x: column * width, y: row * height });
                }
            }
        })
    }
}

impl Resolve<'_, '_> {
    /// Most pixels lie inside one triangle. Their samples are alike, and are copied as they are.
    #[inline(always)]
    fn block<L: Lanes>(&mut self, block: Block) {
        let content = self.picture.format.content();
        if content.has_four_words() {
            return self.average(block, Place::<L>::Whole(block));
        }
        let (first, mut differences) = (self.samples[0].load::<L>(block), Int::splat(0));
        for sample in 1..4 {
            differences |= first ^ self.samples[sample].load(block);
        }
        self.picture.pixels.store(block, first);
        let differ = !differences.equals(0);
        if content != Content::Integer && differ.any() {
            self.average(block, Place::Part(block, differ));
        }
    }

    #[inline(always)]
    fn average<L: Lanes>(&mut self, block: Block, place: Place<L>) {
        out_of_line!(L, move || {
            let AnyColours { pixels, format } = self.picture;
            let mut colours = [Rgba::all(L::zero()); 4];
            for (colour, samples) in colours.iter_mut().zip(&mut self.samples) {
                *colour = load_colours(*samples, *format, block);
            }
            let [a, b, c, d] = colours;
            let mean = ((a + b) + (c + d)) * L::literal(0.25);
            // A mean is often half way between two UNORM steps. An eighth of one rounds that up.
            store_colours(pixels, *format, place, mean, Some(L::literal(0.125)), [true; 4]);
        })
    }
}

/// The same means for channels of a byte, in a loop that the compiler vectorises. It does so little
/// that asking whether the samples differ would cost more.
#[inline(always)]
fn average_bytes(samples: [&Buffer<'_, Rgba8>; 4], picture: &mut Buffer<'_, Rgba8>) {
    const EVEN_BYTES: u32 = 0x00ff_00ff;
    for y in 0..picture.bounds().height() {
        picture.prefetch_row(y + 8);
        let [a, b, c, d] = samples.map(|sample| sample.row(y));
        for ((((mean, a), b), c), d) in picture.row_mut(y).iter_mut().zip(a).zip(b).zip(c).zip(d) {
            let words = [*a, *b, *c, *d].map(u32::from_ne_bytes);
            let [even, odd] = [0, 8].map(|shift| {
                let sum: u32 = words.iter().map(|word| word >> shift & EVEN_BYTES).sum();
                (sum + 0x0002_0002) >> 2 & EVEN_BYTES
            });
            *mean = (even | odd << 8).to_ne_bytes();
        }
    }
}
