//! A turntable as an animated GIF.

use std::io::{self, Write};
use std::path::Path;

use anyhow::Result;
use color_quant::NeuQuant;
use foldhash::HashMap;
use gif::{DisposalMethod, Encoder, Frame, Repeat};

use super::Turntable;
use crate::output::Drafts;

/// About how many frames the palette is learnt from, and how many pixels of each.
const SAMPLED_FRAMES: u16 = 8;
const SAMPLES_PER_FRAME: usize = 1 << 16;

/// The palette's last entry, which is the background exactly.
const BACKGROUND: u8 = u8::MAX;

pub fn save(mut turntable: Turntable<'_>, fps: u16, output: &Path) -> Result<()> {
    let mut drafts = Drafts::default();
    drafts.write(output, |out| encode(&mut turntable, fps, out))?;
    turntable.finish(drafts)
}

fn encode(turntable: &mut Turntable<'_>, fps: u16, out: &mut dyn Write) -> io::Result<()> {
    let mut palette = Palette::learn(turntable)?;
    let [width, height] = turntable.size().map(|side| side as u16);
    let mut file = Encoder::new(out, width, height, &palette.rgb()).map_err(io::Error::other)?;
    file.set_repeat(Repeat::Infinite).map_err(io::Error::other)?;
    // A delay is whole hundredths of a second, so each makes up for the rounding of those before.
    let start_of = |number: u16| u32::from(number) * 100 / u32::from(fps);
    for number in 0..turntable.frames {
        let pixels = turntable.frame(number)?.pixels();
        let buffer = pixels.iter().map(|&pixel| palette.index(pixel)).collect();
        let delay = (start_of(number + 1) - start_of(number)) as u16;
        let mut frame = Frame { width, height, delay, buffer, ..Frame::default() };
        if palette.background[3] == 0 {
            (frame.transparent, frame.dispose) = (Some(BACKGROUND), DisposalMethod::Background);
        }
        file.write_frame(&frame).map_err(io::Error::other)?;
        turntable.progress.inc(1);
    }
    file.into_inner().map(drop).map_err(io::Error::other)
}

/// The colours of all frames. With a palette for each, flat areas would flicker.
struct Palette {
    learnt: NeuQuant,
    background: [u8; 4],
    known: HashMap<[u8; 4], u8>,
}

impl Palette {
    fn learn(turntable: &mut Turntable<'_>) -> io::Result<Self> {
        let background = turntable.background().to_array().map(|x| (x * 255.0).round() as u8);
        let mut samples = vec![background];
        let frames = turntable.frames;
        for number in (0..frames).step_by(frames.div_ceil(SAMPLED_FRAMES).into()) {
            let pixels = turntable.frame(number)?.pixels().iter();
            let pixels = pixels.filter_map(|&pixel| foreground(pixel, background));
            let step = pixels.clone().count().div_ceil(SAMPLES_PER_FRAME).max(1);
            // NeuQuant settles only after many samples, so it is shown a small model several times.
            samples.extend(pixels.step_by(step).cycle().take(SAMPLES_PER_FRAME));
        }
        let learnt = NeuQuant::new(1, BACKGROUND.into(), samples.as_flattened());
        Ok(Self { learnt, background, known: HashMap::default() })
    }

    fn rgb(&self) -> Vec<u8> {
        [&self.learnt.color_map_rgb(), &self.background[..3]].concat()
    }

    fn index(&mut self, pixel: [u8; 4]) -> u8 {
        let Some(pixel) = foreground(pixel, self.background) else { return BACKGROUND };
        *self.known.entry(pixel).or_insert_with(|| self.learnt.index_of(&pixel) as u8)
    }
}

/// A GIF's pixel is opaque or absent, so one that is under half covered counts as background.
fn foreground(pixel @ [red, green, blue, alpha]: [u8; 4], background: [u8; 4]) -> Option<[u8; 4]> {
    (pixel != background && alpha >= 128).then_some([red, green, blue, u8::MAX])
}
