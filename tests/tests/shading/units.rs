//! Texture functions, and generated and projective coordinates.

use fastrand::Rng;
use glam::{DVec3, DVec4};
use rastrum_core::format::{Depth32F, Rgba8};
use rastrum_core::lanes::{Lanes, Scalar};
use rastrum_core::math::{Rgba, Vec3, Vec4};
use rastrum_core::shading::{
    Channels, Combine, Coordinate, CoordinateSources, UnitTexture, project,
};
use rastrum_core::texture::{CubeTexture, DepthTexture, Sampler, Texture, Texture1D, Texture3D};
use rastrum_tests::exact;

use crate::numbers::{Part, assert_all_near, evaluate, joined, random, random_direction};
use crate::numbers::{vec3, vec4};

rastrum_core::shader! {
    impl<S: Scalar> Part<S, 8, 4> for (Combine<S>, Channels) {
        fn run<L: Lanes<Scalar = S>>(&self, [r, g, b, a, s, t, u, v]: [L; 8]) -> [L; 4] {
            self.0.apply(Rgba::new(r, g, b, a), Rgba::new(s, t, u, v), self.1).to_array()
        }
    }

    /// From positions in object and eye space and a normal. The vertex's own are 5, 6, 7 and 8.
    impl<S: Scalar> Part<S, 9, 4> for [Coordinate<S>; 4] {
        fn run<L: Lanes<Scalar = S>>(&self, [a, b, c, x, y, z, i, j, k]: [L; 9]) -> [L; 4] {
            let (object, eye) = (Vec4::new(a, b, c, L::one()), Vec4::new(x, y, z, L::one()));
            let sources = CoordinateSources { object, eye, normal: Vec3::new(i, j, k) };
            sources.generate(self, Vec4::literal(5.0, 6.0, 7.0, 8.0)).to_array()
        }
    }

    impl<S: Scalar> Part<S, 4, 1> for UnitTexture<'_> {
        fn run<L: Lanes<Scalar = S>>(&self, at: [L; 4]) -> [L; 1] {
            let still = Vec4::all(L::zero());
            [self.sample([at.into(), still, still]).r]
        }
    }
}

in_both_scalars! {
    texture_functions_follow_opengl_s_tables,
    generated_coordinates_follow_their_formulas,
    projected_derivatives_are_those_of_the_quotient,
    each_shape_of_texture_reads_its_own_coordinates,
}

fn texture_functions_follow_opengl_s_tables<S: Scalar>() {
    let (rng, target) = (&mut Rng::with_seed(1), DVec3::new(0.2, 0.9, 0.5));
    let inputs: Vec<[f64; 8]> = (0..50).map(|_| [(); 8].map(|()| rng.f64())).collect();
    use {Channels::*, Combine::*};
    for combine in [Modulate, Replace, Decal, Blend(vec3::<S>(target)), Add] {
        for channels in [Rgba, Rgb, Alpha] {
            for (input, found) in inputs.iter().zip(evaluate(&(combine, channels), &inputs)) {
                let (cp, ap) = (DVec3::from_slice(input), input[3]);
                let (cs, at) = (DVec3::from_slice(&input[4..]), input[7]);
                let (colour, alpha) = match (combine, channels) {
                    (Replace, Alpha) => (cp, at),
                    (Decal, Alpha) => (cp, ap),
                    (_, Alpha) => (cp, ap * at),
                    (Replace | Decal, Rgb) => (cs, ap),
                    (Replace, _) => (cs, at),
                    (Decal, _) => (cp * (1.0 - at) + cs * at, ap),
                    (Modulate, Rgb) => (cp * cs, ap),
                    (Modulate, _) => (cp * cs, ap * at),
                    (Blend(_), Rgb) => (cp * (1.0 - cs) + target * cs, ap),
                    (Blend(_), _) => (cp * (1.0 - cs) + target * cs, ap * at),
                    (_, Rgb) => (cp + cs, ap),
                    _ => (cp + cs, ap * at),
                };
                let wanted = colour.min(DVec3::ONE).extend(alpha).to_array();
                assert_all_near(&found, &wanted, 1e-4, &format!("{combine:?} {channels:?}"));
            }
        }
    }
}

