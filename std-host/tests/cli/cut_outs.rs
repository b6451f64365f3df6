//! Maps whose alpha cuts holes.

use crate::maps::save;
use crate::{from_front, letters, square_with};

const RED: [u8; 4] = [255, 0, 0, 255];

#[test]
fn the_alpha_of_a_diffuse_map_cuts_out_unless_it_is_ignored_or_zero_throughout() {
    for (alpha, flags, wanted) in [(255, "", "r."), (255, "--ignore-alpha", "rg"), (0, "", "rg")] {
        let folder = square_with("", "map_Kd t.png");
        save(&folder, "t.png", 2, &[[255, 0, 0, alpha], [0, 255, 0, 0]]);
        let picture = from_front(&folder, 2, &format!("--shading unlit --filter nearest {flags}"));
        assert_eq!(letters(&picture), [wanted; 2], "{alpha} {flags}");
    }
}

#[test]
fn the_colour_of_clear_texels_never_shows() {
    let folder = square_with("", "map_Kd t.png");
    let texels: Vec<_> =
        (0..256).map(|at| if at % 16 < 5 { RED } else { [0, 255, 0, 0] }).collect();
    save(&folder, "t.png", 16, &texels);
    for (side, flags) in [(61, ""), (61, "--msaa 1"), (5, ""), (5, "--srgb")] {
        let picture = from_front(&folder, side, &format!("--shading unlit {flags}"));
        assert!(picture.pixels().iter().all(|pixel| pixel[1] == 0), "{side} {flags}");
        assert!(picture.pixels().iter().any(|pixel| pixel[0] > 0));
    }
}

#[test]
fn a_fence_and_a_sieve_keep_their_coverage_at_any_size() {
    for wires in [1, 7] {
        let folder = square_with("", "map_Kd -s 64 64 t.png");
        let texels: Vec<_> = (0..64).map(|at| if at % 8 < wires { RED } else { [0; 4] }).collect();
        save(&folder, "t.png", 8, &texels);
        for (side, samples) in [(512, 4), (48, 4), (48, 1)] {
            let picture = from_front(&folder, side, &format!("--shading unlit --msaa {samples}"));
            let red: f64 = picture.pixels().iter().map(|pixel| f64::from(pixel[0])).sum();
            let coverage = red / 255.0 / f64::from(side * side);
            assert!((coverage - f64::from(wires) / 8.0).abs() < 0.02, "{wires} {side}: {coverage}");
        }
    }
}
