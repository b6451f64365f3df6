//! The buffers that a list of draws goes through on its way into a picture.

use rastrum_core::format::{ColourFormat, Depth32F, Rgba8, Srgba8};
use rastrum_core::math::{Rgba, Vec3};
use rastrum_core::{Buffer, Clear, Drawable, Error, MAX_SIZE, SAMPLES, Target};

use super::bands::band_rows;
use crate::{OutputKind, Picture, Renderer, Settings};

/// Scratch memory for one band.
pub(super) struct Framebuffer {
    band_pixels: usize,
    samples: Vec<[u8; 4]>,
    depth: Vec<f32>,
}

/// What every band of a picture is drawn with.
struct Job<'a> {
    renderer: &'a mut Renderer,
    draws: &'a [&'a dyn Drawable],
    clear: Clear,
    multisample: bool,
}

impl Framebuffer {
    pub fn new(band_pixels: usize) -> Self {
        Self { band_pixels, samples: Vec::new(), depth: Vec::new() }
    }

    /// Colours are premultiplied by alpha until the end, as only then do blends and means of
    /// samples come out right.
    pub fn draw(
        &mut self,
        renderer: &mut Renderer,
        settings: &Settings,
        draws: &[&dyn Drawable],
        picture: &mut Picture,
    ) -> Result<(), Error> {
        let is_colour = settings.output == OutputKind::Colour;
        let (srgb, multisample) = (is_colour && settings.srgb, is_colour && settings.multisample);
        let back = if srgb { settings.background.to_linear() } else { settings.background };
        let clear = Clear::to(Rgba::from_rgb(back.rgb() * back.a, back.a)).with_depth(0.0);
        renderer.keep_depth(false);
        let job = Job { renderer, draws, clear, multisample };
        if srgb {
            self.draw_bands(Srgba8, job, picture)?;
        } else {
            self.draw_bands(Rgba8, job, picture)?;
        }
        if back.a < 1.0 {
            let partial = picture.pixels_mut().iter_mut().filter(|own| !matches!(own[3], 0 | 255));
            partial.for_each(|pixel| *pixel = unpremultiply(*pixel, srgb));
        }
        Ok(())
    }

    fn draw_bands<F: ColourFormat<Unit = [u8; 4]>>(
        &mut self,
        format: F,
        Job { renderer, draws, clear, multisample }: Job<'_>,
        picture: &mut Picture,
    ) -> Result<(), Error> {
        let (width, height) = (picture.width(), picture.height());
        let samples = if multisample { SAMPLES } else { 1 };
        let rows = band_rows(width, height, self.band_pixels).min(MAX_SIZE / samples);
        let band_len = width as usize * rows as usize;
        grow(&mut self.depth, band_len * samples as usize)?;
        if multisample {
            grow(&mut self.samples, band_len * samples as usize)?;
        }
        for (band, pixels) in (0..).zip(picture.pixels_mut().chunks_mut(band_len)) {
            let top = band * rows;
            let rows = rows.min(height - top);
            let target = Target::new(Buffer::new(format, pixels, width, rows)?)
                .window_of([width, height], [0, top])?;
            let depth = Buffer::new(Depth32F, &mut self.depth, width, rows * samples)?;
            if multisample {
                let colours = Buffer::new(format, &mut self.samples, width, rows * samples)?;
                renderer.draw(
                    &mut target.with_samples(colours)?.with_depth(depth)?,
                    clear,
                    draws,
                )?;
            } else {
                renderer.draw(&mut target.with_depth(depth)?, clear, draws)?;
            }
        }
        Ok(())
    }
}

/// A new zeroed vector is not touched, so the pages that no frame reaches cost nothing.
pub(super) fn grow<T: bytemuck::Zeroable>(buffer: &mut Vec<T>, len: usize) -> Result<(), Error> {
    if buffer.len() < len {
        *buffer = Vec::new();
        *buffer = bytemuck::allocation::try_zeroed_vec(len).map_err(|()| Error::OutOfMemory)?;
    }
    Ok(())
}

/// Divides a pixel by its alpha, which is not zero.
fn unpremultiply([red, green, blue, alpha]: [u8; 4], srgb: bool) -> [u8; 4] {
    let colour = Vec3::from([red, green, blue].map(|byte| f32::from(byte) / 255.0));
    let gain = 255.0 / f32::from(alpha);
    let colour = if srgb { (colour.to_linear() * gain).to_srgb() } else { colour * gain };
    let [red, green, blue] = colour.to_array().map(|channel| (channel * 255.0 + 0.5) as u8);
    [red, green, blue, alpha]
}
