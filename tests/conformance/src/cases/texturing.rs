//! The fixed-function pipeline's textures. They are noise, so a wrong texel or level shows.

use rastrum_core::State;
use rastrum_core::math::{Mat4, Vec3, Vec4};
use rastrum_core::shading::{Channels, Combine, Coordinate};
use rastrum_core::texture::{Filter, Mipmaps, Sampler, Wrap};

use super::check_classic;
use crate::classic::{Classic, Shape, Unit};
use crate::dice::Dice;
use crate::mesa::{Mesa, Named};
use crate::ours::Ours;
use crate::picture::Leeway;
use crate::scene::{HEIGHT, PIXELS, Scene, Surface, WIDTH};

cases![
    wrapping_of_each_axis_and_shape,
    filters_and_levels,
    srgb_is_decoded_before_filtering,
    combiners_of_each_base_format,
    two_units_in_turn,
    generated_coordinates,
    cube_maps,
    projective_coordinates,
    depth_comparison,
    rendering_to_a_texture,
];

const FILTERS: [Filter; 2] = [Filter::Nearest, Filter::Linear];

/// Where a result jumps, a pixel within 1/256 of a texel of that place may go either way.
const STRAYS_AT_JUMPS: usize = PIXELS / 100;

fn strays(filters: &[Filter]) -> usize {
    if filters.contains(&Filter::Nearest) { STRAYS_AT_JUMPS } else { 0 }
}

fn textured(dice: &mut Dice, relief: f32, units: impl IntoIterator<Item = Unit>) -> Classic {
    Classic { units: units.into_iter().collect(), ..Classic::sheet(dice, relief) }
}

fn small_plane(dice: &mut Dice) -> Unit {
    Unit::noise(dice, Shape::Plane, [5, 4, 1], Sampler::BILINEAR)
}

fn wrapping_of_each_axis_and_shape(mesa: &Mesa) {
    let mut dice = Dice::new(1);
    let shapes = [
        (Shape::Line, [7, 1, 1]),
        (Shape::Plane, [4, 8, 1]),
        (Shape::Plane, [5, 3, 1]),
        (Shape::Volume, [4, 3, 5]),
    ];
    for (shape, size) in shapes {
        for (&wrap, filter) in Wrap::ALL.iter().flat_map(|wrap| FILTERS.map(|own| (wrap, own))) {
            let sampler = Sampler::NEAREST
                .with_filters(filter, filter)
                .with_wrap_3d(wrap, dice.pick(Wrap::ALL), dice.pick(Wrap::ALL))
                .with_border(dice.colour());
            let matrix = Mat4::translation(Vec3::all(0.5))
                * Mat4::rotation(dice.vector(0.3..1.0), dice.number(0.5..1.0))
                * Mat4::scaling(Vec3::all(3.5))
                * Mat4::translation(Vec3::new(-0.5, -0.5, 0.0));
            let unit = Unit { matrix, ..Unit::noise(&mut dice, shape, size, sampler) };
            check_classic(mesa, &textured(&mut dice, 1.0, [unit]), strays(&[filter]));
        }
    }
}

/// llvmpipe's logarithm is exact only at whole and half levels, so a bias reaches the others.
fn filters_and_levels(mesa: &Mesa) {
    let mut dice = Dice::new(2);
    let shapes =
        [(Shape::Plane, [32, 16, 1]), (Shape::Plane, [21, 13, 1]), (Shape::Volume, [8, 16, 4])];
    for mipmaps in [Mipmaps::Off, Mipmaps::Nearest, Mipmaps::Linear] {
        for (magnify, minify) in
            FILTERS.into_iter().flat_map(|own| FILTERS.map(|other| (own, other)))
        {
            // Beyond the last mipmap, fixed point has too few bits to pick a texel of the first.
            let farthest = if mipmaps == Mipmaps::Off { 2.0 } else { 7.0 };
            for level in [-2.0f32, -0.5, 0.5, 1.0, 2.5, farthest] {
                let sampler = Sampler::NEAREST
                    .with_filters(magnify, minify)
                    .with_mipmaps(mipmaps)
                    .with_level_bias(dice.pick(&[-0.25, 0.125, 0.75]));
                let (shape, size) = dice.pick(&shapes);
                let to_pixels = Vec3::new(WIDTH as f32, HEIGHT as f32, 1.0);
                let matrix = Mat4::scaling(size.map(|side| level.exp2() / side as f32).into())
                    * Mat4::rotation(Vec3::new(0.0, 0.0, 1.0), dice.number(0.2..1.2))
                    * Mat4::translation(Vec3::new(0.0, 0.0, 0.37))
                    * Mat4::scaling(to_pixels);
                let unit = Unit { matrix, ..Unit::noise(&mut dice, shape, size, sampler) };
                check_classic(
                    mesa,
                    &textured(&mut dice, 0.0, [unit]),
                    2 * strays(&[magnify, minify]),
                );
            }
        }
    }
}

fn srgb_is_decoded_before_filtering(mesa: &Mesa) {
    let mut dice = Dice::new(3);
    let unit = Unit { sampler: Sampler::BILINEAR.with_srgb(true), ..small_plane(&mut dice) };
    check_classic(mesa, &textured(&mut dice, 2.0, [unit]), 0);
}

