//! The ready-made shaders, against their formula in `f64`.

use proptest::prelude::*;
use rastrum_core::format::{Depth32F, Rgba8};
use rastrum_core::lanes::{Fixed, Lanes, Scalar};
use rastrum_core::math::{Mat4, Rgba, Vec2, Vec3};
use rastrum_core::shading::{
    BlinnPhong, Gouraud, Map, Material, Sun, Sunlit, Unlit, Vertex, VertexLit,
};
use rastrum_core::{Draw, Mesh, State};
use rastrum_tests::reference::weights_over_w;
use rastrum_tests::{AnyDraw, Canvas, assert_near, nearest, seeded};

use crate::matrices::{dot, unit};

const SIZE: u32 = 32;
/// A tilted triangle that fills the picture of a camera at the origin, with a right angle of view.
const POSITIONS: [[f64; 3]; 3] = [[-2.0, -2.0, -2.0], [9.0, -3.0, -3.0], [-4.0, 12.0, -4.0]];
const UVS: [[f64; 2]; 3] = [[0.0, 0.0], [3.0, 0.5], [1.0, 4.0]];

/// A map that shows what it is asked, and compiles much faster than a texture.
#[derive(Clone, Copy)]
pub struct Ramp;

impl Map for Ramp {
    #[inline(always)]
    fn sample<L: Lanes>(&self, uv: Vec2<L>, ddx: Vec2<L>, ddy: Vec2<L>) -> Rgba<L> {
        Rgba::new(uv.x * 0.3, uv.y * 0.25, ddx.x * 4.0, -ddy.y * 4.0)
    }
}

#[derive(Clone, Copy, Debug)]
struct Setting {
    normals: [[f64; 3]; 3],
    to_light: [f64; 3],
    eye: [f64; 3],
    /// The material's ambient, diffuse, specular and emission; the light's colour and ambient.
    colours: [[f64; 3]; 6],
    shininess: f64,
    opacity: f64,
    is_textured: bool,
}

prop_compose! {
    fn settings()(
        normals in prop::array::uniform3([-1.5..1.5, -1.5..1.5, 1.0..3.0]),
        to_light in [-2.0..2.0, -2.0..2.0, 0.3..2.0],
        eye in [-2.0..2.0, -2.0..2.0, 0.0..5.0],
        mut colours in prop::array::uniform6(prop::array::uniform3(0.0..1.0)),
        has_highlights in prop::bool::weighted(0.8),
        shininess in 1.0..100.0,
        opacity in 0.0..1.0,
        is_textured: bool,
    ) -> Setting {
        colours[2] = colours[2].map(|own: f64| if has_highlights { own } else { 0.0 });
        colours[3] = colours[3].map(|own| own / 8.0);
        Setting { normals, to_light, eye, colours, shininess, opacity, is_textured }
    }
}

impl Setting {
    fn lighting<S: Scalar>(&self) -> Sunlit<S> {
        let vector = |own: [f64; 3]| Vec3::from(own.map(nearest::<S>));
        let [ambient, diffuse, specular, emission, colour, all_around] = self.colours.map(vector);
        let mut material =
            Material::matte(diffuse).with_highlights(specular, nearest(self.shininess));
        (material.ambient, material.emission, material.opacity) =
            (ambient, emission, nearest(self.opacity));
        let mut light = Sun::white(vector(self.to_light), S::ZERO);
        (light.colour, light.ambient) = (colour, all_around);
        Sunlit::new(&material, &light, vector(self.eye))
    }

    /// The diffuse light and the highlight, or `None` at the edge where the highlight is cut off.
    fn strengths(&self, position: [f64; 3], normal: [f64; 3]) -> Option<[f64; 2]> {
        let (normal, to_light) = (unit(normal), unit(self.to_light));
        let to_eye = unit([0, 1, 2].map(|at| self.eye[at] - position[at]));
        let half = unit([0, 1, 2].map(|at| to_light[at] + to_eye[at]));
        let (diffuse, highlight) =
            (dot(normal, to_light), dot(normal, half).max(0.0).powf(self.shininess));
        (diffuse.abs() > 1e-3).then_some(if diffuse > 0.0 {
            [diffuse, highlight]
        } else {
            [0.0; 2]
        })
    }

    fn colour(&self, [lit, highlight]: [f64; 2], texel: [f64; 4]) -> [f64; 4] {
        let [ambient, diffuse, specular, emission, light, all_around] = self.colours;
        let [r, g, b] = [0, 1, 2].map(|at| {
            texel[at] * (ambient[at] * all_around[at] + diffuse[at] * light[at] * lit)
                + specular[at] * light[at] * highlight
                + emission[at]
        });
        [r, g, b, texel[3] * self.opacity]
    }

