//! Telling normals from heights. Exporters write a normal map as `map_Bump` or `map_Disp`, where the
//! format means heights, and only the picture shows which it is.

use rastrum_core::math::Vec3;

use crate::Picture;

/// Channels this close together are a grey, with the noise of a JPEG file.
const GREY_SPREAD: u8 = 8;

/// Whether a picture's colours are mostly unit vectors, which on the whole point along +Z.
///
/// Greys and transparent texels have no say, since bakers leave those between the islands.
pub(super) fn holds_normals(picture: &Picture) -> bool {
    let (mut coloured, mut units, mut sum) = (0, 0, [0; 3]);
    for &[r, g, b, alpha] in picture.pixels() {
        if alpha > 0 && r.max(g).max(b) - r.min(g).min(b) > GREY_SPREAD {
            let length = decode([r, g, b].map(f32::from)).length();
            coloured += 1;
            units += usize::from((0.75..1.25).contains(&length));
            sum = [sum[0] + u64::from(r), sum[1] + u64::from(g), sum[2] + u64::from(b)];
        }
    }
    let mean = decode(sum.map(|total| total as f32 / coloured.max(1) as f32));
    coloured > picture.pixels().len() / 50
        && units * 4 >= coloured * 3
        && mean.x.abs().max(mean.y.abs()) < mean.z / 2.0
}

fn decode(colour: [f32; 3]) -> Vec3 {
    colour.map(|byte| byte / 127.5 - 1.0).into()
}
