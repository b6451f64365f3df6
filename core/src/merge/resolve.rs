//! From a pixel's samples to its colour (OpenGL 3.3, section 4.1.11).

use crate::format::{Content, DepthFormat, Encode};
use crate::lanes::{Int, Kernel, Lanes, Scalar, Simd};
use crate::math::{Block, Rgba};
use crate::out_of_line;
use crate::target::{
    AnyColours, AnyPixels, AnyTarget, Blocks, Buffers, Multisampled, Place, Target, load_colours,
    store_colours,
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
