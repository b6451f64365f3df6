//! `glDrawPixels` and `glBitmap`. Both become rectangles, and so pass every fragment operation.

use rastrum_core::lanes::Lanes;
use rastrum_core::math::{Rect, Rgba, Vec2, Vec4};

use super::{Content, Image};
use crate::api::Source;
use crate::backend::{Kind, Shape};
use crate::error::{Error, Result};
use crate::operation::vertex::Vertex;
use crate::{Context, gl, heap};

/// Where an image lands in the window.
#[derive(Clone, Copy)]
struct Placement {
    origin: Vec2,
    zoom: Vec2,
    size: Vec2,
}

impl Placement {
    /// The pixels whose centres it covers.
    fn area(self, within: Rect) -> Rect {
        let end = self.origin + self.zoom * self.size;
        let [low, high] =
            [self.origin.min(end), self.origin.max(end)].map(|corner| (corner - 0.5).ceil());
        Rect { left: low.x as i32, top: low.y as i32, right: high.x as i32, bottom: high.y as i32 }
            .intersection(within)
    }

    /// A place in the window, in the image's pixels.
    fn source(self, place: Vec2) -> Vec2 {
        (place - self.origin) / self.zoom
    }

    fn source_pixel(self, x: i32, y: i32) -> [usize; 3] {
        let Vec2 { x, y } = self.source(Vec2::new(x as f32, y as f32) + 0.5).min(self.size - 1.0);
        [x as usize, y as usize, 0]
    }
}

impl Context {
    pub(crate) fn draw_pixels(
        &mut self,
        width: i32,
        height: i32,
        format: u32,
        kind: u32,
        pixels: Source,
    ) -> Result {
        self.compile_image(pixels, [width, height, 1], 2, [format, kind], |context, image| {
            context.draw_image(image?, [0; 2], gl::DRAW_PIXEL_TOKEN)
        })
    }

    /// Draws an image at the raster position, as if it began so many pixels into a larger one.
    pub(crate) fn draw_image(
        &mut self,
        image: Image<'_>,
        skipped: [usize; 2],
        token: u32,
    ) -> Result {
        Error::InvalidOperation.unless(self.surfaces.config().has(image.content()))?;
        if !self.starts_pixels(token)? || image.is_absent() {
            return Ok(());
        }
        let (zoom, [width, height, _]) = (Vec2::from(self.state.pixel_mode.zoom), image.size());
        let origin =
            self.state.raster.window.xy() + zoom * Vec2::from(skipped.map(|own| own as f32));
        // At its own size, an image lies on whole pixels, where no rounding can pick a neighbour.
        let origin = if zoom == Vec2::all(1.0) { (origin - 0.5).ceil() } else { origin };
        let placement = Placement { origin, zoom, size: Vec2::new(width as f32, height as f32) };
        let area = placement.area(self.drawable_area());
        if area.is_empty() {
            return Ok(());
        }
        let is_one_texture = self.prepared.program.stages.is_empty()
            && width.max(height) <= rastrum_core::MAX_SIZE as usize;
        match image.content() {
            Content::Stencil | Content::DepthStencil => self.draw_stencil(image, placement, area),
            Content::Colour | Content::ColourIndex if is_one_texture => {
                self.draw_colours(image, placement, area)
            }
            _ => self.draw_each_pixel(image, placement, area),
        }
    }

    /// Says whether there are fragments to make.
    fn starts_pixels(&mut self, token: u32) -> Result<bool> {
        let raster = self.state.raster;
        if raster.is_valid && self.render_mode == gl::FEEDBACK {
            self.report(token, &[(raster.window, &raster.vertex)])?;
        }
        self.prepare()?;
        self.choose_layout(&[raster.vertex]);
        Ok(raster.is_valid && self.render_mode == gl::RENDER)
    }

    fn draw_colours(&mut self, image: Image<'_>, placement: Placement, area: Rect) -> Result {
        let ([width, height, _], start) = (image.size(), self.recording.texels.len());
        heap::grow(&mut self.recording.texels, start.saturating_add(width * height), 0)?;
        let transfer = super::Transfer { mode: &self.state.pixel_mode, maps: &self.pixel_maps };
        for (y, row) in self.recording.texels[start..].chunks_mut(width).enumerate() {
            image.read([0, y, 0], transfer, row);
        }
        let kind = Kind::Image { start, size: [width as u32, height as u32], is_tested: true };
        self.textured_rectangle(kind, area, |place| placement.source(place) / placement.size)
    }

