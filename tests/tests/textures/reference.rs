//! OpenGL 3.3, sections 3.8.11 and 3.8.17, in `f64`.

use rastrum_core::texture::{Filter, Mipmaps, Sampler, Wrap};

use crate::inputs::padded;

pub fn to_linear(encoded: f64) -> f64 {
    if encoded <= 0.04045 { encoded / 12.92 } else { ((encoded + 0.055) / 1.055).powf(2.4) }
}

pub fn to_srgb(linear: f64) -> f64 {
    if linear < 0.0031308 { 12.92 * linear } else { 1.055 * linear.powf(1.0 / 2.4) - 0.055 }
}

/// The weight of a texel whose centre is `offset` before the coordinate.
fn kernel(filter: Filter, offset: f64) -> f64 {
    let x = offset.abs();
    match filter {
        Filter::Nearest => f64::from((-0.5..0.5).contains(&offset)),
        Filter::Linear => (1.0 - x).max(0.0),
        _ if x < 1.0 => 1.5 * x.powi(3) - 2.5 * x * x + 1.0,
        _ if x < 2.0 => -0.5 * x.powi(3) + 2.5 * x * x - 4.0 * x + 2.0,
        _ => 0.0,
    }
}

/// `None` is the border.
fn wrapped(wrap: Wrap, texel: i64, size: i64) -> Option<i64> {
    match wrap {
        Wrap::Repeat => Some(texel.rem_euclid(size)),
        Wrap::Mirror => Some(texel.rem_euclid(2 * size).min((-1 - texel).rem_euclid(2 * size))),
        Wrap::ClampToEdge => Some(texel.clamp(0, size - 1)),
        _ => (0..size).contains(&texel).then_some(texel),
    }
}

/// The index and the weight of each texel that a filter reads.
pub fn taps(size: &[u32], filter: Filter, wrap: &[Wrap], at: &[f64]) -> Vec<(Option<i64>, f64)> {
    let mut taps = vec![(Some(0), 1.0)];
    for axis in (0..size.len()).rev() {
        let (side, position) = (i64::from(size[axis]), at[axis] * f64::from(size[axis]));
        let near = (position as i64 - 3..position as i64 + 3)
            .map(|texel| (texel, kernel(filter, position - (texel as f64 + 0.5))))
            .filter(|&(_, weight)| weight != 0.0);
        let extend = |&(outer, outer_weight): &(Option<i64>, f64)| {
            near.clone().map(move |(texel, weight)| {
                let index = outer.zip(wrapped(wrap[axis], texel, side));
                (index.map(|(outer, own)| outer * side + own), outer_weight * weight)
            })
        };
        taps = taps.iter().flat_map(extend).collect();
    }
    taps
}

/// One level of a chain.
pub struct Level<'a> {
    pub size: Vec<u32>,
    pub texels: &'a [[u8; 4]],
}

pub fn levels<'a>(mut texels: &'a [[u8; 4]], size: &[u32]) -> Vec<Level<'a>> {
    let (mut levels, mut size) = (Vec::new(), size.to_vec());
    while let Some(own) = texels.split_off(..size.iter().product::<u32>() as usize) {
        levels.push(Level { size: size.clone(), texels: own });
        size.iter_mut().for_each(|side| *side = (*side / 2).max(1));
    }
    levels
}

impl Level<'_> {
    /// The column, row and slice of a texel.
    pub fn place(&self, index: usize) -> [u32; 3] {
        let ([width, height, _], index) = (padded(&self.size), index as u32);
        [index % width, index / width % height, index / width / height]
    }

    /// A texel's channels from 0 to 1.
    pub fn colour(&self, index: usize, srgb: bool) -> [f64; 4] {
        let [r, g, b, a] = self.texels[index].map(|byte| f64::from(byte) / 255.0);
        if srgb { [to_linear(r), to_linear(g), to_linear(b), a] } else { [r, g, b, a] }
    }

    pub fn filter(&self, sampler: &Sampler, filter: Filter, at: &[f64]) -> [f64; 4] {
        let border = sampler.border().to_array().map(|channel| f64::from(channel).clamp(0.0, 1.0));
        let mut sum = [0.0; 4];
        for (index, weight) in taps(&self.size, filter, &sampler.wrap(), at) {
            let colour = index.map_or(border, |index| self.colour(index as usize, sampler.srgb()));
            sum = [0, 1, 2, 3].map(|channel| sum[channel] + weight * colour[channel]);
        }
        sum.map(|channel| 255.0 * channel.clamp(0.0, 1.0))
    }
}

/// Channels from 0 to 255, for a level of detail that has no bias yet.
pub fn sample(levels: &[Level<'_>], sampler: &Sampler, at: &[f64], detail: f64) -> [f64; 4] {
    let detail = detail + f64::from(sampler.level_bias());
    let filter = if detail > 0.0 { sampler.minify() } else { sampler.magnify() };
    let on =
        |level: f64| levels[(level as usize).min(levels.len() - 1)].filter(sampler, filter, at);
    match sampler.mipmaps() {
        Mipmaps::Nearest => on((detail - 0.5).ceil()),
        Mipmaps::Linear if detail > 0.0 => {
            let (finer, coarser) = (on(detail), on(detail + 1.0));
            [0, 1, 2, 3].map(|at| finer[at] + (coarser[at] - finer[at]) * detail.fract())
        }
        _ => on(0.0),
    }
}

/// The greatest difference in any channel.
pub fn distance(a: [f64; 4], b: [f64; 4]) -> f64 {
    a.iter().zip(b).map(|(a, b)| (a - b).abs()).fold(0.0, f64::max)
}
