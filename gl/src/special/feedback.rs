//! Feedback (section 5.3).

use rastrum_core::math::Vec4;

use crate::api::Sink;
use crate::error::{Error, Result, numbered, size};
use crate::operation::vertex::Vertex;
use crate::{Context, gl};

/// The caller's buffer for feedback or selection.
#[derive(Default)]
pub struct Output {
    pub sink: Sink,
    pub len: usize,
    pub is_given: bool,
    /// It counts also what found no room.
    used: usize,
}

impl Output {
    pub fn new(sink: Sink, len: usize) -> Self {
        Self { sink, len, is_given: true, used: 0 }
    }

    pub fn push(&mut self, value: f64) {
        if self.used < self.len {
            self.sink.set(self.used, value);
        }
        self.used = self.used.saturating_add(1);
    }

    /// Starts again, and gives the number of values unless they overflowed.
    pub fn finish(&mut self) -> Option<i32> {
        let used = core::mem::take(&mut self.used);
        (used <= self.len).then_some(used as i32)
    }
}

pub struct Feedback {
    pub output: Output,
    pub kind: u32,
}

impl Default for Feedback {
    fn default() -> Self {
        Self { output: Output::default(), kind: gl::_2D }
    }
}

impl Context {
    pub(crate) fn feedback_buffer(&mut self, len: i32, kind: u32, buffer: Sink) -> Result {
        numbered(kind, gl::_2D, 5)?;
        let len = size(len)?;
        Error::InvalidOperation.unless(self.render_mode != gl::FEEDBACK)?;
        self.feedback = Feedback { output: Output::new(buffer, len), kind };
        Ok(())
    }

    pub(crate) fn pass_through(&mut self, marker: f32) -> Result {
        if self.render_mode == gl::FEEDBACK {
            self.feedback.output.push(gl::PASS_THROUGH_TOKEN.into());
            self.feedback.output.push(marker.into());
        }
        Ok(())
    }

    /// Takes a primitive in window coordinates, in place of drawing it.
    pub(crate) fn report(&mut self, token: u32, corners: &[(Vec4, &Vertex)]) -> Result {
        if self.render_mode == gl::SELECT {
            corners.iter().for_each(|(place, _)| self.selection.hit(place.z));
            return Ok(());
        }
        let Feedback { output, kind } = &mut self.feedback;
        output.push(token.into());
        if token == gl::POLYGON_TOKEN {
            output.push(corners.len() as f64);
        }
        // How many numbers of the place, the colour and the texture coordinates.
        let lens =
            [[2, 0, 0], [3, 0, 0], [3, 4, 0], [3, 4, 4], [4, 4, 4]][(*kind - gl::_2D) as usize];
        for (place, vertex) in corners {
            let parts = [
                place.to_array(),
                vertex.colours[0].primary.to_array(),
                vertex.coordinates[0].to_array(),
            ];
            parts
                .iter()
                .zip(lens)
                .flat_map(|(part, len)| &part[..len])
                .for_each(|&value| output.push(value.into()));
        }
        Ok(())
    }
}