    pub(crate) fn textured_rectangle(
        &mut self,
        kind: Kind,
        area: Rect,
        uv: impl Fn(Vec2) -> Vec2,
    ) -> Result {
        let mut vertex = self.state.raster.vertex;
        vertex.colours[0].primary = Rgba::all(1.0);
        self.rectangle(kind, area, self.state.raster.window.z, |place| {
            vertex.coordinates[0] = uv(place).extend(0.0).extend(1.0);
            vertex
        })
    }

    fn draw_each_pixel(&mut self, image: Image<'_>, placement: Placement, area: Rect) -> Result {
        let (mut vertex, mut depth) = (self.state.raster.vertex, self.state.raster.window.z);
        for y in area.top..area.bottom {
            self.prepare()?;
            for x in area.left..area.right {
                let pixel = self
                    .transfer()
                    .apply(image.content(), image.pixel(placement.source_pixel(x, y)))
                    .map(|own| own as f32);
                match image.content() {
                    Content::Depth => depth = pixel[0],
                    _ => vertex.colours[0].primary = pixel.into(),
                }
                self.rectangle(Kind::Pixels, Rect::new(x, y, 1, 1), depth, |_| vertex)?;
            }
        }
        Ok(())
    }

    /// Stencil values, and depths that come with them, pass only the scissor and their masks.
    fn draw_stencil(&mut self, image: Image<'_>, placement: Placement, area: Rect) -> Result {
        self.flush()?;
        let (transfer, mask) = (
            super::Transfer { mode: &self.state.pixel_mode, maps: &self.pixel_maps },
            self.state.stencil.write_mask as u8,
        );
        let Some(framebuffer) = self.surfaces.draw() else { return Ok(()) };
        for (x, y) in
            (area.top..area.bottom).flat_map(|y| (area.left..area.right).map(move |x| (x, y)))
        {
            let pixel = transfer.apply(image.content(), image.pixel(placement.source_pixel(x, y)));
            let has_depth = image.content() == Content::DepthStencil;
            let depth = (has_depth && self.state.depth.is_written).then_some(pixel[0] as f32);
            framebuffer.write(
                [x as usize, y as usize],
                depth,
                pixel[usize::from(has_depth)] as i64 as u8,
                mask,
            );
        }
        Ok(())
    }

    fn rectangle(
        &mut self,
        kind: Kind,
        area: Rect,
        depth: f32,
        mut vertex: impl FnMut(Vec2) -> Vertex,
    ) -> Result {
        let (mut batch, mut corners) = (self.batch(kind)?, [0; 4]);
        for (at, corner) in corners.iter_mut().enumerate() {
            let place = Vec2::new(
                [area.left, area.right][at % 2] as f32,
                [area.top, area.bottom][at / 2] as f32,
            );
            let vertex = vertex(place);
            *corner = batch.add_in_window(
                place.extend(depth).extend(1.0),
                &vertex,
                &vertex.colours[0],
                Shape::WHOLE,
            )?;
        }
        batch.add_indices(&[0, 1, 2, 2, 1, 3].map(|at| corners[at]))
    }

    pub(crate) fn bitmap(
        &mut self,
        width: i32,
        height: i32,
        x: f32,
        y: f32,
        move_x: f32,
        move_y: f32,
        bits: Source,
    ) -> Result {
        self.compile_image(
            bits,
            [width, height, 1],
            2,
            [gl::COLOR_INDEX, gl::BITMAP],
            move |context, image| {
                let image = image?;
                if context.starts_pixels(gl::BITMAP_TOKEN)? && !image.is_absent() {
                    context.draw_bits(image, Vec2::new(x, y))?;
                }
                if context.state.raster.is_valid {
                    context.state.raster.window += Vec4::new(move_x, move_y, 0.0, 0.0);
                }
                Ok(())
            },
        )
    }

    /// Each run of set bits is a rectangle.
    fn draw_bits(&mut self, image: Image<'_>, origin: Vec2) -> Result {
        let (raster, [width, height, _]) = (self.state.raster, image.size());
        // A position that was meant to be whole may have come out a little short.
        let corner = (raster.window.xy() - origin + 1e-4).to_array().map(Lanes::floor);
        let placement = Placement {
            origin: corner.into(),
            zoom: Vec2::all(1.0),
            size: Vec2::new(width as f32, height as f32),
        };
        let area = placement.area(self.drawable_area());
        for y in area.top..area.bottom {
            let is_set = |&x: &i32| image.pixel(placement.source_pixel(x, y))[0] != 0.0;
            let mut right = area.left;
            while let Some(left) = (right..area.right).find(is_set) {
                right = (left..area.right).find(|x| !is_set(x)).unwrap_or(area.right);
                self.rectangle(
                    Kind::Pixels,
                    Rect { left, top: y, right, bottom: y + 1 },
                    raster.window.z,
                    |_| raster.vertex,
                )?;
            }
        }
        Ok(())
    }
}
