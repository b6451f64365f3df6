//! A target with its type erased: its formats and its number of samples are values.

use heapless::Vec;

use super::{AnyColours, AnyPixels, Buffer, ColourList, Colours, Target};
use crate::format::{DepthFormat, DepthStep, Stencil8};
use crate::invariant::push;
use crate::limits::SAMPLES;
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
}