    /// The colour of the map at a point of the picture.
    fn texel(&self, [x, y]: [f64; 2]) -> [f64; 4] {
        let uv = |dx: f64, dy: f64| mix(weights([x + dx, y + dy]), UVS);
        let (per_x, per_y) =
            (uv(0.5, 0.0)[0] - uv(-0.5, 0.0)[0], uv(0.0, 0.5)[1] - uv(0.0, -0.5)[1]);
        let [u, v] = uv(0.0, 0.0);
        if self.is_textured { [u * 0.3, v * 0.25, per_x * 4.0, -per_y * 4.0] } else { [1.0; 4] }
    }
}

/// The weights of the corners at a point of the picture, with perspective.
fn weights(point: [f64; 2]) -> [f64; 3] {
    let [x, y] = point.map(|at| 2.0 * at / f64::from(SIZE) - 1.0);
    let weights = weights_over_w(POSITIONS.map(|[x, y, z]| [x, y, 0.0, -z]), [x, -y]);
    weights.map(|own| own / dot(weights, [1.0; 3]))
}

/// The same without perspective.
fn screen_weights(point: [f64; 2]) -> [f64; 3] {
    let (weights, w) = (weights(point), POSITIONS.map(|position| -position[2]));
    [0, 1, 2].map(|at| weights[at] * w[at] / dot(weights, w))
}

fn mix<const N: usize>(weights: [f64; 3], values: [[f64; N]; 3]) -> [f64; N] {
    std::array::from_fn(|at| dot(weights, values.map(|value| value[at])))
}

#[track_caller]
fn assert_shades<S: Scalar>(
    draw: &dyn AnyDraw<S, Rgba8, Depth32F>,
    wanted: impl Fn([f64; 2]) -> Option<[f64; 4]>,
) {
    let picture = Canvas::new(SIZE, SIZE).draw_all(&[draw]);
    for pixel in picture.pixels() {
        let Some(wanted) = wanted(pixel.map(|at| f64::from(at) + 0.5)) else { continue };
        // Rounding takes half a level. A high power multiplies fixed point's own rounding.
        let tolerance = if S::FIXED { 1.5 } else { 0.75 };
        for (found, wanted) in picture.at(pixel)[0].to_le_bytes().into_iter().zip(wanted) {
            assert_near!(
                found.into(),
                255.0 * wanted.min(1.0),
                tolerance,
                "{pixel:?}, fixed {}",
                S::FIXED
            );
        }
    }
}

fn check<S: Scalar>(setting: Setting) {
    let vertices = [0, 1, 2].map(|at| {
        Vertex::<S>::new(
            POSITIONS[at].map(nearest),
            setting.normals[at].map(nearest),
            UVS[at].map(nearest),
        )
    });
    let (mesh, state) = (Mesh::new(&vertices[..]).unwrap(), State::new());
    let to_clip = Mat4::frustum(-1.0, 1.0, -1.0, 1.0, 1.0, 10.0).cast();
    let (map, lighting) = (setting.is_textured.then_some(Ramp), setting.lighting());
    let at_corners = || {
        let [a, b, c] = [0, 1, 2].map(|at| setting.strengths(POSITIONS[at], setting.normals[at]));
        Some([a?, b?, c?])
    };
    let on_white = |point| {
        let colours =
            at_corners()?.map(|own| setting.colour(own, [1.0; 4]).map(|own| own.min(1.0)));
        Some(mix(screen_weights(point), colours))
    };
    let mapped =
        |colour: [f64; 4], point| [0, 1, 2, 3].map(|at| colour[at] * setting.texel(point)[at]);

    let [r, g, b] = setting.colours[1];
    let tint = [r, g, b, setting.opacity];
    let unlit = Unlit::new(to_clip, tint.map(nearest).into(), map);
    assert_shades(&Draw::new(mesh, unlit, state), |point| Some(mapped(tint, point)));

    let lit = VertexLit::new(to_clip, lighting);
    assert_shades(&Draw::new(mesh, lit, state), on_white);
    assert_shades(&Draw::new(mesh, lit.textured(map), state), |point| {
        Some(mapped(on_white(point)?, point))
    });
    assert_shades(&Draw::new(mesh, Gouraud::new(to_clip, lighting, map), state), |point| {
        Some(setting.colour(mix(weights(point), at_corners()?), setting.texel(point)))
    });
    assert_shades(&Draw::new(mesh, BlinnPhong::new(to_clip, lighting, map), state), |point| {
        let [position, normal] = [POSITIONS, setting.normals].map(|own| mix(weights(point), own));
        Some(setting.colour(setting.strengths(position, normal)?, setting.texel(point)))
    });
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn each_shader_follows_its_formula(setting in settings()) {
        check::<f32>(setting);
        check::<Fixed>(setting);
    }
}
