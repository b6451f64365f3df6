//! The fixed-function pipeline's lights, materials and fog.

use rastrum_core::math::Vec3;
use rastrum_core::shading::{Combine, FogSource, MAX_LIGHTS, Material, VertexColour};
use rastrum_core::texture::Sampler;

use super::check_classic;
use crate::classic::{Classic, Falloff, Lamp, Lit, Mist, Shape, Unit};
use crate::dice::Dice;
use crate::mesa::{Mesa, Named};

cases![
    colours_without_lighting,
    directional_point_and_spot_lights,
    up_to_eight_lights_in_any_model,
    vertex_colours_replace_a_material_colour,
    highlights_before_or_after_the_texture,
    fog_of_each_kind_and_source,
];

#[derive(Clone, Copy)]
enum Kind {
    Directional,
    Point,
    Spot,
}

const KINDS: [Kind; 3] = [Kind::Directional, Kind::Point, Kind::Spot];

fn lamp(dice: &mut Dice, kind: Kind, strength: f32) -> Lamp {
    let place = dice.vector(-2.0..2.0);
    let aim = dice.vector(-1.0..1.0) + Vec3::new(0.0, 0.0, -4.0) - place;
    let cone = (aim, dice.number(0.4..1.5), dice.pick(&[0.0, 1.0, 7.5]));
    Lamp {
        position: place.extend(if matches!(kind, Kind::Directional) { 0.0 } else { 1.0 }),
        colours: [0.2, 1.0, 1.0].map(|most| dice.vector(0.0..most * strength)),
        attenuation: dice.pick(&[
            [1.0, 0.0, 0.0],
            [0.5, 0.2, 0.0],
            [0.0, 0.0, 0.08],
            [0.3, 0.1, 0.02],
        ]),
        cone: matches!(kind, Kind::Spot).then_some(cone),
    }
}

/// No shininess is zero: under a light that fades, Mesa then raises the wrong cosine to a power.
fn material(dice: &mut Dice) -> Material {
    Material::matte(dice.vector(0.2..1.0))
        .with_ambient(dice.vector(0.0..1.0))
        .with_highlights(dice.vector(0.0..1.0), dice.pick(&[1.0, 2.0, 5.5, 32.0, 128.0]))
        .with_emission(dice.vector(0.0..0.15))
        .with_opacity(dice.number(0.0..1.0))
}

fn lit_sheet(dice: &mut Dice, kinds: &[Kind]) -> Classic {
    let strength = (1.0 / kinds.len().max(1) as f32).sqrt();
    let lit = Lit {
        lamps: kinds.iter().map(|&kind| lamp(dice, kind, strength)).collect(),
        ambient: dice.vector(0.0..0.2),
        has_local_viewer: dice.one_in(2),
        is_two_sided: dice.one_in(2),
        separates_specular: dice.one_in(2),
        materials: [material(dice), material(dice)],
        vertex_colour: None,
    };
    Classic { lit: Some(lit), ..Classic::sheet(dice, 3.0) }
}

fn colours_without_lighting(mesa: &Mesa) {
    let mut dice = Dice::new(1);
    for is_flat in [false, true] {
        let mut sheet = Classic { is_flat, ..Classic::sheet(&mut dice, 3.0) };
        for vertex in &mut sheet.vertices {
            vertex.colour = vertex.colour * 1.5 - 0.25;
            vertex.secondary_colour = dice.vector(-0.2..0.5);
        }
        check_classic(mesa, &sheet, 0);
    }
}

fn directional_point_and_spot_lights(mesa: &Mesa) {
    let mut dice = Dice::new(2);
    for kind in KINDS.repeat(12) {
        check_classic(mesa, &lit_sheet(&mut dice, &[kind]), 0);
    }
}

fn up_to_eight_lights_in_any_model(mesa: &Mesa) {
    let mut dice = Dice::new(3);
    for count in (0..=MAX_LIGHTS).cycle().take(36) {
        let kinds: Vec<_> = (0..count).map(|_| dice.pick(&KINDS)).collect();
        let (is_flat, normalizes) = (dice.one_in(4), !dice.one_in(4));
        let mut sheet = Classic { is_flat, normalizes, ..lit_sheet(&mut dice, &kinds) };
        if !normalizes {
            // A long normal to a high power is too steep for two ways of rounding to agree.
            let materials = &mut sheet.lit.as_mut().unwrap().materials;
            materials.iter_mut().for_each(|own| own.shininess = own.shininess.min(5.5));
        }
        check_classic(mesa, &sheet, 0);
    }
}

fn vertex_colours_replace_a_material_colour(mesa: &Mesa) {
    let mut dice = Dice::new(4);
    for role in VertexColour::ALL.repeat(3) {
        let mut sheet = lit_sheet(&mut dice, &KINDS);
        sheet.lit.as_mut().unwrap().vertex_colour = Some(role);
        check_classic(mesa, &sheet, 0);
    }
}

fn highlights_before_or_after_the_texture(mesa: &Mesa) {
    let mut dice = Dice::new(5);
    let mut sheet = lit_sheet(&mut dice, &KINDS);
    let unit = Unit::noise(&mut dice, Shape::Plane, [4, 4, 1], Sampler::BILINEAR);
    sheet.units.push(Unit { combine: Combine::Modulate, ..unit });
    let [before, after] = [false, true].map(|separates| {
        let lit = sheet.lit.as_mut().unwrap();
        (lit.separates_specular, lit.materials[0].shininess) = (separates, 2.0);
        check_classic(mesa, &sheet, 0)
    });
    assert!(before != after);
}

fn fog_of_each_kind_and_source(mesa: &Mesa) {
    let mut dice = Dice::new(6);
    for falloff in [Falloff::Linear(3.5, 6.0), Falloff::Exp(0.2), Falloff::Exp2(0.25)] {
        for source in [FogSource::Depth, FogSource::Distance, FogSource::Coordinate] {
            let mist = Some(Mist { colour: dice.vector(0.0..1.0), falloff, source });
            check_classic(mesa, &Classic { mist, ..Classic::sheet(&mut dice, 4.0) }, 0);
            // Mesa does not clamp the sum of the two colours before fog, as OpenGL says to.
            let mut sheet = Classic { mist, ..lit_sheet(&mut dice, &KINDS) };
            sheet.lit.as_mut().unwrap().separates_specular = false;
            check_classic(mesa, &sheet, 0);
        }
    }
}
