//! The accumulation buffer (section 4.2.4).

use rastrum_core::math::{Rect, Rgba, Vec2};

use super::framebuffer::Framebuffer;
use crate::backend::Kind;
use crate::error::{Error, Result, numbered};
use crate::rasterization::pixels::Content;
use crate::{Context, gl, heap};

/// The sums of an area, row by row.
fn sums(framebuffer: Option<&mut Framebuffer>, area: Rect) -> impl Iterator<Item = &mut Rgba> {
    let rows = framebuffer
        .filter(|_| !area.is_empty())
        .into_iter()
        .flat_map(Framebuffer::accumulation_rows);
    rows.skip(area.top as usize)
        .take(area.height() as usize)
        .flat_map(move |row| &mut row[area.left as usize..area.right as usize])
}

impl Context {
    pub(crate) fn clear_accum(&mut self, r: f32, g: f32, b: f32, a: f32) -> Result {
        self.state.accumulation_clear = Rgba::new(r, g, b, a).clamp(-1.0, 1.0).into();
        Ok(())
    }

    pub(crate) fn clear_accumulation(&mut self) {
        let (area, colour) = (self.drawable_area(), self.state.accumulation_clear.into());
        sums(self.surfaces.draw(), area).for_each(|sum| *sum = colour);
    }

    pub(crate) fn accum(&mut self, operation: u32, value: f32) -> Result {
        numbered(operation, gl::ACCUM, 5)?;
        let is_read_alike =
            self.surfaces.read().is_some_and(|own| own.bounds() == self.surfaces.bounds());
        Error::InvalidOperation.unless(self.surfaces.config().has_accumulation && is_read_alike)?;
        let area = self.drawable_area();
        match operation {
            _ if area.is_empty() || self.render_mode != gl::RENDER => {}
            gl::ADD => sums(self.surfaces.draw(), area).for_each(|sum| *sum += value),
            gl::MULT => sums(self.surfaces.draw(), area).for_each(|sum| *sum *= value),
            gl::RETURN => return self.return_sums(area, value),
            _ => {
                let snapshot = self.snapshot(
                    Content::Colour,
                    [area.left, area.top, area.width() as i32, area.height() as i32],
                )?;
                for (sum, bytes) in
                    sums(self.surfaces.draw(), area).zip(snapshot.bytes.as_chunks::<4>().0)
                {
                    let colour = Rgba::from(bytes.map(f32::from)) / 255.0 * value;
                    *sum = if operation == gl::LOAD { colour } else { *sum + colour };
                }
            }
        }
        Ok(())
    }

    fn return_sums(&mut self, area: Rect, factor: f32) -> Result {
        self.prepare()?;
        let (size, start) = ([area.width(), area.height()], self.recording.texels.len());
        heap::grow(&mut self.recording.texels, start + (size[0] * size[1]) as usize, 0)?;
        for (texel, sum) in
            self.recording.texels[start..].iter_mut().zip(sums(self.surfaces.draw(), area))
        {
            *texel =
                u32::from_ne_bytes((*sum * factor * 255.0 + 0.5).to_array().map(|own| own as u8));
        }
        let (corner, extent) = (
            Vec2::new(area.left as f32, area.top as f32),
            Vec2::from(size.map(|side| side as f32)),
        );
        self.textured_rectangle(Kind::Image { start, size, is_tested: false }, area, |place| {
            (place - corner) / extent
        })
    }
}
