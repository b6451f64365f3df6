//! Selection (section 5.2), and the choice of render mode.

use super::feedback::Output;
use crate::api::Sink;
use crate::error::{Error, Result, numbered, size};
use crate::limits::NAME_STACK_DEPTH;
use crate::{Context, gl};

#[derive(Default)]
pub struct Selection {
    pub output: Output,
    pub names: heapless::Vec<u32, NAME_STACK_DEPTH>,
    /// The least and the greatest depth since the names last changed.
    depths: Option<[f32; 2]>,
    hits: i32,
}

impl Selection {
    pub fn hit(&mut self, depth: f32) {
        let [least, greatest] = self.depths.unwrap_or([depth; 2]);
        self.depths = Some([least.min(depth), greatest.max(depth)]);
    }

    fn write_hit(&mut self) {
        let Some(depths) = self.depths.take() else { return };
        self.output.push(self.names.len() as f64);
        depths.iter().for_each(|&depth| {
            self.output.push(f64::from(depth).clamp(0.0, 1.0) * f64::from(u32::MAX) + 0.5)
        });
        self.names.iter().for_each(|&name| self.output.push(name.into()));
        self.hits = self.hits.saturating_add(1);
    }
}

impl Context {
    pub(crate) fn select_buffer(&mut self, len: i32, buffer: Sink) -> Result {
        let len = size(len)?;
        Error::InvalidOperation.unless(self.render_mode != gl::SELECT)?;
        self.selection.output = Output::new(buffer, len);
        Ok(())
    }

    /// Outside selection mode, the commands of the name stack are ignored.
    fn change_names(
        &mut self,
        change: impl FnOnce(&mut heapless::Vec<u32, NAME_STACK_DEPTH>) -> Result,
    ) -> Result {
        if self.render_mode != gl::SELECT {
            return Ok(());
        }
        let mut names = self.selection.names.clone();
        change(&mut names)?;
        self.selection.write_hit();
        self.selection.names = names;
        Ok(())
    }

    pub(crate) fn init_names(&mut self) -> Result {
        self.change_names(|names| {
            names.clear();
            Ok(())
        })
    }

    pub(crate) fn push_name(&mut self, name: u32) -> Result {
        self.change_names(|names| names.push(name).map_err(|_| Error::StackOverflow))
    }

    pub(crate) fn pop_name(&mut self) -> Result {
        self.change_names(|names| names.pop().map(drop).ok_or(Error::StackUnderflow))
    }

    pub(crate) fn load_name(&mut self, name: u32) -> Result {
        self.change_names(|names| {
            names.last_mut().map(|last| *last = name).ok_or(Error::InvalidOperation)
        })
    }

    pub(crate) fn render_mode(&mut self, mode: u32) -> Result<i32> {
        let has_buffer = [true, self.feedback.output.is_given, self.selection.output.is_given]
            [numbered(mode, gl::RENDER, 3)?];
        Error::InvalidOperation.unless(has_buffer)?;
        Ok(match core::mem::replace(&mut self.render_mode, mode) {
            gl::SELECT => {
                self.selection.write_hit();
                self.selection.names.clear();
                let hits = core::mem::take(&mut self.selection.hits);
                self.selection.output.finish().map_or(-1, |_| hits)
            }
            gl::FEEDBACK => self.feedback.output.finish().unwrap_or(-1),
            _ => 0,
        })
    }
}
