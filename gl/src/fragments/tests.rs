//! The scissor, multisample, stencil and depth tests (sections 4.1.2 to 4.1.6), and clears (4.2.3).

use rastrum_core::lanes::Lanes;
use rastrum_core::math::Rect;
use rastrum_core::{self as core_types, Clear, Compare, SAMPLES, StencilOperation};

use crate::error::{Error, Result, numbered, size};
use crate::{Context, gl};

pub fn compare(name: u32) -> Result<Compare> {
    use Compare::*;
    Ok([Never, Less, Equal, LessEqual, Greater, NotEqual, GreaterEqual, Always]
        [numbered(name, gl::NEVER, 8)?])
}

fn stencil_operation(name: u32) -> Result<StencilOperation> {
    Ok(match name {
        gl::KEEP => StencilOperation::Keep,
        gl::ZERO => StencilOperation::Zero,
        gl::REPLACE => StencilOperation::Replace,
        gl::INCR => StencilOperation::Increment,
        gl::DECR => StencilOperation::Decrement,
        gl::INVERT => StencilOperation::Invert,
        gl::INCR_WRAP => StencilOperation::IncrementWrap,
        gl::DECR_WRAP => StencilOperation::DecrementWrap,
        _ => return Err(Error::InvalidEnum),
    })
}

/// A corner and a size that is not negative, as far as an `i32` reaches.
pub fn rect([x, y, width, height]: [i32; 4]) -> Rect {
    Rect { left: x, top: y, right: x.saturating_add(width), bottom: y.saturating_add(height) }
}

#[derive(Clone, Copy)]
pub struct Depth {
    pub function: u32,
    pub is_written: bool,
    pub clear: f32,
}

impl Default for Depth {
    fn default() -> Self {
        Self { function: gl::LESS, is_written: true, clear: 1.0 }
    }
}

#[derive(Clone, Copy)]
pub struct Stencil {
    pub function: u32,
    pub reference: i32,
    pub value_mask: u32,
    pub write_mask: u32,
    /// Where it fails, where the depth test fails, and where both pass.
    pub operations: [u32; 3],
    pub clear: i32,
}

impl Default for Stencil {
    fn default() -> Self {
        Self {
            function: gl::ALWAYS,
            reference: 0,
            value_mask: u32::MAX,
            write_mask: u32::MAX,
            operations: [gl::KEEP; 3],
            clear: 0,
        }
    }
}

impl Stencil {
    pub fn to_core(self) -> Result<core_types::Stencil> {
        let [fail, depth_fail, pass] = self.operations.map(stencil_operation);
        Ok(core_types::Stencil::new(compare(self.function)?, self.reference.clamp(0, 255) as u8)
            .with_read_mask(self.value_mask as u8)
            .with_write_mask(self.write_mask as u8)
            .on_fail(fail?)
            .on_depth_fail(depth_fail?)
            .on_pass(pass?))
    }
}

#[derive(Clone, Copy)]
pub struct SampleCoverage {
    pub value: f32,
    pub is_inverted: bool,
}

impl Default for SampleCoverage {
    fn default() -> Self {
        Self { value: 1.0, is_inverted: false }
    }
}

impl SampleCoverage {
    pub fn mask(self) -> u8 {
        let mask = (1 << (self.value * SAMPLES as f32 + 0.5) as u32) - 1;
        if self.is_inverted { !mask } else { mask }
    }
}

impl Context {
    /// The pixels of the framebuffer that the scissor leaves.
    pub(crate) fn drawable_area(&self) -> Rect {
        let whole = self.surfaces.bounds();
        if self.state.enabled.has(gl::SCISSOR_TEST) {
            whole.intersection(rect(self.state.scissor))
        } else {
            whole
        }
    }

    pub(crate) fn scissor(&mut self, x: i32, y: i32, width: i32, height: i32) -> Result {
        size(width.min(height))?;
        self.state.scissor = [x, y, width, height];
        Ok(())
    }

    pub(crate) fn sample_coverage(&mut self, value: f32, is_inverted: bool) -> Result {
        self.state.coverage = SampleCoverage { value: value.saturate(), is_inverted };
        Ok(())
    }

    pub(crate) fn stencil_func(
        &mut self,
        function: u32,
        reference: i32,
        value_mask: u32,
    ) -> Result {
        compare(function)?;
        self.state.stencil = Stencil { function, reference, value_mask, ..self.state.stencil };
        Ok(())
    }

    pub(crate) fn stencil_op(&mut self, fail: u32, depth_fail: u32, pass: u32) -> Result {
        let stencil = Stencil { operations: [fail, depth_fail, pass], ..self.state.stencil };
        stencil.to_core()?;
        self.state.stencil = stencil;
        Ok(())
    }

    pub(crate) fn stencil_mask(&mut self, mask: u32) -> Result {
        self.state.stencil.write_mask = mask;
        Ok(())
    }

    pub(crate) fn clear_stencil(&mut self, value: i32) -> Result {
        self.state.stencil.clear = value;
        Ok(())
    }

    pub(crate) fn depth_func(&mut self, function: u32) -> Result {
        compare(function)?;
        self.state.depth.function = function;
        Ok(())
    }

    pub(crate) fn depth_mask(&mut self, is_written: bool) -> Result {
        self.state.depth.is_written = is_written;
        Ok(())
    }

    pub(crate) fn clear_depth(&mut self, depth: f64) -> Result {
        self.state.depth.clear = (depth as f32).saturate();
        Ok(())
    }

    pub(crate) fn clear(&mut self, buffers: u32) -> Result {
        const ALL: u32 = gl::COLOR_BUFFER_BIT
            | gl::DEPTH_BUFFER_BIT
            | gl::STENCIL_BUFFER_BIT
            | gl::ACCUM_BUFFER_BIT;
        Error::InvalidValue.unless(buffers & !ALL == 0)?;
        if self.render_mode != gl::RENDER {
            return Ok(());
        }
        if buffers & gl::ACCUM_BUFFER_BIT != 0 {
            self.clear_accumulation();
        }
        let (state, mut clear) = (&self.state, Clear::NOTHING.with_scissor(self.drawable_area()));
        if buffers & gl::COLOR_BUFFER_BIT != 0 && state.colour.written() != [false; 4] {
            clear = clear.with_colour(state.colour.clear).with_colour_write(state.colour.written());
        }
        if buffers & gl::DEPTH_BUFFER_BIT != 0 && state.depth.is_written {
            clear = clear.with_depth(state.depth.clear);
        }
        if buffers & gl::STENCIL_BUFFER_BIT != 0 {
            clear = clear
                .with_stencil(state.stencil.clear as u8)
                .with_stencil_write(state.stencil.write_mask as u8);
        }
        if self.recording.is_full() {
            self.flush()?;
        }
        self.recording.add_clear(clear)
    }
}