fn combiners(dice: &mut Dice) -> [Combine; 5] {
    let blend = Combine::Blend(dice.vector(0.0..1.0));
    [Combine::Modulate, Combine::Replace, Combine::Decal, blend, Combine::Add]
}

fn combiners_of_each_base_format(mesa: &Mesa) {
    let mut dice = Dice::new(4);
    for channels in [Channels::Rgba, Channels::Rgb, Channels::Alpha] {
        for combine in combiners(&mut dice) {
            // OpenGL does not define this one.
            if (combine, channels) != (Combine::Decal, Channels::Alpha) {
                let unit = Unit { combine, channels, ..small_plane(&mut dice) };
                check_classic(mesa, &textured(&mut dice, 2.0, [unit]), 0);
            }
        }
    }
}

fn two_units_in_turn(mesa: &Mesa) {
    let mut dice = Dice::new(5);
    for first in combiners(&mut dice) {
        for second in combiners(&mut dice) {
            let units = [first, second].map(|combine| Unit { combine, ..small_plane(&mut dice) });
            let mut sheet = textured(&mut dice, 2.0, units);
            sheet.vertices.iter_mut().for_each(|own| own.coordinates[1].x *= -0.75);
            check_classic(mesa, &sheet, 0);
        }
    }
}

fn generated_coordinates(mesa: &Mesa) {
    use Coordinate::{Attribute, Eye, Normal, Object, Reflection, Sphere};
    let mut dice = Dice::new(6);
    for _ in 0..3 {
        let [a, b, c] = [(); 3].map(|()| dice.vector(-0.3..0.3).extend(dice.number(0.0..1.0)));
        for coordinates in [
            [Object(a), Object(b), Object(c), Attribute],
            [Eye(a), Eye(b), Eye(c), Eye(Vec4::new(0.0, 0.0, -0.25, 0.0))],
            [Sphere, Sphere, Attribute, Attribute],
            [Reflection, Reflection, Reflection, Attribute],
            [Normal, Normal, Normal, Attribute],
            [Attribute, Sphere, Eye(a), Attribute],
        ] {
            let unit = Unit::noise(&mut dice, Shape::Volume, [4, 3, 3], Sampler::BILINEAR);
            check_classic(mesa, &textured(&mut dice, 2.0, [Unit { coordinates, ..unit }]), 0);
        }
    }
}

fn cube_maps(mesa: &Mesa) {
    let mut dice = Dice::new(7);
    for filter in FILTERS.repeat(4) {
        let rule = dice.pick(&[Coordinate::Reflection, Coordinate::Normal]);
        let sampler = Sampler::NEAREST.with_filters(filter, filter);
        let unit = Unit {
            coordinates: [rule, rule, rule, Coordinate::Attribute],
            matrix: Mat4::rotation(dice.vector(0.1..1.0), dice.number(-3.0..3.0)),
            ..Unit::noise(&mut dice, Shape::Cube, [3, 3, 1], sampler)
        };
        check_classic(mesa, &textured(&mut dice, 2.0, [unit]), strays(&[filter]));
    }
}

fn projective_coordinates(mesa: &Mesa) {
    let mut dice = Dice::new(8);
    for _ in 0..4 {
        let mut unit = small_plane(&mut dice);
        (unit.matrix.columns[0].w, unit.matrix.columns[1].w) = (dice.number(-0.3..1.0), -0.3);
        check_classic(mesa, &textured(&mut dice, 2.0, [unit]), 0);
    }
}

fn depth_comparison(mesa: &Mesa) {
    let mut dice = Dice::new(9);
    for filter in FILTERS.repeat(2) {
        let sampler = Sampler::NEAREST.with_filters(filter, filter);
        let mut unit = Unit::noise(&mut dice, Shape::Depth, [9, 7, 1], sampler);
        // It gives OpenGL's luminance, which has no alpha.
        unit.channels = Channels::Rgb;
        (unit.matrix.columns[0].z, unit.matrix.columns[1].z) = (0.6, 0.35);
        check_classic(mesa, &textured(&mut dice, 2.0, [unit]), STRAYS_AT_JUMPS);
    }
}

/// Each side samples the picture that it drew itself.
fn rendering_to_a_texture(mesa: &Mesa) {
    let mut dice = Dice::new(10);
    let first = Scene::new(Surface::Plain, dice.backdrop(State::new()));
    let unit = Unit::noise(&mut dice, Shape::Plane, [WIDTH, HEIGHT, 1], Sampler::BILINEAR);
    let matrix = Mat4::scaling(Vec3::all(0.2)) * Mat4::translation(Vec3::all(2.0));
    let sheet = textured(&mut dice, 1.0, [Unit { matrix, ..unit }]);
    let showing = |pixels: &[[u8; 4]]| {
        let mut sheet = sheet.clone();
        sheet.units[0].texels[..PIXELS].copy_from_slice(pixels);
        sheet
    };
    let wanted = mesa.draw_classic(&showing(&mesa.draw(&first).colour));
    for ours in Ours::all() {
        let found = ours.draw_classic(&showing(&ours.draw(&first).colour));
        assert_eq!(found.compare(&wanted, Leeway::USUAL), Ok(()), "{ours:?}");
    }
}
