//! From a pixel's samples to its colour.

use crate::format::{ColourFormat, Content, DepthFormat};
use crate::lanes::{Kernel, Lanes, Scalar, Simd};
use crate::math::Block;
use crate::target::{Buffer, Buffers, Colours, Multisampled, PairVisitor, Place, Target};

impl<C: Buffers, D: DepthFormat> Target<'_, Multisampled<C>, D> {
    /// Gives each pixel of the picture the mean of its samples, or the first if they are integers.
    /// `S` is the type to work in: that of the shaders gives what a [`Frame`](crate::Frame) gives.
    pub fn resolve<S: Scalar>(&mut self, simd: Simd) {
        self.resolve_samples::<S>(simd);
    }
}

impl<C: Colours, D: DepthFormat> Target<'_, C, D> {
    pub(crate) fn resolve_samples<S: Scalar>(&mut self, simd: Simd) {
        self.colours.for_each_resolve(&mut Resolver::<S>(simd, core::marker::PhantomData));
    }
}

struct Resolver<S>(Simd, core::marker::PhantomData<S>);

impl<S: Scalar> PairVisitor for Resolver<S> {
    fn visit<F: ColourFormat>(&mut self, samples: &mut Buffer<'_, F>, picture: &mut Buffer<'_, F>) {
        self.0.run::<S, _>(Resolve { samples: samples.split_samples(), picture });
    }
}

struct Resolve<'r, 'a, F: ColourFormat> {
    samples: [Buffer<'r, F>; 4],
    picture: &'r mut Buffer<'a, F>,
}

impl<S: Scalar, F: ColourFormat> Kernel<S> for Resolve<'_, '_, F> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes<Scalar = S>>(mut self) {
        let bounds = self.picture.bounds();
        for row in 0..bounds.height().div_ceil(Block::height::<L>() as u32) as i32 {
            for column in 0..bounds.width().div_ceil(Block::width::<L>() as u32) as i32 {
                self.block::<L>(Block {
                    x: column * Block::width::<L>(),
                    y: row * Block::height::<L>(),
                });
            }
        }
    }
}

impl<F: ColourFormat> Resolve<'_, '_, F> {
    #[inline(always)]
    fn block<L: Lanes>(&mut self, block: Block) {
        let [a, b, c, d] = &mut self.samples;
        let first = a.load::<L>(block);
        let differ = !((first ^ b.load(block)) | (first ^ c.load(block)) | (first ^ d.load(block)))
            .equals(0);
        let mut place = Place::Whole(block);
        if F::CONTENT != Content::FourFloats {
            self.picture.store(block, first);
            if F::CONTENT == Content::Integer || !differ.any() {
                return;
            }
            place = Place::Part(block, differ);
        }
        let sum = (a.load_colours::<L>(block) + b.load_colours(block))
            + (c.load_colours(block) + d.load_colours(block));
        // A mean is often half way between two levels. An eighth of one decides that upwards.
        self.picture.store_colours(
            place,
            sum * L::literal(0.25),
            Some(L::literal(0.125)),
            [true; 4],
        );
    }
}
