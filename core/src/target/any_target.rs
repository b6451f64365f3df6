//! A target with its type erased: its formats and its number of samples are values.

use heapless::Vec;

use super::AnyPixels::Bits32;
use super::{AnyColours, AnyPixels, Buffer, ColourList, Colours, Target};
use crate::format::{DepthFormat, DepthStep, Rgba8, Stencil8};
use crate::invariant::push;
use crate::limits::{SAMPLES, TILE_PIXELS};
use crate::math::Rect;

/// All about a target but its pixels.
#[derive(Clone, Copy)]
pub(crate) struct TargetInfo {
    pub frame: Rect,
    pub window: Rect,
    pub colours: usize,
    /// A bit for each colour buffer that holds integers.
    pub integers: u8,
    pub samples: usize,
    pub has_depth: bool,
    pub depth_format: DepthStep,
    pub has_stencil: bool,
}

/// One sample of every pixel of a target. Each buffer has the window's size.
pub(crate) struct SampleBuffers<'a> {
    pub colours: ColourList<'a>,
    pub depth: AnyPixels<'a>,
    pub stencil: Buffer<'a, Stencil8>,
}

/// A [`Target`] as the tiled engine sees it.
pub(crate) struct AnyTarget<'a> {
    pub info: TargetInfo,
    /// One, or [`SAMPLES`].
    pub samples: Vec<SampleBuffers<'a>, { SAMPLES as usize }>,
    /// Where the means of the samples go, if there are several.
    pub resolved: ColourList<'a>,
}

impl<C: Colours, D: DepthFormat> Target<'_, C, D> {
    pub(crate) fn info(&self) -> TargetInfo {
        TargetInfo {
            frame: self.frame,
            window: self.window,
            colours: C::COUNT,
            integers: C::INTEGERS,
            samples: C::SAMPLES,
            has_depth: D::PRESENT,
            depth_format: D::STEP,
            has_stencil: self.has_stencil(),
        }
    }

    pub(crate) fn erase(&mut self) -> AnyTarget<'_> {
        let (info, [colours, resolved]) = (self.info(), self.colours.erase());
        let (depth, stencil) = (AnyPixels::of(&mut self.depth), self.stencil.reborrow());
        AnyTarget::new(info, SampleBuffers { colours, depth, stencil }, resolved)
    }
}

impl<'a> AnyTarget<'a> {
    /// Takes buffers that have a row for each sample of each row of pixels.
    fn new(info: TargetInfo, buffers: SampleBuffers<'a>, resolved: ColourList<'a>) -> Self {
        let mut target = Self { info, samples: Vec::new(), resolved };
        if info.samples == 1 {
            push(&mut target.samples, buffers);
            return target;
        }
        let SampleBuffers { colours, depth, stencil } = buffers;
        for (depth, stencil) in depth.into_samples().into_iter().zip(stencil.into_samples()) {
            push(&mut target.samples, SampleBuffers { colours: Vec::new(), depth, stencil });
        }
        for AnyColours { pixels, format } in colours {
            for (sample, pixels) in target.samples.iter_mut().zip(pixels.into_samples()) {
                push(&mut sample.colours, AnyColours { pixels, format });
            }
        }
        target
    }

    /// A target with the same picture and no depth or stencil, whose samples are in other memory.
    /// Only for a tile with samples, and one colour buffer of 32 bits.
    pub fn with_samples_in<'s>(
        &'s mut self,
        memory: [&'s mut [u32; TILE_PIXELS]; SAMPLES as usize],
    ) -> Option<AnyTarget<'s>> {
        let [AnyColours { pixels: Bits32(picture), format }] = self.resolved.as_mut_slice() else {
            return None;
        };
        let (bounds, format) = (picture.bounds(), *format);
        let only = |buffer| Vec::from_array([AnyColours { pixels: Bits32(buffer), format }]);
        let info = TargetInfo { has_depth: false, has_stencil: false, ..self.info };
        let mut target =
            AnyTarget { info, samples: Vec::new(), resolved: only(picture.reborrow()) };
        for words in memory {
            let pixels = bytemuck::must_cast_slice_mut(words);
            let colours = only(Buffer::new(Rgba8, pixels, bounds.width(), bounds.height()).ok()?);
            let (depth, stencil) = (Bits32(Buffer::absent(Rgba8)), Buffer::absent(Stencil8));
            push(&mut target.samples, SampleBuffers { colours, depth, stencil });
        }
        Some(target)
    }
}
