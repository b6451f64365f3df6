//! Choosing a texture's 256 colours.

use color_quant::NeuQuant;
use foldhash::HashMap;

type Colour = [u8; 4];

const COLOURS: usize = 256;
/// NeuQuant settles only after many samples, so a small picture is shown to it several times.
const LEAST_SAMPLES: usize = 1 << 16;

/// Each texel's index, and the palette. The first `full_size` texels are the first level, which is
/// kept exactly if it has no more than 256 colours.
pub(super) fn palettise(texels: &[Colour], full_size: usize) -> (Vec<u8>, Vec<Colour>) {
    let mut palette = distinct(texels[..full_size].to_vec());
    // Room that is left goes to the blends that the smaller levels have.
    match COLOURS.checked_sub(palette.len()) {
        None => palette = learn(texels, COLOURS),
        Some(room) => {
            let mut blends = texels[full_size..].to_vec();
            blends.retain(|colour| palette.binary_search(colour).is_err());
            palette.extend(learn(&blends, room));
        }
    }
    let palette = distinct(palette);
    let mut known = HashMap::default();
    let index = |&texel| *known.entry(texel).or_insert_with(|| nearest(&palette, texel));
    (texels.iter().map(index).collect(), palette)
}

fn distinct(mut colours: Vec<Colour>) -> Vec<Colour> {
    colours.sort_unstable();
    colours.dedup();
    colours
}

/// Up to `count` colours that stand for the texels.
fn learn(texels: &[Colour], count: usize) -> Vec<Colour> {
    let mut colours = distinct(texels.to_vec());
    // NeuQuant is made for 64 colours or more.
    if colours.len() <= count || count < 64 {
        let step = colours.len().div_ceil(count.max(1)).max(1);
        return colours.into_iter().step_by(step).take(count).collect();
    }
    let samples = texels.repeat(LEAST_SAMPLES.div_ceil(texels.len()));
    let learnt = NeuQuant::new(1, count, samples.as_flattened()).color_map_rgba();
    colours = learnt.as_chunks().0.to_vec();
    if texels.iter().all(|&[.., alpha]| alpha == u8::MAX) {
        colours.iter_mut().for_each(|[.., alpha]| *alpha = u8::MAX);
    }
    colours
}

fn nearest(palette: &[Colour], texel: Colour) -> u8 {
    let entries = (0..=u8::MAX).zip(palette);
    entries.min_by_key(|&(_, &colour)| distance(colour, texel)).map_or(0, |(index, _)| index)
}

/// The sum of the channels' squared differences.
pub(super) fn distance(a: Colour, b: Colour) -> u32 {
    a.into_iter().zip(b).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
}
