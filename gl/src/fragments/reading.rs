//! Reading and copying pixels (sections 4.3.2 and 4.3.3).

use alloc::vec::Vec;

use super::colour::check_buffer;
use super::tests::rect;
use crate::api::Sink;
use crate::error::{Error, Result, numbered, size};
use crate::rasterization::pixels::{Content, Image};
use crate::{Context, gl, heap};

/// The part of an area that lies in the framebuffer, as it was at one time.
pub struct Snapshot {
    pub bytes: Vec<u8>,
    size: [usize; 3],
    layout: [u32; 2],
    /// The columns and rows of the area that come before it.
    pub skipped: [usize; 2],
}

impl Snapshot {
    pub fn image(&self) -> Result<Image<'_>> {
        Image::tight(&self.bytes, self.size, self.layout)
    }
}

impl Context {
    pub(crate) fn snapshot(&mut self, content: Content, area: [i32; 4]) -> Result<Snapshot> {
        self.flush()?;
        let is_there = |own: &&crate::Framebuffer| {
            own.config().has(content) && content != Content::ColourIndex
        };
        let framebuffer = self.surfaces.read().filter(is_there).ok_or(Error::InvalidOperation)?;
        let (layout, pixel_bytes) = match content {
            Content::Depth => ([gl::DEPTH_COMPONENT, gl::FLOAT], 4),
            Content::DepthStencil => ([gl::DEPTH_STENCIL_EXT, gl::UNSIGNED_INT_24_8_EXT], 4),
            Content::Stencil => ([gl::STENCIL_INDEX, gl::UNSIGNED_BYTE], 1),
            _ => ([gl::RGBA, gl::UNSIGNED_BYTE], 4),
        };
        let part = rect(area).intersection(framebuffer.bounds());
        if part.is_empty() {
            return Ok(Snapshot { bytes: Vec::new(), size: [0, 0, 1], layout, skipped: [0; 2] });
        }
        let [width, height] = [part.width(), part.height()].map(|side| side as usize);
        let mut bytes = heap::filled(0, width * height * pixel_bytes)?;
        for (y, row) in (part.top as usize..).zip(bytes.chunks_mut(width * pixel_bytes)) {
            framebuffer.read(content, [part.left as usize, y], row);
        }
        let skipped =
            [part.left.abs_diff(area[0]), part.top.abs_diff(area[1])].map(|own| own as usize);
        Ok(Snapshot { bytes, size: [width, height, 1], layout, skipped })
    }

    pub(crate) fn read_buffer(&mut self, buffer: u32) -> Result {
        check_buffer(buffer)?;
        self.state.pixel_mode.read_buffer = buffer;
        Ok(())
    }

    /// Pixels outside the framebuffer are left as they were.
    pub(crate) fn read_pixels(
        &mut self,
        x: i32,
        y: i32,
        width: i32,
        height: i32,
        format: u32,
        kind: u32,
        out: Sink,
    ) -> Result {
        let arrangement =
            self.stores.pack.arrange([size(width)?, size(height)?, 1], 2, [format, kind])?;
        let snapshot = self.snapshot(arrangement.layout.content, [x, y, width, height])?;
        arrangement.pack(out, snapshot.skipped, snapshot.image()?, Some(self.transfer()));
        Ok(())
    }

    pub(crate) fn copy_pixels(
        &mut self,
        x: i32,
        y: i32,
        width: i32,
        height: i32,
        buffer: u32,
    ) -> Result {
        size(width.min(height))?;
        let content = match buffer {
            gl::DEPTH_STENCIL_EXT => Content::DepthStencil,
            _ => {
                [Content::Colour, Content::Depth, Content::Stencil][numbered(buffer, gl::COLOR, 3)?]
            }
        };
        let snapshot = self.snapshot(content, [x, y, width, height])?;
        self.draw_image(snapshot.image()?, snapshot.skipped, gl::COPY_PIXEL_TOKEN)
    }
}