fn generated_coordinates_follow_their_formulas<S: Scalar>() {
    let (rng, plane) = (&mut Rng::with_seed(1), DVec4::new(0.5, -1.0, 2.0, 0.25));
    let mut input = || {
        let eye = random(rng, -1.0, 1.0) - DVec3::Z * 4.0;
        let normal = (random_direction(rng) + DVec3::Z * 1.2).normalize();
        joined(&[&random(rng, -2.0, 2.0).to_array(), &eye.to_array(), &normal.to_array()])
    };
    let inputs: Vec<[f64; 9]> = (0..100).map(|_| input()).collect();
    use Coordinate::*;
    let rules = [Attribute, Object(vec4::<S>(plane)), Eye(vec4(plane)), Sphere, Reflection, Normal];
    for first in 0..rules.len() {
        let rules = [0, 1, 2, 3].map(|axis| rules[(first + axis) % rules.len()]);
        for (input, found) in inputs.iter().zip(evaluate(&rules, &inputs)) {
            let [object, eye, normal] = [0, 3, 6].map(|at| DVec3::from_slice(&input[at..]));
            let r = eye.normalize().reflect(normal);
            let m = 2.0 * (r.x * r.x + r.y * r.y + (r.z + 1.0).powi(2)).sqrt();
            let wanted = [0, 1, 2, 3].map(|axis| match (rules[axis], axis) {
                (Object(_), _) => plane.dot(object.extend(1.0)),
                (Eye(_), _) => plane.dot(eye.extend(1.0)),
                (Sphere, ..2) => r[axis] / m + 0.5,
                (Reflection, ..3) => r[axis],
                (Normal, ..3) => normal[axis],
                _ => 5.0 + axis as f64,
            });
            assert_all_near(&found, &wanted, 2e-4, &format!("{rules:?}"));
        }
    }
}

fn projected_derivatives_are_those_of_the_quotient<S: Scalar>() {
    let at = DVec4::new(1.0, -2.0, 0.5, 2.5);
    let steps = [DVec4::new(0.3, 0.1, -0.2, 0.4), DVec4::new(-0.1, 0.5, 0.2, -0.3)];
    let quotient = |at: DVec4| at.truncate() / at.w;
    let [ddx, ddy] = steps.map(|step| (quotient(at + step * 1e-7) - quotient(at)) / 1e-7);
    let found = project([at, steps[0], steps[1]].map(vec4::<S>));
    for (found, wanted) in found.into_iter().zip([quotient(at), ddx, ddy]) {
        assert_all_near(&found.to_array().map(exact), &wanted.to_array(), 1e-4, "");
    }
}

fn each_shape_of_texture_reads_its_own_coordinates<S: Scalar>() {
    let texels: Vec<_> = (0..64).map(|index| [index, 0, 0, 255]).collect();
    let read = |texture: UnitTexture, at: [f64; 4]| {
        (evaluate::<S, 4, 1>(&texture, &[at])[0][0] * 255.0).round()
    };
    // Over `q`, these are in the texels 1, 2 and 3 of four.
    let (at, nearest) = ([0.75, 1.25, 1.75, 2.0], Sampler::NEAREST);
    let line = Texture1D::new(Rgba8, &texels, 4).unwrap().with_sampler(nearest);
    let plane = Texture::new(Rgba8, &texels, 4, 4).unwrap().with_sampler(nearest);
    let volume = Texture3D::new(Rgba8, &texels, 4, 4, 4).unwrap().with_sampler(nearest);
    let cube = CubeTexture::new(Rgba8, &texels, 1).unwrap().with_sampler(nearest);
    assert_eq!(read(line.into(), at), 1.0);
    assert_eq!(read(plane.into(), at), 9.0);
    assert_eq!(read(volume.into(), at), 57.0);
    assert_eq!(read(cube.into(), [0.1, 0.2, 1.0, -1.0]), 4.0, "+z, whatever `q` is");
    for (depth, wanted) in [(0.85, 0.0), (0.9, 255.0)] {
        assert_eq!(read(DepthTexture::new(Depth32F, &[depth], 1, 1).unwrap().into(), at), wanted);
    }
}
